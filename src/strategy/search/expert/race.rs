//! The moves of one decision, played out on the same deals until one is clearly the best.

use super::lookahead::Trial;
use crate::game::Move;
use crate::simd::BLOCK;
use crate::strategy::search::first_best;

/// A move is dropped once it trails the leader by this many standard errors.
const Z_TO_DROP: f32 = 1.7;

/// The moves that are still in the running.
pub(super) struct Race {
    pub trials: Vec<Trial>,
    /// By trial, how much worse than the favourite it looked before the search, in any unit.
    handicaps: Vec<f32>,
    /// The deals that each has been played out on.
    pub played: usize,
}

impl Race {
    pub fn new(handicapped: impl Iterator<Item = (Move, f32)>) -> Self {
        let (trials, handicaps) = handicapped.map(|(play, it)| (Trial::new(play), it)).unzip();
        Self { trials, handicaps, played: 0 }
    }

    /// How many of its `samples` to play next: one of so many `parts` at first, then two, but no fewer than `fewest`.
    #[inline(always)]
    pub fn next_batch(&self, samples: usize, parts: usize, fewest: usize) -> usize {
        let part = samples.div_ceil(parts).max(fewest);
        let batch = if self.played == 0 { part } else { 2 * part };
        batch.min(BLOCK).min(samples - self.played)
    }

    /// How far moves differ on a deal, which is less in a match.
    pub fn spread(&self) -> f32 {
        let trials = &self.trials;
        let gaps: f32 = trials[1..].iter().map(|it| it.squared_gaps(&trials[0])).sum();
        (gaps / self.played as f32 / (trials.len() - 1) as f32).sqrt().max(1e-3)
    }

    /// Returns the leader, where each point of a handicap costs `weight` wins.
    ///
    /// A move that has matched it on every deal is dropped too, unless there is some `leeway` in its chance.
    pub fn drop_hopeless(&mut self, weight: f32, leeway: f32) -> Move {
        let (trials, played) = (&self.trials, self.played as f32);
        let wins = |(trial, handicap): (&Trial, &f32)| trial.merit() * played - handicap * weight;
        let wins: Vec<f32> = trials.iter().zip(&self.handicaps).map(wins).collect();
        let best = first_best(wins.iter().copied());
        let is_hopeless = |&place: &usize| {
            let luck = Z_TO_DROP * trials[place].squared_gaps(&trials[best]).sqrt();
            place != best && wins[best] - wins[place] >= luck + leeway * played
        };
        let leader = trials[best].play;
        for place in (0..trials.len()).rev().filter(is_hopeless).collect::<Vec<_>>() {
            self.trials.remove(place);
            self.handicaps.remove(place);
        }
        leader
    }
}
