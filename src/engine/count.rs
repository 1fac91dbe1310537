//! From games that have been played to a job's tallies.

use super::arena::Arena;
use super::facts::FirstHand;
use super::job::{GameLog, JobResult};
use super::lineup::Lineup;
use super::tally::Totals;
use crate::error::Result;

impl Arena {
    /// The games that a group plays in one round, each with a blank log.
    #[inline(always)]
    pub(super) fn games(
        &self,
        group: usize,
        round: u64,
    ) -> impl Iterator<Item = (&Lineup, GameLog)> {
        let numbers = (group * self.games_per_round) as u64..;
        self.round(group, round).iter().zip(numbers).map(move |(lineup, game)| {
            let (members, seating) = (lineup.members, lineup.seating);
            let (result, stats, forfeits, records) = Default::default();
            (lineup, GameLog { round, game, members, seating, result, stats, forfeits, records })
        })
    }

    /// Has `play` fill in the log of each game in one round of a group, and adds them to `result`.
    #[inline(always)]
    pub(super) fn tally_round(
        &self,
        round: u64,
        group: usize,
        result: &mut JobResult,
        mut play: impl FnMut(&Lineup, &mut GameLog, &mut JobResult) -> Result<()>,
    ) -> Result<()> {
        let shares_a_table = !self.other_pairs.is_empty();
        let (mut totals, mut leader_half_points) = (Totals::default(), 0);
        for (lineup, mut log) in self.games(group, round) {
            play(lineup, &mut log, result)?;
            totals += log.totals([0, 1], self.rules.sides());
            if self.setup.counts_play_stats && log.result.hands > 0 {
                result.play_stats.choices += log.stats.choices;
                result.play_stats.comebacks +=
                    u64::from(log.stats.is_comeback_by(log.result.winner()));
            }
            let leading_side = self.rules.side_of(log.result.leader.into());
            leader_half_points += half_points(leading_side, log.result.winner()) as u32;
            if shares_a_table || self.setup.keeps_logs() {
                result.games.push(log);
            }
        }
        let leader = (totals.finished == self.games_per_round as u64).then_some(leader_half_points);
        result.tally(group).add_round(round, totals, leader);
        if shares_a_table {
            self.tally_other_pairs(round, leader, result);
        }
        Ok(())
    }

    /// One table has a tally for every other pair of its members too, made from the round's logs.
    fn tally_other_pairs(&self, round: u64, leader: Option<u32>, result: &mut JobResult) {
        let logs = &result.games[result.games.len() - self.games_per_round..];
        for (tally, &pair) in result.tallies[1..].iter_mut().zip(&self.other_pairs) {
            let mut totals = Totals::default();
            logs.iter().for_each(|log| totals += log.totals(pair, self.rules.sides()));
            tally.add_round(round, totals, leader);
        }
        if leader.is_none() {
            let shared = logs.iter().filter_map(|log| log.shared_forfeit(self.games_per_round));
            shared.for_each(|forfeiters| result.shared_forfeits.add(forfeiters, 1));
        }
        if !self.setup.keeps_logs() {
            result.games.clear();
        }
    }

    /// Counts a game that side `winner` won, once for each seat and fact.
    #[inline(always)]
    pub(super) fn tally_facts(
        &self,
        round: u64,
        lineup: &Lineup,
        (first, winner): (&FirstHand, Option<usize>),
        result: &mut JobResult,
    ) {
        for (place, fact) in self.facts.iter().enumerate() {
            for (seat, occupant) in lineup.seats.iter().enumerate() {
                if let Some(value) = fact.of(seat, first, &self.rules) {
                    let cell = result.facts.cell(place, occupant.entrant, value);
                    cell.add(round, half_points(self.rules.side_of(seat), winner));
                }
            }
        }
    }
}

#[cfg(test)]
impl Arena {
    /// Tallies a job whose games aren't played: `invent` gives the winning side, from who is in each seat.
    ///
    /// Seat 0 always leads.
    pub fn pretend(
        &self,
        job: &super::Job,
        mut invent: impl FnMut(u64, &[usize]) -> Option<usize>,
    ) -> JobResult {
        let mut result = JobResult::new(job, self);
        for (round, group) in
            (0..job.rounds).flat_map(|round| job.groups.clone().map(move |it| (round, it)))
        {
            let play = |lineup: &Lineup, log: &mut GameLog, result: &mut JobResult| {
                let seated: Vec<usize> = lineup.seats.iter().map(|seat| seat.entrant).collect();
                let winner = invent(round, &seated);
                log.result =
                    crate::GameResult { winner: winner.map(|it| it as u8), hands: 1, ..log.result };
                self.tally_facts(round, lineup, (&FirstHand::default(), winner), result);
                Ok(())
            };
            self.tally_round(round, group, &mut result, play).unwrap();
        }
        result
    }
}

/// 2 if `side` won, 1 for a tie, 0 for a loss.
#[inline(always)]
fn half_points(side: usize, winner: Option<usize>) -> usize {
    2 * usize::from(winner == Some(side)) + usize::from(winner.is_none())
}
