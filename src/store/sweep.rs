//! A sweep's folder: `sweep.json`, its results, and a run folder for each mix.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::folder::files_of;
use super::versioned::{FORMAT_VERSION, read_versioned};
use super::{Folder, IfExists, MANIFEST, Manifest, REPORT, RunWriter, SWEEP, SWEEP_CSV, Settings};
use crate::error::{Remedy, Result, bail};
use crate::rules::axis::Axis;
use crate::tournament::{Grid, Mix};

const FILES: [&str; 3] = [REPORT, SWEEP_CSV, SWEEP];

/// Everything else about a sweep is in its runs.
#[derive(Serialize, Deserialize)]
struct SweepManifest {
    version: u64,
    #[serde(flatten)]
    grid: Grid,
}

/// The grid of the sweep in `folder`, if it holds one.
pub(crate) fn read_grid(folder: &Path) -> Result<Option<Grid>> {
    let path = folder.join(SWEEP);
    if !path.exists() {
        return Ok(None);
    }
    let written = read_versioned::<SweepManifest>(&path)?.grid;
    let mut grid = Grid { varied: Vec::new(), ..written.clone() };
    // The values name folders, so they are checked as if they had been typed.
    for Axis { key, values } in written.varied {
        grid.vary(&key, &values.join(",")).map_err(|error| error.at(path.display()))?;
    }
    if grid.varied.is_empty() {
        bail!("{}: varies nothing", path.display());
    }
    Ok(Some(grid))
}

/// The manifest of one mix's run in the sweep's `folder`, if it is there.
pub(crate) fn read_run(folder: &Path, mix: &Mix) -> Result<Option<Manifest>> {
    let path = SweepFolder::of_mix(folder, mix);
    if !path.join(MANIFEST).exists() {
        return Ok(None);
    }
    let manifest = Manifest::read(&path)?;
    let rules = manifest.settings.plan.rules;
    if rules.with(mix.changes()) != Ok(rules) {
        bail!("{}: holds a run by other rules, which is not the sweep's; move it", path.display());
    }
    Ok(Some(manifest))
}

pub(crate) struct SweepFolder(Folder);

impl SweepFolder {
    /// Locks the folder, and leaves it with a run for each mix, unless anything in it is in the way.
    ///
    /// Each run's settings are written down now, so that a sweep can be resumed from its folder alone.
    pub fn claim(
        path: &Path,
        grid: &Grid,
        runs: &[(&Mix, &Settings)],
        if_exists: IfExists,
    ) -> Result<Self> {
        let (folder, place) = (Self(Folder::claim(path)?), path.display());
        match (read_grid(path)?, if_exists) {
            (Some(old), IfExists::Resume) if old.varied == grid.varied => {
                folder.check_resumable(runs)?
            }
            (Some(old), IfExists::Resume) => {
                bail!("can't resume {place}, which varies {old}, not {grid}")
            }
            (Some(_), IfExists::Refuse) => bail!(
                try Remedy::Replace, "{place} already holds a sweep ({SWEEP})"
            ),
            (old, _) => {
                folder.make_way(&old.as_ref().map(Grid::mixes).unwrap_or_default(), runs)?
            }
        }
        folder.0.remove_leftovers();
        folder.write_grid(grid)?;
        for &(mix, settings) in runs {
            let run = Folder::claim(&Self::of_mix(path, mix))?;
            if !run.has(MANIFEST) {
                RunWriter::start(run, settings.clone(), false)?;
            }
        }
        Ok(folder)
    }

    /// The run folder of one mix, in the sweep's `folder`.
    pub fn of_mix(folder: &Path, mix: &Mix) -> PathBuf {
        folder.join(mix.to_string())
    }

    fn check_resumable(&self, runs: &[(&Mix, &Settings)]) -> Result<()> {
        for &(mix, settings) in runs {
            if let Some(earlier) = read_run(self.0.path(), mix)? {
                RunWriter::resumable(&Self::of_mix(self.0.path(), mix), &earlier, settings)?;
            }
        }
        Ok(())
    }

    /// Removes the files of a sweep over the `old` mixes, once it is sure that the `new` runs can take its place.
    fn make_way(&self, old: &[Mix], new: &[(&Mix, &Settings)]) -> Result<()> {
        let (folder, path_of) = (&self.0, |mix| Self::of_mix(self.0.path(), mix));
        let foreign: &[&str] =
            if old.is_empty() { &[REPORT, SWEEP_CSV, MANIFEST] } else { &[MANIFEST] };
        if let Some(name) = foreign.iter().find(|name| folder.has(name)) {
            return Err(folder.is_in_the_way(name));
        }
        for &(mix, settings) in new.iter().filter(|(mix, _)| folder.has(&mix.to_string())) {
            if !old.contains(mix) {
                return Err(folder.is_in_the_way(mix.to_string()));
            }
            Folder::claim(&path_of(mix))?.files_to_replace(settings, true)?;
        }
        let manifests =
            old.iter().map(|mix| read_run(folder.path(), mix)).collect::<Result<Vec<_>>>()?;
        for (mix, manifest) in old.iter().zip(manifests).filter(|(mix, _)| path_of(mix).is_dir()) {
            let run = Folder::claim(&path_of(mix))?;
            run.remove_leftovers();
            run.remove(&manifest.map(|it| files_of(&it.settings)).unwrap_or_default())?;
            drop(run);
            // It stays if the user has put something in it.
            let _ = fs::remove_dir(path_of(mix));
        }
        folder.remove(&FILES)
    }

    pub fn write_grid(&self, grid: &Grid) -> Result<()> {
        let manifest = SweepManifest { version: FORMAT_VERSION, grid: grid.clone() };
        let json = serde_json::to_string_pretty(&manifest).expect("a manifest is plain data");
        self.0.write(SWEEP, &(json + "\n"))
    }

    pub fn finish(&self, csv: &str, html: &str) -> Result<()> {
        self.0.write(SWEEP_CSV, csv)?;
        self.0.write(REPORT, html)
    }
}
