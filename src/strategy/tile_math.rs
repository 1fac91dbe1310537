//! Arithmetic on tiles that reads the same for one game and for a vector of games.
//!
//! A strategy written against [`TileMath`] is written once and runs on both engines. Numbers are
//! `f32` and only added, subtracted, multiplied and divided, which every CPU does alike.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Sub};

use fearless_simd::prelude::*;

use crate::lanes::Tiles;
use crate::tile::TileSet;

pub(super) trait TileMath:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Sub<Output = Self>
{
    type Number: Copy
        + Add<Output = Self::Number>
        + Sub<Output = Self::Number>
        + Mul<Output = Self::Number>
        + Div<Output = Self::Number>
        + Add<f32, Output = Self::Number>
        + Sub<f32, Output = Self::Number>
        + Mul<f32, Output = Self::Number>;

    fn doubles(self) -> Self;
    /// Just the heaviest tile, if there is one.
    fn heaviest(self) -> Self;
    fn lightest(self) -> Self;
    /// These tiles, or the others if there are none.
    fn or_else(self, others: Self) -> Self;

    fn count(self) -> Self::Number;
    fn pips(self) -> Self::Number;
    /// 1 if there is a tile, else 0.
    fn any(self) -> Self::Number;
    /// 1 if there is no tile, else 0.
    fn none(self) -> Self::Number;
    fn clamp(number: Self::Number, least: f32, most: f32) -> Self::Number;
}

impl TileMath for TileSet {
    type Number = f32;

    #[inline(always)]
    fn doubles(self) -> Self {
        self & Self::DOUBLES
    }

    #[inline(always)]
    fn heaviest(self) -> Self {
        self.heaviest().map_or(Self::EMPTY, Self::only)
    }

    #[inline(always)]
    fn lightest(self) -> Self {
        self - self.without_lightest()
    }

    #[inline(always)]
    fn or_else(self, others: Self) -> Self {
        std::hint::select_unpredictable(self.is_empty(), others, self)
    }

    #[inline(always)]
    fn count(self) -> f32 {
        self.len() as i32 as f32
    }

    #[inline(always)]
    fn pips(self) -> f32 {
        self.pips() as i32 as f32
    }

    #[inline(always)]
    fn any(self) -> f32 {
        1.0 - self.none()
    }

    #[inline(always)]
    fn none(self) -> f32 {
        // Through the bits, since a choice between floats would compile to a branch.
        f32::from_bits(u32::from(self.is_empty()) * 1.0_f32.to_bits())
    }

    #[inline(always)]
    fn clamp(number: f32, least: f32, most: f32) -> f32 {
        number.clamp(least, most)
    }
}

/// A small count in each lane, as a float.
#[inline(always)]
pub(super) fn as_number<S: Simd>(count: S::u32s) -> S::f32s {
    count.bitcast::<S::i32s>().to_float()
}

impl<S: Simd> TileMath for Tiles<S> {
    type Number = S::f32s;

    #[inline(always)]
    fn doubles(self) -> Self {
        self.doubles()
    }

    #[inline(always)]
    fn heaviest(self) -> Self {
        self.heaviest()
    }

    #[inline(always)]
    fn lightest(self) -> Self {
        self.lightest()
    }

    #[inline(always)]
    fn or_else(self, others: Self) -> Self {
        self.or_else(others)
    }

    #[inline(always)]
    fn count(self) -> S::f32s {
        as_number::<S>(self.len())
    }

    #[inline(always)]
    fn pips(self) -> S::f32s {
        as_number::<S>(self.pips())
    }

    #[inline(always)]
    fn any(self) -> S::f32s {
        self.is_empty().select(S::f32s::splat(self.simd(), 0.0), S::f32s::splat(self.simd(), 1.0))
    }

    #[inline(always)]
    fn none(self) -> S::f32s {
        self.is_empty().select(S::f32s::splat(self.simd(), 1.0), S::f32s::splat(self.simd(), 0.0))
    }

    #[inline(always)]
    fn clamp(number: S::f32s, least: f32, most: f32) -> S::f32s {
        number.max(least).min(most)
    }
}
