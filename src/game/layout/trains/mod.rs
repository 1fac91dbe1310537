//! The layout of Mexican Train: a train for each seat and one for all, each starting from the engine.

mod listing;
mod mid_hand;

pub(crate) use mid_hand::CHAIN_IS_OVER;
pub(super) use mid_hand::read;

use std::hint::select_unpredictable;

use super::{Variant, each_bit};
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
// `open` comes first in every layout, so that reading it needn't ask which this is.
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
    players: u8,
    /// Never read. The values that a `bool` can't have tell the variants of a `Layout` apart, which spares it a tag.
    niche: bool,
    len: u8,
}

impl Variant for Trains {
    #[inline]
    fn open(&self) -> TileSet {
        self.open
    }

    #[inline]
    fn len(&self) -> usize {
        self.len.into()
    }

    #[inline]
    fn number(&self, end: End) -> Option<u8> {
        self.train_at(end).map(|train| self.numbers[train])
    }

    fn accepts(&self, play: Move) -> bool {
        !play.opens
            && self.allows(self.seat.into(), play.end)
            && self.number(play.end) == Some(play.covered)
            && TileSet::showing(play.covered).has(play.tile)
    }

    #[inline(always)]
    fn open_beside(&self, play: Move) -> TileSet {
        self.suits(self.allowed_after(play, self.seat.into()) & !(1 << train_of(play.end)))
    }

    fn move_count(&self, playable: TileSet) -> usize {
        let fitting = |train: usize| (playable & TileSet::showing(self.numbers[train])).len();
        each_bit(self.allowed).map(fitting).sum()
    }

    #[inline]
    fn place(&self, tile: Tile) -> Move {
        let [on_high, on_low] = [tile.high(), tile.low()].map(|it| self.allowed_showing(it));
        self.first_of(tile, select_unpredictable(on_high != 0, on_high, on_low))
    }

    #[inline]
    fn next_place(&self, play: Move) -> Option<Move> {
        let fitting = self.allowed_showing(play.covered) | self.allowed_showing(play.fresh());
        if fitting.is_power_of_two() { None } else { self.next_of_several(play) }
    }

    /// It packs the three sets of trains, and then a byte for each train: its number, and how many doubles are older than its own.
    fn signature(&self, fold: impl Fn(u128) -> u64) -> u64 {
        let age = |train: usize| {
            let is_older = |&other: &usize| self.grew_at[other] < self.grew_at[train];
            each_bit(self.doubles).filter(is_older).count() * usize::from(self.doubles >> train & 1)
        };
        let flags = [self.marked, self.unopened, self.doubles];
        let flags = flags.into_iter().fold(0, |all, trains| all << TRAINS | u128::from(trains));
        fold((0..TRAINS).fold(flags, |all, train| {
            all << 8 | u128::from(self.numbers[train]) << 4 | age(train) as u128
        }))
    }

    fn shows_a_double(&self, end: End) -> bool {
        self.open_double() == Some(end)
    }

    #[inline]
    fn is_shared(&self) -> bool {
        false
    }

    fn fitting(&self) -> TileSet {
        self.suits((2 << self.players) - 1)
    }

    fn open_to(&self, seat: usize) -> TileSet {
        self.suits(self.allowed_to(seat))
    }

    fn open_after(&self, play: Move, seat: usize) -> TileSet {
        let (allowed, train) = (self.allowed_after(play, seat), 1 << train_of(play.end));
        self.suits(allowed & !train) | TileSet::showing(play.fresh()).only_if(allowed & train != 0)
    }

    fn allows(&self, seat: usize, end: End) -> bool {
        self.train_at(end).is_some_and(|train| self.allowed_to(seat) & 1 << train != 0)
    }

    fn is_marked(&self, end: End) -> bool {
        self.train_at(end).is_some_and(|train| self.marked & 1 << train != 0)
    }

    /// The oldest that could still be covered. A first turn is free of it.
    fn open_double(&self) -> Option<End> {
        self.oldest_open_double().filter(|_| !self.is_opening(self.seat.into())).map(end_of)
    }

    #[inline]
    fn is_opening(&self, seat: usize) -> bool {
        self.unopened & own(seat) != 0
    }

    #[inline]
    fn is_chaining(&self) -> bool {
        self.is_opening(self.seat.into()) && self.grew_at[1 + usize::from(self.seat)] > 0
    }

    /// A first round of passes marks every train, and so may open one.
    fn rounds_to_block(&self) -> usize {
        2
    }

    fn why_closed(&self, end: End) -> Option<String> {
        let seat = usize::from(self.seat);
        let why = match self.open_double() {
            _ if self.allows(seat, end) => return None,
            _ if self.number(end).is_none() => return Some(no_such(end, self.players)),
            _ if self.is_opening(seat) => {
                format!("its first turn is on its own train, train{seat}")
            }
            Some(double) => format!("the double on {double} has to be covered first"),
            None => "it is another player's, and has no mark".to_owned(),
        };
        Some(format!("{end} isn't open to seat {seat}: {why}"))
    }

    fn what_is_open(&self, ends: &str) -> String {
        format!("the trains open to the player are {ends}")
    }

    /// A seat moves again in its chain, or to cover its own double.
    #[inline(always)]
    fn lay(&mut self, play: Move) -> bool {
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
            self.refresh();
        }
        moves_again
    }

    #[inline(always)]
    fn refresh(&mut self) {
        self.allowed = self.allowed_to(self.seat.into());
        self.open = self.suits(self.allowed);
    }

    fn pass(&mut self) {
        self.marked |= own(self.seat.into());
    }

    #[inline(always)]
    fn give_turn_to(&mut self, seat: usize) {
        self.unopened &= !own(self.seat.into());
        self.seat = seat as u8;
        self.refresh();
    }
}

impl Trains {
    pub(super) fn new(rules: &Rules, engine: Tile, leader: usize) -> Self {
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
            players: rules.players,
            niche: false,
            len: 0,
        };
        trains.numbers[TRAINS] = HIGHEST_NUMBER + 1;
        trains.by_number[usize::from(engine.high())] = of_seats | 1 << MEXICAN;
        trains.refresh();
        trains
    }

    #[inline(always)]
    fn allowed_after(&self, play: Move, seat: usize) -> TrainSet {
        let train = 1 << train_of(play.end);
        let leaves_a_double = self.doubles & !train != 0 || play.tile.is_double();
        if leaves_a_double && !self.is_opening(seat) {
            let mut after = *self;
            after.lay(play);
            return after.allowed_to(seat);
        }
        let unmarked = own(self.seat.into()) & train;
        own(seat) | self.allowed_with_no_double(seat) & !unmarked
    }

    #[inline(always)]
    fn show(&mut self, train: usize, number: u8) {
        self.by_number[usize::from(self.numbers[train]) % NUMBERS] &= !(1 << train);
        self.by_number[usize::from(number) % NUMBERS] |= 1 << train;
        self.numbers[train] = number;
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
        for train in each_bit(self.doubles) {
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
        (train <= self.players.into()).then_some(train)
    }
}

/// For an `end` that is no train of so many `players`.
pub(super) fn no_such(end: End, players: u8) -> String {
    format!("there is no `{end}`: the trains are mexican and train0 to train{}", players - 1)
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
    (end as usize).saturating_sub(End::Mexican as usize).min(MAX_SEATS)
}
