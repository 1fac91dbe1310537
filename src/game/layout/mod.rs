//! The tiles on the table. Each layout is one type behind [`Variant`], and the rest of the crate asks [`Layout`] what it needs.

mod line;
mod listing;
mod mid_hand;
mod rows;
mod trains;
mod variant;

pub(crate) use line::{Line, TwoEnds};
pub(crate) use listing::Moves;
pub(crate) use mid_hand::{Ends, Told, question, read_marks, settle};
pub(crate) use trains::CHAIN_IS_OVER;
pub(crate) use variant::Variant;

use super::{End, Move};
use crate::error::Result;
use crate::rules::{Rules, Shape};
use crate::tile::{Tile, TileSet};

impl Rules {
    /// Every end that a table can have.
    pub(crate) fn ends(&self) -> &'static [End] {
        match self.layout {
            Shape::Line => &End::ALL[..if self.spinner { 4 } else { 2 }],
            Shape::Trains => &End::ALL[End::Mexican as usize..][..=self.players()],
        }
    }

    /// Whether ends are named for seats, so that the seats of a hand can't be counted from its leader.
    pub(crate) fn numbers_seats(&self) -> bool {
        self.ends().iter().any(|end| end.owner().is_some())
    }
}

/// Any of the variants. It has each method of [`Variant`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Line(Line),
    Trains(trains::Trains),
}

macro_rules! on_the_variant {
    ($layout:ident.$name:ident($($argument:ident),*)) => {
        match $layout {
            Layout::Line(line) => line.$name($($argument),*),
            Layout::Trains(trains) => trains.$name($($argument),*),
        }
    };
}

impl Layout {
    variant::pass_on_methods!();

    /// The table of this `hand` of a game, before `leader` has laid a tile. A line starts with one of the `leads`.
    #[inline(always)]
    pub fn new(rules: &Rules, hand: u32, leader: usize, leads: TileSet) -> Self {
        match rules.starting_double(hand) {
            None => Self::Line(Line::new(rules, leads)),
            Some(engine) => Self::Trains(trains::Trains::new(rules, engine, leader)),
        }
    }

    /// The table as a player has `told` of it, with no history.
    pub fn mid_hand(told: &Told) -> Result<Self> {
        match told.engine {
            None => line::read(told),
            Some(engine) => trains::read(told, engine),
        }
    }

    /// For the vector kernel and the networks, which play on nothing else.
    #[inline]
    pub fn line(&self) -> Option<&Line> {
        if let Self::Line(line) = self { Some(line) } else { None }
    }

    /// Every end with its number, whoever may play there.
    pub fn ends(&self) -> impl Iterator<Item = (End, u8)> + use<> {
        let layout = *self;
        End::ALL.into_iter().filter_map(move |end| Some((end, layout.number(end)?)))
    }

    /// The numbers at the head and the tail, if there are such ends.
    #[inline]
    pub fn head_and_tail(&self) -> Option<TwoEnds> {
        Some(TwoEnds { head: self.number(End::Head)?, tail: self.number(End::Tail)? })
    }

    /// The number on the train of `seat`, if it has one.
    #[inline]
    pub fn number_of(&self, seat: usize) -> Option<u8> {
        self.number(End::train_of(seat)?)
    }

    /// This layout with `play` laid, and the turn not yet passed on.
    #[inline(always)]
    pub fn after(mut self, play: Move) -> Self {
        self.lay(play);
        self.refresh();
        self
    }
}
