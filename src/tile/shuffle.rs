//! Fisher-Yates from raw random words.
//!
//! A published seed must deal the same tiles for ever, so nothing here uses `rand`'s ranges or
//! shuffles, which may change between its versions.

use rand::Rng;

/// Draws small uniform numbers, several from each 64-bit word.
pub(crate) struct Picker<'a, R: ?Sized> {
    rng: &'a mut R,
    /// What is left of the current word, read as a fraction of one.
    fraction: u64,
    /// The product of the ranges drawn from the current word.
    spent: u64,
}

impl<'a, R: Rng + ?Sized> Picker<'a, R> {
    /// A word serves ranges up to this product, so no outcome is favoured by more than 2^-32 of its share.
    const BUDGET: u64 = 1 << 32;

    #[inline(always)]
    pub fn new(rng: &'a mut R) -> Self {
        Self { rng, fraction: 0, spent: Self::BUDGET + 1 }
    }

    /// A number from 0 to `range - 1`.
    #[inline(always)]
    pub fn below(&mut self, range: usize) -> usize {
        self.spent = self.spent.saturating_mul(range as u64);
        if self.spent > Self::BUDGET {
            self.fraction = self.rng.next_u64();
            self.spent = range as u64;
        }
        let scaled = u128::from(self.fraction) * range as u128;
        self.fraction = scaled as u64;
        (scaled >> 64) as usize
    }
}

/// Swaps each item in turn with one at or before it.
#[inline(always)]
pub(crate) fn fisher_yates<T, R: Rng + ?Sized>(items: &mut [T], rng: &mut R) {
    let mut picker = Picker::new(rng);
    for place in 1..items.len() {
        items.swap(place, picker.below(place + 1));
    }
}
