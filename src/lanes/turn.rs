//! One turn of every game in a block.

use fearless_simd::{dispatch, prelude::*};

use super::block::{Block, Games};
use super::column::vectors;
use super::tiles::{ALL, OpenEnd, Tiles};
use crate::game::seeds::{Luck, MIX32};
use crate::rules::{Draw, Rules};

/// What the kernel has to keep track of for a strategy, beyond the game itself.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Needs {
    /// For [`LaneView::seed`].
    pub luck: bool,
    /// For [`LaneView::lacks`] and [`LaneView::opened_by`].
    pub clues: bool,
}

impl Needs {
    pub const NOTHING: Self = Self { luck: false, clues: false };

    pub(super) fn of(sides: [&dyn LanePlayer; 2]) -> Self {
        let [one, other] = sides.map(LanePlayer::needs);
        Self { luck: one.luck | other.luck, clues: one.clues | other.clues }
    }
}

/// The vector form of a strategy.
pub(crate) trait LaneStrategy: Send + Sync {
    const NEEDS: Needs;

    /// A move for each lane that has one, and no tile for the others.
    fn choose<S: Simd>(&self, view: &LaneView<S>) -> LaneMove<S>;
}

/// A [`LaneStrategy`] compiled into a whole turn, for each instruction set.
pub(crate) trait LanePlayer: Send + Sync {
    fn needs(&self) -> Needs;

    fn take_turn(&self, block: &mut Block, seat: usize);
}

impl<T: LaneStrategy> LanePlayer for T {
    fn needs(&self) -> Needs {
        T::NEEDS
    }

    fn take_turn(&self, block: &mut Block, seat: usize) {
        // Two calls, so that each is compiled knowing whether it leads.
        match block.awaits_lead {
            true => dispatch!(block.level, simd => take_turn(simd, self, block, 0, true)),
            false => dispatch!(block.level, simd => take_turn(simd, self, block, seat % 4, false)),
        }
    }
}

#[inline(always)]
fn take_turn<S: Simd>(
    simd: S,
    strategy: &impl LaneStrategy,
    block: &mut Block,
    seat: usize,
    leads: bool,
) {
    let (games, rules, keeps_clues) = (&mut *block.games, block.rules, block.needs.clues);
    let draws = !leads && rules.drawable() > 0;
    for at in vectors(simd, block.live) {
        let (high, low) = (OpenEnd(games.high.words(simd, at)), OpenEnd(games.low.words(simd, at)));
        let open = high.suit() | low.suit();
        let (mut hand, mut boneyard) =
            (games.hands[seat].tiles(simd, at), games.boneyard.tiles(simd, at));

        let is_stuck = (hand & open).is_empty();
        let mut drawn = Tiles::splat(simd, 0);
        if draws {
            let wanted = if rules.draw == Draw::One { boneyard } else { open };
            drawn = games.draw_until(at, boneyard, wanted).only_if(is_stuck);
            (hand, boneyard) = (hand | drawn, boneyard - drawn);
        }
        if keeps_clues {
            let still_lacks = games.lacks[seat].tiles(simd, at).only_if((drawn - open).is_empty());
            games.lacks[seat].set_tiles(at, still_lacks | open.only_if(is_stuck));
        }

        let view = LaneView { games, rules: &rules, at, seat, hand, boneyard, high, low, leads };
        let play = strategy.choose(&view);
        let ends = view.ends_after(play);
        let passes = play.tile.is_empty();
        let (kept, fresh) = (ends.kept.0, passes.select(ends.covered.0, ends.fresh.0));
        hand = hand - play.tile;

        // With no open end and no boneyard, a game stands still until it is swept out.
        let goes_on = !hand.is_empty();
        games.high.set_tiles(at, Tiles::<S>(kept.max(fresh)).only_if(goes_on));
        games.low.set_tiles(at, Tiles::<S>(kept.min(fresh)).only_if(goes_on));
        games.boneyard.set_tiles(at, boneyard.only_if(goes_on));
        games.hands[seat].set_tiles(at, hand);
        games.laid.set_tiles(at, games.laid.tiles(simd, at) | play.tile);
        if keeps_clues {
            let opened = &mut games.opened[seat % 2];
            opened.set_tiles(
                at,
                opened.tiles(simd, at) | ends.fresh.suit().doubles().only_if(!passes),
            );
        }
    }
}

impl Games {
    /// The boneyard up to and including its first `wanted` tile, found by halving instead of by a loop over draws.
    #[inline(always)]
    fn draw_until<S: Simd>(&self, at: usize, boneyard: Tiles<S>, wanted: Tiles<S>) -> Tiles<S> {
        let (mut passed_over, mut range) = (Tiles::splat(boneyard.simd(), 0), boneyard);
        for plane in self.order.iter().rev() {
            let earlier_half = range - plane.tiles(boneyard.simd(), at);
            let lies_later = (earlier_half & wanted).is_empty();
            passed_over = passed_over | earlier_half.only_if(lies_later);
            range = Tiles::either(lies_later, range - earlier_half, earlier_half);
        }
        passed_over | range
    }
}

/// A move in each lane.
#[derive(Clone, Copy)]
pub(crate) struct LaneMove<S: Simd> {
    /// One tile, or none for a pass.
    pub tile: Tiles<S>,
    pub(super) covers_low: S::mask32s,
}

struct EndsAfter<S: Simd> {
    covered: OpenEnd<S>,
    kept: OpenEnd<S>,
    fresh: OpenEnd<S>,
}

/// What the seat to move can see, in each lane. Other seats are named by how many turns later they play.
pub(crate) struct LaneView<'a, S: Simd> {
    pub rules: &'a Rules,
    pub hand: Tiles<S>,
    games: &'a Games,
    at: usize,
    seat: usize,
    boneyard: Tiles<S>,
    high: OpenEnd<S>,
    low: OpenEnd<S>,
    leads: bool,
}

impl<S: Simd> LaneView<'_, S> {
    #[inline(always)]
    pub fn playable(&self) -> Tiles<S> {
        self.hand & (self.high.suit() | self.low.suit())
    }

    /// The move that lays `tile` on the higher number that it fits.
    #[inline(always)]
    pub fn place(&self, tile: Tiles<S>) -> LaneMove<S> {
        LaneMove { tile, covers_low: (tile & self.high.suit()).is_empty() }
    }

    /// The tiles listed at the low end and at the high end. Equal ends count as one.
    #[inline(always)]
    fn listed(&self) -> (Tiles<S>, Tiles<S>) {
        let ends_differ = self.low.0.simd_ne(self.high.0);
        ((self.hand & self.low.suit()).only_if(ends_differ), self.hand & self.high.suit())
    }

    #[inline(always)]
    pub fn move_count(&self) -> S::u32s {
        let (at_low, at_high) = self.listed();
        at_low.len() + at_high.len()
    }

    /// The move that `rate` rates highest. It sees them in the reverse of the order that breaks ties.
    #[inline(always)]
    pub fn best_move(&self, mut rate: impl FnMut(LaneMove<S>) -> S::f32s) -> LaneMove<S> {
        let simd = self.hand.simd();
        let (mut at_low, mut at_high) = self.listed();
        let mut best = self.place(Tiles::splat(simd, 0));
        let mut best_rating = S::f32s::splat(simd, f32::NEG_INFINITY);
        loop {
            let tile = (at_low | at_high).lightest();
            let play = LaneMove { tile, covers_low: at_low.meets(tile) };
            (at_low, at_high) = (at_low - tile, at_high - (tile - at_low));

            let rating = rate(play);
            let is_better = rating.simd_ge(best_rating) & !tile.is_empty();
            best_rating = is_better.select(rating, best_rating);
            best.tile = Tiles::either(is_better, tile, best.tile);
            best.covers_low = is_better.select(play.covers_low, best.covers_low);
            if (at_low | at_high).is_empty().all_true() {
                return best;
            }
        }
    }

    #[inline(always)]
    fn ends_after(&self, play: LaneMove<S>) -> EndsAfter<S> {
        let (covered, kept) = if self.leads {
            let low_half = OpenEnd::showing(play.tile.low_half_of_one());
            (low_half, low_half)
        } else {
            let (high, low) = (self.high.0, self.low.0);
            (OpenEnd(play.covers_low.select(low, high)), OpenEnd(play.covers_low.select(high, low)))
        };
        EndsAfter {
            covered,
            kept,
            fresh: OpenEnd::showing(play.tile.pips_of_one() - covered.number()),
        }
    }

    /// The suits that `play` covers, leaves alone, and opens.
    #[inline(always)]
    pub fn suits_of(&self, play: LaneMove<S>) -> [Tiles<S>; 3] {
        let ends = self.ends_after(play);
        [ends.covered.suit(), ends.kept.suit(), ends.fresh.suit()]
    }

    #[inline(always)]
    pub fn unseen(&self) -> Tiles<S> {
        let simd = self.hand.simd();
        Tiles::splat(simd, ALL) - self.hand - self.games.laid.tiles(simd, self.at)
    }

    #[inline(always)]
    pub fn drawable(&self) -> S::u32s {
        self.boneyard.len()
    }

    #[inline(always)]
    pub fn hand_size(&self, turns_later: usize) -> S::u32s {
        self.games.hands[self.seat_in(turns_later)].tiles(self.hand.simd(), self.at).len()
    }

    #[inline(always)]
    pub fn lacks(&self, turns_later: usize) -> Tiles<S> {
        self.games.lacks[self.seat_in(turns_later)].tiles(self.hand.simd(), self.at)
    }

    #[inline(always)]
    pub fn opened_by(&self, turns_later: usize) -> Tiles<S> {
        self.games.opened[self.seat_in(turns_later) % 2].tiles(self.hand.simd(), self.at)
    }

    /// The same as [`Luck::seed`].
    #[inline(always)]
    pub fn seed(&self) -> S::u32s {
        let simd = self.hand.simd();
        let laid = self.games.laid.tiles(simd, self.at).len();
        let mut word = self.games.luck[self.seat % 2].words(simd, self.at) + laid * Luck::STRIDE;
        for (shift, factor) in MIX32 {
            word = (word ^ word >> shift) * factor;
        }
        word
    }

    #[inline(always)]
    fn seat_in(&self, turns: usize) -> usize {
        (self.seat + turns) & (self.rules.players() - 1) & 3
    }
}
