//! Setting up a tournament.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::entrant::{Entrant, Source};
use super::live::Run;
use super::names::Names;
use crate::bot::ProcessPool;
use crate::engine::{Fact, Kernel, OnFault, Setup};
use crate::error::{Error, Remedy, Result, bail};
use crate::rules::Rules;
use crate::stats::Sprt;
use crate::store::{Folder, IfExists, MANIFEST, Manifest, RunWriter, Settings, command_line};
use crate::strategy::{PlayerFactory, PriorityList, Strategy, read_no_file};
use crate::text::excerpt;
use crate::threads::Threads;
use crate::tournament::{
    Ablation, Challenge, Explanation, Format, Plan, Progress, Results, Runner, Shard,
};

/// The settings of a run: by default a round robin, in memory. It gives the same results as `boneyard tournament`.
///
/// ```
/// use boneyard::{Rules, Tournament};
///
/// let results = Tournament::new(Rules::preset("block")?)
///     .enter("heaviest-first")?
///     .enter("lightest-first")?
///     .games(10_000)
///     .run()?;
/// assert_eq!(results.standings[0].strategy, "heaviest-first");
/// assert!(results.standings[0].score.low > 0.6);
/// # Ok::<(), boneyard::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tournament {
    pub(super) settings: Settings,
    pub(super) entrants: Vec<Entrant>,
    /// `games` and `forfeits` stay `None` until they are set, so that a resumed run can keep its own.
    pub(super) games: Option<u64>,
    forfeits: Option<bool>,
    kernel: Kernel,
    threads: Threads,
    reports_games: bool,
    pub(super) counts_play_stats: bool,
    pub(super) folder: Option<(PathBuf, IfExists)>,
}

impl Tournament {
    /// No entrants yet, 100,000 games a pairing, seed 0, and every core.
    pub fn new(rules: Rules) -> Self {
        Self {
            settings: Settings::new(Plan::new(rules)),
            entrants: Vec::new(),
            games: None,
            forfeits: None,
            kernel: Kernel::default(),
            threads: Threads::default(),
            reports_games: false,
            counts_play_stats: false,
            folder: None,
        }
    }

    /// The run in `folder`, with all its settings, ready to go on or to be given more [`games`](Self::games).
    ///
    /// It fails for a run with bots or your own strategies. Enter those again in a new tournament,
    /// and [save](Self::save_to) that with [`IfExists::Resume`].
    pub fn resume(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let settings = Manifest::read(folder.as_ref())?.settings;
        let tournament = Self::new(settings.plan.rules).restored(&settings)?;
        Ok(Self { settings, ..tournament }.save_to(folder, IfExists::Resume))
    }

    /// Takes its entrants from the `settings` that a run wrote down.
    pub(super) fn restored(self, settings: &Settings) -> Result<Self> {
        if settings.plan.players().any(|spec| spec.command.is_some()) {
            let command = command_line("boneyard", settings, &[]);
            bail!(
                try Remedy::Command(command),
                "that run has bots, and a command found in a file is never run; name them again, as in"
            );
        } else if let Some(own) = settings.plan.players().find(|spec| spec.name == "custom") {
            bail!(
                "`{}` is a program's own player, so only a program that enters it can resume that run",
                own.label
            );
        }
        let mut entrants: Vec<_> = settings
            .plan
            .strategies
            .iter()
            .map(|spec| Entrant(Source::Restored(spec.clone())))
            .collect();
        entrants.swap(0, settings.plan.featured().unwrap_or(0));
        Ok(Self { entrants, ..self })
    }

    /// Whether it has entrants that were settled for one set of rules, and written down.
    pub(super) fn is_restored(&self) -> bool {
        self.entrants.iter().any(|entrant| matches!(entrant.0, Source::Restored(_)))
    }

    /// Settles the default options of its restored entrants again, for its own rules.
    pub(super) fn resettled(mut self) -> Self {
        for entrant in &mut self.entrants {
            if let Source::Restored(spec) = &entrant.0 {
                *entrant = Entrant::resettled(spec, &self.settings.plan.rules);
            }
        }
        self
    }

    /// Enters a strategy [by name](Entrant::built_in). The only files that it reads are `.strategy` files.
    pub fn enter(self, strategy: &str) -> Result<Self, Error> {
        let names =
            Names { known: &[], rules: &self.settings.plan.rules, read_file: &read_no_file };
        let entrant = names.read(strategy)?;
        Ok(self.entrant(entrant))
    }

    /// Enters a strategy of your own. `new` makes one for each seat on each thread.
    pub fn enter_own<S: Strategy + 'static>(
        self,
        label: &str,
        new: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        self.entrant(Entrant::own(label, new))
    }

    /// Enters anyone, such as a [bot](Entrant::bot). A label that comes again becomes `LABEL#2`.
    pub fn entrant(mut self, entrant: Entrant) -> Self {
        self.entrants.push(entrant);
        self
    }

    /// Changes the rules.
    pub fn rules(mut self, rules: Rules) -> Self {
        self.settings.plan.rules = rules;
        self
    }

    /// Sets the games a pairing, which are rounded up to whole rounds.
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Sets the seed, which fixes the deals and every strategy's random choices.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.plan.seed = seed;
        self
    }

    /// Sets the number of threads, or with 0 uses every core. It changes no result.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads { count: threads, ..self.threads }, ..self }
    }

    /// Plays only the first entrant against each of the others.
    pub fn gauntlet(mut self) -> Self {
        self.settings.plan.format = Format::Gauntlet(String::new());
        self
    }

    /// Seats all the entrants at one table, one a seat, for rules without teams.
    ///
    /// A round has each in every seat, and the rounds go through every order round the table.
    /// [`games`](Self::games) is then the games in all, and a level score is one over the number of seats.
    pub fn one_table(mut self) -> Self {
        self.settings.plan.format = Format::OneTable;
        self
    }

    /// Also splits each strategy's games by `fact`, in [`Results::breakdown`]. It may be called for several.
    ///
    /// ```
    /// use boneyard::{Fact, Rules, Tournament};
    ///
    /// let duel = Tournament::new(Rules::default()).enter("blocker")?.enter("random")?;
    /// let splits = duel.by(Fact::Seat).games(1000).run()?.breakdown;
    /// assert_eq!((&*splits[0].strategy, &*splits[0].value), ("blocker", "0"));
    /// assert_eq!(splits[0].games.total(), 500);
    /// # Ok::<(), boneyard::Error>(())
    /// ```
    pub fn by(mut self, fact: Fact) -> Self {
        let facts = &mut self.settings.plan.by;
        if let Err(place) = facts.binary_search(&fact) {
            facts.insert(place, fact);
        }
        self
    }

    /// Plays two entrants until a sequential test decides whether the first leads by `elo1` or `elo0`.
    ///
    /// [`games`](Self::games) is then the most to play, by default ten million. The verdict is in
    /// [`Summary::comparison`](crate::Summary::comparison).
    pub fn compare(mut self, elo0: f64, elo1: f64) -> Self {
        let test = Sprt { elo0, elo1 };
        self.settings.plan.format = Format::Compare(Challenge { challenger: String::new(), test });
        self.settings.plan.games = 10_000_000;
        self
    }

    /// Gives every game its own deal, so that a player that keeps state can't remember one.
    pub fn unpaired(mut self) -> Self {
        self.settings.plan.unpaired = true;
        self
    }

    /// Plays only the `index`th of `count` parts, from 1, for [`Summary::merge`](crate::Summary::merge).
    pub fn shard(mut self, index: u32, count: u32) -> Self {
        self.settings.plan.shard = Shard { index, count };
        self
    }

    /// Sets whether a bot's fault or an illegal move forfeits its game.
    ///
    /// By default it stops the run with an error, as a strategy's panic always does.
    pub fn forfeit_faults(self, forfeits: bool) -> Self {
        Self { forfeits: Some(forfeits), ..self }
    }

    /// Sets the seconds that a bot has for a move, by default 10.
    pub fn bot_timeout(mut self, seconds: f64) -> Self {
        self.settings.bot_timeout = Some(seconds);
        self
    }

    /// Chooses the engine: `auto`, `scalar`, or an instruction set for the vector kernel. It changes no result.
    ///
    /// Those are `avx-512`, `avx2` and `neon`. It fails for one that this CPU lacks. The search
    /// players' rollouts take the best that it has, whatever is chosen here.
    pub fn kernel(self, name: &str) -> Result<Self, Error> {
        Ok(Self { kernel: Kernel::named(name)?, ..self })
    }

    /// Stops the run early, with no error, soon after `flag` is set from anywhere.
    ///
    /// The results are then of the games so far, and [`Summary::is_complete`](crate::Summary::is_complete) tells.
    pub fn stop_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { threads: Threads { stop: flag, ..self.threads }, ..self }
    }

    /// Hands each game's outcome to [`Run::play`]'s observer, and writes nothing more.
    pub fn report_games(self) -> Self {
        Self { reports_games: true, ..self }
    }

    /// Writes a run folder, with the CSVs, the report, and a checkpoint each second.
    pub fn save_to(self, folder: impl AsRef<Path>, if_exists: IfExists) -> Self {
        Self { folder: Some((folder.as_ref().to_owned(), if_exists)), ..self }
    }

    /// Adds `games.csv` to the folder, with a row for each game.
    pub fn save_games(mut self) -> Self {
        self.settings.per_game = true;
        self
    }

    /// Adds `games.jsonl` to the folder, with a record of each hand.
    pub fn save_records(mut self) -> Self {
        self.settings.record = true;
        self
    }

    /// Plays every game.
    ///
    /// It fails with fewer than two entrants or no games, and if a strategy panics or plays an illegal move.
    pub fn run(self) -> Result<Results, Error> {
        let mut run = self.start()?;
        run.play(|_| {})?;
        Ok(run.summary().results().clone())
    }

    /// Finds what each line of the first entrant, a priority list, is worth against the others.
    ///
    /// The list meets each of them, and so does the list without each line, all on the same deals.
    /// `observe` gets the games played so far, and those planned. It fails at a bot's first fault, if
    /// it is [stopped](Self::stop_on), and if it is given a folder, a shard or unpaired deals.
    ///
    /// ```
    /// use boneyard::{Rules, Tournament};
    ///
    /// let found = Tournament::new(Rules::default())
    ///     .enter("priority:prefer double; least pips")?
    ///     .enter("heaviest-first")?
    ///     .games(20_000)
    ///     .explain(|_, _| {})?;
    /// assert!(found.lines[0].gain.low > 0.0);
    /// # Ok::<(), boneyard::Error>(())
    /// ```
    pub fn explain(self, observe: impl FnMut(u64, u64)) -> Result<Explanation, Error> {
        let plan = self.settled(None).plan;
        if self.folder.is_some() || plan.unpaired || plan.shard != Shard::WHOLE {
            bail!("a list is explained in memory, on paired deals, and in one piece");
        }
        let pool = ProcessPool::new(self.settings.bot_timeout)?;
        let entrants = self.factories(&pool, None)?;
        let (list, opponents) = match &entrants[..] {
            [PlayerFactory { spec, .. }, ..] if spec.lines.is_empty() => bail!(
                "`{}` is not a priority list; name a FILE.strategy, or write 'priority:LINE; LINE'",
                excerpt(&spec.label)
            ),
            [] | [_] => bail!("to explain a list, enter it and then at least one opponent"),
            [list, opponents @ ..] => (PriorityList::read(&list.spec.lines.join("\n"))?, opponents),
        };
        let setup = Setup { kernel: self.kernel, ..Setup::default() };
        let found = Ablation { list, plan, setup, threads: self.threads }.run(opponents, observe);
        found.inspect_err(|_| pool.kill())
    }

    /// Checks the settings and opens any folder, for a run that you watch as it [plays](Run::play).
    pub fn start(self) -> Result<Run, Error> {
        let earlier = self.earlier()?;
        let (settings, runner, pool) = self.prepare(earlier.as_ref())?;
        let (writer, progress) = match self.folder {
            None if settings.per_game || settings.record => {
                bail!("games and records are saved in a folder; name one with `save_to`")
            }
            None => (None, Progress::new(&settings.plan)),
            Some((path, if_exists)) => {
                let (folder, settings) = (Folder::claim(&path)?, settings.clone());
                let (writer, progress) = match earlier {
                    Some(_) => RunWriter::resume(folder, settings)?,
                    None => RunWriter::start(folder, settings, if_exists == IfExists::Replace)?,
                };
                (Some(writer), progress)
            }
        };
        Ok(Run {
            settings,
            runner,
            progress,
            writer,
            forfeits: Vec::new(),
            pool,
            has_played: false,
            play_stats: Default::default(),
        })
    }

    /// The same games, with nothing saved.
    pub(super) fn in_memory(mut self) -> Self {
        (self.folder, self.settings.per_game, self.settings.record) = (None, false, false);
        self
    }

    /// The settings of the run that this one resumes, if there is one.
    fn earlier(&self) -> Result<Option<Settings>> {
        let folder = self.resumed().filter(|folder| folder.join(MANIFEST).exists());
        folder.map(|folder| Ok(Manifest::read(folder)?.settings)).transpose()
    }

    /// Its folder, if what is there is to be resumed.
    pub(super) fn resumed(&self) -> Option<&Path> {
        let (path, if_exists) = self.folder.as_ref()?;
        (*if_exists == IfExists::Resume).then_some(path)
    }

    /// Checks that it can be played, and touches no folder.
    pub(super) fn prepare(
        &self,
        earlier: Option<&Settings>,
    ) -> Result<(Settings, Runner, ProcessPool)> {
        let mut settings = self.settled(earlier);
        let pool = ProcessPool::new(settings.bot_timeout)?;
        let entrants = self.factories(&pool, earlier)?;
        let setup = Setup {
            kernel: self.kernel,
            on_fault: match (settings.forfeits, settings.plan.comparison()) {
                (false, _) => OnFault::Stop,
                (true, None) => OnFault::Forfeit,
                (true, Some(_)) => OnFault::ForfeitWhilePlaying,
            },
            logs_games: settings.per_game || self.reports_games,
            logs_records: settings.record,
            counts_play_stats: self.counts_play_stats,
        };
        let runner = Runner::new(settings.plan, entrants, setup)?;
        settings.plan = runner.plan.clone();
        Ok((settings, Runner { threads: self.threads.clone(), ..runner }, pool))
    }

    fn factories(
        &self,
        pool: &ProcessPool,
        earlier: Option<&Settings>,
    ) -> Result<Vec<PlayerFactory>> {
        let rules = &self.settings.plan.rules;
        let by_these_rules = earlier.into_iter().filter(|earlier| earlier.plan.rules == *rules);
        let players: Vec<_> = by_these_rules.flat_map(|earlier| earlier.plan.players()).collect();
        self.entrants
            .iter()
            .map(|entrant| entrant.resumed(&players)?.factory(rules, pool))
            .collect()
    }

    /// The settings, with the first entrant featured, and what wasn't set taken from an `earlier` run.
    fn settled(&self, earlier: Option<&Settings>) -> Settings {
        let mut settings = self.settings.clone();
        if let Format::Gauntlet(label) | Format::Compare(Challenge { challenger: label, .. }) =
            &mut settings.plan.format
        {
            self.entrants.first().map_or("", Entrant::label).clone_into(label);
        }
        let kept = earlier.unwrap_or(&self.settings);
        settings.plan.games = self.games.unwrap_or(kept.plan.games);
        settings.forfeits = self.forfeits.unwrap_or(kept.forfeits);
        settings.bot_timeout = settings.bot_timeout.or(kept.bot_timeout);
        settings
    }
}
