//! Words and numbers as people type and read them.

mod json;
mod names;
mod numbers;
mod quoting;
mod settings;
mod shell;
pub(crate) mod spreadsheet;
pub(crate) mod vocabulary;

pub(crate) use json::{Listed, json_line};
pub(crate) use names::{assignment, composed, keyword, label, look_up};
pub use numbers::parse_count;
pub(crate) use numbers::{chance_in_percent, counted, group_by_key, grouped, listed, taken_back};
pub(crate) use quoting::{excerpt, printable, printable_lines};
pub(crate) use settings::{Setting, settings};
pub(crate) use shell::shell_line;
