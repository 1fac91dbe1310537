//! Finding weights for `weighted` by the cross-entropy method.
//!
//! Each generation draws candidates around the current weights, plays them all on the same fresh
//! deals, and moves towards the best quarter.

use rand::Rng;

use super::{Results, Runner};
use crate::error::Result;
use crate::game::seeds::SeedSequence;
use crate::rules::Rules;
use crate::strategy::{FEATURES, PlayerFactory, Spec, Weights};
use crate::threads::{Queue, Threads};
use crate::tile::shuffle::fraction;

const CANDIDATES: usize = 48;
const ELITE: usize = CANDIDATES / 4;
/// The share of the old spread that each generation keeps, so that luck doesn't collapse it.
const SPREAD_KEPT: f32 = 0.7;

#[derive(Clone)]
pub(crate) struct Tuning {
    pub rules: Rules,
    /// `None` stands for the best weights so far.
    pub opponents: Vec<Option<PlayerFactory>>,
    pub seed: u64,
    pub generations: u64,
    /// Games for each candidate in each generation, shared among the opponents.
    pub games: u64,
    pub threads: Threads,
}

impl Tuning {
    /// What the weights under test are called in results.
    pub const LABEL: &str = "tuned";
    /// Starts from all-zero weights. `observe` gets each generation's number and its candidates' mean score.
    pub fn run(&self, mut observe: impl FnMut(u64, f64)) -> Result<Weights> {
        let mut rng = SeedSequence::new(self.seed, "candidates").rng();
        let mut centre = Weights::ZERO;
        let mut spread = FEATURES.map(|feature| {
            feature.tuning.filter(|tuning| (tuning.applies)(&self.rules)).map_or(0.0, |it| it.step)
        });
        // The last quarter of the generations are averaged, since by then they only wander.
        let (mut settled, last_quarter) = (Weights::ZERO, self.generations.div_ceil(4));
        let queue = self.threads.start()?;
        for generation in 0..self.generations {
            let candidates = draw_candidates(&centre, &spread, &mut rng);
            let seed = SeedSequence::new(self.seed, "tuning").number(generation).rng().next_u64();
            let mut scored = self.score_all(&queue, candidates, centre, seed)?;
            scored.sort_by(|one, other| other.0.total_cmp(&one.0));

            for (feature, spread) in spread.iter_mut().enumerate() {
                let (elite, old) = (
                    scored[..ELITE].iter().map(|(_, weights)| weights.0[feature]),
                    centre.0[feature],
                );
                let variance =
                    elite.clone().map(|weight| (weight - old) * (weight - old)).sum::<f32>()
                        / ELITE as f32;
                centre.0[feature] = elite.sum::<f32>() / ELITE as f32;
                *spread = SPREAD_KEPT * *spread + (1.0 - SPREAD_KEPT) * variance.sqrt();
                if self.generations - generation <= last_quarter {
                    settled.0[feature] += centre.0[feature] / last_quarter as f32;
                }
            }
            observe(
                generation + 1,
                scored.iter().map(|(score, _)| score).sum::<f64>() / CANDIDATES as f64,
            );
        }
        Ok(Weights(settled.0.map(|weight| (weight * 1000.0).round() / 1000.0)))
    }

    /// Plays `weights` against the named opponents on deals that tuning never saw.
    pub fn check(&self, weights: Weights, games: u64) -> Result<Results> {
        let seed = SeedSequence::new(self.seed, "held out").rng().next_u64();
        let opponents = self.opponents.iter().flatten().cloned();
        let runner = Runner::gauntlet(self.rules, Self::factory(weights), opponents, games, seed)?;
        Runner { threads: self.threads.clone(), ..runner }.results()
    }

    pub fn factory(weights: Weights) -> PlayerFactory {
        let mut factory = weights.factory();
        factory.spec = Spec {
            label: Self::LABEL.into(),
            name: "weighted".into(),
            options: weights.as_options(),
            ..Spec::default()
        };
        factory
    }

    /// Each of the `candidates` with its score. One thread plays all of a candidate's games.
    fn score_all(
        &self,
        queue: &Queue,
        candidates: Vec<Weights>,
        centre: Weights,
        seed: u64,
    ) -> Result<Vec<(f64, Weights)>> {
        let (tuning, mut scored) = (self.clone(), Vec::new());
        let games = self.games.div_ceil(self.opponents.len() as u64);
        let score = move |place: u64, halt: &_| {
            let or_centre = |named: &Option<_>| named.clone().unwrap_or_else(|| centre.factory());
            let (candidate, opponents) =
                (candidates[place as usize], tuning.opponents.iter().map(or_centre));
            let runner =
                Runner::gauntlet(tuning.rules, Self::factory(candidate), opponents, games, seed)?;
            Ok((runner.featured_score(halt)?, candidate))
        };
        queue.each(CANDIDATES as u64, score, |one| {
            scored.push(one);
            true
        })?;
        Ok(scored)
    }
}

/// Candidates come in mirrored pairs, which cancels the luck of the draw.
fn draw_candidates(
    centre: &Weights,
    spread: &[f32; FEATURES.len()],
    rng: &mut impl Rng,
) -> Vec<Weights> {
    let pair = |_| {
        let offsets = spread.map(|it| if it > 0.0 { it * about_normal(rng) } else { 0.0 });
        [-1.0, 1.0].map(|sign| {
            Weights(std::array::from_fn(|feature| centre.0[feature] + sign * offsets[feature]))
        })
    };
    (0..CANDIDATES / 2).flat_map(pair).collect()
}

/// A sum of twelve uniform numbers: near enough to normal, and the same on every platform.
fn about_normal(rng: &mut impl Rng) -> f32 {
    (0..12).map(|_| fraction(rng)).sum::<f32>() - 6.0
}
