//! Sets of tiles and open ends, one to a lane.

use std::ops::{BitAnd, BitOr, Sub};

use fearless_simd::prelude::*;

use crate::tile::{MOST_TILES, Tile, TileSet};

pub(super) const TILES: usize = 28;
pub(super) const ALL: u32 = (1 << TILES) - 1;

/// Facts about the double-six set, whose tiles take one bit each from lightest to heaviest.
struct Layout {
    /// By a tile's rank in the double-12 set.
    bit: [u32; 128],
    /// By bit, padded to the widest vector.
    pips: [u8; 64],
    low_half: [u8; 64],
    /// By number, the four bytes of its [`OpenEnd`].
    end: [u8; 64],
    doubles: u32,
    /// Entry `b` holds the tiles whose pips have bit `b` set.
    pip_bits: [u32; 4],
}

const LAYOUT: Layout = {
    let mut layout = Layout {
        bit: [0; 128],
        pips: [0; 64],
        low_half: [0; 64],
        end: [0; 64],
        doubles: 0,
        pip_bits: [0; 4],
    };
    let mut suits = [0_u32; 7];
    let (mut rank, mut index) = (0, 0);
    while rank < MOST_TILES {
        let tile = Tile::from_rank(rank as u32);
        if tile.high() <= 6 {
            let bit = 1 << index;
            layout.bit[rank] = bit;
            (layout.pips[index], layout.low_half[index]) = (tile.pips(), tile.low());
            layout.doubles |= bit * tile.is_double() as u32;
            suits[tile.low() as usize] |= bit;
            suits[tile.high() as usize] |= bit;
            let mut place = 0;
            while place < 4 {
                layout.pip_bits[place] |= bit * (tile.pips() as u32 >> place & 1);
                place += 1;
            }
            index += 1;
        }
        rank += 1;
    }
    let mut byte = 0;
    while byte < 4 * suits.len() {
        layout.end[byte] = (((byte as u32 / 4) << TILES | suits[byte / 4]) >> (byte % 4 * 8)) as u8;
        byte += 1;
    }
    layout
};

/// A tile as one lane holds it.
#[inline(always)]
pub(super) const fn bit_of(tile: Tile) -> u32 {
    LAYOUT.bit[tile.rank()]
}

/// A set as one lane holds it.
#[inline(always)]
pub(super) fn bits_of(tiles: TileSet) -> u32 {
    // The double-six tiles lie in a few runs among the double-12 ones, so a shift moves each run.
    let wide = tiles.bits() as u64;
    let mut bits = 0;
    for rank in 0..u64::BITS {
        let bit = bit_of(Tile::from_rank(rank));
        if bit != 0 {
            bits |= (wide >> (rank - bit.trailing_zeros())) as u32 & bit;
        }
    }
    bits
}

/// An open end as one lane holds it.
pub(super) fn end_of(number: u8) -> u32 {
    u32::from(number) << TILES | bits_of(TileSet::suit(number))
}

/// For each byte of `indices`, that byte of the first 32 in `table`.
#[inline(always)]
fn look_up<S: Simd>(table: &[u8; 64], indices: S::u32s) -> S::u32s {
    let (simd, width) = (indices.token(), S::u8s::LEN);
    let front = S::u8s::from_slice(simd, &table[..width]);
    let found = match width {
        32.. => front.swizzle_dyn(indices.to_bytes()),
        _ => front.concat_swizzle_dyn(
            S::u8s::from_slice(simd, &table[width..2 * width]),
            indices.to_bytes(),
        ),
    };
    found.bitcast()
}

/// A set of double-six tiles in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Tiles<S: Simd>(pub(super) S::u32s);

impl<S: Simd> Tiles<S> {
    #[inline(always)]
    pub(super) fn splat(simd: S, bits: u32) -> Self {
        Self(S::u32s::splat(simd, bits))
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.0.token()
    }

    #[inline(always)]
    pub fn is_empty(self) -> S::mask32s {
        self.0.simd_eq(0)
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> S::mask32s {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> S::u32s {
        self.0.count_ones()
    }

    #[inline(always)]
    pub fn doubles(self) -> Self {
        Self(self.0 & LAYOUT.doubles)
    }

    /// These tiles in the lanes where `condition` holds, and none elsewhere.
    #[inline(always)]
    pub fn only_if(self, condition: S::mask32s) -> Self {
        Self::either(condition, self, Self::splat(self.simd(), 0))
    }

    #[inline(always)]
    pub fn either(condition: S::mask32s, then: Self, otherwise: Self) -> Self {
        Self(condition.select(then.0, otherwise.0))
    }

    /// These tiles, or the others in the lanes where there are none.
    #[inline(always)]
    pub fn or_else(self, others: Self) -> Self {
        Self::either(self.is_empty(), others, self)
    }

    #[inline(always)]
    pub fn lightest(self) -> Self {
        Self(self.0 & !(self.0 - 1))
    }

    #[inline(always)]
    pub fn heaviest(self) -> Self {
        // As a float, the exponent is the top bit. Clearing the bit below keeps it from rounding up.
        const EXPONENT: u32 = 0xff << 23;
        let top: S::f32s = (Self(self.0 & !(self.0 >> 1)).float_bits() & EXPONENT).bitcast();
        Self(top.to_int::<S::i32s>().bitcast())
    }

    #[inline(always)]
    pub fn pips(self) -> S::u32s {
        let mut pips = S::u32s::splat(self.simd(), 0);
        for (place, tiles) in LAYOUT.pip_bits.into_iter().enumerate() {
            pips += (self.0 & tiles).count_ones() << place as u32;
        }
        pips
    }

    /// The pips of a set that holds one tile.
    #[inline(always)]
    pub fn pips_of_one(self) -> S::u32s {
        look_up::<S>(&LAYOUT.pips, self.index_of_one())
    }

    /// The smaller number of a set that holds one tile.
    #[inline(always)]
    pub(super) fn low_half_of_one(self) -> S::u32s {
        look_up::<S>(&LAYOUT.low_half, self.index_of_one())
    }

    #[inline(always)]
    fn index_of_one(self) -> S::u32s {
        ((self.float_bits() >> 23) - 127) & 31
    }

    #[inline(always)]
    fn float_bits(self) -> S::u32s {
        self.0.bitcast::<S::i32s>().to_float::<S::f32s>().bitcast()
    }
}

impl<S: Simd> BitAnd for Tiles<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<S: Simd> BitOr for Tiles<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<S: Simd> Sub for Tiles<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// An open end in each lane: the tiles that fit it, and its number in the bits above them.
#[derive(Clone, Copy)]
pub(super) struct OpenEnd<S: Simd>(pub S::u32s);

impl<S: Simd> OpenEnd<S> {
    #[inline(always)]
    pub fn showing(number: S::u32s) -> Self {
        Self(look_up::<S>(&LAYOUT.end, (number & 7) * 0x0404_0404 + 0x0302_0100))
    }

    #[inline(always)]
    pub fn number(self) -> S::u32s {
        self.0 >> TILES as u32
    }

    #[inline(always)]
    pub fn suit(self) -> Tiles<S> {
        Tiles(self.0 & ALL)
    }
}
