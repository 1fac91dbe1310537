//! Finding the move with the highest score in each lane.

use fearless_simd::prelude::*;

use crate::simd::lanes::column::{Mask, Words, splat};
use crate::simd::moves::{LaneMove, LaneMoves};
use crate::simd::tile::bits::TileBits;
use crate::simd::tile::set::LaneTiles;
use crate::simd::view::{LaneView, Placement};

impl<S: Simd, const WORDS: usize, const ENDS: usize> LaneView<'_, S, WORDS, ENDS> {
    /// Moves of which the first listed is the first with the highest `score`. One that isn't a number is the lowest.
    ///
    /// The `score` is worked out only as often as some lane has moves.
    #[inline(always)]
    pub fn best_moves(
        &self,
        score: impl Fn(Placement<S, WORDS>) -> S::f32s,
    ) -> LaneMoves<S, WORDS, ENDS> {
        let mut best_score = S::f32s::splat(self.simd(), f32::NEG_INFINITY);
        self.best_in_turn(
            #[inline(always)]
            |play, is_move| {
                let score = score(play);
                let is_better = is_move & score.simd_gt(best_score);
                best_score = is_better.select(score, best_score);
                is_better
            },
        )
    }

    /// Goes through the listed moves, and keeps the last that `is_better` than those before it, or else the first.
    ///
    /// `is_better` is also told which lanes still have a move, and must say no in the others.
    #[inline(always)]
    pub fn best_in_turn(
        &self,
        mut is_better: impl FnMut(Placement<S, WORDS>, Mask<S>) -> Mask<S>,
    ) -> LaneMoves<S, WORDS, ENDS> {
        let (mut left, mut best) = (self.moves(), self.first(self.moves()));
        loop {
            let play = self.first(left);
            left = left.toggle(play);
            let is_better = is_better(self.placement(play), !play.tile.is_empty());
            best = LaneMove::either(is_better, play, best);
            if left.tiles().is_empty().all_true() {
                return LaneMoves::empty(self.simd()).toggle(best);
            }
        }
    }

    /// The same as [`best_moves`](Self::best_moves), for a cheap `score` on a line that has been led.
    #[inline(always)]
    pub fn best_by_end(
        &self,
        score: impl Fn(Placement<S, WORDS>) -> S::f32s,
    ) -> LaneMoves<S, WORDS, ENDS> {
        // A loop over the ends wouldn't be unrolled, and would keep the whole view in memory.
        let mut bests = [self.best_at(0, &score); ENDS];
        bests[1] = self.best_at(1, &score);
        if ENDS == 4 {
            [bests[ENDS - 2], bests[ENDS - 1]] = [self.best_at(2, &score), self.best_at(3, &score)];
        }
        let mut top = bests[0].score;
        for best in &bests[1..] {
            top = higher::<S>(best.score, top);
        }
        let is_all_lowest = top.simd_eq(f32::NEG_INFINITY);
        let mut moves = LaneMoves(self.suits).with_tiles(self.hand);
        for (tiles, best) in moves.0.iter_mut().zip(bests) {
            let chosen = best.tile.only_if(best.score.simd_eq(top));
            *tiles = LaneTiles::either(is_all_lowest, *tiles, chosen);
        }
        moves
    }

    /// The best move at one `end`.
    #[inline(always)]
    fn best_at(
        &self,
        end: usize,
        score: &impl Fn(Placement<S, WORDS>) -> S::f32s,
    ) -> Best<S, WORDS> {
        // A branch on the hands pays only where there are few lanes, and many tiles to try.
        if const { Words::<S>::LEN >= 16 || WORDS == 1 && ENDS == 2 } {
            self.best_of_suit(end, score)
        } else {
            self.best_held(end, score)
        }
    }

    /// It tries every tile of that suit, so that no branch depends on the hands.
    #[inline(always)]
    fn best_of_suit(
        &self,
        end: usize,
        score: &impl Fn(Placement<S, WORDS>) -> S::f32s,
    ) -> Best<S, WORDS> {
        let (simd, bits, number) = (self.simd(), TileBits::in_words(WORDS), self.line.number(end));
        let (mut best, held) = (Best::none(simd), self.hand & self.suits[end]);
        // The other half of a tile that goes up is its larger.
        let going_up = held & LaneTiles::look_up(simd, &bits.by_low_half, number);
        let going_down = held - going_up;
        for other in 0..bits.highest_number as usize + 1 {
            let tile = going_down & LaneTiles::entry(simd, &bits.by_low_half, other)
                | going_up & LaneTiles::entry(simd, &bits.by_high_half, other);
            let (play, fresh) = (LaneMove::new(tile, number, end), self.suit_of(other as u8));
            let fresh_number = splat(simd, other as u32);
            best.offer(tile, score(Placement { play, fresh_number, fresh }));
        }
        best
    }

    /// The same, trying only as many tiles as some lane holds.
    #[inline(always)]
    fn best_held(
        &self,
        end: usize,
        score: &impl Fn(Placement<S, WORDS>) -> S::f32s,
    ) -> Best<S, WORDS> {
        let (mut best, mut left) = (Best::none(self.simd()), self.hand & self.suits[end]);
        while !left.is_empty().all_true() {
            let tile = left.lightest();
            left = left ^ tile;
            let play = LaneMove::new(tile, self.line.number(end), end);
            best.offer(tile, score(self.placement(play)));
        }
        best
    }
}

/// The tile with the highest score so far.
#[derive(Clone, Copy)]
struct Best<S: Simd, const WORDS: usize> {
    tile: LaneTiles<S, WORDS>,
    score: S::f32s,
}

impl<S: Simd, const WORDS: usize> Best<S, WORDS> {
    #[inline(always)]
    fn none(simd: S) -> Self {
        Self { tile: LaneTiles::empty(simd), score: S::f32s::splat(simd, f32::NEG_INFINITY) }
    }

    /// Tiles come from light to heavy, so the later wins a tie. A lane with no `tile` stays as it is.
    #[inline(always)]
    fn offer(&mut self, tile: LaneTiles<S, WORDS>, score: S::f32s) {
        let score = tile.is_empty().select(S::f32s::from_bits(splat(tile.simd(), !0)), score);
        self.tile = LaneTiles::either(score.simd_ge(self.score), tile, self.tile);
        self.score = higher::<S>(score, self.score);
    }
}

/// The higher of the two, or `top` if `score` isn't a number, as x86 has it in one instruction.
#[inline(always)]
fn higher<S: Simd>(score: S::f32s, top: S::f32s) -> S::f32s {
    if cfg!(target_arch = "x86_64") {
        score.max(top)
    } else {
        score.simd_gt(top).select(score, top)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::seeds::SeedSequence;
    use crate::game::testing::rules;
    use crate::simd::lanes::column::starts;
    use crate::simd::lanes::dispatch::dispatch;
    use crate::simd::{BLOCK, Block, Deals, levels_to_test};

    fn check<S: Simd, const WORDS: usize, const ENDS: usize>(view: LaneView<S, WORDS, ENDS>) {
        let score = |play: Placement<S, WORDS>| {
            let count = (view.hand & play.fresh).len() + (play.pips() & 1);
            count.cast_signed().to_float::<S::f32s>()
        };
        for end in 0..ENDS {
            let [all, held] = [view.best_of_suit(end, &score), view.best_held(end, &score)];
            assert!((all.tile ^ held.tile).is_empty().all_true());
            assert!(all.score.simd_eq(held.score).all_true());
        }
    }

    /// A CPU takes only one of them in most games, and they have to agree.
    #[test]
    fn both_ways_find_the_same_move() {
        for (_, level) in levels_to_test() {
            for rules in ["classic", "cuban", "all-fives", "all-fives set=8"].map(rules) {
                let (mut deals, mut block) = (Deals::new(level, rules), Block::new(level, rules));
                deals.deal((0..BLOCK as u64).map(|game| SeedSequence::new(game, "test")));
                block.load_all(&deals);
                let games = &mut *block.games;
                for (end, column) in (0..).zip(&mut games.columns.ends) {
                    column.0 =
                        std::array::from_fn(|at| (at as u32 >> end) % u32::from(rules.set + 1));
                }
                dispatch!(level, rules, |simd, WORDS, ENDS| {
                    for at in starts(simd, BLOCK) {
                        check(LaneView::<_, WORDS, ENDS>::new(simd, games, 0, at, false));
                    }
                });
            }
        }
    }
}
