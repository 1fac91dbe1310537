use fearless_simd::prelude::*;

use super::Strategy;
use crate::game::{Move, View};
use crate::lanes::{LaneMove, LaneStrategy, LaneView, Needs};

/// Plays any listed move, uniformly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Random;

/// A seed is cut to this many bits, so that scaling it by a count of moves fits 32.
const SEED_BITS: u32 = 26;

impl Strategy for Random {
    #[inline(always)]
    fn choose(&mut self, view: &View) -> Move {
        let count = view.move_count();
        let from_last = (u64::from(view.seed() >> (32 - SEED_BITS)) * count as u64) >> SEED_BITS;
        view.moves().nth(count - 1 - from_last as usize).expect("the pick is below the count")
    }
}

impl LaneStrategy for Random {
    const NEEDS: Needs = Needs { luck: true, ..Needs::NOTHING };

    #[inline(always)]
    fn choose<S: Simd>(&self, view: &LaneView<S>) -> LaneMove<S> {
        let simd = view.hand.simd();
        let mut from_last = ((view.seed() >> (32 - SEED_BITS)) * view.move_count()) >> SEED_BITS;
        view.best_move(
            #[inline(always)]
            |_| {
                let is_picked = from_last.simd_eq(0);
                from_last -= 1;
                is_picked.select(S::f32s::splat(simd, 1.0), S::f32s::splat(simd, 0.0))
            },
        )
    }
}
