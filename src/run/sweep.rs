//! One tournament, played at every mix of some rule values.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::entrant::Entrant;
use super::live::Update;
use super::sweep_summary::SweepSummary;
use super::tournament::Tournament;
use crate::error::{Error, Result, bail};
use crate::rules::{Draft, Rules};
use crate::store::{IfExists, Settings, SweepFolder, read_grid, read_run, sweep_command_line};
use crate::text::counted;
use crate::tournament::{Format, Grid, Mix, Shard};

/// How many of the mixes that can't be played are named.
const MAX_NAMED: usize = 20;

/// A [`Tournament`] at every mix of some rule values. Each gives what it would if it were run alone.
///
/// ```
/// use boneyard::{Rules, Sweep, Tournament};
///
/// let duel = Tournament::new(Rules::default()).enter("blocker")?.enter("random")?.games(2000);
/// let found = Sweep::new(duel).vary("hand", "5..7")?.vary("draw", "one,none")?.run(|_, _, _| {})?;
/// let (mix, last) = found.runs().last().unwrap();
/// assert_eq!(mix, "hand=7,draw=none");
/// assert_eq!(last.results().standings[0].strategy, "blocker");
/// # Ok::<(), boneyard::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sweep {
    tournament: Tournament,
    grid: Grid,
    /// Changes to the rules in every mix.
    fixed: Mix,
}

/// One mix, ready to play.
struct Step {
    mix: Mix,
    tournament: Tournament,
    settings: Settings,
}

impl Step {
    /// Adds its run to the `summary`, however that ends.
    fn play(&self, summary: &mut SweepSummary, observe: impl FnMut(&Update)) -> Result<()> {
        let mut run = self.tournament.clone().start()?;
        let (before, outcome) = (run.summary().games_played(), run.play(observe));
        summary.runs.push((self.mix.clone(), run.summary()));
        let Some(all) = &mut summary.grid.play_stats else { return outcome };
        let play_stats = all.entry(self.mix.to_string()).or_default();
        match before {
            0 => *play_stats = run.play_stats,
            _ if play_stats.games == before => *play_stats += run.play_stats,
            // A sweep that was killed has games in its checkpoint that it never counted.
            _ if outcome.is_ok() && run.summary().is_complete() => {
                let mut again = self.tournament.clone().in_memory().start()?;
                *play_stats = again.play(|_| {}).map(|()| again.play_stats)?;
            }
            _ => {}
        }
        outcome
    }
}

impl Sweep {
    /// Varies nothing yet. If the tournament is [saved](Tournament::save_to), its folder gets
    /// `sweep.csv`, a page, and a run folder for each mix.
    pub fn new(tournament: Tournament) -> Self {
        Self { tournament, grid: Grid::default(), fixed: Mix::default() }
    }

    /// The sweep in `folder`, ready to go on. It fails where [`Tournament::resume`] does.
    ///
    /// To give it more games, set it up again, and save it with [`IfExists::Resume`].
    pub fn resume(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref();
        let SweepSummary { grid, runs } = SweepSummary::load(folder)?;
        let first = Tournament::resume(SweepFolder::of_mix(folder, &runs[0].0))?;
        Ok(Self { grid, ..Self::new(first.save_to(folder, IfExists::Resume)) })
    }

    /// Varies a rule over `values`, such as `5,7,9`, `5..9`, `50..200:50` or `one,none`. There may be 256 mixes in all.
    ///
    /// The key `rules` takes presets and files. Keys that move together are joined by `/`, as are their values: `players/hand` over `2/15,6/12`.
    /// At [one table](Tournament::one_table) whose size varies, the last entrant fills the seats that are left.
    pub fn vary(mut self, key: &str, values: &str) -> Result<Self, Error> {
        self.grid.vary(key, values).map(|()| self)
    }

    /// Changes a rule in every mix, which unlike [`Rules::with`](crate::Rules::with) needn't be playable by itself.
    pub fn rule(mut self, key: &str, value: &str) -> Result<Self, Error> {
        self.fixed.0.push((Draft::key_named(key)?.to_owned(), Draft::value_named(key, value)?));
        Ok(self)
    }

    /// Checks every mix, and then plays each in turn, until all are done or one is stopped or fails.
    ///
    /// `observe` gets each update of the current run, and the games played and planned in all.
    pub fn run(
        mut self,
        mut observe: impl FnMut(&Update, u64, u64),
    ) -> Result<SweepSummary, Error> {
        self.settle()?;
        let steps = self.steps()?;
        let settings: Vec<_> = steps.iter().map(|step| (&step.mix, &step.settings)).collect();
        let claim = |(path, if_exists): &(PathBuf, _)| {
            SweepFolder::claim(path, &self.grid, &settings, *if_exists)
        };
        let folder = self.tournament.folder.as_ref().map(claim).transpose()?;

        let games = |step: &Step| step.settings.plan.games_in_all();
        let planned = steps.iter().map(games).fold(0, u64::saturating_add);
        let (mut summary, mut played, mut outcome) =
            (SweepSummary { grid: self.grid, runs: Vec::new() }, 0, Ok(()));
        for step in &steps {
            outcome = step.play(&mut summary, |update| {
                observe(update, played + update.games_played(), planned)
            });
            // Counts are saved only with their run, so a run that failed to write is counted afresh.
            outcome = outcome
                .and_then(|()| folder.iter().try_for_each(|it| it.write_grid(&summary.grid)));
            played += games(step);
            if outcome.is_err() || summary.runs.last().is_some_and(|(_, run)| !run.is_complete()) {
                break;
            }
        }
        let saved = match folder.zip(self.tournament.folder) {
            Some((folder, (path, _))) => summary
                .load_the_rest(&path)
                .and_then(|()| folder.finish(&summary.to_csv(), &summary.to_html())),
            None => Ok(()),
        };
        outcome.and(saved).map(|()| summary)
    }

    /// The line of shell with which `program`, such as `boneyard`, plays this sweep, with `more` options.
    ///
    /// It needs no results, so it serves when [`run`](Self::run) has failed to write any.
    pub fn command(&self, program: &str, more: &[&str]) -> Result<String, Error> {
        let mut sweep = self.clone();
        sweep.settle()?;
        Ok(sweep_command_line(program, &sweep.grid, &sweep.steps()?[0].settings, more))
    }

    /// Fills in the grid, with whatever a resumed sweep has and wasn't given again.
    fn settle(&mut self) -> Result<()> {
        let (tournament, grid) = (&self.tournament, &mut self.grid);
        let earlier = tournament.resumed().map(read_grid).transpose()?.flatten();
        let kept = earlier.clone().filter(|_| tournament.is_restored());
        grid.games = tournament
            .games
            .or(earlier.as_ref().map(|it| it.games))
            .unwrap_or(tournament.settings.plan.games);
        grid.play_stats = earlier.map_or(Some(BTreeMap::new()), |it| it.play_stats);
        if grid.varies_rule_sets() {
            let is_kept = self.fixed.0.is_empty();
            grid.fixed =
                kept.as_ref().filter(|_| is_kept).map_or(&self.fixed.0, |it| &it.fixed).clone();
            self.fixed.0 = grid.fixed.clone();
        }
        if tournament.settings.plan.format == Format::OneTable
            && (grid.varies("players") || grid.varies_rule_sets())
        {
            let labels = || tournament.entrants.iter().map(|it| it.label().to_owned()).collect();
            grid.seated = kept.map_or_else(labels, |it| it.seated);
        }
        self.tournament.counts_play_stats = grid.play_stats.is_some();
        Ok(())
    }

    fn steps(&self) -> Result<Vec<Step>> {
        let (plan, mixes) = (&self.tournament.settings.plan, self.grid.mixes());
        if self.grid.varied.is_empty() {
            bail!("a sweep needs a rule to vary, such as `hand` over 5..7");
        } else if plan.comparison().is_some() || plan.shard != Shard::WHOLE {
            bail!("a sweep plays whole tournaments, not comparisons or shards");
        } else if let Some((key, _)) = self.fixed.changes().find(|(key, _)| self.grid.varies(key)) {
            bail!("rule `{key}` is both set and varied");
        }
        let steps: Vec<Result<Step>> = mixes.iter().map(|mix| self.step(mix)).collect();
        let faults: Vec<(&Mix, &Error)> = mixes
            .iter()
            .zip(&steps)
            .filter_map(|(mix, step)| Some((mix, step.as_ref().err()?)))
            .collect();
        let is_general = faults.len() == mixes.len() && faults.iter().all(|it| it.1 == faults[0].1);
        if !faults.is_empty() && !is_general {
            let named =
                faults.iter().take(MAX_NAMED).map(|(mix, fault)| format!("\n  {mix}: {fault}"));
            let more = (faults.len() > MAX_NAMED)
                .then(|| format!("\n  and {} more", faults.len() - MAX_NAMED));
            let (all, named) =
                (counted(mixes.len() as u64, "tournament"), named.chain(more).collect::<String>());
            bail!("{} of the sweep's {all} can't be played, so none was:{named}", faults.len());
        }
        steps.into_iter().collect()
    }

    fn step(&self, mix: &Mix) -> Result<Step> {
        let earlier =
            self.tournament.resumed().map(|folder| read_run(folder, mix)).transpose()?.flatten();
        let earlier = earlier.map(|manifest| manifest.settings);
        let base = match (mix.rule_set(), &earlier) {
            (None, _) => self.tournament.settings.plan.rules,
            // A resumed sweep doesn't need its files.
            (Some(_), Some(own)) if self.tournament.is_restored() => own.plan.rules,
            (Some(name), _) => Rules::preset_or_file(name)?.unwrap_or_default(),
        };
        let rules = base.with(self.fixed.changes().chain(mix.changes()))?;
        let mut tournament = self.tournament.clone().rules(rules).games(self.grid.games);
        self.fill_seats(&mut tournament.entrants, rules.players());
        // Default options, such as the built-in weights, differ from mix to mix.
        if tournament.is_restored() {
            tournament = match &earlier {
                Some(own) => tournament.restored(own)?,
                None => tournament.resettled(),
            };
        }
        let (settings, ..) = tournament.prepare(earlier.as_ref())?;
        if let Some((folder, _)) = &self.tournament.folder {
            tournament = tournament.save_to(SweepFolder::of_mix(folder, mix), IfExists::Resume);
        }
        Ok(Step { mix: mix.clone(), tournament, settings })
    }

    /// Where the size of one table varies, gives the last who was entered each of the `seats` that are left.
    fn fill_seats(&self, entrants: &mut Vec<Entrant>, seats: usize) {
        if self.grid.seated.is_empty() {
            return;
        } else if self.tournament.is_restored() {
            let entered = |label: &String| entrants.iter().find(|it| it.label() == label).cloned();
            *entrants = self.grid.seated.iter().filter_map(entered).collect();
        }
        let last = entrants.last().cloned();
        entrants.extend(last.into_iter().cycle().take(seats.saturating_sub(entrants.len())));
    }
}
