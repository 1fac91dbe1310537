//! A run folder that this process alone may write.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::disk::{check_all_regular, check_regular, is_leftover, write_failed, write_whole};
use super::lock::Lock;
use super::{
    BREAKDOWN, CHECKPOINT, MANIFEST, Manifest, PAIRINGS, REPORT, STANDINGS, SWEEP, Settings, logs,
};
use crate::error::{Error, Remedy, Result, bail};
use crate::strategy::Spec;

pub(crate) struct Folder {
    path: PathBuf,
    lock: Lock,
}

impl Folder {
    /// Makes the folder if need be, and locks it.
    pub fn claim(path: &Path) -> Result<Self> {
        check_all_regular(path)?;
        let lock = fs::create_dir_all(path).and_then(|()| Lock::take(path));
        match lock.map_err(|error| unwritable(path, error))? {
            Some(lock) => Ok(Self { path: path.to_owned(), lock }),
            None => bail!("{}: another run is writing to this folder", path.display()),
        }
    }

    pub fn is_locked(&self) -> bool {
        self.lock.is_held
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn has(&self, name: &str) -> bool {
        self.path.join(name).symlink_metadata().is_ok()
    }

    /// Makes way for a `new` run. Only with `force` does it remove an old one, and it removes nothing else.
    pub fn make_way(&self, new: &Settings, force: bool) -> Result<()> {
        self.remove(&self.files_to_replace(new, force)?).map_err(Error::unreadable)
    }

    /// The files of the run that is here. It fails if anything keeps a `new` run out.
    pub(super) fn files_to_replace(&self, new: &Settings, force: bool) -> Result<Vec<String>> {
        let place = self.path.display();
        let old_files = match self.has(MANIFEST).then(|| Manifest::read(&self.path)) {
            None if self.has(SWEEP) => {
                bail!(try Remedy::AnotherFolder, "{place} holds a sweep; go on with it as a sweep")
            }
            None => Vec::new(),
            Some(Ok(old)) if force => files_of(&old.settings),
            Some(Ok(_)) => bail!(
                try Remedy::Replace, "{place} already holds a run ({MANIFEST})"
            ),
            Some(Err(error)) => bail!(
                try Remedy::AnotherFolder,
                "{error}\nThere is no telling which files in {place} are a run's, so none is replaced; move them"
            ),
        };
        let is_foreign = |name: &String| self.has(name) && !old_files.contains(name);
        if let Some(name) = files_of(new).into_iter().find(is_foreign) {
            return Err(self.is_in_the_way(name));
        }
        Ok(old_files)
    }

    pub(super) fn is_in_the_way(&self, name: impl AsRef<Path>) -> Error {
        Error::input(format_args!(
            "{}: belongs to no run in this folder, so it is not replaced; move it",
            self.path.join(name).display()
        ))
        .try_to(Remedy::AnotherFolder)
    }

    pub(super) fn remove(&self, names: &[impl AsRef<str>]) -> Result<()> {
        let mut paths = names
            .iter()
            .map(AsRef::as_ref)
            .filter(|name| self.has(name))
            .map(|name| self.path.join(name));
        paths
            .try_for_each(|path| fs::remove_file(&path).map_err(|error| write_failed(&path, error)))
    }

    /// Removes the temporary files of writes that were killed. One that won't go does no harm.
    pub(super) fn remove_leftovers(&self) {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        for entry in entries.filter(|entry| entry.file_name().to_str().is_some_and(is_leftover)) {
            let _ = fs::remove_file(entry.path());
        }
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path.join(name);
        // What has taken the name since the folder was claimed fails a run, as a full disk does.
        check_regular(&path).map_err(Error::io)?;
        write_whole(&path, contents)
    }
}

/// Every file that a run writes. The manifest is last, so that it accounts for the rest until they are gone.
pub(super) fn files_of(settings: &Settings) -> Vec<String> {
    let logs = logs::names(settings).into_iter().flatten();
    let networks = settings.plan.players().filter_map(Spec::network_copy);
    let files = results_files(settings).into_iter().chain([CHECKPOINT]).chain(logs);
    files.map(String::from).chain(networks.chain([MANIFEST]).map(String::from)).collect()
}

/// The files that a run writes when it stops.
pub(super) fn results_files(settings: &Settings) -> Vec<&'static str> {
    let breakdown = (!settings.plan.by.is_empty()).then_some(BREAKDOWN);
    [REPORT, PAIRINGS, STANDINGS].into_iter().chain(breakdown).collect()
}

/// A bad path is the user's to mend, but a full disk is a failure, here as at any later write.
pub(crate) fn unwritable(path: &Path, error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => write_failed(path, error),
        _ => Error::input(format_args!("can't use {} as a run folder: {error}", path.display()))
            .because(error),
    }
}

/// What to do when a folder already holds a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IfExists {
    /// Fail, and change nothing.
    Refuse,
    /// Remove that run's files, and no others.
    Replace,
    /// Go on with it, or extend it. Its entrants, rules, seed and files must be the same.
    Resume,
}
