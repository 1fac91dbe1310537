//! The inputs of a decision that change from one move to the next only by the names of their numbers.

use fearless_simd::{mask8x16, mask8x64, prelude::*, u8x16, u8x64, u16x32};

use crate::strategy::learned::inputs::{Inputs, MOST_ONES};
use crate::tile::{Tile, TileSet};

/// Stands for the other half, in a fact about one number. It keeps this name.
pub(super) const NO_NUMBER: u8 = 15;
/// By the higher of its names, where a tile's inputs start. A number alone is placed by its own name.
const FIRST_WITH: [u8; 16] = [0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 0, 0, 0];
/// By rank, the two halves of each tile, four bits each.
const HALVES: [[u8; 64]; 2] = {
    let (mut halves, mut rank) = ([[0; 64]; 2], 0);
    while rank < 128 {
        let tile = Tile::from_rank(rank as u32);
        halves[rank / 64][rank % 64] = tile.high() << 4 | tile.low();
        rank += 1;
    }
    halves
};

/// Each is about a tile or a number. They are added and renamed a vector at a time.
pub(super) struct Facts {
    /// Where the inputs of its kind start.
    kinds: [u16; MOST_ONES],
    halves: [u8; MOST_ONES],
    count: usize,
}

impl Default for Facts {
    fn default() -> Self {
        Self { kinds: [0; MOST_ONES], halves: [0; MOST_ONES], count: 0 }
    }
}

impl Facts {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// One of this `kind` for each of the `tiles`, lightest first.
    #[inline(always)]
    pub fn add_tiles<S: Simd>(&mut self, simd: S, kind: usize, tiles: TileSet) {
        for (word, halves) in HALVES.iter().enumerate() {
            let bits = (tiles.bits() >> (64 * word)) as u64;
            // Every tile up to double-seven is in the first word.
            if word == 0 || bits != 0 {
                let chosen = mask8x64::from_bitmask(simd, bits);
                let halves = u8x64::from_slice(simd, halves).compress(chosen);
                match bits.count_ones() {
                    count @ ..=16 => {
                        self.add([kind as u16; 16], *halves.split().0.split().0, count)
                    }
                    count => self.add([kind as u16; 64], *halves, count),
                }
            }
        }
    }

    /// One for each number whose step isn't 0, of the kind that starts so many `steps` after `first`.
    #[inline(always)]
    pub fn add_numbers<S: Simd>(&mut self, simd: S, first: usize, steps: [u8; 16]) {
        let steps = u8x16::from_slice(simd, &steps);
        let chosen: mask8x16<S> = steps.simd_ne(0);
        let numbers = u8x16::from_fn(simd, |number| NO_NUMBER << 4 | number as u8);
        let (low, high) = steps.compress(chosen).widen();
        let kinds = low.combine(high) + first as u16;
        self.add(*kinds, *numbers.compress(chosen), chosen.to_bitmask().count_ones());
    }

    #[inline(always)]
    pub fn add_number(&mut self, kind: usize, number: Option<u8>) {
        self.add([kind as u16], [NO_NUMBER << 4 | number.unwrap_or(0)], number.is_some().into());
    }

    #[inline(always)]
    fn add<const N: usize>(&mut self, kinds: [u16; N], halves: [u8; N], count: u32) {
        let first = self.count;
        self.kinds[first..][..N].copy_from_slice(&kinds);
        self.halves[first..][..N].copy_from_slice(&halves);
        self.count = first + count as usize;
    }

    /// Sets the input of each, in order, where the numbers have these `names`.
    #[inline(always)]
    pub fn set_renamed<S: Simd>(&self, names: u8x16<S>, inputs: &mut Inputs) {
        let simd = names.simd;
        let [names, first_with] =
            [u8x64::block_splat(names), u8x64::block_splat(u8x16::from_slice(simd, &FIRST_WITH))];
        for first in (0..self.count).step_by(64) {
            let halves = u8x64::from_slice(simd, &self.halves[first..][..64]);
            let one = names.swizzle_dyn_within_blocks(halves & 15);
            let other = names.swizzle_dyn_within_blocks(halves >> 4);
            let (early, late) =
                (first_with.swizzle_dyn_within_blocks(one.max(other)) + one.min(other)).widen();
            let kinds = &self.kinds[first..][..64];
            let early = early + u16x32::from_slice(simd, &kinds[..32]);
            let late = late + u16x32::from_slice(simd, &kinds[32..]);
            let left = self.count - first;
            inputs.set_first(*early, left.min(32));
            inputs.set_first(*late, left.clamp(32, 64) - 32);
        }
    }
}
