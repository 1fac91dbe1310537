//! How a command ends.

use std::error::Error as _;
use std::io;

use crate::{Error, ErrorKind, Remedy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Done = 0,
    /// A run or a check failed.
    Failed = 1,
    /// Bad usage or unreadable input.
    Refused = 2,
    Interrupted = 130,
}

impl From<&Error> for Exit {
    fn from(error: &Error) -> Self {
        let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
        match (error.kind(), cause.map(io::Error::kind)) {
            (ErrorKind::Input | ErrorKind::IllegalMove, _) => Self::Refused,
            // Whoever was reading standard output has gone, which is no failure.
            (ErrorKind::Io, Some(io::ErrorKind::BrokenPipe)) => Self::Done,
            _ => Self::Failed,
        }
    }
}

/// The error's message, with its remedy in the command's own options.
pub(crate) fn with_remedy(error: &Error) -> String {
    let advice = match error.remedy() {
        Some(Remedy::AnotherFolder) => ", or give another --out",
        Some(Remedy::Replace) => "; give another --out, or --force to replace it",
        Some(Remedy::Resume) => "\nTo go on as it was started, give only --out and --resume.",
        Some(Remedy::Command(command)) => &format!(":\n{command}"),
        Some(Remedy::Tell(option)) => &format!(" with --{option}"),
        None => "",
    };
    format!("{error}{advice}")
}
