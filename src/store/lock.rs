//! The lock that keeps two runs out of one folder.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::LOCK;

/// The system lets go of a lock however the process ends.
pub(super) struct Lock {
    path: PathBuf,
    file: Handle,
    /// Some network file systems have no locks, which is no reason to refuse them.
    pub is_held: bool,
}

impl Lock {
    /// `None` if another run holds it.
    pub fn take(folder: &Path) -> io::Result<Option<Self>> {
        let path = folder.join(LOCK);
        // NFS grants an exclusive lock only on something open for writing, which a folder can't be.
        let file = File::options().write(true).create(true).truncate(false).open(&path)?;
        let is_held = match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            locked => locked.is_ok(),
        };
        // A run that was just ending may have removed the file since it was opened.
        let file = Handle::from_file(file)?;
        let is_current = Handle::from_path(&path).is_ok_and(|named| named == file);
        Ok(is_current.then(|| Self { path, file, is_held }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file with anything in it is someone else's.
        if self.file.as_file().metadata().is_ok_and(|metadata| metadata.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
        // Closing isn't enough: a bot that another thread is starting shares this handle until it runs.
        let _ = self.file.as_file().unlock();
    }
}
