//! The layout of Mexican Train: a train for each seat and one for all, each starting from the engine.

mod listing;

use std::hint::select_unpredictable;
use std::num::NonZeroU8;

use super::Tip;
use crate::game::{End, Move};
use crate::rules::{MAX_SEATS, Opening, Rules};
use crate::tile::{HIGHEST_NUMBER, Tile, TileSet};

/// Trains are counted as their ends are: the Mexican train, and then each seat's.
const MEXICAN: usize = 0;
const TRAINS: usize = 1 + MAX_SEATS;

/// Some of the trains, as bits.
type TrainSet = u16;

/// Numbers have this many places, so that a masked index needs no bounds check.
const NUMBERS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// `open` comes first in both shapes, so that reading it needn't ask which this is.
#[repr(C)]
pub(crate) struct Trains {
    /// The tiles that the seat to move may lay.
    open: TileSet,
    off_table: TileSet,
    /// The trains that the seat to move may play on.
    allowed: TrainSet,
    /// By train, the number that it shows. The last is no train, and shows a number that no tile has.
    numbers: [u8; TRAINS + 1],
    /// By number, the trains that show it.
    by_number: [TrainSet; NUMBERS],
    /// The trains that end in a double.
    doubles: TrainSet,
    marked: TrainSet,
    /// The trains whose owners have yet to finish their opening chains.
    unopened: TrainSet,
    /// By train, which of the hand's tiles ends it, counting from 1; or 0 if it has none.
    grew_at: [u8; TRAINS],
    seat: u8,
    /// Its spare value marks a line, which keeps a layout small.
    players: NonZeroU8,
    len: u8,
}

impl Trains {
    pub fn new(rules: &Rules, engine: Tile, leader: usize) -> Self {
        let of_seats = ((1 << rules.players) - 1) << 1;
        let mut trains = Self {
            open: TileSet::EMPTY,
            allowed: 0,
            off_table: rules.tiles() - TileSet::only(engine),
            numbers: [engine.high(); TRAINS + 1],
            by_number: [0; NUMBERS],
            doubles: 0,
            grew_at: [0; TRAINS],
            marked: 0,
            unopened: if rules.opening == Opening::Chain { of_seats } else { 0 },
            seat: leader as u8,
            players: NonZeroU8::new(rules.players).expect("a game has players"),
            len: 0,
        };
        trains.numbers[TRAINS] = HIGHEST_NUMBER + 1;
        trains.by_number[usize::from(engine.high())] = of_seats | 1 << MEXICAN;
        trains.update_open();
        trains
    }

    /// Trains on which `laid` lie, with seat 0 to move. `tips` are those that have been started, the oldest double first.
    ///
    /// So many seats, from seat 0, are `yet_to_open`: they haven't finished their first turns.
    pub fn mid_hand(
        rules: &Rules,
        (engine, laid): (Tile, TileSet),
        tips: &[Tip],
        marked: &[End],
        yet_to_open: usize,
    ) -> Self {
        let mut trains = Self::new(rules, engine, 0);
        (trains.off_table, trains.len) = (trains.off_table - laid, laid.len() as u8);
        for (tip, age) in tips.iter().zip(1..) {
            let train = train_of(tip.end);
            trains.show(train, tip.number);
            trains.grew_at[train] = age;
            trains.doubles |= TrainSet::from(tip.is_double()) << train;
        }
        marked.iter().for_each(|&end| trains.marked |= 1 << train_of(end));
        trains.unopened &= (0..yet_to_open).map(own).sum::<TrainSet>();
        trains.update_open();
        trains
    }

    #[inline]
    pub fn open(&self) -> TileSet {
        self.open
    }

    /// How many tiles have been laid. The engine isn't one.
    #[inline]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// The number that `end` shows, if it is one of these trains.
    #[inline]
    pub fn number(&self, end: End) -> Option<u8> {
        self.train_at(end).map(|train| self.numbers[train])
    }

    pub fn is_marked(&self, end: End) -> bool {
        self.train_at(end).is_some_and(|train| self.marked & 1 << train != 0)
    }

    /// The oldest double that ends a train and could still be covered.
    pub fn open_double(&self) -> Option<End> {
        self.oldest_open_double().map(end_of)
    }

    /// Whether `seat` has yet to finish a first turn that is on its own train alone.
    #[inline]
    pub fn is_opening(&self, seat: usize) -> bool {
        self.unopened & own(seat) != 0
    }

    /// Whether the seat to move has started its opening chain, and so lays tiles until none fits.
    #[inline]
    pub fn is_chaining(&self) -> bool {
        self.is_opening(self.seat.into()) && self.has_started(self.seat.into())
    }

    /// Whether `seat` could lay a tile at `end` if it were its turn.
    pub fn allows(&self, seat: usize, end: End) -> bool {
        self.train_at(end).is_some_and(|train| self.allowed_to(seat) & 1 << train != 0)
    }

    /// The tiles that `seat` could lay if it were its turn.
    pub fn open_to(&self, seat: usize) -> TileSet {
        self.suits(self.allowed_to(seat))
    }

    /// The tiles that fit any train, marked or not.
    pub fn fitting(&self) -> TileSet {
        self.suits((2 << self.players.get()) - 1)
    }

    /// The tiles that the seat to move could then lay on the trains that `play` leaves alone.
    pub fn open_beside(&self, play: Move) -> TileSet {
        self.suits(self.allowed_after(play, self.seat.into()) & !(1 << train_of(play.end)))
    }

    /// The tiles that `seat` could lay after `play`, if it were its turn.
    pub fn open_after(&self, play: Move, seat: usize) -> TileSet {
        let (allowed, train) = (self.allowed_after(play, seat), 1 << train_of(play.end));
        self.suits(allowed & !train) | TileSet::showing(play.fresh()).only_if(allowed & train != 0)
    }

    #[inline(always)]
    fn allowed_after(&self, play: Move, seat: usize) -> TrainSet {
        let train = 1 << train_of(play.end);
        let leaves_a_double = self.doubles & !train != 0 || play.tile.is_double();
        if leaves_a_double && !self.is_opening(seat) {
            return self.after(play).allowed_to(seat);
        }
        let unmarked = own(self.seat.into()) & train;
        own(seat) | self.allowed_with_no_double(seat) & !unmarked
    }

    pub fn accepts(&self, play: Move) -> bool {
        !play.opens
            && self.allows(self.seat.into(), play.end)
            && self.number(play.end) == Some(play.covered)
            && TileSet::showing(play.covered).has(play.tile)
    }

    /// These trains with `play` laid, and the turn not yet passed on.
    pub fn after(mut self, play: Move) -> Self {
        self.lay(play);
        self.update_open();
        self
    }

    /// Lays a tile, and tells whether the same seat moves again: in its chain, or to cover its double.
    ///
    /// If not, what is [open](Self::open) is stale until the turn is [given](Self::give_turn_to) to the next.
    #[inline(always)]
    pub(super) fn lay(&mut self, play: Move) -> bool {
        let (train, seat) = (train_of(play.end), usize::from(self.seat));
        self.off_table -= TileSet::only(play.tile);
        self.show(train, play.fresh());
        self.doubles =
            self.doubles & !(1 << train) | TrainSet::from(play.tile.is_double()) << train;
        self.grew_at[train] = self.len + 1;
        self.marked &= !(own(seat) & 1 << train);
        self.len += 1;
        let moves_again =
            self.is_opening(seat) || play.tile.is_double() && self.can_be_covered(train);
        if moves_again {
            self.update_open();
        }
        moves_again
    }

    #[inline(always)]
    fn show(&mut self, train: usize, number: u8) {
        self.by_number[usize::from(self.numbers[train]) % NUMBERS] &= !(1 << train);
        self.by_number[usize::from(number) % NUMBERS] |= 1 << train;
        self.numbers[train] = number;
    }

    /// Marks the train of the seat to move, which has to pass.
    pub fn mark(&mut self) {
        self.marked |= own(self.seat.into());
    }

    #[inline(always)]
    pub fn give_turn_to(&mut self, seat: usize) {
        self.unopened &= !own(self.seat.into());
        self.seat = seat as u8;
        self.update_open();
    }

    /// Equal for two layouts of the same tiles when play goes on alike from both.
    ///
    /// It packs the three sets of trains, and then a byte for each train: its number, and how many doubles are older than its own.
    pub fn signature(&self) -> u128 {
        let age = |train: usize| {
            let is_older = |&other: &usize| self.grew_at[other] < self.grew_at[train];
            each(self.doubles).filter(is_older).count() * usize::from(self.doubles >> train & 1)
        };
        let flags = [self.marked, self.unopened, self.doubles];
        let flags = flags.into_iter().fold(0, |all, trains| all << TRAINS | u128::from(trains));
        (0..TRAINS).fold(flags, |all, train| {
            all << 8 | u128::from(self.numbers[train]) << 4 | age(train) as u128
        })
    }

    #[inline(always)]
    fn update_open(&mut self) {
        self.allowed = self.allowed_to(self.seat.into());
        self.open = self.suits(self.allowed);
    }

    #[inline(always)]
    fn allowed_to(&self, seat: usize) -> TrainSet {
        match self.doubles == 0 || self.is_opening(seat) {
            true => self.allowed_with_no_double(seat),
            false => {
                self.oldest_open_double().map_or(self.allowed_with_no_double(seat), |it| 1 << it)
            }
        }
    }

    #[inline(always)]
    fn allowed_with_no_double(&self, seat: usize) -> TrainSet {
        own(seat) | select_unpredictable(self.is_opening(seat), 0, 1 << MEXICAN | self.marked)
    }

    fn oldest_open_double(&self) -> Option<usize> {
        let (mut oldest, mut laid_at) = (None, u8::MAX);
        for train in each(self.doubles) {
            if self.can_be_covered(train) && self.grew_at[train] < laid_at {
                (oldest, laid_at) = (Some(train), self.grew_at[train]);
            }
        }
        oldest
    }

    #[inline]
    fn can_be_covered(&self, train: usize) -> bool {
        self.off_table.meets(TileSet::showing(self.numbers[train]))
    }

    #[inline]
    fn has_started(&self, seat: usize) -> bool {
        self.grew_at[1 + seat] > 0
    }

    #[inline(always)]
    fn suits(&self, mut trains: TrainSet) -> TileSet {
        let mut suits = TileSet::EMPTY;
        loop {
            // There are seldom more than three, so this leaves the CPU little to guess.
            for _ in 0..3 {
                let train = (trains | 1 << TRAINS).trailing_zeros() as usize;
                suits |= TileSet::showing(self.numbers[train]);
                trains &= trains.wrapping_sub(1);
            }
            if trains == 0 {
                return suits;
            }
        }
    }

    #[inline]
    fn train_at(&self, end: End) -> Option<usize> {
        let train = (end as usize).checked_sub(End::Mexican as usize)?;
        (train <= self.players.get().into()).then_some(train)
    }
}

#[inline]
fn own(seat: usize) -> TrainSet {
    2 << seat
}

#[inline]
fn end_of(train: usize) -> End {
    End::ALL[End::Mexican as usize + train]
}

#[inline]
fn train_of(end: End) -> usize {
    // A user may ask about a move from another kind of game, which should be no panic.
    (end as usize).saturating_sub(End::Mexican as usize)
}

#[inline]
fn each(mut trains: TrainSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let train = (trains != 0).then(|| trains.trailing_zeros() as usize);
        trains &= trains.wrapping_sub(1);
        train
    })
}
