//! An evaluator in one game at a time.

use std::sync::Arc;

use fearless_simd::Level;

use super::math::{Number, Sealed, Tiles};
use super::{ByScore, Candidate, Evaluator, Seat};
use crate::cpu::accelerated;
use crate::game::{End, Layout, Move, State, View};
use crate::rules::Rules;
use crate::strategy::Strategy;
use crate::strategy::chain::Chain;
use crate::tile::TileSet;

impl<E: Evaluator> Strategy for Arc<ByScore<E>> {
    #[inline(always)]
    fn choose(&mut self, view: &View) -> Move {
        self.best(view)
    }
}

impl<E: Evaluator> ByScore<E> {
    #[inline(always)]
    pub fn best(&self, view: &View) -> Move {
        let state = view.table().state();
        if !E::IS_COSTLY
            && let Some(ends) = state.layout.two_ends()
        {
            let known = &Known::of(view);
            return ends.best_move(
                state.playable(),
                #[inline(always)]
                |play| {
                    rank(self.0.score(&OneMove {
                        known,
                        play,
                        kept: ends.open_beside(play),
                        is_fresh_open: true,
                    }))
                },
            );
        } else if let Some(only) = state.only_move() {
            return only;
        }
        if E::IS_COSTLY { self.best_of_costly(view) } else { self.best_of_several(view) }
    }

    /// Not inlined, since each copy of a costly score adds seconds to a build, and a call adds little to its time.
    #[inline(never)]
    fn best_of_costly(&self, view: &View) -> Move {
        accelerated(
            Level::new(),
            #[inline(always)]
            || self.best_of_several(view),
        )
    }

    #[inline(always)]
    fn best_of_several(&self, view: &View) -> Move {
        let known = Known::of(view);
        known.state.layout.best_move(
            known.state.playable(),
            #[inline(always)]
            |play| rank(self.0.score(&known.candidate(play))),
        )
    }

    #[inline(never)]
    pub fn score(&self, view: &View, play: Move) -> f32 {
        self.0.score(&Known::of(view).candidate(play)).0
    }
}

/// What is the same for every move. It is read once, or not at all if no score asks.
pub(in crate::strategy) struct Known<'a> {
    view: View<'a>,
    state: &'a State,
    set: TileSet,
    hand: TileSet,
    unseen: TileSet,
    drawable: OneNumber,
    /// By [`Seat`]: its hand size, the suits that it lacks, and those that its side has opened.
    seats: [(OneNumber, TileSet, TileSet); 4],
}

impl<'a> Known<'a> {
    #[inline(always)]
    pub fn of(view: &View<'a>) -> Self {
        let rules = view.rules();
        let mut seats = [(number(0), TileSet::EMPTY, TileSet::EMPTY); 4];
        for seat in [Seat::Own, Seat::Next, Seat::Opposite, Seat::Previous] {
            let real = rules.seat_later(view.seat(), seat.turns_later(rules));
            let (size, opened) = (view.hand_size(real), view.opened_by_side_of(real));
            seats[seat as usize] = (number(size as u32), view.voids(real), opened);
        }
        let (state, drawable) = (view.table().state(), number(view.drawable() as u32));
        Self {
            view: *view,
            state,
            set: rules.tiles(),
            hand: view.hand(),
            unseen: view.unseen(),
            drawable,
            seats,
        }
    }

    #[inline(always)]
    pub fn candidate(&self, play: Move) -> OneMove<'_> {
        let layout = &self.state.layout;
        OneMove {
            known: self,
            play,
            kept: layout.open_beside(play),
            is_fresh_open: layout.leaves_its_end_open(play),
        }
    }
}

/// A whole number that is ordered as `score` is.
#[inline(always)]
fn rank(OneNumber(score): OneNumber) -> u32 {
    // Adding zero turns -0 into 0. Then a float's bits are in its order, once negatives are flipped below the rest.
    let bits = (score.max(f32::NEG_INFINITY) + 0.0).to_bits();
    bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31)
}

pub(in crate::strategy) struct OneMove<'a> {
    known: &'a Known<'a>,
    play: Move,
    kept: TileSet,
    is_fresh_open: bool,
}

impl OneMove<'_> {
    #[inline(always)]
    fn layout_after(&self) -> Layout {
        self.known.state.layout.after(self.play)
    }

    #[inline(always)]
    fn real(&self, seat: Seat) -> usize {
        self.rules().seat_later(self.known.state.seat(), seat.turns_later(self.rules()))
    }

    #[inline(always)]
    fn train_of(&self, seat: Seat) -> Option<End> {
        End::train_of(self.real(seat))
    }
}

impl Sealed for OneMove<'_> {}

impl Candidate for OneMove<'_> {
    type Tiles = OneSet;
    type Number = OneNumber;

    inlined! {
        fn rules(&self) -> &Rules { &self.known.state.rules }
        fn number(&self, value: f32) -> OneNumber { OneNumber(value) }
        fn suit(&self, number: u8) -> OneSet { OneSet(TileSet::suit(number) & self.known.set) }
        fn tile(&self) -> OneSet { OneSet(TileSet::only(self.play.tile)) }
        fn pips(&self) -> OneNumber { number(self.play.tile.pips().into()) }
        fn hand(&self) -> OneSet { OneSet(self.known.hand) }
        fn covered(&self) -> OneSet { self.suit(self.play.covered) }
        fn fresh(&self) -> OneSet { self.suit(self.play.fresh()) }
        fn kept(&self) -> OneSet { OneSet(self.kept & self.known.set) }
        fn open(&self) -> OneSet { OneSet(self.fresh().0.only_if(self.is_fresh_open)) | self.kept() }
        fn unseen(&self) -> OneSet { OneSet(self.known.unseen) }
        fn drawable(&self) -> OneNumber { self.known.drawable }
        fn hand_size(&self, seat: Seat) -> OneNumber { self.known.seats[seat as usize].0 }
        fn may_hold(&self, seat: Seat) -> OneSet { OneSet(self.known.unseen - self.known.seats[seat as usize].1) }
        fn opened_by(&self, seat: Seat) -> OneSet { OneSet(self.known.seats[seat as usize].2) }
        fn lead(&self) -> OneSet { OneSet(self.known.view.lead().map_or(TileSet::EMPTY, |it| (TileSet::showing(it.low()) | TileSet::showing(it.high())) & TileSet::DOUBLES)) }
        fn is_leader(&self, seat: Seat) -> OneNumber { one_if(self.real(seat) == self.known.view.leader()) }
        fn points(&self) -> OneNumber { number(self.known.state.points_for(self.play, self.rest().0.is_empty())) }
        fn is_on_train(&self, seat: Option<Seat>) -> OneNumber { one_if(seat.map_or(Some(End::Mexican), |it| self.train_of(it)) == Some(self.play.end)) }
        fn points_needed(&self) -> OneNumber { number(self.rules().target.saturating_sub(self.known.state.scores[self.known.state.side()])) }
    }

    #[inline(always)]
    fn open_to(&self, seat: Seat) -> OneSet {
        match &self.known.state.layout {
            shared if shared.is_shared() => self.open(),
            layout => OneSet(layout.open_after(self.play, self.real(seat)) & self.known.set),
        }
    }

    #[inline(always)]
    fn opened_by_player(&self, seat: Seat) -> OneSet {
        let (view, seat) = (self.known.view, self.real(seat));
        let has_led = seat == view.leader() && view.engine().is_none();
        OneSet(view.opened_by_player(seat) | if has_led { self.lead().0 } else { TileSet::EMPTY })
    }

    #[inline(always)]
    fn is_marked(&self, seat: Seat) -> OneNumber {
        one_if(self.train_of(seat).is_some_and(|end| self.known.state.layout.is_marked(end)))
    }

    #[inline(always)]
    fn chain(&self) -> OneSet {
        let number = match self.train_of(Seat::Own) == Some(self.play.end) {
            true => Some(self.play.fresh()),
            false => self.known.state.layout.number_of(self.known.state.seat()),
        };
        OneSet(number.map_or(TileSet::EMPTY, |number| Chain::longest(self.rest().0, number).tiles))
    }

    #[inline(always)]
    fn points_on_offer(&self, tiles: OneSet) -> OneNumber {
        let (rules, mut sum) = (self.rules(), 0);
        if rules.counts_ends() {
            let after = self.layout_after();
            let score = self.known.state.scores[rules.side_of(self.real(Seat::Next))];
            for tile in (tiles.0 & after.open()).tiles() {
                sum += after.best_points(tile, rules, score);
            }
        }
        number(sum)
    }

    #[inline(always)]
    fn ends_lacked_by(&self, seat: Seat) -> OneNumber {
        let (after, voids) =
            (self.layout_after(), self.known.seats[seat as usize].1 & TileSet::DOUBLES);
        let is_lacked = |&(end, number): &(End, u8)| {
            voids.meets(TileSet::suit(number)) && after.allows(self.real(seat), end)
        };
        // A foot is an end too.
        let ends = after.ends().filter(is_lacked).map(|(end, _)| after.count_at(end).max(1));
        number(ends.sum::<usize>() as u32)
    }

    #[inline(always)]
    fn fewest_tiles(&self) -> OneNumber {
        let (state, rules) = (self.known.state, self.rules());
        let opponents = (0..rules.players()).filter(|&seat| rules.side_of(seat) != state.side());
        number(opponents.map(|seat| state.hands[seat].len()).min().unwrap_or(0) as u32)
    }

    #[inline(always)]
    fn score_lead(&self) -> OneNumber {
        let (scores, own) = (&self.known.state.scores, self.known.state.side());
        let others = (0..self.rules().sides()).filter(|&side| side != own).map(|side| scores[side]);
        match self.rules().lowest_wins() {
            true => number(others.min().unwrap_or(0)) - number(scores[own]),
            false => number(scores[own]) - number(others.max().unwrap_or(0)),
        }
    }
}

/// It is wrapped so that the public [`TileSet`] gains no methods, as is [`OneNumber`] for `f32`.
#[derive(Clone, Copy, Default)]
pub(in crate::strategy) struct OneSet(TileSet);

impl Sealed for OneSet {}

impl Tiles for OneSet {
    type Number = OneNumber;

    inlined! {
        fn doubles(self) -> Self { Self(self.0 & TileSet::DOUBLES) }
        fn count(self) -> OneNumber { number(self.0.len() as u32) }
        fn pips(self) -> OneNumber { number(self.0.pips()) }
        fn any(self) -> OneNumber { one_if(!self.0.is_empty()) }
        fn none(self) -> OneNumber { one_if(self.0.is_empty()) }
    }
}

operators!([] OneSet: BitAnd bitand, BitOr bitor, Sub sub);

#[derive(Clone, Copy, Default)]
pub(in crate::strategy) struct OneNumber(pub f32);

impl Sealed for OneNumber {}

impl Number for OneNumber {
    inlined! {
        fn max(self, other: Self) -> Self { if other.0 > self.0 { other } else { self } }
        fn min(self, other: Self) -> Self { if other.0 < self.0 { other } else { self } }
        fn exceeds(self, other: Self) -> Self { one_if(self.0 > other.0) }
    }
}

arithmetic!([] OneNumber);

#[inline(always)]
fn number(count: u32) -> OneNumber {
    OneNumber(count.cast_signed() as f32)
}

#[inline(always)]
fn one_if(condition: bool) -> OneNumber {
    // From a table, since a choice between floats would compile to a branch.
    static ZERO_AND_ONE: [f32; 2] = [0.0, 1.0];
    OneNumber(ZERO_AND_ONE[usize::from(condition)])
}
