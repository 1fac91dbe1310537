//! Listing the moves of a tile: on its higher number first, and for each number on one's own train,
//! the Mexican train, and the others in order of play.

use super::{MEXICAN, NUMBERS, TRAINS, TrainSet, Trains, end_of, train_of};
use crate::game::Move;
use crate::rules::MAX_SEATS;
use crate::tile::Tile;

/// By the seat to move, and then by a set of trains, the one of them that is listed first.
static FIRST_LISTED: [[u8; 1 << TRAINS]; MAX_SEATS] = {
    let (mut table, mut entry) = ([[0; 1 << TRAINS]; MAX_SEATS], 0);
    while entry < MAX_SEATS << TRAINS {
        let (seat, trains) = (entry >> TRAINS, entry % (1 << TRAINS));
        let from_own_on = trains >> (seat + 1) << (seat + 1);
        let is_mexican = trains & 2 << seat == 0 && trains & 1 << MEXICAN != 0;
        let first = if is_mexican || from_own_on == 0 { trains } else { from_own_on };
        table[seat][trains] = first.trailing_zeros() as u8;
        entry += 1;
    }
    table
};

impl Trains {
    pub(super) fn next_of_several(&self, play: Move) -> Option<Move> {
        let (tile, mut has_passed) = (play.tile, false);
        let [on_high, on_low] = [tile.high(), tile.low()].map(|it| self.allowed_showing(it));
        for mut trains in [on_high, on_low & !on_high] {
            while trains != 0 {
                let listed = self.first_of(tile, trains);
                if has_passed {
                    return Some(listed);
                }
                has_passed = listed.end == play.end;
                trains &= !(1 << train_of(listed.end));
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn allowed_showing(&self, number: u8) -> TrainSet {
        self.by_number[usize::from(number) % NUMBERS] & self.allowed
    }

    /// The move to the first listed of these `trains`.
    #[inline(always)]
    pub(super) fn first_of(&self, tile: Tile, trains: TrainSet) -> Move {
        let by_trains = &FIRST_LISTED[usize::from(self.seat) % MAX_SEATS];
        let train = usize::from(by_trains[usize::from(trains) % by_trains.len()]);
        Move { tile, end: end_of(train), covered: self.numbers[train], opens: false }
    }
}
