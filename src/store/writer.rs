//! A run on disk, from its first byte to its summary.

use std::path::Path;
use std::time::{Duration, Instant};

use super::checkpoint::Checkpoint;
use super::folder::results_files;
use super::log_check::check_logs;
use super::logs::{Extent, Logs};
use super::summary::{breakdown_table, pairings_table, standings_table};
use super::{BREAKDOWN, CHECKPOINT, Folder, MANIFEST, Manifest, PAIRINGS, STANDINGS, Settings};
use crate::engine::GameLog;
use crate::error::{Remedy, Result, bail};
use crate::strategy::Spec;
use crate::text::counted;
use crate::tournament::{Progress, Results};

/// Short, so that a stop has little left to get to the disk.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(1);

pub(crate) struct RunWriter {
    pub folder: Folder,
    pub settings: Settings,
    pub(super) logs: Logs,
    saved_at: Instant,
    /// After a failed write the logs match no tallies, and the last checkpoint has to stand.
    is_broken: bool,
}

impl RunWriter {
    /// Starts a new run in a folder that holds none, or one that is to be `replaced`.
    pub fn start(folder: Folder, settings: Settings, replaced: bool) -> Result<(Self, Progress)> {
        folder.make_way(&settings, replaced)?;
        let progress = Progress::new(&settings.plan);
        Self::open(folder, settings, progress, Default::default())
    }

    /// Takes up the run in `folder`, which must have the same settings but for its number of games.
    pub fn resume(folder: Folder, settings: Settings) -> Result<(Self, Progress)> {
        let earlier = Manifest::read(folder.path())?;
        let checkpoint = Self::resumable(folder.path(), &earlier, &settings)?;
        let kept = check_logs(folder.path(), &earlier, &checkpoint)?;
        Self::open(folder, settings, checkpoint.progress, kept)
    }

    /// The checkpoint of the `earlier` run in `folder`, if it can go on with these `settings`.
    pub(super) fn resumable(
        folder: &Path,
        earlier: &Manifest,
        settings: &Settings,
    ) -> Result<Checkpoint> {
        let place = folder.display();
        if let Some(difference) = settings.difference(&earlier.settings, &["games"]) {
            let is_stored_whole = |spec: &Spec| spec.command.is_none() && spec.can_be_typed();
            if settings.plan.players().all(is_stored_whole) {
                bail!(try Remedy::Resume, "can't resume {place}, whose settings differ: {difference}");
            }
            bail!("can't resume {place}, whose settings differ: {difference}");
        }
        let checkpoint = Checkpoint::read(folder, earlier)?;
        if checkpoint.progress.fixtures() > settings.plan.fixtures() {
            let (asked, planned) =
                (counted(settings.plan.games, "game"), earlier.settings.plan.games);
            bail!(
                "can't resume {place}: `games` is {planned} there, and it has played more than {asked} a pairing"
            );
        }
        Ok(checkpoint)
    }

    fn open(
        folder: Folder,
        settings: Settings,
        progress: Progress,
        kept: [Extent; 2],
    ) -> Result<(Self, Progress)> {
        let manifest = Manifest::new(settings.clone(), progress.games(&settings.plan));
        folder.remove_leftovers();
        folder.write(MANIFEST, manifest.to_json())?;
        for spec in settings.plan.players() {
            if let Some((name, bytes)) = spec.network_copy().zip(spec.network.as_ref()) {
                folder.write(name, bytes)?;
            }
        }
        folder.remove(&results_files(&settings))?;
        let logs = Logs::open(folder.path(), &settings, kept)?;
        Ok((Self { folder, settings, logs, saved_at: Instant::now(), is_broken: false }, progress))
    }

    /// Adds the games that brought the run to `progress`, and saves a checkpoint now and then.
    pub fn append(&mut self, progress: &Progress, games: &[GameLog]) -> Result<()> {
        self.is_broken = true;
        self.logs.append(&self.settings.plan, games)?;
        if self.saved_at.elapsed() >= CHECKPOINT_EVERY {
            self.save_checkpoint(progress)?;
        }
        self.is_broken = false;
        Ok(())
    }

    fn save_checkpoint(&mut self, progress: &Progress) -> Result<()> {
        let checkpoint = Checkpoint::new(&self.settings, progress.clone(), self.logs.sync()?);
        self.folder.write(CHECKPOINT, checkpoint.to_json())?;
        self.saved_at = Instant::now();
        Ok(())
    }

    /// Whether a write has failed, so that nothing more can be saved.
    pub fn is_broken(&self) -> bool {
        self.is_broken
    }

    /// Saves a checkpoint, and the results so far.
    pub fn finish(
        &mut self,
        progress: &Progress,
        manifest: &Manifest,
        results: &Results,
    ) -> Result<()> {
        self.save_checkpoint(progress)?;
        self.folder.write(PAIRINGS, pairings_table(manifest, results).to_csv())?;
        self.folder.write(STANDINGS, standings_table(manifest, results).to_csv())?;
        if !self.settings.plan.by.is_empty() {
            self.folder.write(BREAKDOWN, breakdown_table(results).to_csv())?;
        }
        self.folder.write(MANIFEST, manifest.to_json())
    }
}
