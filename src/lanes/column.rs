use fearless_simd::prelude::*;

use super::Tiles;

/// The most games in flight: enough to keep vectors full, few enough to stay in the first-level cache.
pub(crate) const BLOCK: usize = 512;
const WIDEST_VECTOR: usize = 16;

/// One word for each game of a block, and a vector's worth of slack to write past the last.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Column(pub [u32; BLOCK + WIDEST_VECTOR]);

impl Default for Column {
    fn default() -> Self {
        Self([0; BLOCK + WIDEST_VECTOR])
    }
}

impl Column {
    #[inline(always)]
    pub fn words<S: Simd>(&self, simd: S, at: usize) -> S::u32s {
        S::u32s::from_slice(simd, &self.0[at..at + S::u32s::LEN])
    }

    #[inline(always)]
    pub fn tiles<S: Simd>(&self, simd: S, at: usize) -> Tiles<S> {
        Tiles(self.words(simd, at))
    }

    #[inline(always)]
    pub fn set_words<S: Simd>(&mut self, at: usize, words: impl SimdBase<S, Element = u32>) {
        words.store_slice(&mut self.0[at..at + words.as_slice().len()]);
    }

    #[inline(always)]
    pub fn set_tiles<S: Simd>(&mut self, at: usize, tiles: Tiles<S>) {
        self.set_words(at, tiles.0);
    }
}

/// Where each vector starts, for a block of `games`.
#[inline(always)]
pub(super) fn vectors<S: Simd>(_: S, games: usize) -> impl Iterator<Item = usize> {
    (0..games.min(BLOCK).div_ceil(S::u32s::LEN)).map(|vector| vector * S::u32s::LEN)
}
