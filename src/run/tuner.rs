//! Tuning, as users reach it.

use super::entrant::{Entrant, Source};
use crate::bot::ProcessPool;
use crate::error::{Error, Result, bail};
use crate::rules::Rules;
use crate::text::printable;
use crate::threads::Threads;
use crate::tournament::{Pairing, Tuning};

/// A search for weights for `weighted`, from zero, by the cross-entropy method.
///
/// ```
/// use boneyard::{Entrant, Rules, Tuner};
///
/// let rules = Rules::preset("block")?;
/// let tuned = Tuner::new(rules)
///     .against(Entrant::built_in("heaviest-first", &rules)?)
///     .generations(4)
///     .games(500)
///     .run(|generation, score| println!("{generation}: {score:.3}"))?;
/// assert!(tuned.scores[0].score.low > 0.5);
/// # Ok::<(), boneyard::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tuner {
    rules: Rules,
    /// `None` stands for the best weights so far.
    opponents: Vec<Option<Entrant>>,
    seed: u64,
    generations: u64,
    games: u64,
    threads: Threads,
}

/// What tuning found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The weights as a player, labelled `tuned`.
    pub entrant: Entrant,
    /// The weights as a file, for `weighted:file=`.
    pub toml: String,
    /// How they do against each opponent, on deals that they were never tuned on.
    pub scores: Vec<Pairing>,
}

impl Tuner {
    /// No opponents yet, seed 0, 40 generations, and every core.
    pub fn new(rules: Rules) -> Self {
        // These counts are part of what a seed gives, so they stay whatever the engines' speed.
        let is_short = rules.set == 6 && rules.sides() == 2 && rules.drawable() <= 16;
        let games = match (rules.is_match(), is_short && !rules.ends_are_distinct()) {
            (true, _) => 600,
            (false, false) => 4500,
            (false, true) => 18_000,
        };
        Self {
            rules,
            opponents: Vec::new(),
            seed: 0,
            generations: 40,
            games,
            threads: Threads::default(),
        }
    }

    /// Adds an opponent. There has to be at least one.
    pub fn against(mut self, opponent: Entrant) -> Self {
        self.opponents.push(Some(opponent));
        self
    }

    /// Adds the best weights so far as an opponent, beside the others.
    pub fn against_self(mut self) -> Self {
        self.opponents.push(None);
        self
    }

    /// Sets the seed, which fixes the search.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the steps of the search.
    pub fn generations(self, generations: u64) -> Self {
        Self { generations, ..self }
    }

    /// Sets the games for each of 48 candidates in each generation: by default 18,000, or fewer for slower rules.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Sets the number of threads, or with 0 uses every core. It changes no result.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads { count: threads, ..self.threads }, ..self }
    }

    /// Searches. `observe` gets each generation's number, from 1, and its candidates' mean score.
    pub fn run(self, observe: impl FnMut(u64, f64)) -> Result<Tuned, Error> {
        let Self { rules, seed, generations, games, threads, .. } = self;
        if self.opponents.iter().all(Option::is_none) {
            bail!(
                "tuning needs a strategy besides `self` to play against, and to measure the result by"
            );
        } else if generations == 0 {
            bail!("tuning needs at least one generation");
        }
        let pool = ProcessPool::new(None)?;
        let factory = |named: &Option<Entrant>| {
            named.as_ref().map(|it| it.factory(&rules, &pool)).transpose()
        };
        let opponents = self.opponents.iter().map(factory).collect::<Result<_>>()?;
        let tuning = Tuning { rules, opponents, seed, generations, games, threads };
        let weights = tuning.run(observe)?;

        let names: Vec<&str> =
            self.opponents.iter().map(|it| it.as_ref().map_or("self", Entrant::label)).collect();
        let origin =
            printable(&format!("Tuned for {} against {}", rules.title(), names.join(", ")));
        let method = format!("(seed {seed}, {generations} generations, {games} games a candidate)");
        let mut scores = tuning.check(weights, games.saturating_mul(20))?.pairings;
        scores.retain(|pairing| pairing.strategy == Tuning::LABEL);
        Ok(Tuned {
            entrant: Entrant(Source::Own(Tuning::factory(weights))),
            toml: format!("# {origin}\n# {method}\n{}", weights.to_toml()),
            scores,
        })
    }
}
