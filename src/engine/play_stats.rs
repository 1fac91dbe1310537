//! How games went beyond who won: their choices and their comebacks. Only sweeps pay to count these.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::tally::Tally;
use crate::game::{Outcome, State, Table};
use crate::rules::Rules;

/// What is noted of one game as it goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PlayStats {
    /// The listed moves each time that a tile was laid. The kernel counts these for a whole block.
    pub choices: u64,
    /// The sides that were behind after the first hand that left any with half the target, as bits.
    behind_at_halfway: Option<u8>,
}

impl PlayStats {
    /// Notes a hand that is over, by playing it again.
    pub(super) fn add_hand(&mut self, table: &Table) {
        let mut state = State::new(table.rules(), table.deal(), table.start());
        for play in table.plays() {
            state.skip_to_play(table.deal());
            self.choices += state.layout.move_count(state.playable()) as u64;
            state.play(play);
        }
        table.state().outcome().iter().for_each(|outcome| self.add_scores(table.rules(), outcome));
    }

    pub(super) fn add_scores(&mut self, rules: &Rules, outcome: &Outcome) {
        let scores = &outcome.scores[..rules.sides()];
        let is_halfway = |target| scores.iter().any(|&score| 2 * score >= target);
        if self.behind_at_halfway.is_none() && rules.target().is_some_and(is_halfway) {
            let best = if rules.lowest_wins() { scores.iter().min() } else { scores.iter().max() };
            let behind =
                scores.iter().zip(0..).map(|(score, side)| u8::from(Some(score) != best) << side);
            self.behind_at_halfway = Some(behind.sum());
        }
    }

    pub(super) fn is_comeback_by(&self, winner: Option<usize>) -> bool {
        self.behind_at_halfway.zip(winner).is_some_and(|(behind, side)| behind >> side & 1 == 1)
    }
}

/// The same, summed over some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PlayTally {
    /// With any that were forfeited, which the rest leave out.
    pub games: u64,
    pub finished: u64,
    pub tiles: u64,
    pub choices: u64,
    pub comebacks: u64,
}

impl PlayTally {
    /// Adds the sizes of so many `games`, which are in these `tallies` once each.
    pub(super) fn add_sizes(&mut self, games: u64, tallies: &[Tally]) {
        self.games += games;
        for Tally { totals, .. } in tallies {
            (self.finished, self.tiles) =
                (self.finished + totals.finished, self.tiles + totals.tiles);
        }
    }
}

impl AddAssign for PlayTally {
    fn add_assign(&mut self, other: Self) {
        // One of them may have been read from a file.
        for (ours, theirs) in [
            (&mut self.games, other.games),
            (&mut self.finished, other.finished),
            (&mut self.tiles, other.tiles),
            (&mut self.choices, other.choices),
            (&mut self.comebacks, other.comebacks),
        ] {
            *ours = ours.saturating_add(theirs);
        }
    }
}
