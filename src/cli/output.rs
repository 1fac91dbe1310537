//! What the command prints and writes. Printing never panics, whoever has stopped listening.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use atomic_write_file::AtomicWriteFile;
use console::style;

use crate::Estimate;
use crate::error::{Result, bail};
use crate::store::write_whole;
use crate::text::spreadsheet::{fraction, to_csv};
use crate::text::{printable, printable_lines};

/// The first word of the command line.
pub(super) static PROGRAM: OnceLock<String> = OnceLock::new();

/// The program as it was started, since it may not be on the PATH.
pub(crate) fn program() -> &'static str {
    PROGRAM.get().map_or("boneyard", String::as_str)
}

/// Results, to standard output.
pub(crate) fn print_lines(lines: impl IntoIterator<Item = impl Display>) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    lines.into_iter().try_for_each(|line| writeln!(out, "{line}"))?;
    Ok(out.flush()?)
}

/// Rows of CSV, to standard output.
pub(crate) fn print_csv(rows: impl IntoIterator<Item = impl serde::Serialize>) -> Result<()> {
    print_lines(to_csv(&[], rows).lines())
}

/// A figure and the ends of its interval, as cells.
pub(crate) fn cells(Estimate { value, low, high, .. }: Estimate) -> [String; 3] {
    [value, low, high].map(fraction)
}

/// Progress and warnings, to standard error.
pub(crate) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable_lines(message));
}

pub(crate) fn complain(error: impl Display) {
    let heading = style("error:").for_stderr().red().bold();
    let _ = writeln!(io::stderr(), "{heading} {}", printable_lines(error));
}

pub(crate) fn wrote(path: &Path) -> String {
    printable(&format!("Wrote {}", path.display()))
}

/// Whether a write to `path` would destroy a pipe, a device or a link, such as `/dev/stdout`.
fn is_special(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|it| !it.is_file())
}

/// Finds out before a long job, not after it, whether [`write_whole`] can write there.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    if is_special(path) {
        let what = if path.is_symlink() { "a link, not" } else { "not" };
        bail!("can't write {}: it is {what} a regular file", path.display());
    } else if let Err(error) = AtomicWriteFile::open(path) {
        bail!("can't write {}: {error}", path.display());
    }
    Ok(())
}

/// Fails unless a job can write its file there, for this `strategy` to read.
pub(crate) fn check_new_file(path: &Path, force: bool, strategy: &str) -> Result<()> {
    let name = path.to_string_lossy();
    if name.contains(',') || name.trim() != name || name == "-" {
        bail!(
            "`{name}` couldn't be given to `{strategy}:file=`; use no comma, and no space at either end"
        );
    } else if path.is_dir() || name.ends_with(std::path::is_separator) || name.ends_with("/.") {
        bail!("{} is a folder; name a file", path.display());
    } else if path.is_file() && !path.is_symlink() && !force {
        bail!("{} exists; give another --out, or --force to replace it", path.display());
    }
    check_writable(path)
}

/// Writes a job's file, and tells where. If another has taken its name meanwhile, both are kept.
pub(crate) fn write_new_file(
    path: &Path,
    force: bool,
    contents: impl AsRef<[u8]>,
) -> Result<PathBuf> {
    let others = (2..).map(|number| PathBuf::from(format!("{}.{number}", path.display())));
    let mut names = [path.to_owned()].into_iter().chain(others);
    let may_replace = force && !is_special(path);
    let free = names
        .find(|name| may_replace || name.symlink_metadata().is_err())
        .expect("some name is free");
    if free != path {
        tell(format_args!("{} has appeared meanwhile, and is left as it is.", path.display()));
    }
    write_whole(&free, contents).map(|()| free)
}
