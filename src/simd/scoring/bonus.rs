//! Which bonus a move earns in each lane.

use fearless_simd::prelude::*;

use crate::rules::{Rules, WayOut};
use crate::simd::block::{LAPPED, LAST_SEAT, LAST_SEAT_SHIFT};
use crate::simd::lanes::column::{Mask, Words, splat};
use crate::simd::tile::set::LaneTiles;
use crate::simd::view::LaneView;

impl<S: Simd, const WORDS: usize, const ENDS: usize> LaneView<'_, S, WORDS, ENDS> {
    /// Whether the seat to move laid the last tile too, and every other has passed since.
    #[inline(always)]
    pub(in crate::simd) fn is_owed_pass_bonus(&self) -> Mask<S> {
        let last_seat = self.games.columns.index.get(self.simd(), self.at) & (LAST_SEAT | LAPPED);
        last_seat.simd_eq((self.seat as u32) << LAST_SEAT_SHIFT)
    }

    /// The way of going out whose bonus `tile` would earn as a last tile, counted from 1; or 0.
    #[inline(always)]
    pub(in crate::simd) fn way_out(&self, tile: LaneTiles<S, WORDS>) -> Words<S> {
        let (simd, [head, tail]) = (self.simd(), [self.suits[0], self.suits[1]]);
        let (is_double, fits_both) = (!tile.doubles().is_empty(), tile.meets(head & tail));
        let is_capicu = fits_both & self.line.number(0).simd_ne(self.line.number(1));
        let mut found = splat(simd, 0);
        for way in WayOut::ALL.into_iter().rev() {
            let applies = match way {
                // Indexing the view's own rules would keep the whole view out of registers.
                _ if self.games.rules.bonus_for(way) == 0 => continue,
                WayOut::Chuchazo => tile.meets(LaneTiles::double_blank(simd)),
                WayOut::Cruzada => is_double & fits_both,
                WayOut::Double => is_double,
                WayOut::KeyTile => is_capicu & ((head | tail) - self.laid - tile).is_empty(),
                WayOut::Capicu => is_capicu,
            };
            found = applies.select(splat(simd, way as u32 + 1), found);
        }
        found
    }
}

/// The bonus for each lane's [`way`](LaneView::way_out) of going out.
#[inline(always)]
pub(super) fn bonus_for<S: Simd>(rules: &Rules, way: Words<S>) -> Words<S> {
    let mut bonus = splat(way.token(), 0);
    for (number, &points) in (1..).zip(&rules.going_out) {
        bonus = way.simd_eq(number).select(splat(way.token(), points.into()), bonus);
    }
    bonus
}
