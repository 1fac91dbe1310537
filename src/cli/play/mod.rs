//! A person at the table, in plain lines or on a full screen: two front ends for a [`CoachedGame`](crate::CoachedGame).

mod background;
mod coach;
pub(crate) mod plain;
mod record_file;
mod scene;
pub(crate) mod screen;
mod session;

pub(crate) use record_file::RecordFile;
pub(crate) use session::Session;

const YOU: usize = 0;
