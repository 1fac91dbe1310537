//! An environment for reinforcement learning.

mod asking;
mod saved;

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::entrant::Entrant;
use crate::bot::ProcessPool;
use crate::engine::{EnvSetup, Slots, Step};
use crate::error::{Error, Result, bail};
use crate::game::seeds::SeedSequence;
use crate::game::{Dealer, Encoder, Game};
use crate::rules::Rules;
use crate::strategy::policy::listed;
use crate::threads::{Pool, Threads};

/// A game takes about 2 KB.
const MOST_GAMES: usize = 250_000;
/// Each is seated afresh for every piece of the games.
const MOST_OPPONENTS: usize = 100;
/// With fewer games than this, waking a thread costs more than it saves.
const FEWEST_FOR_A_THREAD: usize = 128;
/// Work is shared in pieces of so many games, so that the threads finish together.
const PIECE: usize = 32;

/// Many games in step, for reinforcement learning. A game that ends is followed at once by the next.
///
/// The learner is asked only where it has two moves or more, and a game that would ask nothing is
/// skipped, so take a score to quote from a [`Tournament`](crate::Tournament). A seed gives the same games
/// on any number of threads, and none of a tournament's deals.
///
/// ```
/// use boneyard::{Entrant, Env, Rules};
///
/// let rules = Rules::preset("block")?;
/// let mut env = Env::new(rules, 64, 0)?.opponent(&Entrant::built_in("blocker", &rules)?)?;
/// let mut observation = vec![0.0; 64 * env.encoder().observation_size()];
/// let (mut step, mut ended) = (env.reset(None, &mut observation)?, 0);
/// while ended < 1000 {
///     let masks = step.action_mask.chunks(env.encoder().action_count());
///     let actions: Vec<usize> = masks.filter_map(|mask| mask.iter().position(|&it| it)).collect();
///     step = env.step(&actions, &mut observation)?;
///     ended += step.terminated.iter().filter(|&&it| it).count();
/// }
/// # Ok::<(), boneyard::Error>(())
/// ```
pub struct Env {
    setup: EnvSetup,
    games: usize,
    seed: u64,
    /// As it was given, and what that comes to here.
    most_threads: usize,
    threads: usize,
    forfeits: bool,
    /// The games in pieces, from the first reset on.
    slots: Vec<Slots>,
    /// The latest step's. It is empty if there is none to go on from.
    action_mask: Vec<bool>,
    pool: RefCell<Pool>,
    bots: ProcessPool,
}

impl fmt::Debug for Env {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.setup.rules.title();
        f.debug_struct("Env")
            .field("rules", &rules)
            .field("games", &self.games)
            .finish_non_exhaustive()
    }
}

impl Env {
    /// From 1 to 250,000 `games`, in which the learner plays every seat.
    pub fn new(rules: Rules, games: usize, seed: u64) -> Result<Self, Error> {
        if !(1..=MOST_GAMES).contains(&games) {
            bail!("an environment takes from 1 to 250,000 games, not {games}");
        }
        let (encoder, dealer) = (Encoder::new(&rules), Dealer::new(rules, 0));
        let (opponents, partner, stop, slots, action_mask, pool) = Default::default();
        let setup =
            EnvSetup { rules, encoder, dealer, seeds: seeds(seed), opponents, partner, stop };
        let (most_threads, threads, forfeits, bots) = (0, 1, false, ProcessPool::new(None)?);
        let env = Self {
            setup,
            games,
            seed,
            most_threads,
            threads,
            forfeits,
            slots,
            action_mask,
            pool,
            bots,
        };
        Ok(env.threads(0))
    }

    /// Leaves the learner one side, which it changes from game to game, and gives the others to `opponent`.
    pub fn opponent(self, opponent: &Entrant) -> Result<Self, Error> {
        self.opponents(std::slice::from_ref(opponent))
    }

    /// The same, but each game has one of the `pool`, drawn evenly by the seed.
    pub fn opponents(mut self, pool: &[Entrant]) -> Result<Self, Error> {
        if !(1..=MOST_OPPONENTS).contains(&pool.len()) {
            bail!("a pool takes from 1 to {MOST_OPPONENTS} opponents, not {}", pool.len());
        }
        let seated = |opponent: &Entrant| {
            let factory = opponent.factory(&self.setup.rules, &self.bots)?;
            factory.spec.check_pair(&self.setup.rules).map(|()| factory)
        };
        self.setup.opponents = pool.iter().map(seated).collect::<Result<_>>()?;
        Ok(self.unstarted())
    }

    /// With teams and an opponent, leaves the learner one seat, and gives the other of its side to `partner`.
    pub fn partner(mut self, partner: &Entrant) -> Result<Self, Error> {
        if !self.setup.rules.teams {
            bail!("a partner needs rules with `teams`, such as partners");
        } else if self.setup.opponents.is_empty() {
            bail!(
                "a partner needs an opponent to be set first; with none, the learner plays every seat"
            );
        }
        partner.check_is_one()?;
        self.setup.partner = Some(partner.factory(&self.setup.rules, &self.bots)?);
        Ok(self.unstarted())
    }

    /// Sets the most threads to use, or with 0 allows every core. It changes no result.
    pub fn threads(self, threads: usize) -> Self {
        let most = Threads { count: threads, ..Threads::default() }.count();
        let used = most.min(self.games / FEWEST_FOR_A_THREAD).max(1);
        Self { most_threads: threads, threads: used, ..self }.unstarted()
    }

    /// Lets an illegal action lose its game, which the other sides then share, in place of being refused.
    pub fn forfeit_illegal(self) -> Self {
        Self { forfeits: true, ..self }
    }

    /// Makes a step fail, in place of waiting for its opponents, while `flag` is set.
    pub fn stop_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.setup.stop = flag;
        self
    }

    /// The rules that its games are played by.
    pub fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    /// The meaning of its observations and actions.
    pub fn encoder(&self) -> &Encoder {
        &self.setup.encoder
    }

    /// Drops any games in progress and deals the next ones, or with a `seed` starts again from that.
    ///
    /// It fills in `observation` with a row for each game: what [its seat to move can know](Encoder::observe).
    pub fn reset(&mut self, seed: Option<u64>, observation: &mut [f32]) -> Result<Step, Error> {
        self.check_room(observation)?;
        if let Some(seed) = seed {
            (self.seed, self.setup.seeds) = (seed, seeds(seed));
            self.slots.clear();
        }
        if self.slots.is_empty() {
            self.slots = self.new_slots();
        }
        self.play(None, &[], observation)
    }

    /// Takes an action in each game, and fills in `observation` as [`reset`](Self::reset) does.
    ///
    /// An illegal one is an error that names its game, and changes nothing. After an opponent's
    /// fault or a stop, it has to be reset.
    pub fn step(&mut self, actions: &[usize], observation: &mut [f32]) -> Result<Step, Error> {
        self.step_except(&[], actions, observation)
    }

    /// The same, but each game that is marked in `waiting` stays as it is, whatever its action.
    pub fn step_except(
        &mut self,
        waiting: &[bool],
        actions: &[usize],
        observation: &mut [f32],
    ) -> Result<Step, Error> {
        self.check_room(observation)?;
        self.check_started()?;
        if actions.len() != self.games {
            bail!(
                "a step takes an action for each of the {} games, not {}",
                self.games,
                actions.len()
            );
        }
        let masks = self.action_mask.chunks(self.encoder().action_count());
        let illegal = masks.zip(actions).enumerate().position(|(number, (mask, &action))| {
            mask.get(action) != Some(&true) && waiting.get(number) != Some(&true)
        });
        if let Some(number) = illegal.filter(|_| !self.forfeits) {
            let game = self.game(number)?;
            let legal = listed(self.encoder(), &game.view(game.turn().unwrap_or(0))?);
            bail!(
                IllegalMove,
                "game {number}: action {} is illegal; choose from {legal}",
                actions[number]
            );
        }
        self.play(Some(actions), waiting, observation)
    }

    /// A copy of the game with this `number`, with every tile visible.
    pub fn game(&self, number: usize) -> Result<Game, Error> {
        self.check_started()?;
        if number >= self.games {
            bail!("there is no game {number}: the games are 0 to {}", self.games - 1);
        }
        let size = self.slots[0].len();
        Ok(self.slots[number / size].game(&self.setup, number % size))
    }

    fn play(
        &mut self,
        actions: Option<&[usize]>,
        waiting: &[bool],
        observation: &mut [f32],
    ) -> Result<Step> {
        let (setup, size) = (&self.setup, self.slots[0].len());
        let mut step = Step::blank(&setup.encoder, self.games);
        let parts =
            self.slots.iter_mut().zip(step.split(observation, &setup.encoder, size)).collect();
        self.action_mask.clear();
        self.pool.get_mut().each(self.threads, parts, |(slots, rows)| {
            Slots::step(slots, setup, actions, waiting, rows)
        })?;
        self.action_mask.extend_from_slice(&step.action_mask);
        Ok(step)
    }

    fn new_slots(&self) -> Vec<Slots> {
        let (games, size) = (self.games, self.games_in_a_piece());
        let run = |first: usize| Slots::new(&self.setup, first..games.min(first + size));
        (0..games).step_by(size).map(run).collect()
    }

    /// A policy wants large batches, and a bot or a search is costly to seat, so those get a piece a thread.
    fn games_in_a_piece(&self) -> usize {
        let mut others = self.setup.others().flat_map(|it| it.players());
        if others.all(|it| it.is_quick) { PIECE } else { self.games.div_ceil(self.threads) }
    }

    fn check_room(&self, observation: &[f32]) -> Result<()> {
        let (needed, given) = (self.games * self.encoder().observation_size(), observation.len());
        if given != needed {
            bail!("the observations of {} games take {needed} numbers, not {given}", self.games);
        }
        Ok(())
    }

    fn check_started(&self) -> Result<()> {
        if self.action_mask.is_empty() {
            bail!("the environment has no games in progress; reset it first");
        }
        Ok(())
    }

    fn unstarted(self) -> Self {
        Self { slots: Vec::new(), action_mask: Vec::new(), ..self }
    }
}

fn seeds(seed: u64) -> SeedSequence {
    SeedSequence::new(seed, "environment")
}
