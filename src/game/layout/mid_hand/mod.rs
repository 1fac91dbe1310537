//! A layout from what lies on the table, with no history. Each variant has a `mid_hand.rs` that builds on this.

mod ends;
mod readings;
pub(super) mod trails;

use std::hash::BuildHasher;

pub(crate) use ends::{Ends, read_marks};
pub(crate) use readings::{question, settle};
use rustc_hash::FxBuildHasher;

use self::readings::is_possible;
use super::Layout;
use crate::error::{Result, bail};
use crate::game::End;
use crate::rules::Rules;
use crate::tile::{Dashed, Tile, TileSet};

/// What lies at one end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tip {
    pub end: End,
    pub number: u8,
    /// The last tile there, if it is known.
    pub tile: Option<Tile>,
}

impl Tip {
    pub fn is_double(self) -> bool {
        self.tile.is_some_and(Tile::is_double)
    }
}

/// All that a player has said of the table, and of who has had a turn at it.
pub(crate) struct Told<'a> {
    pub rules: &'a Rules,
    pub engine: Option<Tile>,
    /// With any engine.
    pub laid: TileSet,
    pub ends: &'a Ends,
    pub marked: &'a [End],
    pub hand: TileSet,
    /// From the player's own.
    pub sizes: &'a [usize],
    pub drawn: usize,
    pub is_first_turn: Option<bool>,
}

impl Told<'_> {
    /// Fails for a `tile` that is named at an end, and isn't on the table.
    pub(super) fn check_is_laid(&self, tile: Tile) -> Result<()> {
        if !self.laid.has(tile) {
            bail!("{} is at an end, but the table doesn't list it", TileSet::only(tile));
        }
        Ok(())
    }

    /// Has `build` lay out the started ends. An arm or a train that shows the number of its
    /// `centre` may have no tile yet, or may have come back round to that number.
    pub(super) fn with_rows_from(
        &self,
        centre: Option<Tile>,
        build: impl Fn(&[Tip]) -> Result<Layout>,
    ) -> Result<Layout> {
        let is_row = |tip: &Tip| tip.end > End::Tail;
        let mut tips = self.ends.tips.clone();
        tips.retain(|tip| !(is_row(tip) && centre.is_some() && tip.tile == centre));
        let is_unclear = |tip: &Tip| {
            is_row(tip) && tip.tile.is_none() && centre.is_some_and(|it| it.high() == tip.number)
        };
        let read = |tips: &Vec<Tip>| self.with_doubles(tips, centre, &build);
        // Whoever leaves out a row that has no tile has listed only those that have.
        let leaves_some_out = self.ends.tips.len() < self.rules.ends().len();
        if let Some(all_started) = leaves_some_out.then(|| read(&tips)).filter(is_possible) {
            return all_started;
        }
        let unclear: Vec<Tip> = tips.iter().copied().filter(is_unclear).collect();
        let only_some = |started: u32| {
            let is_started = |tip: &Tip| {
                unclear.iter().position(|it| it == tip).is_none_or(|nth| started >> nth & 1 == 1)
            };
            tips.iter().copied().filter(is_started).collect()
        };
        settle((0..1 << unclear.len()).map(only_some), read, gist, |_| {
            let ends: Vec<String> = unclear.iter().map(|tip| format!("`{}`", tip.end)).collect();
            let (ends, Tip { end, number, .. }) = (ends.join(" or "), unclear[0]);
            let last = (self.laid & TileSet::showing(number)) - TileSet::DOUBLES;
            let other = last.lightest().map_or(0, |tile| tile.other_half(number));
            question(
                "ends",
                format_args!(
                    "{ends} could have no tile, or could have come back round to {number}; give its \
                 last tile, as in `{end}={other}-{number}`, or `{end}={number}-{number}` for none,"
                ),
            )
        })
    }

    /// Checks the tiles that `tips` name, and has `build` lay them out with each double that can lie nowhere but at an end.
    fn with_doubles(
        &self,
        tips: &[Tip],
        centre: Option<Tile>,
        build: &dyn Fn(&[Tip]) -> Result<Layout>,
    ) -> Result<Layout> {
        let (laid, mut tips) = (self.laid, tips.to_vec());
        let named = |tile: Tile| tips.iter().filter(|tip| tip.tile == Some(tile)).count();
        for tile in tips.iter().filter_map(|tip| tip.tile) {
            self.check_is_laid(tile)?;
            if named(tile) > 1 && laid.len() > 1 {
                bail!("{} can't be at two ends", TileSet::only(tile));
            }
        }
        if laid.len() == 1 {
            let double = (laid & TileSet::DOUBLES).lightest();
            tips.iter_mut().for_each(|tip| tip.tile = double.filter(|it| it.high() == tip.number));
            return build(&tips);
        }
        let places_for = |double: Tile| -> Vec<usize> {
            let is_free = |tip: &Tip| tip.number == double.high() && tip.tile.is_none();
            let may_end = |tip: &Tip| Some(double) != centre || tip.end <= End::Tail;
            (0..tips.len()).filter(|&at| is_free(&tips[at]) && may_end(&tips[at])).collect()
        };
        let has_to_end = |&double: &Tile| {
            let ends = tips.iter().filter(|tip| tip.number == double.high()).count();
            let joins = ((laid & TileSet::showing(double.high())) - TileSet::DOUBLES).len();
            // A spinner in the middle has a join for each of its arms too.
            let arms = if centre == Some(double) { tips.len() } else { 1 };
            named(double) == 0 && joins < ends + arms && !places_for(double).is_empty()
        };
        let Some(double) = (laid & TileSet::DOUBLES).tiles().find(has_to_end) else {
            return build(&tips);
        };
        let put_at = |&place: &usize| {
            let mut tips = tips.clone();
            tips[place].tile = Some(double);
            self.with_doubles(&tips, centre, build)
        };
        settle(places_for(double), put_at, gist, |places| {
            let ([one, other], double) = ([0, 1].map(|nth| tips[places[nth]].end), double.domino());
            question(
                "ends",
                format_args!(
                    "{} could lie at `{one}` or at `{other}`; write it whole where it does",
                    Dashed(double)
                ),
            )
        })
    }
}

/// All of a `layout` that can change the advice: how play goes on from it, and at which ends the doubles lie.
pub(super) fn gist(layout: &Layout) -> (u64, Vec<bool>) {
    let doubles = layout.ends().map(|(end, _)| layout.shows_a_double(end));
    (layout.signature(|bits| FxBuildHasher.hash_one(bits)), doubles.collect())
}
