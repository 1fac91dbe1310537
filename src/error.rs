//! The crate's one error type.

use std::fmt::{self, Display};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use crate::text::printable_lines;

/// What went wrong and where, in words meant for the person who gave the input.
///
/// ```
/// let error = boneyard::Rules::preset("clasic").unwrap_err();
/// assert_eq!(error.kind(), boneyard::ErrorKind::Input);
/// ```
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    remedy: Option<Remedy>,
    source: Option<Arc<AssertUnwindSafe<Cause>>>,
}

pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

/// What would get past an [`Error`], for a program to put in its own words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Save to another folder.
    AnotherFolder,
    /// Save to another folder, or [replace](crate::IfExists::Replace) what is there.
    Replace,
    /// [Resume](crate::Tournament::resume) the run, with the settings that it has.
    Resume,
    /// Play the run by this line of shell.
    Command(String),
    /// A position has two readings. Tell which with the option of this name: `ends`, `first-turn`,
    /// `hand-number`, `passes` or `scores`. The message reads on into `with` and that name.
    Tell(&'static str),
}

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A name, a setting, a deal, a file or a folder that can't be used as it is.
    Input,
    /// A move that the rules don't allow there, or any move after the end.
    IllegalMove,
    /// A bot's fault, or a strategy that panicked or chose an illegal move.
    Player,
    /// The system failed, as when a disk is full.
    Io,
    /// A search ran past its budget.
    TooLarge,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// For telling errors apart without reading their text.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What would get past it, where the message doesn't say.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.remedy.as_ref()
    }

    /// Messages quote users' text, so each is made safe for a terminal here, once.
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: printable_lines(message), remedy: None, source: None }
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn io(message: impl Display) -> Self {
        Self::new(ErrorKind::Io, message)
    }

    pub(crate) fn player(message: impl Display) -> Self {
        Self::new(ErrorKind::Player, message)
    }

    /// Input that couldn't be read, for this `cause`.
    pub(crate) fn unreadable(cause: impl Into<Cause> + Display) -> Self {
        Self::input(&cause).because(cause)
    }

    pub(crate) fn because(self, cause: impl Into<Cause>) -> Self {
        Self { source: Some(Arc::new(AssertUnwindSafe(cause.into()))), ..self }
    }

    pub(crate) fn try_to(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// Puts a place, such as a file or a line, in front of the message.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self { message: Self::input(format_args!("{place}: {self}")).message, ..self }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The source is what the system or a parser reported. The message has its words too.
impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&*self.source.as_ref()?.0)
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, &self.message) == (other.kind, &other.message)
    }
}

impl Eq for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::io(&error).because(error)
    }
}

/// Returns early with an error, formatted as by `format!`. Its kind is `Input` unless one is named first.
macro_rules! bail {
    (try $remedy:expr, $($message:tt)*) => {
        return Err($crate::error::Error::input(format!($($message)*)).try_to($remedy))
    };
    ($kind:ident, $($message:tt)*) => {
        return Err($crate::error::Error::new($crate::error::ErrorKind::$kind, format!($($message)*)))
    };
    ($($message:tt)*) => {
        $crate::error::bail!(Input, $($message)*)
    };
}
pub(crate) use bail;
