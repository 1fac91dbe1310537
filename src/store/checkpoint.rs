//! `checkpoint.json`: the tallies, from which a run is resumed, extended or merged.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::input::read_versioned;
use super::{CHECKPOINT, FORMAT_VERSION, Manifest};
use crate::arena::Progress;
use crate::error::{Result, refuse};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Checkpoint {
    version: u64,
    /// How many bytes of `games.csv` and of `games.jsonl` go with these tallies.
    pub log_bytes: [u64; 2],
    pub progress: Progress,
}

impl Checkpoint {
    pub fn new(progress: Progress, log_bytes: [u64; 2]) -> Self {
        Self { version: FORMAT_VERSION, log_bytes, progress }
    }

    pub fn read(folder: &Path, manifest: &Manifest) -> Result<Self> {
        let (path, plan) = (folder.join(CHECKPOINT), &manifest.settings.plan);
        if manifest.games_played == 0 && !path.exists() {
            return Ok(Self::new(Progress::new(plan), [0; 2]));
        }
        let checkpoint: Self = read_versioned(&path)?;
        if !checkpoint.progress.is_consistent(plan) {
            refuse!(
                "{}: is damaged, or belongs to another run: its counts don't add up",
                path.display()
            );
        }
        Ok(checkpoint)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a checkpoint is plain data") + "\n"
    }
}
