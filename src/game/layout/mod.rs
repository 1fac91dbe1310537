//! The tiles on the table. Each layout is one type behind [`Variant`], and the rest of the crate asks [`Layout`] what it needs.

mod line;
mod listing;
mod mid_hand;
mod rows;
mod trains;
mod tree;
mod variant;

pub(crate) use line::{Line, TwoEnds};
pub(crate) use listing::Moves;
pub(crate) use mid_hand::{Ends, Told, question, read_marks, settle};
pub(crate) use trains::CHAIN_IS_OVER;
pub use tree::Foot;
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
            Shape::Tree => &End::ALL[End::On0 as usize..][..=self.set.into()],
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
    Tree(tree::Tree),
}

macro_rules! on_the_variant {
    ($layout:ident.$name:ident($($argument:ident),*)) => {
        // One test at a time, the commonest first, is quicker than a `match`.
        if let Layout::Line(line) = $layout {
            line.$name($($argument),*)
        } else if let Layout::Trains(trains) = $layout {
            trains.$name($($argument),*)
        } else {
            seldom();
            let Layout::Tree(tree) = $layout else { unreachable!() };
            tree.$name($($argument),*)
        }
    };
}

/// Keeps the code that calls it out of the way of the rest.
#[cold]
fn seldom() {}

impl Layout {
    variant::pass_on_methods!();

    /// The table of this `hand` of a game, before `leader` has laid a tile. A line starts with one of the `leads`.
    #[inline(always)]
    pub fn new(rules: &Rules, hand: u32, leader: usize, leads: TileSet) -> Self {
        match (rules.layout, rules.starting_double(hand)) {
            (Shape::Line, _) | (Shape::Trains | Shape::Tree, None) => {
                Self::Line(Line::new(rules, leads))
            }
            (Shape::Trains, Some(engine)) => {
                Self::Trains(trains::Trains::new(rules, engine, leader))
            }
            (Shape::Tree, Some(engine)) => Self::Tree(tree::Tree::new(rules, engine)),
        }
    }

    /// The table as a player has `told` of it, with no history.
    pub fn mid_hand(told: &Told) -> Result<Self> {
        match (told.rules.layout, told.engine) {
            (Shape::Line, _) | (Shape::Trains | Shape::Tree, None) => line::read(told),
            (Shape::Trains, Some(engine)) => trains::read(told, engine),
            (Shape::Tree, Some(engine)) => tree::read(told, engine),
        }
    }

    /// For the vector kernel and the networks, which play on nothing else.
    #[inline]
    pub fn line(&self) -> Option<&Line> {
        if let Self::Line(line) = self { Some(line) } else { None }
    }

    /// Every end with its number, whoever may play there. A tree has one for each number that shows, its foot's included.
    pub fn ends(&self) -> impl Iterator<Item = (End, u8)> + use<> {
        let layout = *self;
        let (first, last) = match layout {
            Self::Line(_) => (End::Head, End::Down),
            Self::Trains(_) => (End::Mexican, End::Train7),
            Self::Tree(_) => (End::On0, End::On12),
        };
        let all = (first as usize..last as usize + 1).map(|place| End::ALL[place]);
        all.filter_map(move |end| Some((end, layout.number(end)?)))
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

/// The places of the `bits` that are set, lowest first.
#[inline(always)]
fn each_bit(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}
