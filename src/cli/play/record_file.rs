//! The file of `--record`.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, bail};
use crate::store::write_whole;

pub(crate) struct RecordFile {
    path: PathBuf,
    lines: String,
}

impl RecordFile {
    /// Creates the file, so that a path that won't do is found before anyone has played.
    pub fn create(path: &Path) -> Result<Self> {
        let name = path.display();
        if path == Path::new("-") {
            bail!("--record needs a file's name: the game itself uses standard output");
        }
        match File::create_new(path) {
            Ok(_) => Ok(Self { path: path.to_owned(), lines: String::new() }),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!("{name} already exists; give --record the name of a new file")
            }
            Err(error) => bail!("can't record to {name}: {error}"),
        }
    }

    pub(super) fn add(&mut self, record: &str) {
        self.lines += record;
        self.lines.push('\n');
        // A failure is no reason to stop the game: `close` tries again, and reports it.
        let _ = write_whole(&self.path, &self.lines);
    }

    /// If the file can't be written after all, the error carries the records, so that none is lost.
    pub(super) fn close(self) -> Result<()> {
        write_whole(&self.path, &self.lines).map_err(|error| {
            Error::io(format_args!("{error}; it should have held:\n{}", self.lines))
        })
    }
}
