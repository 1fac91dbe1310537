//! Printing that never panics, whoever has stopped listening.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use console::style;

use crate::Estimate;
use crate::cli::failure::{Exit, Failure, Result, bail};
use crate::cli::show::text::printable;

/// Results, to standard output.
pub(crate) fn print_lines(lines: impl IntoIterator<Item = impl Display>) -> Result<()> {
    let mut out = io::stdout().lock();
    lines.into_iter().try_for_each(|line| writeln!(out, "{line}"))?;
    Ok(out.flush()?)
}

/// Rows of CSV, to standard output.
pub(crate) fn print_csv(rows: impl IntoIterator<Item = impl serde::Serialize>) -> Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.serialize(row)).map_err(io::Error::from)?;
    print_lines(
        String::from_utf8_lossy(&writer.into_inner().map_err(|it| it.into_error())?).lines(),
    )
}

/// A figure and the ends of its interval, as cells.
pub(crate) fn cells(Estimate { value, low, high, .. }: Estimate) -> [String; 3] {
    [value, low, high].map(|figure| format!("{figure:.6}"))
}

/// Prints a CSV file that a run wrote, and tells the `notes` that can't stand beside it.
pub(crate) fn print_csv_file(path: &Path, notes: &[String]) -> Result<()> {
    notes.iter().for_each(tell);
    print_lines(fs::read_to_string(path)?.lines())
}

/// Progress and warnings, to standard error.
pub(crate) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", Failure::new(Exit::Failed, message));
}

pub(crate) fn complain(error: impl Display) {
    let error = Failure::new(Exit::Failed, error);
    let _ = writeln!(io::stderr(), "{} {error}", style("error:").for_stderr().red().bold());
}

pub(crate) fn wrote(path: &Path) -> String {
    printable(&format!("Wrote {}", path.display()))
}

/// What messages call an input.
pub(crate) fn name_of(path: &Path) -> String {
    if path.as_os_str() == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

/// Whether a write to `path` would destroy a pipe, a device or a link, such as `/dev/stdout`.
fn is_special(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|it| !it.is_file())
}

fn open_whole(path: &Path) -> io::Result<AtomicWriteFile> {
    if is_special(path) {
        let what = if path.is_symlink() { "a link, not" } else { "not" };
        return Err(io::Error::other(format!("it is {what} a regular file")));
    }
    AtomicWriteFile::open(path)
}

/// Finds out before a long job, not after it, whether [`write_whole`] can write there.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    if let Err(error) = open_whole(path) {
        bail!("can't write {}: {error}", path.display());
    }
    Ok(())
}

/// Writes a regular file so that it appears whole or not at all.
pub(crate) fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let written = open_whole(path)
        .and_then(|mut file| file.write_all(contents.as_ref()).and_then(|()| file.commit()));
    written.map_err(|error| {
        Failure::new(Exit::Failed, format_args!("can't write {}: {error}", path.display()))
    })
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

/// Writes that file, and tells where. If another has taken its name meanwhile, both are kept.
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
