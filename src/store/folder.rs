//! A run folder that this process alone may write.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{CHECKPOINT, GAMES, MANIFEST, PAIRINGS, RECORDS, REPORT, STANDINGS};
use crate::error::{Error, Result, refuse};

/// Every file that a run writes. The manifest goes first, so that a half-cleared folder is no run.
const RUN_FILES: [&str; 7] = [MANIFEST, CHECKPOINT, PAIRINGS, STANDINGS, REPORT, GAMES, RECORDS];

pub(crate) struct Folder {
    path: PathBuf,
    /// The system lets go of it however the process ends.
    _lock: File,
}

impl Folder {
    /// Makes the folder if need be, and locks it.
    pub fn claim(path: &Path) -> Result<Self> {
        let open = || {
            fs::create_dir_all(path)?;
            if cfg!(unix) { File::open(path) } else { File::create(path.join(".lock")) }
        };
        let lock = open().map_err(|error| unwritable(path, &error))?;
        // Some network file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            refuse!("{}: another run is writing to this folder", path.display());
        }
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    /// Claims the first free one of `results/run-001`, `results/run-002` and so on.
    pub fn claim_new() -> Result<Self> {
        let parent = Path::new("results");
        fs::create_dir_all(parent).map_err(|error| unwritable(parent, &error))?;
        let mut number = 0;
        loop {
            number += 1;
            let path = parent.join(format!("run-{number:03}"));
            match fs::create_dir(&path) {
                Ok(()) => return Self::claim(&path),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(unwritable(&path, &error)),
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn has(&self, name: &str) -> bool {
        self.path.join(name).symlink_metadata().is_ok()
    }

    /// Makes way for a new run. Only with `force` does it remove an old one, and it removes nothing else.
    pub fn make_way(&self, force: bool) -> Result<()> {
        match RUN_FILES.into_iter().find(|name| self.has(name)) {
            Some(name) if !force => refuse!(
                "{} already holds a run ({name}); give another --out, or --force to replace it",
                self.path.display()
            ),
            _ => self.remove(&RUN_FILES).map_err(Error::input),
        }
    }

    pub(super) fn remove(&self, names: &[&str]) -> Result<()> {
        let paths = names.iter().filter(|name| self.has(name)).map(|name| self.path.join(name));
        paths.into_iter().try_for_each(|path| {
            fs::remove_file(&path).map_err(|error| write_failed(&path, &error))
        })
    }

    pub fn write(&self, name: &str, contents: &str) -> Result<()> {
        write_whole(&self.path.join(name), contents)
    }
}

/// Writes a file so that it appears whole or not at all.
pub(crate) fn write_whole(path: &Path, contents: &str) -> Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let draft = path.with_file_name(format!(".{name}.part"));
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(contents.as_bytes())?;
        file.sync_data()?;
        fs::rename(&draft, path)
    };
    write().map_err(|error| {
        let _ = fs::remove_file(&draft);
        write_failed(path, &error)
    })
}

pub(super) fn write_failed(path: &Path, error: &io::Error) -> Error {
    Error::failure(format_args!("can't write {}: {error}", path.display()))
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::input(format_args!("can't use {} as a run folder: {error}", path.display()))
}
