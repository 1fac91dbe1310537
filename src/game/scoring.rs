//! Who wins a finished hand, and with how many points.

use super::{Ending, Position, Scores};
use crate::rules::{Blocked, MOST_SEATS, Points, Winner};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub ending: Ending,
    /// The side that won the hand. With `fives`, another may still win the game.
    pub winner: Option<usize>,
    /// Each side's match total after the hand.
    pub scores: Scores,
    /// Who laid the last tile.
    pub last_seat: usize,
}

impl Outcome {
    /// What each side scored in a hand that it began with `before`.
    pub fn points_since(&self, before: &Scores) -> Scores {
        std::array::from_fn(|side| self.scores[side] - before[side])
    }
}

impl Position {
    /// `None` until the hand is over.
    #[inline(always)]
    pub fn outcome(&self) -> Option<Outcome> {
        let (ending, last_seat) = (self.ending?, usize::from(self.last_seat));
        let rules = &self.rules;
        let (mut side_pips, mut lightest_hand) = ([0; MOST_SEATS], [u32::MAX; MOST_SEATS]);
        for (seat, hand) in self.hands.iter().enumerate().take(rules.players()) {
            let (side, pips) = (rules.side_of(seat), hand.pips());
            side_pips[side] += pips;
            lightest_hand[side] = lightest_hand[side].min(pips);
        }
        let winner = match (ending, rules.winner, rules.blocked) {
            (Ending::Target, ..) | (Ending::Out, Winner::FirstOut, _) => {
                Some(rules.side_of(last_seat))
            }
            (.., Blocked::LightestSide) => sole_best(&side_pips[..rules.sides()], u32::min),
            (.., Blocked::LightestPlayer) => sole_best(&lightest_hand[..rules.sides()], u32::min),
        };
        let mut scores = self.scores;
        if let Some(side) = winner.filter(|_| ending != Ending::Target) {
            let (own, all) = (side_pips[side], side_pips.iter().sum::<u32>());
            let pips = match rules.points {
                Points::Opponents => all - own,
                Points::Difference => (all - own).saturating_sub(own),
                Points::All => all,
            };
            scores[side] += if rules.fives { (pips + 2) / 5 * 5 } else { pips };
        }
        Some(Outcome { ending, winner, scores, last_seat })
    }
}

/// The side whose figure is `better` than every other side's, unless the best are level.
#[inline(always)]
pub(super) fn sole_best(figures: &[u32], better: fn(u32, u32) -> u32) -> Option<usize> {
    let best = figures.iter().copied().reduce(better)?;
    let holders =
        figures.iter().rev().fold(0_u32, |bits, &figure| bits << 1 | u32::from(figure == best));
    holders.is_power_of_two().then_some(holders.trailing_zeros() as usize)
}
