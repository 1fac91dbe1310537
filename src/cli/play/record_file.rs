//! The file of `--record`.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, bail};
use crate::store::write_whole;

pub(crate) struct RecordFile {
    path: PathBuf,
    lines: String,
    /// The bytes that belong to earlier games. The rest may yet be taken back.
    settled: usize,
}

impl RecordFile {
    /// Creates the file, so that a path that won't do is found before anyone has played.
    pub fn create(path: &Path) -> Result<Self> {
        let name = path.display();
        if path == Path::new("-") {
            bail!("--record needs a file's name: the game itself uses standard output");
        }
        match File::create_new(path) {
            Ok(_) => Ok(Self { path: path.to_owned(), lines: String::new(), settled: 0 }),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!("{name} already exists; give --record the name of a new file")
            }
            Err(error) => bail!("can't record to {name}: {error}"),
        }
    }

    pub(super) fn end_game(&mut self) {
        self.settled = self.lines.len();
    }

    /// Writes the `records` of the game on the table, after those of the earlier ones.
    pub(super) fn save(&mut self, records: &[String]) {
        self.lines.replace_range(self.settled.., &(records.join("\n") + "\n"));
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
