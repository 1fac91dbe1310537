//! Choosing a move on a plain line, without a branch that the CPU would have to guess.

use std::hint::select_unpredictable;

use crate::game::{End, Move};
use crate::tile::{Tile, TileSet};

/// The ends of a line that has been led, under rules with no spinner and no points for the ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TwoEnds {
    pub(in crate::game) head: u8,
    pub(in crate::game) tail: u8,
}

impl TwoEnds {
    #[inline]
    pub fn are_equal(self) -> bool {
        self.head == self.tail
    }

    /// Whether the ends differ, and `tile`, which fits one of them, fits both.
    #[inline]
    pub fn are_joined_by(self, tile: Tile) -> bool {
        tile.other_half(self.head) == self.tail && !self.are_equal()
    }

    /// The first listed move of a playable tile: on the higher number that it fits.
    #[inline]
    pub fn place(self, tile: Tile) -> Move {
        let fits_high = (tile.high() == self.head) | (tile.high() == self.tail);
        self.against(tile, select_unpredictable(fits_high, tile.high(), tile.low()))
    }

    #[inline]
    fn against(self, tile: Tile, covered: u8) -> Move {
        let end = select_unpredictable(covered == self.head, End::Head, End::Tail);
        Move { tile, end, covered, opens: false }
    }

    /// The tiles that fit the end that `play` leaves alone.
    #[inline]
    pub fn open_beside(self, play: Move) -> TileSet {
        TileSet::showing(self.head ^ self.tail ^ play.covered)
    }

    /// Only the tile that shows both numbers is listed twice, the second time on the lower.
    #[inline]
    pub fn next_place(self, play: Move) -> Option<Move> {
        let is_on_higher = || play.covered == self.head.max(self.tail);
        (self.are_joined_by(play.tile) && is_on_higher())
            .then(|| self.against(play.tile, play.fresh()))
    }

    #[inline]
    pub fn move_count(self, playable: TileSet) -> usize {
        let has_both = !self.are_equal() & playable.has(Tile::of_halves(self.head, self.tail));
        playable.len() + usize::from(has_both)
    }

    /// The listed move with the highest `score`, and the first of them on a tie.
    ///
    /// It works out some scores twice or for nothing, so it suits those that are cheap.
    #[inline(always)]
    pub fn best_move(self, playable: TileSet, score: impl Fn(Move) -> u32) -> Move {
        // Where the ends are equal each move is rated twice, to the same effect.
        let (mut at_head, mut at_tail) =
            (playable & TileSet::showing(self.head), playable & TileSet::showing(self.tail));
        let mut best = 0;
        loop {
            best = best
                .max(self.better_extreme(at_head, self.head, &score))
                .max(self.better_extreme(at_tail, self.tail, &score));
            if at_head.len().max(at_tail.len()) <= 2 {
                return self.against(Tile::from_rank((best >> 8) as u8 as u32), best as u8);
            }
            (at_head, at_tail) = (at_head.without_extremes(), at_tail.without_extremes());
        }
    }

    /// Ranks the lightest and the heaviest of `tiles` against `covered`, as one number for score and tie-breaks.
    #[inline(always)]
    fn better_extreme(self, tiles: TileSet, covered: u8, score: &impl Fn(Move) -> u32) -> u64 {
        let [lightest, heaviest] = tiles.extremes();
        let lightest =
            u64::from(score(self.against(lightest, covered))) << 8 | lightest.rank() as u64;
        let heaviest =
            u64::from(score(self.against(heaviest, covered))) << 8 | heaviest.rank() as u64;
        select_unpredictable(tiles.is_empty(), 0, lightest.max(heaviest) << 8 | u64::from(covered))
    }
}
