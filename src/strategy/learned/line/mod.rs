//! The inputs of a network that plays on a line.
//!
//! The numbers are renamed for each afterstate: first the one just left open, then the other ends, and then
//! the rest by how many of each the player holds. So what is learned of sixes holds for twos.

mod facts;
pub(super) mod history;
mod offsets;
mod rules;

use fearless_simd::{prelude::*, u8x16, u16x16};
pub(crate) use offsets::Offsets;

use self::facts::{Facts, NO_NUMBER};
use self::history::{DOUBTS, History, Shown};
use self::offsets::{MANY_OWN, MANY_PLAYS, MANY_POINTS, MANY_TILES, MANY_UNSEEN, PASTS, amount};
use super::inputs::{Inputs, phase_of, stuck_chance};
use crate::game::{End, Line, Move, Variant, View};
use crate::rules::{Blocked, MAX_SEATS};
use crate::tile::{TileSet, tiles_in_set};

/// What is kept from one decision to the next.
#[derive(Default)]
pub(super) struct Room {
    /// The player's tiles, lightest first, and then the rest.
    facts: Facts,
    history: History,
    /// Those of the rules, which are the same after every move.
    of_rules: Inputs,
}

/// All that the afterstates of one decision share.
pub(super) struct Afterstates<'a, S: Simd> {
    view: &'a View<'a>,
    offsets: &'a Offsets,
    line: &'a Line,
    /// By seat from the player's, the unseen tiles that it may hold.
    may_hold: [TileSet; MAX_SEATS],
    facts: &'a mut Facts,
    of_rules: &'a [u16],
    /// By number, what puts it in order, but for the ends.
    merits: u16x16<S>,
    own_pips: u32,
    mean_unseen_pips: f32,
}

/// The parts of a merit, from the weightiest: being just opened, and then counts of ends, own tiles and unseen ones.
const FRESH: u16 = 1 << 15;
const AN_END: u16 = 1 << 12;
const AN_OWN: u16 = 1 << 8;
const AN_UNSEEN: u16 = 1 << 4;
const ENDS: [End; 4] = [End::Head, End::Tail, End::Up, End::Down];

impl<'a, S: Simd> Afterstates<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        (view, line): (&'a View<'a>, &'a Line),
        offsets: &'a Offsets,
        room: &'a mut Room,
    ) -> Self {
        let (hand, unseen, mut merits) = (view.hand(), view.unseen(), [0; 16]);
        for (merit, number) in merits.iter_mut().zip(0..view.rules().set + 1) {
            let count = |tiles: TileSet| (tiles & TileSet::showing(number)).len() as u16;
            *merit = count(hand) * AN_OWN + count(unseen) * AN_UNSEEN + u16::from(number);
        }
        room.of_rules.clear();
        rules::write(view, offsets, &mut room.of_rules);
        let mut afterstates = Self {
            view,
            offsets,
            line,
            may_hold: Default::default(),
            facts: &mut room.facts,
            of_rules: room.of_rules.ones(),
            merits: u16x16::from_slice(simd, &merits),
            own_pips: hand.pips(),
            mean_unseen_pips: unseen.pips() as f32 / unseen.len().max(1) as f32,
        };
        let shown = room.history.shown(view);
        afterstates.facts.clear();
        afterstates.note_tiles(shown);
        afterstates.note_pasts(shown);
        afterstates
    }

    #[inline(always)]
    fn note_tiles(&mut self, shown: &[Shown; MAX_SEATS]) {
        let (view, rules, unseen) = (self.view, self.view.rules(), self.view.unseen());
        self.add_tiles(0, view.hand());
        self.add_tiles(1, shown[rules.seat_after(view.seat())].undoubted(unseen));
        for later in 1..rules.players() {
            let shown = &shown[rules.seat_later(view.seat(), later)];
            self.may_hold[later] = unseen - shown.void;
            for (doubt, doubted) in shown.doubts(unseen).into_iter().enumerate() {
                self.add_tiles(2 + (later - 1) * DOUBTS + doubt, doubted);
            }
        }
    }

    #[inline(always)]
    fn add_tiles(&mut self, kind: usize, tiles: TileSet) {
        let kind = self.offsets.tiles + kind * tiles_in_set(self.view.rules().set);
        self.facts.add_tiles(self.merits.simd, kind, tiles);
    }

    #[inline(always)]
    fn note_pasts(&mut self, shown: &[Shown; MAX_SEATS]) {
        let (simd, rules, numbers) = (self.merits.simd, self.view.rules(), self.numbers());
        for later in 0..rules.players() {
            let shown = &shown[rules.seat_later(self.view.seat(), later)];
            let opened = u8x16::from_slice(simd, &shown.opened).min(MANY_PLAYS as u8);
            let covered = u8x16::from_slice(simd, &shown.covered).min(MANY_PLAYS as u8);
            let steps = (opened * (MANY_PLAYS as u8 + 1) + covered) * numbers as u8;
            let first = self.offsets.pasts + later * PASTS * numbers;
            self.facts.add_numbers(simd, first, *steps);
            self.facts.add_number(first, shown.latest.filter(|_| later > 0));
        }
    }

    /// Adds to the `inputs` those of the position after `play`.
    #[inline(always)]
    pub fn write(&self, play: Move, inputs: &mut Inputs) {
        let (hand, mut line) = (self.view.hand().toggle(play.tile), *self.line);
        line.lay(play);
        self.write_renamed(play, &line, inputs);
        self.write_seats(hand, &line, inputs);
        self.write_pips(play, inputs);
        self.of_rules.iter().for_each(|&place| inputs.set(place.into()));
        if rules::has_prospects(self.view.rules()) {
            rules::write_prospects(self.view, play, self.offsets, inputs);
        }
        inputs.phase = phase_of(hand.len());
        if !self.view.rules().is_won_by_the_hand() {
            self.write_scores(hand, &line, self.view.points_for(play), inputs);
        }
    }

    /// The inputs about tiles and numbers.
    #[inline(always)]
    fn write_renamed(&self, play: Move, line: &Line, inputs: &mut Inputs) {
        let (offsets, numbers, simd) = (self.offsets, self.numbers(), self.merits.simd);
        let (each, none) = (u16x16::from_fn(simd, |it| it as u16), u16x16::splat(simd, 0));
        let is_fresh = each.simd_eq(u16::from(play.fresh()));
        let is_laid = is_fresh | each.simd_eq(u16::from(play.covered));
        let mut merits = is_laid.select(self.merits - AN_OWN, self.merits);
        for end in ENDS {
            let is_end = each.simd_eq(u16::from(line.number(end).unwrap_or(u8::MAX)));
            merits = is_end.select(merits + AN_END, merits);
        }
        let (ends, own, unseen) = (merits >> 12, merits >> 8 & 15, merits >> 4 & 15);
        let (merits, mut names) = (is_fresh.select(merits | FRESH, merits), none);
        for &other in &merits.as_slice()[..numbers] {
            names = merits.simd_lt(other).select(names + 1, names);
        }
        let (low, high) = each.simd_eq(u16::from(NO_NUMBER)).select(each, names).split();
        self.facts.set_renamed(low.narrow(high), inputs);
        inputs.unset(self.view.hand().len() - 1 - self.view.hand().heavier_than(play.tile).len());

        let holdings =
            own.min(MANY_OWN as u16) * (MANY_UNSEEN as u16 + 1) + unseen.min(MANY_UNSEEN as u16);
        inputs.set_first(*(holdings * numbers as u16 + names + offsets.holdings as u16), numbers);
        inputs.set_first(*(each * numbers as u16 + names + offsets.values as u16), numbers);
        let of_ends = (ends - 1) * numbers as u16 + names + offsets.ends as u16;
        let mut open = ends.simd_ne(0).to_bitmask();
        for _ in 0..if self.view.rules().spinner { 4 } else { 2 } {
            inputs.set_first([of_ends[open.trailing_zeros() as usize % 16]], (open != 0).into());
            open &= open.wrapping_sub(1);
        }
        if self.view.rules().ends_are_distinct() {
            for end in ENDS {
                let name = names[usize::from(line.describe(end).0) % 16];
                let place = (offsets.ends + ENDS.len() * numbers) as u16 + name;
                inputs.set_first([place], line.shows_a_double(end).into());
            }
        }
    }

    /// Each seat's hand size, and how well it can follow.
    #[inline(always)]
    fn write_seats(&self, hand: TileSet, line: &Line, inputs: &mut Inputs) {
        let (view, rules, offsets) = (self.view, self.view.rules(), self.offsets);
        let place = |group: usize, seat: usize, tiles: usize| {
            group + seat * (MANY_TILES + 1) + tiles.min(MANY_TILES)
        };
        inputs.set(place(offsets.hand_sizes, 0, hand.len()));
        inputs.set(place(offsets.fitting, 0, (hand & line.open()).len()));
        inputs.set(place(offsets.drawable, 0, view.drawable()));
        for later in 1..rules.players() {
            let (pool, held) = (self.may_hold[later], self.hand_size(later));
            let fitting = (pool & line.open()).len();
            inputs.set(place(offsets.hand_sizes, later, held));
            inputs.set(place(offsets.fitting, later, fitting));
            inputs.amounts[amount::STUCK[later.min(3) - 1]] =
                2.0 * stuck_chance(pool.len(), fitting, held);
        }
        let leader = view.history().first().map_or(view.seat(), |event| event.seat());
        let later = rules.seat_later(leader, rules.players() - view.seat());
        inputs.set(offsets.leader + later);
    }

    /// The pips in hand, the mean on an unseen tile, and how much lighter its side is likely to be now.
    ///
    /// Unlike the term `lock`, that lead leaves out any tiles still to be drawn. A frozen player rests on each.
    #[inline(always)]
    fn write_pips(&self, play: Move, inputs: &mut Inputs) {
        let (rules, mean) = (self.view.rules(), self.mean_unseen_pips);
        let (own, usual) =
            ((self.own_pips - u32::from(play.tile.pips())) as f32, f32::from(rules.set));
        let mut theirs = self.hand_size(1) as f32;
        if rules.teams && rules.blocked == Blocked::LightestSide {
            theirs += self.hand_size(3) as f32 - self.hand_size(2) as f32;
        }
        inputs.amounts[amount::OWN_PIPS] = own / (3.0 * usual) - 1.0;
        inputs.amounts[amount::UNSEEN_PIPS] = 3.0 * (mean / usual - 1.0);
        inputs.amounts[amount::PIP_LEAD] = (theirs * mean - own) / (1.5 * usual);
    }

    /// The race to the target once the move has `scored`, and the points that the ends now offer.
    #[inline(always)]
    fn write_scores(&self, hand: TileSet, line: &Line, scored: u32, inputs: &mut Inputs) {
        let (view, rules, offsets) = (self.view, self.view.rules(), self.offsets);
        let others = (0..rules.sides()).filter(|&side| side != view.side());
        let others = others.map(|side| view.scores()[side]);
        let rival = if rules.lowest_wins() { others.min() } else { others.max() }.unwrap_or(0);
        let (own, stride) = (view.scores()[view.side()] + scored, rules.stride());
        inputs.strides_scored = scored as f32 / stride;
        let mut to_play = rules.length().map_or(1, |hands| hands - view.hand_number()) as f32;
        if let Some(target) = rules.target() {
            let needed = [own, rival].map(|score| target.saturating_sub(score));
            to_play = 1.0 + (needed[0] + needed[1]) as f32 / stride;
            for (side, needed) in needed.into_iter().enumerate() {
                inputs.amounts[amount::NEAR_TARGET[side]] =
                    4.0 * stride / (needed as f32 + 2.0 * stride);
                // Where pips are scored, a few more or less make little odds.
                let steps = if stride > 3.0 { needed.div_ceil(5) } else { needed } as usize;
                let place = offsets.needed + side * MANY_POINTS + steps;
                inputs.set_first([place as u16], (steps < MANY_POINTS).into());
            }
        }
        inputs.amounts[amount::SCORE_LEAD] =
            (own as f32 - rival as f32) / (stride * to_play.sqrt());
        if rules.counts_ends() {
            inputs.set(offsets.end_total + MANY_POINTS.min(line.total() as usize));
            let (pool, mut offered, mut most) = (self.may_hold[1], 0, [0; 2]);
            for tile in ((hand | pool) & line.open()).tiles() {
                let (is_own, score) = (hand.has(tile), if hand.has(tile) { own } else { rival });
                let points = line.best_points(tile, rules, score);
                most[usize::from(is_own)] = most[usize::from(is_own)].max(points);
                offered += points * u32::from(!is_own);
            }
            let share = self.hand_size(1) as f32 / pool.len().max(1) as f32;
            inputs.amounts[amount::LIKELY_REPLY] = offered as f32 * share / stride;
            inputs.amounts[amount::BEST_REPLY] = most[0] as f32 / stride;
            inputs.amounts[amount::BEST_OWN] = most[1] as f32 / stride;
        }
    }

    #[inline(always)]
    fn numbers(&self) -> usize {
        usize::from(self.view.rules().set) + 1
    }

    #[inline(always)]
    fn hand_size(&self, later: usize) -> usize {
        self.view.hand_size(self.view.rules().seat_later(self.view.seat(), later))
    }
}
