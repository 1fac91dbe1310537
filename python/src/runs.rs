//! What `tournament`, `compare`, `sweep` and `exploit` wrap.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use boneyard::{Entrant, Error, Exploit, Forfeit, IfExists, Rules, Summary, Sweep, Tournament};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::caller::{Caller, Entered};
use crate::convert::{OrRaise, maybe_whole, size, whole};
use crate::rules::{to_rules, warn};

/// A run, as `_runs.py` sets it up.
#[derive(FromPyObject)]
pub(crate) struct Settings<'py> {
    rules: Bound<'py, PyAny>,
    games: Option<Bound<'py, PyAny>>,
    seed: Bound<'py, PyAny>,
    threads: Bound<'py, PyAny>,
    out: Option<PathBuf>,
    record: bool,
    per_game: bool,
    resume: bool,
    force: bool,
    unpaired: bool,
    gauntlet: bool,
    one_table: bool,
    by: Vec<String>,
    bounds: Option<(f64, f64)>,
    bots: Vec<(String, String)>,
    bot_timeout: Option<f64>,
    forfeits: bool,
    players: Vec<Entered>,
    functions: Vec<Bound<'py, PyAny>>,
    /// A function that is told the games played and planned, many times a second.
    progress: Bound<'py, PyAny>,
}

/// What a run found, as `_runs.py` takes it.
#[derive(IntoPyObject)]
pub(crate) struct Found<'py> {
    tables: Bound<'py, PyAny>,
    html: String,
    /// In a comparison, the verdict, its sentence, and the lead in Elo with its interval.
    comparison: Bound<'py, PyAny>,
    forfeits: Vec<String>,
}

impl<'py> Found<'py> {
    fn new(py: Python<'py>, summary: &Summary) -> PyResult<Self> {
        let comparison = summary.comparison().map(|it| {
            (it.verdict, it.sentence, it.lead.map(|lead| (lead.value, lead.low, lead.high)))
        });
        let in_words = |it: &Forfeit| format!("{} forfeited, the first in {it}", it.games());
        warn(py, summary.untrained_notes())?;
        Ok(Self {
            tables: pythonize(py, &summary.to_rows())?,
            html: py.detach(|| summary.to_html()),
            comparison: pythonize(py, &comparison)?,
            forfeits: summary.forfeits().iter().map(in_words).collect(),
        })
    }
}

#[pyfunction]
pub(crate) fn tournament(settings: Settings) -> PyResult<Found> {
    let summary = settings.play(|tournament, progress| {
        let mut run = tournament.start()?;
        let planned = run.games_planned();
        run.play(|update| progress(update.games_played(), planned))?;
        Ok(run.summary())
    })?;
    Found::new(settings.rules.py(), &summary)
}

/// The rows of `sweep.csv`, the page, and each run by its mix.
type Swept<'py> = (Bound<'py, PyAny>, String, Vec<(String, Found<'py>)>);

#[pyfunction]
pub(crate) fn sweep(settings: Settings, vary: Vec<(String, String)>) -> PyResult<Swept> {
    let swept = settings.play(|tournament, progress| {
        let sweep = vary
            .iter()
            .try_fold(Sweep::new(tournament), |it, (key, values)| it.vary(key, values))?;
        sweep.run(|_, played, planned| progress(played, planned))
    })?;
    let py = settings.rules.py();
    warn(py, swept.runs().filter_map(|(_, run)| run.rules().deal_note()))?;
    let runs = swept.runs().map(|(mix, run)| Ok((mix, Found::new(py, run)?)));
    Ok((
        pythonize(py, &swept.to_rows())?,
        py.detach(|| swept.to_html()),
        runs.collect::<PyResult<_>>()?,
    ))
}

/// The score with its interval, the method, the count, and for a search why it was one.
type Reply = ((f64, f64, f64), String, u64, Option<&'static str>);

/// The best reply to the only player.
#[pyfunction]
pub(crate) fn exploit(settings: Settings, margin: Option<f64>) -> PyResult<Option<Reply>> {
    let (caller, rules) = (Caller::new(false), to_rules(&settings.rules)?);
    let player = settings.entrants(&caller, &rules)?.remove(0);
    warn(settings.rules.py(), player.untrained_notes(&rules))?;
    let exploit = Exploit::new(rules, player)
        .seed(whole("seed", &settings.seed)?)
        .threads(size("threads", &settings.threads)?)
        .stop_on(caller.stop.clone());
    let exploit = margin.into_iter().fold(exploit, Exploit::margin);
    let games = maybe_whole("games", settings.games.as_ref())?;
    let exploit = games.into_iter().fold(exploit, Exploit::games);
    let exploit = settings.bot_timeout.into_iter().fold(exploit, Exploit::bot_timeout);
    let found =
        settings.attend(&caller, |progress| exploit.run(|it| progress(it.count, it.planned)))?;
    Ok(found.map(|it| {
        (
            (it.score.value, it.score.low, it.score.high),
            it.method.to_string(),
            it.count,
            it.obstacle,
        )
    }))
}

impl Settings<'_> {
    fn play<T: Send>(
        &self,
        job: impl FnOnce(Tournament, &dyn Fn(u64, u64)) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let caller = Caller::new(self.forfeits);
        let tournament = self.tournament(&caller)?.stop_on(caller.stop.clone());
        self.attend(&caller, |progress| job(tournament, progress))
    }

    /// Runs a `job` that tells how much it has done and planned, and shows that.
    fn attend<T: Send>(
        &self,
        caller: &Caller,
        job: impl FnOnce(&dyn Fn(u64, u64)) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let [played, planned] = &[0, 0].map(AtomicU64::new);
        let note = |so_far, in_all| {
            played.store(so_far, Relaxed);
            planned.store(in_all, Relaxed);
        };
        let show = || self.progress.call1((played.load(Relaxed), planned.load(Relaxed))).map(drop);
        caller.attend(self.rules.py(), &self.functions, show, || job(&note))
    }

    fn entrants(&self, caller: &Caller, rules: &Rules) -> PyResult<Vec<Entrant>> {
        let bots = self.bots.iter().map(|(name, command)| Entrant::bot(name, command).or_raise());
        let bots: Vec<Entrant> = bots.collect::<PyResult<_>>()?;
        self.players.iter().map(|player| caller.entrant(player, &bots, rules)).collect()
    }

    fn tournament(&self, caller: &Caller) -> PyResult<Tournament> {
        let rules = to_rules(&self.rules)?;
        let mut tournament = Tournament::new(rules)
            .seed(whole("seed", &self.seed)?)
            .threads(size("threads", &self.threads)?)
            .forfeit_faults(self.forfeits);
        tournament =
            self.entrants(caller, &rules)?.into_iter().fold(tournament, Tournament::entrant);
        for fact in &self.by {
            tournament = tournament.by(fact.parse().or_raise()?);
        }
        for (is_set, set) in [
            (self.record, Tournament::save_records as fn(_) -> _),
            (self.per_game, Tournament::save_games),
            (self.unpaired, Tournament::unpaired),
            (self.gauntlet, Tournament::gauntlet),
            (self.one_table, Tournament::one_table),
        ] {
            tournament = if is_set { set(tournament) } else { tournament };
        }
        let if_exists = match (self.resume, self.force) {
            (true, _) => IfExists::Resume,
            (_, true) => IfExists::Replace,
            _ => IfExists::Refuse,
        };
        let games = maybe_whole("games", self.games.as_ref())?;
        tournament =
            self.bounds.iter().fold(tournament, |it, bounds| it.compare(bounds.0, bounds.1));
        tournament = games.into_iter().fold(tournament, Tournament::games);
        tournament = self.bot_timeout.into_iter().fold(tournament, Tournament::bot_timeout);
        Ok(self.out.iter().fold(tournament, |it, out| it.save_to(out, if_exists)))
    }
}
