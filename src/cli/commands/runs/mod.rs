//! The commands that write or read a run folder, and what they share.

pub(super) mod compare;
mod field;
pub(super) mod merge;
mod options;
pub(super) mod report;
mod see_through;
pub(super) mod sweep;
pub(super) mod tournament;
