//! A person at the table: in plain lines or on a full screen, over one controller.
//!
//! [`Session`] is the controller. Both front ends show only its [`Scene`](scene::Scene), from which
//! no hidden tile can be reached until the hand is over.

mod background;
mod coach;
mod log;
mod names;
pub(crate) mod plain;
mod record_file;
mod scene;
pub(crate) mod screen;
mod session;

pub(crate) use record_file::RecordFile;
pub(crate) use session::Session;

/// The person's seat, and so the person's side.
const YOU: usize = 0;
