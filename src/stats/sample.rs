use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// Round `k` of every pairing falls in batch `k % BATCHES`, so batches show how pairings move together.
pub(crate) const BATCHES: usize = 128;

/// The half points that someone took from each of many rounds, as integers that add.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sample {
    /// How many rounds gave 0 half points, 1, and so on up to two for each game.
    pub(super) rounds_by_half_points: Vec<u64>,
    /// By batch, its rounds and their half points.
    pub(super) batches: Vec<[u64; 2]>,
}

impl Sample {
    pub fn new(games_per_round: usize) -> Self {
        Self {
            rounds_by_half_points: vec![0; 2 * games_per_round + 1],
            batches: vec![[0; 2]; BATCHES],
        }
    }

    #[inline(always)]
    pub fn add(&mut self, round: u64, half_points: u32) {
        self.rounds_by_half_points[half_points as usize] += 1;
        let [rounds, total] = &mut self.batches[(round % BATCHES as u64) as usize];
        *rounds += 1;
        *total += u64::from(half_points);
    }

    pub fn rounds(&self) -> u64 {
        self.rounds_by_half_points.iter().fold(0, |rounds, &more| rounds.saturating_add(more))
    }

    /// The same rounds from the opponent's side.
    pub fn reversed(&self) -> Self {
        let most = self.rounds_by_half_points.len() as u64 - 1;
        Self {
            rounds_by_half_points: self.rounds_by_half_points.iter().rev().copied().collect(),
            batches: self
                .batches
                .iter()
                .map(|&[rounds, total]| [rounds, rounds * most - total])
                .collect(),
        }
    }

    /// Whether a sample read from a file holds exactly `rounds` rounds of this many games.
    pub fn is_consistent(&self, games_per_round: usize, rounds: u64) -> bool {
        let sum = |numbers: &mut dyn Iterator<Item = u64>| numbers.map(u128::from).sum::<u128>();
        let most = 2 * games_per_round as u64;
        let half_points = self
            .rounds_by_half_points
            .iter()
            .zip(0..)
            .map(|(&count, each)| u128::from(count) * each);
        (self.rounds_by_half_points.len() as u64, self.batches.len()) == (most + 1, BATCHES)
            && sum(&mut self.rounds_by_half_points.iter().copied()) == rounds.into()
            && sum(&mut self.batches.iter().map(|batch| batch[0])) == rounds.into()
            && sum(&mut self.batches.iter().map(|batch| batch[1])) == half_points.sum()
            && self.batches.iter().all(|&[rounds, total]| total <= rounds * most)
    }

    /// Each score that a round can give, from 0 to 1, with how many rounds gave it.
    pub(super) fn scores(&self) -> impl Iterator<Item = (f64, f64)> + Clone {
        let most = self.most_half_points();
        self.rounds_by_half_points
            .iter()
            .enumerate()
            .map(move |(half_points, &count)| (half_points as f64 / most, count as f64))
    }

    pub(super) fn most_half_points(&self) -> f64 {
        (self.rounds_by_half_points.len() - 1) as f64
    }

    #[cfg(test)]
    pub(super) fn of_counts(rounds_by_half_points: &[u64]) -> Self {
        let mut sample = Self::new(rounds_by_half_points.len() / 2);
        let rounds = rounds_by_half_points
            .iter()
            .zip(0..)
            .flat_map(|(&count, each)| (0..count).map(move |_| each));
        rounds.zip(0..).for_each(|(half_points, round)| sample.add(round, half_points));
        sample
    }
}

impl AddAssign<&Self> for Sample {
    fn add_assign(&mut self, other: &Self) {
        let ours = self.rounds_by_half_points.iter_mut().chain(self.batches.as_flattened_mut());
        let theirs = other.rounds_by_half_points.iter().chain(other.batches.as_flattened());
        ours.zip(theirs).for_each(|(ours, theirs)| *ours += theirs);
    }
}
