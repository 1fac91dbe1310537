//! The place of each input, for a network that plays on a line.

use std::ops::Range;

use super::history::DOUBTS;
use crate::rules::Rules;
use crate::strategy::learned::inputs::AMOUNTS;
use crate::tile::tiles_in_set;

/// The place of each amount. The chance of being stuck is for the next two seats, and for the last.
pub(super) mod amount {
    pub const STUCK: [usize; 3] = [0, 1, 2];
    pub const OWN_PIPS: usize = 3;
    pub const UNSEEN_PIPS: usize = 4;
    pub const PIP_LEAD: usize = 5;
    /// For its own side, and for the best other.
    pub const NEAR_TARGET: [usize; 2] = [6, 7];
    pub const SCORE_LEAD: usize = 8;
    /// What the next seat is likely to score, the most that it could, and the most that an own tile would.
    pub const LIKELY_REPLY: usize = 9;
    pub const BEST_REPLY: usize = 10;
    pub const BEST_OWN: usize = 11;
}
/// Counts from here up are all one to the network.
pub(super) const MANY_TILES: usize = 11;
pub(super) const MANY_OWN: usize = 5;
pub(super) const MANY_UNSEEN: usize = 6;
pub(super) const MANY_PLAYS: usize = 2;
pub(super) const MANY_POINTS: usize = 35;
/// A seat's kinds of past with a number: each mix of opening and covering it but none, and being its latest.
pub(super) const PASTS: usize = (MANY_PLAYS + 1) * (MANY_PLAYS + 1);

/// Where each group of inputs starts, for one set and number of seats. Seats count from the player's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offsets {
    /// By kind and then renamed tile. The kinds are own, undoubted for the next seat, and each doubt of each other seat.
    pub tiles: usize,
    /// By kind and then renamed number, as are the next three.
    pub pasts: usize,
    pub holdings: usize,
    pub values: usize,
    pub ends: usize,
    /// By seat and then count, as is the next.
    pub hand_sizes: usize,
    pub fitting: usize,
    pub drawable: usize,
    pub leader: usize,
    pub end_total: usize,
    /// The points that its side needs, and then the best other side.
    pub needed: usize,
    /// Format version 1 has only the inputs before these.
    pub rules: usize,
    pub count: usize,
}

impl Offsets {
    #[inline(always)]
    pub fn new(rules: &Rules) -> Self {
        let (numbers, seats, mut count) = (usize::from(rules.set) + 1, rules.players(), AMOUNTS);
        let mut next = |size: usize| {
            count += size;
            count - size
        };
        Self {
            tiles: next((2 + DOUBTS * (seats - 1)) * tiles_in_set(rules.set)),
            pasts: next(seats * PASTS * numbers),
            holdings: next((MANY_OWN + 1) * (MANY_UNSEEN + 1) * numbers),
            values: next(numbers * numbers),
            ends: next(5 * numbers),
            hand_sizes: next(seats * (MANY_TILES + 1)),
            fitting: next(seats * (MANY_TILES + 1)),
            drawable: next(MANY_TILES + 1),
            leader: next(seats),
            end_total: next(MANY_POINTS + 1),
            needed: next(2 * MANY_POINTS),
            rules: next(super::rules::COUNT),
            count: next(0),
        }
    }

    /// The inputs that play a part by any rules.
    pub fn of_tiles_and_numbers(&self) -> Range<usize> {
        self.tiles..self.ends
    }
}
