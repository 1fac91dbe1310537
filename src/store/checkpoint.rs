//! `checkpoint.json`: the tallies, from which a run is resumed, extended or merged.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::logs::Extent;
use super::versioned::{FORMAT_VERSION, read_versioned};
use super::{CHECKPOINT, MANIFEST, Manifest, Settings};
use crate::error::{Result, bail};
use crate::tournament::Progress;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    version: u64,
    /// Ties the tallies to their run, whatever is later done to `run.json`.
    settings: Settings,
    /// How many bytes of `games.csv` and of `games.jsonl` go with these tallies.
    pub log_bytes: [u64; 2],
    /// The CRC-32 of those bytes, which a stored checkpoint may lack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub log_checksums: Option<[u32; 2]>,
    pub progress: Progress,
}

impl Checkpoint {
    pub(super) fn new(settings: &Settings, progress: Progress, logs: [Extent; 2]) -> Self {
        let log_bytes = logs.map(|log| log.bytes);
        let log_checksums = Some(logs.map(|log| log.checksum));
        Self {
            version: FORMAT_VERSION,
            settings: settings.clone(),
            log_bytes,
            log_checksums,
            progress,
        }
    }

    /// The checkpoint of a run that has yet to begin.
    pub fn blank(settings: &Settings) -> Self {
        Self::new(settings, Progress::new(&settings.plan), Default::default())
    }

    pub fn read(folder: &Path, manifest: &Manifest) -> Result<Self> {
        let (path, plan) = (folder.join(CHECKPOINT), &manifest.settings.plan);
        if manifest.games_played == 0 && !path.exists() {
            return Ok(Self::blank(&manifest.settings));
        }
        let checkpoint: Self = read_versioned(&path)?;
        if let Some(difference) = manifest.settings.difference(&checkpoint.settings, &["games"]) {
            bail!("{}: doesn't go with its {MANIFEST}: {difference}", path.display());
        } else if !checkpoint.progress.is_consistent(plan) {
            bail!("{}: is damaged: its counts don't add up", path.display());
        }
        Ok(checkpoint)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a checkpoint is plain data") + "\n"
    }
}
