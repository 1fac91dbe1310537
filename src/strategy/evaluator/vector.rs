//! An evaluator in a vector of games.

use fearless_simd::prelude::*;

use super::math::{Number, Sealed, Tiles};
use super::probe::Probe;
use super::{ByScore, Candidate, Evaluator, Seat};
use crate::rules::Rules;
use crate::simd::{LaneMoves, LanePolicy, LaneTiles, LaneView, Placement, Words};

impl<E: Evaluator> LanePolicy for ByScore<E> {
    const IS_COSTLY: bool = E::IS_COSTLY;

    fn reads_history(&self, rules: &Rules) -> bool {
        Probe::reads_history(rules, |play| self.0.score(play))
    }

    #[inline(always)]
    fn choose<S: Simd, const WORDS: usize, const ENDS: usize>(
        &self,
        view: &LaneView<S, WORDS, ENDS>,
    ) -> LaneMoves<S, WORDS, ENDS> {
        if E::IS_COSTLY {
            return self.lead(view);
        }
        let known = Known::of(view);
        view.best_by_end(
            #[inline(always)]
            |play| self.0.score(&known.candidate(play)).0,
        )
    }

    #[inline(always)]
    fn lead<S: Simd, const WORDS: usize, const ENDS: usize>(
        &self,
        view: &LaneView<S, WORDS, ENDS>,
    ) -> LaneMoves<S, WORDS, ENDS> {
        let known = Known::of(view);
        view.best_moves(
            #[inline(always)]
            |play| self.0.score(&known.candidate(play)).0,
        )
    }
}

/// What is the same for every move. It is read once, or not at all if no score asks.
pub(in crate::strategy) struct Known<'a, S: Simd, const WORDS: usize, const ENDS: usize> {
    view: &'a LaneView<'a, S, WORDS, ENDS>,
    /// By [`Seat`].
    seats: [KnownSeat<S, WORDS>; 4],
    drawable: Numbers<S>,
}

impl<'a, S: Simd, const WORDS: usize, const ENDS: usize> Known<'a, S, WORDS, ENDS> {
    #[inline(always)]
    pub fn of(view: &'a LaneView<S, WORDS, ENDS>) -> Self {
        let seats = [
            KnownSeat::of(view, Seat::Own),
            KnownSeat::of(view, Seat::Next),
            KnownSeat::of(view, Seat::Opposite),
            KnownSeat::of(view, Seat::Previous),
        ];
        Self { view, seats, drawable: number(view.drawable()) }
    }

    #[inline(always)]
    pub fn candidate(&self, play: Placement<S, WORDS>) -> LaneCandidate<'_, S, WORDS, ENDS> {
        let (view, seats, drawable) = (self.view, &self.seats, self.drawable);
        LaneCandidate { view, seats, drawable, play, kept: view.kept(play) }
    }
}

struct KnownSeat<S: Simd, const WORDS: usize> {
    hand_size: Numbers<S>,
    may_hold: LaneTiles<S, WORDS>,
    opened: LaneTiles<S, WORDS>,
}

impl<S: Simd, const WORDS: usize> KnownSeat<S, WORDS> {
    #[inline(always)]
    fn of<const ENDS: usize>(view: &LaneView<S, WORDS, ENDS>, seat: Seat) -> Self {
        let turns_later = seat.turns_later(&view.rules);
        Self {
            hand_size: number(view.hand_size(turns_later)),
            may_hold: view.unseen() - view.voids(turns_later),
            opened: view.opened_by_side_of(turns_later),
        }
    }
}

pub(in crate::strategy) struct LaneCandidate<'a, S: Simd, const WORDS: usize, const ENDS: usize> {
    view: &'a LaneView<'a, S, WORDS, ENDS>,
    seats: &'a [KnownSeat<S, WORDS>; 4],
    drawable: Numbers<S>,
    play: Placement<S, WORDS>,
    kept: LaneTiles<S, WORDS>,
}

impl<S: Simd, const WORDS: usize, const ENDS: usize> Sealed for LaneCandidate<'_, S, WORDS, ENDS> {
    // The compiler would lift all that doesn't depend on the move out of the loop over moves, wanted or not.
    inlined! { fn black_box(&self) -> &Self { std::hint::black_box(self) } }
}

impl<S: Simd, const WORDS: usize, const ENDS: usize> Candidate
    for LaneCandidate<'_, S, WORDS, ENDS>
{
    type Tiles = LaneTiles<S, WORDS>;
    type Number = Numbers<S>;

    inlined! {
        fn rules(&self) -> &Rules { &self.view.rules }
        fn number(&self, value: f32) -> Numbers<S> { Numbers(S::f32s::splat(self.view.simd(), value)) }
        fn suit(&self, number: u8) -> Self::Tiles { self.view.suit_of(number) }
        fn tile(&self) -> Self::Tiles { self.play.tile() }
        fn pips(&self) -> Numbers<S> { number(self.play.pips()) }
        fn hand(&self) -> Self::Tiles { self.view.hand }
        fn covered(&self) -> Self::Tiles { self.view.covered(self.play) }
        fn fresh(&self) -> Self::Tiles { self.play.fresh }
        fn kept(&self) -> Self::Tiles { self.kept }
        fn points(&self) -> Numbers<S> { number(self.view.points(self.play)) }
        fn points_on_offer(&self, tiles: Self::Tiles) -> Numbers<S> { number(self.view.points_on_offer(self.play, tiles)) }
        fn unseen(&self) -> Self::Tiles { self.view.unseen() }
        fn drawable(&self) -> Numbers<S> { self.drawable }
        fn hand_size(&self, seat: Seat) -> Numbers<S> { self.seats[seat as usize].hand_size }
        fn may_hold(&self, seat: Seat) -> Self::Tiles { self.seats[seat as usize].may_hold }
        fn opened_by(&self, seat: Seat) -> Self::Tiles { self.seats[seat as usize].opened }
        fn lead(&self) -> Self::Tiles { self.view.lead() }
        fn is_leader(&self, seat: Seat) -> Numbers<S> { self.number(self.view.is_leader(seat.turns_later(self.rules())).into()) }
        fn ends_lacked_by(&self, seat: Seat) -> Numbers<S> { number(self.view.ends_lacked(self.play, seat.turns_later(self.rules()))) }
        fn score_lead(&self) -> Numbers<S> { number(self.view.score_lead()) }
        fn points_needed(&self) -> Numbers<S> { (self.number(self.rules().target as f32) - number(self.view.score(0))) * f32::from(self.rules().target > 0) }

        // The kernel plays only on a line.
        fn open_to(&self, _: Seat) -> Self::Tiles { self.open() }
        fn is_on_train(&self, _: Option<Seat>) -> Numbers<S> { self.number(0.0) }
        fn is_marked(&self, _: Seat) -> Numbers<S> { self.number(0.0) }
        fn chain(&self) -> Self::Tiles { self.tile() - self.tile() }
    }

    #[inline(always)]
    fn opened_by_player(&self, seat: Seat) -> Self::Tiles {
        let turns_later = seat.turns_later(self.rules());
        let opened = self.view.opened_by_player(turns_later);
        if self.view.is_leader(turns_later) { opened | self.lead() } else { opened }
    }

    #[inline(always)]
    fn fewest_tiles(&self) -> Numbers<S> {
        let neighbours = self.hand_size(Seat::Next).min(self.hand_size(Seat::Previous));
        match self.rules().sides() {
            2 => neighbours,
            _ => neighbours.min(self.hand_size(Seat::Opposite)),
        }
    }
}

impl<S: Simd, const WORDS: usize> Sealed for LaneTiles<S, WORDS> {}

impl<S: Simd, const WORDS: usize> Tiles for LaneTiles<S, WORDS> {
    type Number = Numbers<S>;

    inlined! {
        fn doubles(self) -> Self { self.doubles() }
        fn count(self) -> Numbers<S> { number(self.len()) }
        fn pips(self) -> Numbers<S> { number(self.pips()) }
        fn any(self) -> Numbers<S> { one_if(self.simd(), !self.is_empty()) }
        fn none(self) -> Numbers<S> { one_if(self.simd(), self.is_empty()) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Numbers<S: Simd>(pub S::f32s);

/// A small whole number in each lane, which may have wrapped below zero, as a float.
#[inline(always)]
fn number<S: Simd>(count: Words<S>) -> Numbers<S> {
    Numbers(count.cast_signed().to_float())
}

#[inline(always)]
fn one_if<S: Simd>(simd: S, condition: S::mask32s) -> Numbers<S> {
    Numbers(condition.select(S::f32s::splat(simd, 1.0), S::f32s::splat(simd, 0.0)))
}

impl<S: Simd> Sealed for Numbers<S> {}

impl<S: Simd> Number for Numbers<S> {
    inlined! {
        fn max(self, other: Self) -> Self { Self(self.0.simd_lt(other.0).select(other.0, self.0)) }
        fn min(self, other: Self) -> Self { Self(self.0.simd_gt(other.0).select(other.0, self.0)) }
        fn exceeds(self, other: Self) -> Self { one_if(self.0.token(), self.0.simd_gt(other.0)) }
    }
}

arithmetic!([S: Simd] Numbers<S>);
