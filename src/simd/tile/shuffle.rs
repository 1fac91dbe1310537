//! Fisher-Yates with a pile in each lane, making the same swaps as [`Pile::shuffle`](crate::Pile::shuffle).

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;

use super::bits::{Bits, MAX_WORDS, TILES_A_WORD, TileBits, union};
use super::set::LaneTiles;
use crate::game::seeds::SeedSequence;
use crate::rules::Rules;
use crate::simd::block::{PLACE_BITS, place_bits};
use crate::simd::lanes::column::{BLOCK, Column, Words, splat};
use crate::simd::lanes::random::{Fraction, pcg_step};
use crate::tile::shuffle::picks_a_word;
use crate::tile::{Pile, Tile};

/// A place in a pile fits a byte, so this many vectors of games are shuffled as one.
pub(crate) const VECTORS_A_SHUFFLE: usize = 4;
const LARGEST_PILE: usize = MAX_WORDS * TILES_A_WORD;

/// A new stack, and the random words that will shuffle it for each game of a block.
pub(crate) struct Shuffler {
    /// By place, the bit that its tile has.
    stack: Vec<usize>,
    all: Bits,
    /// The high and the low half of the state of each game's generator.
    states: [[u64; BLOCK]; 2],
    /// The low and the high half of each word.
    words: Vec<[Column; 2]>,
}

impl Shuffler {
    pub fn new(rules: &Rules) -> Self {
        let (mut pile, bits) = (Pile::default(), TileBits::of_rules(rules));
        pile.new_stack(rules.set);
        let tiles = pile.iter().copied().filter_map(Tile::new);
        let stack: Vec<usize> = tiles.map(|tile| bits.bit_of(tile) as usize).collect();
        let words = vec![Default::default(); (stack.len() - 1).div_ceil(picks_a_word(stack.len()))];
        Self { stack, all: bits.of_tiles(rules.tiles()), states: [[0; BLOCK]; 2], words }
    }

    /// Starts a generator from each of at most a [`BLOCK`] of `seeds`, and counts them.
    #[inline(always)]
    pub fn seed(&mut self, seeds: impl Iterator<Item = SeedSequence>) -> usize {
        let ([high, low], mut count) = (&mut self.states, 0);
        for ((high, low), seed) in high.iter_mut().zip(low).zip(seeds) {
            [*high, *low] = seed.rng_state();
            count += 1;
        }
        count
    }

    /// Draws all the words that the first `count` games need. The compiler turns this loop into vectors.
    #[inline(always)]
    pub fn draw_words(&mut self, count: usize) {
        let [high, low] = &mut self.states;
        for [low_words, high_words] in &mut self.words {
            for game in 0..count.min(BLOCK) {
                let word = pcg_step(&mut high[game], &mut low[game]);
                (low_words.0[game], high_words.0[game]) = (word as u32, (word >> 32) as u32);
            }
        }
    }

    /// Shuffles [some vectors](VECTORS_A_SHUFFLE) of games, from the one `at` a place.
    #[inline(always)]
    pub fn shuffle<S: Simd, const WORDS: usize>(&self, simd: S, at: usize) -> Shuffled<S, WORDS> {
        let mut places = ArrayVec::new();
        self.find_places(simd, at, &mut places);
        let mut planes = [[splat(simd, 0); 4 * MAX_WORDS]; PLACE_BITS];
        for (&place, &bit) in places.iter().zip(&self.stack) {
            let place: Words<S> = place.bitcast();
            for (plane, bytes) in planes[..place_bits(WORDS)].iter_mut().enumerate() {
                bytes[bit / 8 % 8] |= (place >> plane as u32 & 0x0101_0101) << (bit as u32 % 8);
            }
        }
        Shuffled { all: LaneTiles::splat(simd, self.all), planes }
    }

    /// Where each tile of the stack ends up, with a byte for each game.
    #[inline(always)]
    fn find_places<S: Simd>(
        &self,
        simd: S,
        at: usize,
        places: &mut ArrayVec<S::u8s, LARGEST_PILE>,
    ) {
        let picks = picks_a_word(self.stack.len());
        places.push(S::u8s::splat(simd, 0));
        for [low, high] in &self.words {
            let mut fractions =
                [Fraction::<S>::new(splat(simd, 0), splat(simd, 0)); VECTORS_A_SHUFFLE];
            for (vector, fraction) in fractions.iter_mut().enumerate() {
                let at = at + vector * Words::<S>::LEN;
                *fraction = Fraction::new(low.get(simd, at), high.get(simd, at));
            }
            for top in places.len()..self.stack.len().min(places.len() + picks) {
                let mut partners = splat(simd, 0);
                for (vector, fraction) in (0..).zip(&mut fractions) {
                    partners |= fraction.take_below(top as u32 + 1) << (8 * vector);
                }
                // The top tile changes over with whichever lies at its partner's place.
                let (top, partner) = (S::u8s::splat(simd, top as u8), partners.to_bytes());
                for place in places.iter_mut() {
                    *place = place.simd_eq(partner).select(top, *place);
                }
                places.push(partner);
            }
        }
    }
}

/// The [`Order`]s of some vectors of games. Each word holds a byte of tiles for each vector.
pub(crate) struct Shuffled<S: Simd, const WORDS: usize> {
    all: LaneTiles<S, WORDS>,
    planes: [[Words<S>; 4 * MAX_WORDS]; PLACE_BITS],
}

impl<S: Simd, const WORDS: usize> Shuffled<S, WORDS> {
    #[inline(always)]
    pub fn order(&self, vector: usize) -> Order<S, WORDS> {
        let mut order = Order { all: self.all, planes: [self.all; PLACE_BITS] };
        for (plane, bytes) in order.planes[..place_bits(WORDS)].iter_mut().zip(&self.planes) {
            let mut words = [splat(self.all.simd(), 0); WORDS];
            for (byte, &bytes) in bytes[..4 * WORDS].iter().enumerate() {
                words[byte / 4] |= (bytes >> (8 * vector as u32) & 0xff) << (8 * (byte as u32 % 4));
            }
            *plane = LaneTiles::of_words(words);
        }
        order
    }
}

/// For one game, the planes of an [`Order`] that has `tiles` in its first places.
#[inline]
pub(crate) fn order_of(bits: &TileBits, tiles: impl Iterator<Item = Tile>) -> [Bits; PLACE_BITS] {
    let mut planes = [Bits::default(); PLACE_BITS];
    for (tile, place) in tiles.zip(0_u32..) {
        for (plane, bit) in planes.iter_mut().zip(0..) {
            *plane = union(*plane, bits.of_tile(tile).map(|word| word * (place >> bit & 1)));
        }
    }
    planes
}

/// The order of a pile in each lane: plane `b` holds the tiles whose place has bit `b` set.
pub(crate) struct Order<S: Simd, const WORDS: usize> {
    all: LaneTiles<S, WORDS>,
    pub planes: [LaneTiles<S, WORDS>; PLACE_BITS],
}

impl<S: Simd, const WORDS: usize> Order<S, WORDS> {
    /// The tiles in the first `count` places.
    #[inline(always)]
    pub fn first(&self, count: usize) -> LaneTiles<S, WORDS> {
        let mut earlier = LaneTiles::empty(self.all.simd());
        for bit in 0..place_bits(WORDS) {
            let clear = self.all - self.planes[bit];
            earlier = if count >> bit & 1 == 1 { earlier | clear } else { earlier & clear };
        }
        earlier
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::game::testing::rules;

    fn check<S: Simd, const WORDS: usize>(simd: S, rules: &Rules) {
        let (lanes, seed) = (Words::<S>::LEN, |game| SeedSequence::new(game as u64, "test"));
        let (mut shuffler, bits) = (Shuffler::new(rules), TileBits::of_rules(rules));
        let count = shuffler.seed((0..VECTORS_A_SHUFFLE * lanes).map(seed));
        shuffler.draw_words(count);
        let shuffled = shuffler.shuffle::<S, WORDS>(simd, 0);
        for game in 0..count {
            let mut pile = Pile::default();
            pile.new_stack(rules.set);
            pile.shuffle(&mut seed(game).rng());
            let expected = order_of(bits, pile.iter().copied().filter_map(Tile::new));
            let planes = shuffled.order(game / lanes).planes;
            for (plane, bits) in planes[..place_bits(WORDS)].iter().zip(expected) {
                assert_eq!(
                    plane.in_lane(game % lanes),
                    LaneTiles::<S, WORDS>::splat(simd, bits).in_lane(0)
                );
            }
        }
    }

    /// The baseline has four lanes, as NEON has.
    #[test]
    fn each_lane_is_shuffled_as_a_pile_is_at_any_width() {
        for level in crate::simd::levels().into_iter().map(|it| it.1).chain([Level::baseline()]) {
            dispatch!(level, simd => check::<_, 1>(simd, &rules("classic")));
            dispatch!(level, simd => check::<_, 2>(simd, &rules("cuban")));
        }
    }
}
