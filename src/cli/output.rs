//! Printing that never panics, whoever has stopped listening.

use std::fmt::Display;
use std::io::{self, Write};

use console::style;

use crate::error::{Error, Result};

/// Results, to standard output.
pub(super) fn print_lines(lines: impl IntoIterator<Item = impl Display>) -> Result<()> {
    let mut out = io::stdout().lock();
    lines.into_iter().try_for_each(|line| writeln!(out, "{line}"))?;
    Ok(out.flush()?)
}

/// Progress and warnings, to standard error.
pub(super) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", Error::failure(message));
}

pub(super) fn complain(error: &Error) {
    let _ = writeln!(io::stderr(), "{} {error}", style("error:").for_stderr().red().bold());
}
