//! Training, as users reach it.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rand::Rng;

use super::entrant::{Entrant, Source};
use crate::bot::ProcessPool;
use crate::error::{Error, Result, bail};
use crate::game::seeds::SeedSequence;
use crate::input::{name_of, read_bytes};
use crate::rules::axis::{Axis, RULES};
use crate::rules::{RuleFamily, Rules};
use crate::strategy::PlayerFactory;
use crate::strategy::learned::{self, MOST_MIB, Network, NetworkFile, table_of};
use crate::threads::Threads;
use crate::tournament::{Pairing, Runner};
use crate::train::Training;

/// What the network is called in results.
const LABEL: &str = "trained";
/// Whom a network is scored against after self-play.
const YARDSTICKS: [&str; 2] = ["weighted", "heaviest-first"];

/// Trains a network for `learned`, by self-play or against some opponents. It gives the same file as `boneyard train`.
///
/// ```
/// use boneyard::{Rules, Trainer};
///
/// let rules = Rules::preset("block")?.with([("set", "4"), ("hand", "4")])?;
/// let trained = Trainer::new(rules).games(10_000).run(|so_far| println!("{}", so_far.games))?;
/// let against = trained.scores.iter().find(|it| it.opponent == "heaviest-first").unwrap();
/// assert!(against.score.value > 0.5);
/// # Ok::<(), boneyard::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Trainer {
    rules: Rules,
    varied: Vec<Axis>,
    opponents: Vec<Entrant>,
    /// The name and the bytes of the file to go on from.
    start: Option<(String, Arc<[u8]>)>,
    seed: u64,
    games: u64,
    threads: Threads,
}

/// How far training has got.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TrainingUpdate {
    /// The games that it has learned from.
    pub games: u64,
    /// Those that it will have in the end.
    pub planned: u64,
    /// How it does against the first opponent, or `weighted`, in the updates that come with a fresh measurement.
    pub score: Option<Pairing>,
}

/// What training made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trained {
    /// The network as a player, labelled `trained`.
    pub entrant: Entrant,
    /// The network as a file, for `learned:file=`.
    pub file: Vec<u8>,
    /// The games that it learned from, which are fewer than were asked for if it was stopped.
    pub games: u64,
    /// How it does on deals that it never trained on: against each opponent, or after self-play against
    /// `weighted` and `heaviest-first`. It is empty if it was stopped.
    pub scores: Vec<Pairing>,
}

impl Trainer {
    /// Self-play from nothing, with seed 0, on every core, for a million games or 100,000 matches.
    pub fn new(rules: Rules) -> Self {
        let (varied, opponents, start, seed, threads) = Default::default();
        let games = if rules.is_match() { 100_000 } else { 1_000_000 };
        Self { rules, varied, opponents, start, seed, games, threads }
    }

    /// Adds an opponent. The network then learns a reply to its opponents, in place of playing itself.
    pub fn against(mut self, opponent: Entrant) -> Self {
        self.opponents.push(opponent);
        self
    }

    /// Trains by other values of a rule too, written as for [`Sweep::vary`](crate::Sweep::vary). The key `rules` adds whole rule sets.
    ///
    /// Half of the games keep to a rule set as it is. In the rest, each varied key has an even chance of a new value.
    pub fn vary(mut self, key: &str, values: &str) -> Result<Self, Error> {
        self.varied.push(Axis::read(key, values, &self.varied)?);
        Ok(self)
    }

    /// Goes on from the network in this file, which has to be for the same layout, and on a line the same set and seats.
    pub fn from_file(self, path: impl AsRef<Path>) -> Result<Self, Error> {
        let (name, bytes) = (name_of(path.as_ref()), read_bytes(path.as_ref(), MOST_MIB)?);
        NetworkFile::read(&bytes)
            .and_then(|it| it.check_fits(&self.rules))
            .map_err(|error| error.at(&name))?;
        Ok(Self { start: Some((name, bytes)), ..self })
    }

    /// Sets the games to learn from.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Sets the seed, which fixes the first weights and the deals.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the number of threads, or with 0 uses every core. It changes no result.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads { count: threads, ..self.threads }, ..self }
    }

    /// Stops it early, with what it has learned, soon after `flag` is set from anywhere.
    pub fn stop_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { threads: Threads { stop: flag, ..self.threads }, ..self }
    }

    /// Trains, and shows `observe` each step. It fails at a bot's first fault.
    pub fn run(self, mut observe: impl FnMut(&TrainingUpdate)) -> Result<Trained, Error> {
        let (rules, planned, pool) = (self.rules, self.games, ProcessPool::new(None)?);
        if planned == 0 {
            bail!("training needs at least one game");
        }
        let (training, rivals) = self.prepare(&pool)?;
        let start = self.start.as_ref().map(|(_, bytes)| NetworkFile::read(bytes)).transpose()?;
        let mut next_check = 0;
        let trained = training.run(start.map(|it| it.parameters), |games, parameters| {
            let mut score = None;
            if games > next_check {
                next_check = games + (games / 2 + planned / 50).min(planned / 8);
                let so_far = Network::new(parameters, &rules).factory();
                score = self
                    .score(
                        so_far,
                        &rivals[..1],
                        "so far",
                        planned.min(games.saturating_mul(10)) / 100,
                    )?
                    .pop();
            }
            observe(&TrainingUpdate { games, planned, score });
            Ok(())
        });
        let (games, parameters) = trained.inspect_err(|_| pool.kill())?;

        let mut command = self.command("boneyard", &[])?;
        if games < planned {
            command += &format!(" # stopped after {games}");
        }
        let file = NetworkFile { family: training.family, command, parameters }.to_bytes();
        let mut factory = learned::from_bytes(file.as_slice().into(), &rules)?;
        factory.spec.label = LABEL.into();
        let scores = self.score(factory.clone(), &rivals, "held out", planned / 5)?;
        if self.threads.is_stopped() {
            pool.kill();
        }
        Ok(Trained { entrant: Entrant(Source::Own(factory)), file, games, scores })
    }

    /// The line of shell with which `program`, such as `boneyard`, trains this network, with `more` options.
    pub fn command(&self, program: &str, more: &[&str]) -> Result<String, Error> {
        let opponents = self.factories(&ProcessPool::new(None)?)?;
        let mut options = vec![format!("--games={}", self.games), format!("--seed={}", self.seed)];
        options.extend(self.varied.iter().map(|axis| format!("--vary={axis}")));
        options.extend(self.start.iter().map(|(name, _)| format!("--from={name}")));
        options.extend(opponents.iter().map(|it| format!("--against={}", it.spec.as_typed())));
        let options: Vec<&str> = options.iter().map(String::as_str).collect();
        Ok(self.rules.train_command(program, &[&options, more].concat()))
    }

    fn factories(&self, pool: &ProcessPool) -> Result<Vec<PlayerFactory>> {
        self.opponents.iter().map(|it| it.factory(&self.rules, pool)).collect()
    }

    fn family(&self) -> Result<RuleFamily> {
        if !self.varied.is_empty() && !self.opponents.is_empty() {
            bail!("opponents play by one set of rules, so only self-play can vary them");
        }
        let (sets, varied): (Vec<_>, _) =
            self.varied.iter().cloned().partition(|it| it.key == RULES);
        // Only a rules file that is empty gives none.
        let load = |name: &String| Ok(Rules::preset_or_file(name)?.unwrap_or_default());
        let other_rules = sets.iter().flat_map(|it| &it.values).map(load).collect::<Result<_>>()?;
        let (family, own) =
            (RuleFamily { rules: self.rules, other_rules, varied }, table_of(&self.rules));
        match family.examples()?.iter().map(table_of).find(|table| *table != own) {
            Some(other) => bail!("one network can't be for {own}, and also for {other}"),
            None => Ok(family),
        }
    }

    /// The training, and those whom it is scored against.
    fn prepare(&self, pool: &ProcessPool) -> Result<(Training, Vec<PlayerFactory>)> {
        let (rules, opponents) = (self.rules, self.factories(pool)?);
        let rivals = match opponents[..] {
            [] => YARDSTICKS
                .iter()
                .map(|it| PlayerFactory::named(it, &rules))
                .collect::<Result<_>>()?,
            _ => opponents.clone(),
        };
        // So that opponents who can't be seated are refused now, and not after the training.
        self.gauntlet(PlayerFactory::named("random", &rules)?, &rivals, "", 1)?;
        // A network that goes on meets new deals, even with the same seed.
        let start = self.start.as_ref().map_or(Ok(0), |(_, bytes)| NetworkFile::seed(bytes))?;
        let seed = self.seed ^ u64::from(start);
        let (games, threads) = (self.games, self.threads.clone());
        Ok((Training { family: self.family()?, opponents, seed, games, threads }, rivals))
    }

    /// The scores of `network` against each of the `rivals`, or none if it is stopped first.
    fn score(
        &self,
        network: PlayerFactory,
        rivals: &[PlayerFactory],
        purpose: &str,
        games: u64,
    ) -> Result<Vec<Pairing>> {
        let most = if self.rules.is_match() { 20_000 } else { 200_000 };
        let mut scores =
            self.gauntlet(network, rivals, purpose, games.clamp(100, most))?.results()?.pairings;
        scores.retain(|pairing| pairing.strategy == LABEL && !self.threads.is_stopped());
        Ok(scores)
    }

    fn gauntlet(
        &self,
        mut network: PlayerFactory,
        rivals: &[PlayerFactory],
        purpose: &str,
        games: u64,
    ) -> Result<Runner> {
        network.spec.label = LABEL.into();
        let seed = SeedSequence::new(self.seed, purpose).rng().next_u64();
        let runner = Runner::gauntlet(self.rules, network, rivals.iter().cloned(), games, seed)?;
        Ok(Runner { threads: self.threads.clone(), ..runner })
    }
}
