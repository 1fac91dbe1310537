//! How a command ends.

use std::fmt::{self, Display};
use std::io;

use crate::cli::show::text::printable;
use crate::{ErrorKind, Remedy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Done = 0,
    /// A run or a check failed.
    Failed = 1,
    /// Bad usage or unreadable input.
    Refused = 2,
    Interrupted = 130,
}

/// Why a command ends early, and with what status.
#[derive(Debug)]
pub(crate) struct Failure {
    pub exit: Exit,
    message: String,
}

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

impl Failure {
    pub fn new(exit: Exit, message: impl Display) -> Self {
        Self { exit, message: message.to_string() }
    }
}

/// Messages quote users' text, so each line is made safe for a terminal.
impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message.lines().map(printable).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Failure {}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        let is_refusal = matches!(error.kind(), ErrorKind::Input | ErrorKind::IllegalMove);
        let advice = match error.remedy() {
            Some(Remedy::AnotherFolder) => ", or give another --out",
            Some(Remedy::Replace) => "; give another --out, or --force to replace it",
            Some(Remedy::Resume) => "\nTo go on as it was started, give only --out and --resume.",
            Some(Remedy::Command(command)) => &format!(":\n{command}"),
            Some(Remedy::Tell(option)) => &format!(" with --{option}"),
            _ => "",
        };
        Self::new(
            if is_refusal { Exit::Refused } else { Exit::Failed },
            format_args!("{error}{advice}"),
        )
    }
}

/// It is no failure that whoever was reading standard output has gone.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::new(
            if error.kind() == io::ErrorKind::BrokenPipe { Exit::Done } else { Exit::Failed },
            error,
        )
    }
}

/// Returns early with a refusal, formatted as by `format!`.
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::cli::failure::Failure::new($crate::cli::failure::Exit::Refused, format!($($message)*)))
    };
}
pub(crate) use bail;
