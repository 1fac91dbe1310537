//! Each player's share of the games at one table, worked out from the tallies of its pairings.

use super::plan::Plan;
use super::progress::Progress;
use super::results::{Games, Pairing};
use crate::engine::SharedForfeits;
use crate::stats::{Estimate, Evidence};

pub(super) struct OneTable<'a> {
    played: u64,
    /// By player, the games that it won outright.
    wins: Vec<u64>,
    shared: &'a SharedForfeits,
}

impl<'a> OneTable<'a> {
    /// `None` unless more than two share the table. `pairings` are in order of player and opponent.
    pub fn new(plan: &Plan, progress: &'a Progress, pairings: &[Pairing]) -> Option<Self> {
        let shared = &progress.shared_forfeits;
        // A pairing's wins include the games that its opponent forfeited and it did not.
        let wins = |(player, own): (usize, &[Pairing])| {
            let opponent = usize::from(player == 0);
            let unearned = shared.games(|by| by >> opponent & 1 > by >> player & 1);
            own[0].games.wins.saturating_sub(unearned)
        };
        let wins = pairings.chunks(plan.members() - 1).enumerate().map(wins);
        plan.shares_a_table().then(|| Self {
            played: progress.games(plan),
            wins: wins.collect(),
            shared,
        })
    }

    /// The games that the whole table tied.
    pub fn ties(&self) -> u64 {
        self.played.saturating_sub(self.wins.iter().sum::<u64>() + self.shared.games(|_| true))
    }

    pub fn games(&self, player: usize) -> Games {
        let wins = self.wins[player];
        let ties = self.ties() + self.shared.games(|by| by >> player & 1 == 0);
        Games { wins, ties, losses: self.played.saturating_sub(wins + ties) }
    }

    /// A tied game is split evenly among those who tied.
    fn own_share(&self, player: usize) -> f64 {
        let seats = self.wins.len() as f64;
        let survived =
            self.shared.0.iter().filter(|&(forfeiters, _)| forfeiters >> player & 1 == 0);
        let unearned = survived.map(|(forfeiters, &games)| {
            games as f64 / (seats - f64::from(forfeiters.count_ones()))
        });
        (self.wins[player] as f64 + self.ties() as f64 / seats + unearned.sum::<f64>())
            / self.played as f64
    }

    /// The mean share of some `players`.
    pub fn share(&self, players: &[usize]) -> f64 {
        players.iter().map(|&player| self.own_share(player)).sum::<f64>() / players.len() as f64
    }

    /// That share with its interval. `signs` are 1 or -1 for each of the `pairings` in which just
    /// the first or just the second is among the `players`.
    ///
    /// A pairing's lead over one half is half the gap between its two shares of the games. So with n at
    /// the table, a player's share of a round is 1/n + 2/n times the sum of its leads.
    pub fn score(&self, players: &[usize], pairings: &[Evidence], signs: &[f64]) -> Estimate {
        let (seats, count) = (self.wins.len() as f64, players.len() as f64);
        let weights: Vec<f64> = signs.iter().map(|sign| 2.0 * sign / seats).collect();
        let together = Evidence::following(count * self.share(players), pairings, &weights);
        together.estimate().map(|share| share / count)
    }
}
