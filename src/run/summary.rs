//! What a run was and what it found: in memory, and to and from its folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::engine::Forfeit;
use crate::error::{Error, Result};
use crate::report::{html, verdict};
use crate::rules::Rules;
use crate::stats::{Estimate, Sample, Sprt, Verdict, elo_of};
use crate::store::{
    self, Checkpoint, IfExists, Manifest, REPORT, RunWriter, Settings, Status, command_line,
    write_whole,
};
use crate::tournament::{Format, Progress, Results, Shard};

/// A run's settings and results, at full precision.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(super) manifest: Manifest,
    results: Results,
    /// In a comparison whose tallies are at hand, the challenger's rounds.
    challenger: Option<Sample>,
    forfeits: Vec<Forfeit>,
    /// Known only from the tallies.
    pub(super) hands_per_game: Option<f64>,
}

/// Where a [comparison](crate::Tournament::compare) stands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The label of the entrant whose lead is tested.
    pub challenger: String,
    /// The leads in Elo that the test rejects and accepts.
    pub bounds: [f64; 2],
    /// What the test found.
    pub verdict: Verdict,
    /// The challenger's lead in Elo, once a round has been played. Stopping early biases it towards the verdict.
    pub lead: Option<Estimate>,
    /// The evidence for the upper bound over the lower.
    pub log_likelihood_ratio: f64,
    /// How far from 0 the evidence has to be, after this many games, to decide.
    pub threshold: f64,
    /// The verdict in words, starting `accepted`, `rejected` or `undecided`.
    pub sentence: String,
}

impl Summary {
    pub(super) fn new(settings: &Settings, progress: &Progress, forfeits: Vec<Forfeit>) -> Self {
        let (plan, results) = (&settings.plan, Results::new(&settings.plan, progress));
        let challenger = plan.comparison().map(|_| progress.challenger_sample(plan));
        Self {
            manifest: Manifest::with_results(settings, progress, &results),
            results,
            challenger,
            forfeits,
            hands_per_game: Some(progress.hands_per_game(plan)),
        }
    }

    /// Reads a run folder, finished or not: from its checkpoint, or without one from its CSVs.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let (folder, manifest) = (folder.as_ref(), Manifest::read(folder.as_ref())?);
        match Checkpoint::read(folder, &manifest) {
            Ok(checkpoint) => {
                let mut summary = Self::new(&manifest.settings, &checkpoint.progress, Vec::new());
                summary.manifest.program = manifest.program;
                Ok(summary)
            }
            Err(error) if !folder.join(store::PAIRINGS).exists() => Err(error),
            Err(_) => {
                let results = store::read_results(folder, &manifest)?;
                Ok(Self {
                    manifest,
                    results,
                    challenger: None,
                    forfeits: Vec::new(),
                    hands_per_game: None,
                })
            }
        }
    }

    /// Joins the folders of every shard of a run into `out`, where a run is refused unless it is to be replaced.
    pub fn merge(
        shards: &[impl AsRef<Path>],
        out: impl AsRef<Path>,
        if_exists: IfExists,
    ) -> Result<Self, Error> {
        let shards: Vec<&Path> = shards.iter().map(AsRef::as_ref).collect();
        let (mut writer, progress) =
            store::merge(&shards, out.as_ref(), if_exists == IfExists::Replace)?;
        let summary = Self::new(&writer.settings, &progress, Vec::new());
        summary.save(&mut writer, &progress).map(|()| summary)
    }

    pub(super) fn save(&self, writer: &mut RunWriter, progress: &Progress) -> Result<()> {
        writer.finish(progress, &self.manifest, &self.results)?;
        self.save_report(writer.folder.path()).map(drop)
    }

    /// The standings and the pairings, which are empty until each pairing has played a round.
    pub fn results(&self) -> &Results {
        &self.results
    }

    /// The rules that it was played by.
    pub fn rules(&self) -> &Rules {
        &self.manifest.settings.plan.rules
    }

    /// Its seed.
    pub fn seed(&self) -> u64 {
        self.manifest.settings.plan.seed
    }

    /// The games a pairing that it was set to play, over all shards: a whole number of rounds.
    pub fn games(&self) -> u64 {
        self.manifest.settings.plan.games
    }

    /// How many games have been played, over all pairings.
    pub fn games_played(&self) -> u64 {
        self.manifest.games_played
    }

    /// Whether there is nothing left to play.
    pub fn is_complete(&self) -> bool {
        self.manifest.status == Status::Complete
    }

    /// Which of how many shards it is, unless it is a whole run.
    pub fn shard(&self) -> Option<(u32, u32)> {
        let shard = self.manifest.settings.plan.shard;
        (shard != Shard::WHOLE).then_some((shard.index, shard.count))
    }

    /// In a gauntlet, the label of the entrant that met all the others.
    pub fn gauntlet(&self) -> Option<&str> {
        if let Format::Gauntlet(label) = &self.manifest.settings.plan.format {
            Some(label)
        } else {
            None
        }
    }

    /// Whether more than two strategies shared [one table](crate::Tournament::one_table).
    pub fn is_one_table(&self) -> bool {
        self.manifest.settings.plan.shares_a_table()
    }

    /// Whether the entrant with this label saw every tile.
    pub fn cheats(&self, label: &str) -> bool {
        self.manifest.settings.plan.cheats(label)
    }

    /// The label of each player that has a network, with the rules that it was trained by, such as `partners`.
    pub fn networks(&self) -> impl Iterator<Item = (&str, &str)> {
        self.manifest
            .settings
            .plan
            .players()
            .filter_map(|it| Some((&*it.label, it.trained_for(self.rules())?)))
    }

    /// A sentence of caution for each player whose network wasn't trained by the run's rules.
    pub fn untrained_notes(&self) -> Vec<String> {
        let notes: BTreeSet<_> = self.manifest.settings.plan.untrained_notes().collect();
        notes.into_iter().collect()
    }

    /// Why games were forfeited. A folder doesn't keep this, so it covers only what this process played.
    pub fn forfeits(&self) -> &[Forfeit] {
        &self.forfeits
    }

    /// What a comparison found. `None` for other runs, and for a folder with no checkpoint.
    pub fn comparison(&self) -> Option<Comparison> {
        let (plan, sample) = (&self.manifest.settings.plan, self.challenger.as_ref()?);
        let (challenger, test) = plan.comparison().map(|it| (it.challenger.clone(), it.test))?;
        let own = self.results.pairings.iter().find(|pairing| pairing.strategy == challenger);
        Some(Comparison {
            bounds: [test.elo0, test.elo1],
            verdict: self.manifest.verdict.unwrap_or(Verdict::Undecided),
            lead: own.map(|pairing| pairing.score.map(elo_of)),
            log_likelihood_ratio: test.log_likelihood_ratio(sample),
            threshold: Sprt::threshold(sample.rounds()),
            sentence: verdict::clauses(plan, self.manifest.verdict, &self.results, Some(sample))?
                .join("; "),
            challenger,
        })
    }

    /// The text of `standings.csv`.
    pub fn standings_csv(&self) -> String {
        store::standings_table(&self.manifest, &self.results).to_csv()
    }

    /// The text of `pairings.csv`.
    pub fn pairings_csv(&self) -> String {
        store::pairings_table(&self.manifest, &self.results).to_csv()
    }

    /// The text of `breakdown.csv`, which has rows only if the run was split [by facts](crate::Tournament::by).
    pub fn breakdown_csv(&self) -> String {
        store::breakdown_table(&self.results).to_csv()
    }

    /// The rows of those three files as values: a map from `standings`, `pairings` and `breakdown` to lists of maps.
    pub fn to_rows(&self) -> impl Serialize + use<> {
        BTreeMap::from([
            ("standings", store::standings_table(&self.manifest, &self.results)),
            ("pairings", store::pairings_table(&self.manifest, &self.results)),
            ("breakdown", store::breakdown_table(&self.results)),
        ])
    }

    /// The report: one page that needs no other file and no script.
    pub fn to_html(&self) -> String {
        html(&self.manifest, &self.results, self.challenger.as_ref())
    }

    /// Writes the report into `folder` as `report.html`, and returns its path.
    pub fn save_report(&self, folder: impl AsRef<Path>) -> Result<PathBuf, Error> {
        let path = folder.as_ref().join(REPORT);
        write_whole(&path, self.to_html()).map(|()| path)
    }

    /// The line of shell with which `program`, such as `boneyard`, plays this run, with `more` options.
    pub fn command(&self, program: &str, more: &[&str]) -> String {
        command_line(program, &self.manifest.settings, more)
    }
}
