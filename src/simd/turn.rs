//! The rules' part in a turn: drawing before the choice, and laying the tile after it.

use fearless_simd::prelude::*;

use super::SEATS;
use super::block::{
    Choices, FEWEST_ORDER_BITS, Games, LAPPED, LAST_SEAT, LAST_SEAT_SHIFT, OPENING_SHIFT,
    WAY_OUT_SHIFT, order_bits, place_bits,
};
use super::lanes::column::{only_if, splat, starts};
use super::layout::line::LaneLine;
use super::moves::LaneMoves;
use super::scoring::points::add_points;
use super::tile::bits::Bits;
use super::tile::set::{LaneTiles, TileColumn};
use super::view::LaneView;
use crate::rules::{Blocked, Draw};

/// What has to be kept up when a tile is laid, besides the hands and the line.
#[derive(Clone, Copy, PartialEq)]
struct Extras {
    scores_plays: bool,
    marks_last_seat: bool,
    history: bool,
}

impl Extras {
    const NONE: Self = Self { scores_plays: false, marks_last_seat: false, history: false };
}

impl Games {
    /// Where the seat to move is stuck, it draws what it may, and shows what it lacks.
    #[inline(always)]
    pub(super) fn draw<S: Simd, const WORDS: usize, const ENDS: usize>(&mut self, simd: S) {
        match order_bits(&self.rules) {
            0 if !self.needs.history => {}
            0 => self.draw_by::<S, WORDS, ENDS>(simd, 0),
            FEWEST_ORDER_BITS => self.draw_by::<S, WORDS, ENDS>(simd, FEWEST_ORDER_BITS),
            _ => self.draw_by::<S, WORDS, ENDS>(simd, place_bits(WORDS)),
        }
    }

    /// It is inlined once for each count of `order_bits`, so that the loop over them is unrolled.
    #[inline(always)]
    fn draw_by<S: Simd, const WORDS: usize, const ENDS: usize>(
        &mut self,
        simd: S,
        order_bits: usize,
    ) {
        let (suits, needs, games) = (self.suits, self.needs, &mut self.columns);
        let seat = self.seat % SEATS;
        let any_tile = if self.rules.draw == Draw::One { suits.all } else { Bits::default() };
        for at in starts(simd, self.count) {
            let open = LaneLine::<S, ENDS>::load(simd, &games.ends, at).open::<WORDS>(&suits);
            let hand = LaneTiles::load(simd, &games.hands[seat], at);
            let (is_stuck, mut drawn) = ((hand & open).is_empty(), LaneTiles::empty(simd));
            if order_bits > 0 {
                let boneyard = LaneTiles::load(simd, &games.boneyard, at);
                let wanted = open | LaneTiles::splat(simd, any_tile);
                drawn = draw_until(wanted, boneyard, &games.order[..order_bits], at);
                drawn = drawn.only_if(is_stuck & !open.is_empty());
                (hand | drawn).store(&mut games.hands[seat], at);
                (boneyard - drawn).store(&mut games.boneyard, at);
            }
            if needs.history {
                // A tile drawn and kept may be of any suit that isn't open now.
                let voids = LaneTiles::load(simd, &games.voids[seat], at);
                let still_void = voids.only_if((drawn - open).is_empty());
                (still_void | open.only_if(is_stuck)).store(&mut games.voids[seat], at);
            }
        }
    }

    /// Lays and scores the tiles that the seat to move has chosen.
    #[inline(always)]
    pub(super) fn lay<S: Simd, const WORDS: usize, const ENDS: usize>(
        &mut self,
        simd: S,
        choices: &Choices,
    ) {
        let rules = self.rules;
        let scores_plays = ENDS == 4 && rules.counts_ends() || rules.pass_bonus > 0;
        let marks_last_seat = rules.is_match()
            || rules.blocked == Blocked::BlockerOrNext
            || rules.pass_bonus > 0
            || rules.rewards_going_out();
        let extras = Extras { scores_plays, marks_last_seat, history: self.needs.history };
        // Each call is inlined, and the plain one loses all its tests.
        match std::mem::take(&mut self.awaits_lead) {
            true => self.lay_with::<S, WORDS, ENDS>(simd, choices, true, extras),
            false if ENDS == 2 && extras == Extras::NONE => {
                self.lay_with::<S, WORDS, ENDS>(simd, choices, false, Extras::NONE)
            }
            false => self.lay_with::<S, WORDS, ENDS>(simd, choices, false, extras),
        }
    }

    #[inline(always)]
    fn lay_with<S: Simd, const WORDS: usize, const ENDS: usize>(
        &mut self,
        simd: S,
        choices: &Choices,
        leads: bool,
        Extras { scores_plays, marks_last_seat, history }: Extras,
    ) {
        let rules = self.rules;
        let (seat, side) = (self.seat % SEATS, rules.side_of(self.seat) % SEATS);
        for at in starts(simd, self.count) {
            let view = LaneView::<S, WORDS, ENDS>::new(simd, self, seat, at, leads);
            let placed = view.placement(view.first(LaneMoves::load(simd, &choices.0, at)));
            let (tile, lays) = (placed.tile(), !placed.tile().is_empty());
            let (line, hand, laid) = (view.line_after(placed), view.hand - tile, view.laid | tile);

            let points =
                if scores_plays { view.points_on_the_line(placed) } else { splat(simd, 0) };
            let goes_out = lays & hand.is_empty();
            // The first test is implied by the second, but a plain game knows it at compile time.
            let way_out = match marks_last_seat && rules.rewards_going_out() && goes_out.any_true()
            {
                true => only_if(simd, goes_out, view.way_out(tile) << WAY_OUT_SHIFT),
                false => splat(simd, 0),
            };

            let (games, suits) = (&mut self.columns, &self.suits);
            let mut is_over = hand.is_empty();
            if scores_plays {
                let mut points = only_if(simd, lays, points);
                if rules.exact {
                    let held =
                        games.last_tile_points.get(simd, at) | only_if(simd, is_over, points);
                    games.last_tile_points.set(at, held);
                    points = only_if(simd, !is_over, points);
                }
                is_over |= add_points::<S>(&rules, &mut games.scores[side], at, points);
            }
            // With no open end, a game stands still until it is retired.
            line.store(&mut games.ends, at, is_over);
            hand.store(&mut games.hands[seat], at);
            laid.store(&mut games.laid, at);
            if history {
                let opened = LaneTiles::load(simd, &games.opened[seat], at);
                let fresh =
                    LaneTiles::<S, WORDS>::look_up(simd, &suits.by_number, placed.fresh_number);
                (opened | fresh.doubles().only_if(lays)).store(&mut games.opened[seat], at);
            }
            if leads {
                games.index.set(at, games.index.get(simd, at) | tile.bit_of_one() << OPENING_SHIFT);
            }
            if marks_last_seat {
                let index = games.index.get(simd, at);
                let marked = index & !LAST_SEAT | (seat as u32) << LAST_SEAT_SHIFT | way_out;
                // A seat that passes when it laid the last tile loses its claim to a pass bonus.
                let was_last = (index & LAST_SEAT).simd_eq((seat as u32) << LAST_SEAT_SHIFT);
                let passed = index | only_if(simd, was_last, splat(simd, LAPPED));
                games.index.set(at, lays.select(marked & !LAPPED, passed));
            }
        }
    }
}

/// The boneyard up to and including its first `wanted` tile, found by halving instead of by a loop over draws.
#[inline(always)]
fn draw_until<S: Simd, const WORDS: usize>(
    wanted: LaneTiles<S, WORDS>,
    boneyard: LaneTiles<S, WORDS>,
    order: &[TileColumn],
    at: usize,
) -> LaneTiles<S, WORDS> {
    let (mut passed_over, mut range) = (LaneTiles::empty(boneyard.simd()), boneyard);
    for later_places in order.iter().rev() {
        let earlier_half = range - LaneTiles::load(boneyard.simd(), later_places, at);
        let lies_later = (earlier_half & wanted).is_empty();
        passed_over = passed_over | earlier_half.only_if(lies_later);
        range = LaneTiles::either(lies_later, range - earlier_half, earlier_half);
    }
    passed_over | range
}
