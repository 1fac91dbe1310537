//! What a sweep found: in memory, and from its folder.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::summary::Summary;
use crate::error::{Error, bail};
use crate::report::sweep_html;
use crate::stats::Estimate;
use crate::store::{
    MixResult, REPORT, SweepFolder, along_each_key, read_grid, read_run, sweep_command_line,
    sweep_table, with_results, write_whole,
};
use crate::tournament::{Character, Grid, Mix};

/// The runs of a [`Sweep`](crate::Sweep), finished or not.
#[derive(Clone, Debug)]
pub struct SweepSummary {
    pub(super) grid: Grid,
    /// There is at least one.
    pub(super) runs: Vec<(Mix, Summary)>,
}

impl SweepSummary {
    /// Reads a sweep's folder, finished or not.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref();
        let Some(grid) = read_grid(folder)? else { bail!("{}: holds no sweep", folder.display()) };
        let mut summary = Self { grid, runs: Vec::new() };
        summary.load_the_rest(folder).map(|()| summary)
    }

    /// Adds the runs in `folder` that come after those it has.
    pub(super) fn load_the_rest(&mut self, folder: &Path) -> Result<(), Error> {
        for mix in self.grid.mixes().into_iter().skip(self.runs.len()) {
            if read_run(folder, &mix)?.is_some() {
                let run = Summary::load(SweepFolder::of_mix(folder, &mix))?;
                self.runs.push((mix, run));
            }
        }
        if self.runs.is_empty() {
            bail!(
                "{}: holds none of the sweep's runs; set it up again, with all its settings",
                folder.display()
            );
        }
        Ok(())
    }

    /// The games a pairing that it was set to play, before each mix rounded them up.
    pub fn games(&self) -> u64 {
        self.grid.games
    }

    /// Each key that it varies, with its values, as [`Sweep::vary`](crate::Sweep::vary) takes them.
    pub fn varied(&self) -> impl Iterator<Item = (&str, String)> {
        self.grid.varied.iter().map(|axis| (axis.key.as_str(), axis.values.join(",")))
    }

    /// Each run with its mix, such as `hand=5,players=3`, which is also the name of its folder.
    pub fn runs(&self) -> impl Iterator<Item = (String, &Summary)> {
        self.runs.iter().map(|(mix, run)| (mix.to_string(), run))
    }

    /// Whether every mix has been played to its end.
    pub fn is_complete(&self) -> bool {
        self.runs.len() == self.grid.mixes().len()
            && self.runs.iter().all(|(_, run)| run.manifest.has_played(self.grid.games))
    }

    /// The page, which plots each strategy's score against a varied key.
    pub fn to_html(&self) -> String {
        sweep_html(&self.grid, &self.figures())
    }

    /// Writes the page into `folder` as `report.html`, and returns its path.
    pub fn save_report(&self, folder: impl AsRef<Path>) -> Result<PathBuf, Error> {
        let path = folder.as_ref().join(REPORT);
        write_whole(&path, self.to_html()).map(|()| path)
    }

    /// The line of shell with which `program`, such as `boneyard`, plays this sweep, with `more` options.
    pub fn command(&self, program: &str, more: &[&str]) -> String {
        sweep_command_line(program, &self.grid, &self.runs[0].1.manifest.settings, more)
    }

    /// The text of `sweep.csv`.
    pub fn to_csv(&self) -> String {
        sweep_table(&self.grid, &self.figures()).to_csv()
    }

    /// The rows of that file as values: a list of maps.
    pub fn to_rows(&self) -> impl Serialize + use<> {
        sweep_table(&self.grid, &self.figures())
    }

    /// Whether it is between copies of one strategy, whose scores say nothing.
    pub fn is_among_equals(&self) -> bool {
        self.runs.iter().all(|(_, run)| run.manifest.settings.plan.is_among_equals())
    }

    /// Each mix that has results, with each strategy's score there. Numbers are in order.
    ///
    /// Copies of a strategy are pooled. In a gauntlet, the scores are the first's against each opponent.
    pub fn scores(&self) -> Vec<(String, Vec<(&str, Estimate)>)> {
        let runs = with_results(&self.grid, &self.figures()).into_iter();
        runs.map(|run| {
            (run.mix.to_string(), run.results.pooled_scores(&run.manifest.settings.plan))
        })
        .collect()
    }

    /// How the game changes along each key: each of its values, with the mean over the other keys.
    ///
    /// Until the sweep is complete, that is over those of their mixes that every value has.
    pub fn characters(&self) -> Vec<(&str, Vec<(String, Character)>)> {
        let all = along_each_key(&self.grid, &self.figures());
        all.into_iter().map(|along| (along.key, along.values)).collect()
    }

    /// For each key of [`characters`](Self::characters), those mixes in words, such as `with draw=one only`, if there are other keys.
    pub fn scopes(&self) -> Vec<Option<String>> {
        along_each_key(&self.grid, &self.figures()).into_iter().map(|along| along.scope).collect()
    }

    fn figures(&self) -> Vec<MixResult<'_>> {
        let figures = self.runs.iter().map(|(mix, run)| {
            let (manifest, results) = (&run.manifest, run.results());
            let play_stats =
                self.grid.play_stats.as_ref().and_then(|all| all.get(&mix.to_string()).copied());
            let play_stats =
                play_stats.filter(|play_stats| play_stats.games == manifest.games_played);
            let (plan, is_partial) =
                (&manifest.settings.plan, !manifest.has_played(self.grid.games));
            let character =
                Character::new(plan, results, run.hands_per_game, play_stats, is_partial);
            MixResult { mix, manifest, results, character }
        });
        figures.collect()
    }
}
