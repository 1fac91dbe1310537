//! Writing a regular file whole, and saying why a write failed.

use std::fs;
use std::io;
use std::path::Path;

use super::{
    BREAKDOWN, CHECKPOINT, GAMES, LOCK, MANIFEST, PAIRINGS, RECORDS, REPORT, STANDINGS, SWEEP,
    SWEEP_CSV,
};
use crate::error::{Error, Result, bail};

/// Fails for a pipe, a device or a folder, which a write would destroy, and a read might wait on for ever.
pub(super) fn check_regular(path: &Path) -> Result<()> {
    if path.metadata().is_ok_and(|it| !it.is_file()) {
        bail!("{}: is not a regular file, so it is left as it is; move it", path.display());
    }
    Ok(())
}

/// Checks everything in `folder` that has the name of one of our files.
pub(super) fn check_all_regular(folder: &Path) -> Result<()> {
    let is_ours = |name: &str| is_written_whole(name) || [GAMES, RECORDS, LOCK].contains(&name);
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut ours = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_ours));
    ours.try_for_each(|entry| check_regular(&entry.path()))
}

/// Writes a file so that it appears whole or not at all.
pub(crate) fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    check_regular(path)?;
    replace(path, contents.as_ref()).map_err(|error| write_failed(path, error))
}

#[cfg(not(target_family = "wasm"))]
fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    io::Write::write_all(&mut file, contents)?;
    file.commit()
}

#[cfg(target_family = "wasm")]
fn replace(_: &Path, _: &[u8]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

fn is_written_whole(name: &str) -> bool {
    [MANIFEST, CHECKPOINT, PAIRINGS, STANDINGS, BREAKDOWN, REPORT, SWEEP, SWEEP_CSV].contains(&name)
        || name.starts_with("network-") && name.ends_with(".safetensors")
}

/// Whether [`write_whole`] gave a file this name on its way to one of ours, as in `.run.json.W89Dwt`.
pub(super) fn is_leftover(name: &str) -> bool {
    let Some((file, suffix)) = name.strip_prefix('.').and_then(|name| name.rsplit_once('.')) else {
        return false;
    };
    let is_all = |is_kind: fn(&u8) -> bool| suffix.as_bytes().iter().all(is_kind);
    // A word or a date, as in `.run.json.backup`, is more likely a person's than drawn at random.
    let is_chosen = is_all(u8::is_ascii_lowercase) || is_all(u8::is_ascii_digit);
    is_written_whole(file) && suffix.len() == 6 && is_all(u8::is_ascii_alphanumeric) && !is_chosen
}

pub(super) fn write_failed(path: &Path, error: io::Error) -> Error {
    Error::io(format_args!("can't write {}: {error}", path.display())).because(error)
}
