//! The layout of Chicken Foot: a tree that branches at the engine and at each double, and whose ends are anyone's.

mod branches;
mod foot;
mod mid_hand;

use std::hint::select_unpredictable;

pub use foot::Foot;
pub(super) use mid_hand::read;

use super::{Variant, each_bit};
use crate::game::{End, Move};
use crate::rules::Rules;
use crate::tile::{Tile, TileSet};

/// Numbers have this many places, so that a masked index needs no bounds check.
const NUMBERS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// `open` comes first in every layout, so that reading it needn't ask which this is.
#[repr(C)]
pub(crate) struct Tree {
    /// The tiles that may be laid next.
    open: TileSet,
    /// The numbers that some end shows, as bits.
    shown: u16,
    /// By number, how many ends show it.
    ends: [u8; NUMBERS],
    /// The latest, which may be finished.
    foot: Foot,
    /// What a double takes.
    toes: u8,
    len: u8,
}

impl Variant for Tree {
    #[inline]
    fn open(&self) -> TileSet {
        self.open
    }

    #[inline]
    fn len(&self) -> usize {
        self.len.into()
    }

    /// A double that is owed tiles is an end too.
    #[inline]
    fn number(&self, end: End) -> Option<u8> {
        end.on_number().filter(|number| (self.shown | self.allowed()) >> number & 1 == 1)
    }

    fn accepts(&self, play: Move) -> bool {
        play.end.on_number() == Some(play.covered)
            && self.allows(0, play.end)
            && TileSet::showing(play.covered).has(play.tile)
    }

    #[inline(always)]
    fn open_beside(&self, play: Move) -> TileSet {
        let is_used_up =
            (self.foot.owed == 0) & (self.ends[usize::from(play.covered) % NUMBERS] <= 1);
        let others = self.shown & !(u16::from(is_used_up) << play.covered);
        let open = select_unpredictable(self.leaves_its_end_open(play), others, 1 << play.covered);
        TileSet::showing_any(open)
    }

    #[inline]
    fn move_count(&self, playable: TileSet) -> usize {
        let fitting = |number: usize| (playable & TileSet::showing(number as u8)).len();
        each_bit(self.allowed()).map(fitting).sum()
    }

    /// On its higher number, if that is open.
    #[inline(always)]
    fn place(&self, tile: Tile) -> Move {
        let fits_high = self.allowed() >> tile.high() & 1 == 1;
        against(tile, select_unpredictable(fits_high, tile.high(), tile.low()))
    }

    #[inline(always)]
    fn next_place(&self, play: Move) -> Option<Move> {
        let low = play.tile.low();
        (play.covered != low && self.allowed() >> low & 1 == 1).then(|| against(play.tile, low))
    }

    fn signature(&self, fold: impl Fn(u128) -> u64) -> u64 {
        let foot = self.foot().map_or(0, |foot| foot.number << 4 | foot.owed);
        // No tile shows the last number, so its place is free.
        fold(u128::from_le_bytes(self.ends) | u128::from(foot) << 120)
    }

    fn shows_a_double(&self, end: End) -> bool {
        self.foot().is_some_and(|foot| end == End::on(foot.number))
    }

    #[inline]
    fn foot(&self) -> Option<Foot> {
        (self.foot.owed > 0).then_some(self.foot)
    }

    fn count_at(&self, end: End) -> usize {
        end.on_number().map_or(0, |number| self.ends[usize::from(number)].into())
    }

    #[inline(always)]
    fn leaves_its_end_open(&self, play: Move) -> bool {
        (self.foot.owed <= 1) & !self.starts_a_foot(play)
    }

    fn allows(&self, _: usize, end: End) -> bool {
        end.on_number().is_some_and(|number| self.allowed() >> number & 1 == 1)
    }

    fn why_closed(&self, _: End) -> Option<String> {
        Some("a tree's ends have no names; give the number to cover, as in `3-5 on 3`".into())
    }

    fn what_is_open(&self, ends: &str) -> String {
        self.foot().map_or_else(|| format!("the open numbers are {ends}"), |foot| foot.to_string())
    }

    #[inline(always)]
    fn lay(&mut self, play: Move) -> bool {
        let starts_a_foot = self.starts_a_foot(play);
        let (is_toe, ends) =
            (self.foot.owed > 0, &mut self.ends[usize::from(play.covered) % NUMBERS]);
        *ends = ends.saturating_sub((!is_toe).into());
        self.shown &= !(u16::from(*ends == 0) << play.covered);
        self.foot.owed -= u8::from(is_toe);
        let foot = Foot { number: play.covered, owed: self.toes, is_engine: false };
        self.foot = select_unpredictable(starts_a_foot, foot, self.foot);
        self.ends[usize::from(play.fresh()) % NUMBERS] += u8::from(!starts_a_foot);
        self.shown |= u16::from(!starts_a_foot) << play.fresh();
        self.open = TileSet::showing_any(self.allowed());
        self.len += 1;
        false
    }
}

impl Tree {
    pub(super) fn new(rules: &Rules, engine: Tile) -> Self {
        let foot = Foot { number: engine.high(), owed: rules.arms, is_engine: true };
        let open = TileSet::showing(foot.number);
        Self { open, shown: 0, ends: [0; NUMBERS], foot, toes: rules.toes, len: 0 }
    }

    /// The numbers that may be played on, as bits.
    #[inline(always)]
    fn allowed(&self) -> u16 {
        select_unpredictable(self.foot.owed > 0, 1 << self.foot.number, self.shown)
    }

    #[inline(always)]
    fn starts_a_foot(&self, play: Move) -> bool {
        play.tile.is_double() & (self.toes > 0)
    }
}

#[inline(always)]
fn against(tile: Tile, covered: u8) -> Move {
    Move { tile, end: End::on(covered), covered, opens: false }
}
