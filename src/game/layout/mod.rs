//! The tiles on the table, in either shape.

mod line;
mod listing;
mod rows;
mod trains;
mod two_ends;

pub(crate) use line::Line;
pub(crate) use listing::Moves;
pub(crate) use trains::Trains;

use self::two_ends::TwoEnds;
use super::{End, Move};
use crate::rules::{Rules, Shape};
use crate::tile::{Tile, TileSet};

/// All that the rules need to know of the tiles on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Line(Line),
    Trains(Trains),
}

/// What lies at an end of a table that is found in mid-hand.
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

/// Declares methods that both shapes have.
macro_rules! in_either_shape {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(&self, $($argument: $type),*) -> $result {
            match self {
                Self::Line(line) => line.$name($($argument),*),
                Self::Trains(trains) => trains.$name($($argument),*),
            }
        }
    )*};
}

impl Rules {
    /// Every end that a table can have.
    pub(crate) fn ends(&self) -> &'static [End] {
        match self.layout {
            Shape::Line => &End::ALL[..if self.spinner { 4 } else { 2 }],
            Shape::Trains => &End::ALL[End::Mexican as usize..][..=self.players()],
        }
    }
}

impl Layout {
    in_either_shape! {
        /// The tiles that the seat to move may lay.
        fn open() -> TileSet;
        /// How many tiles the players have laid.
        fn len() -> usize;
        /// The number that `end` shows, if there is such an end.
        fn number(end: End) -> Option<u8>;
        /// Whether `play` fits. Unlike the listed moves, this allows either of a line's two equal ends.
        fn accepts(play: Move) -> bool;
        /// The tiles that the mover could then lay at the ends that `play` leaves alone, or opens beside its own.
        fn open_beside(play: Move) -> TileSet;
        /// How many moves are listed for these playable tiles.
        fn move_count(playable: TileSet) -> usize;
        /// The first listed move of a playable tile.
        fn place(tile: Tile) -> Move;
        /// The move of the same tile that is listed after `play`.
        fn next_place(play: Move) -> Option<Move>;
    }

    #[inline]
    pub fn line(&self) -> Option<&Line> {
        if let Self::Line(line) = self { Some(line) } else { None }
    }

    #[inline]
    pub fn trains(&self) -> Option<&Trains> {
        if let Self::Trains(trains) = self { Some(trains) } else { None }
    }

    /// The ends of a [plain](Line::is_plain) line.
    #[inline]
    pub fn two_ends(&self) -> Option<TwoEnds> {
        self.line().filter(|line| line.is_plain()).map(Line::two_ends)
    }

    /// Whether this is a line that has yet to get its first tile.
    #[inline]
    pub fn awaits_lead(&self) -> bool {
        self.line().is_some_and(Line::is_empty)
    }

    /// Every end with its number, whoever may play there.
    pub fn ends(&self) -> impl Iterator<Item = (End, u8)> + use<> {
        let layout = *self;
        End::ALL.into_iter().filter_map(move |end| Some((end, layout.number(end)?)))
    }

    /// The tiles that fit some end, whoever may play there.
    #[inline]
    pub fn fitting(&self) -> TileSet {
        match self {
            Self::Line(line) => line.open(),
            Self::Trains(trains) => trains.fitting(),
        }
    }

    /// Whether playing at one end or the other comes to the same.
    pub fn are_alike(&self, one: End, other: End) -> bool {
        let are_open = self.number(one).and(self.number(other)).is_some();
        one == other
            || are_open && self.line().is_some_and(|it| it.describe(one) == it.describe(other))
    }

    /// This layout with `play` laid, and the turn not yet passed on.
    #[inline(always)]
    pub fn after(mut self, play: Move) -> Self {
        match &mut self {
            Self::Line(line) => line.lay(play),
            Self::Trains(trains) => *trains = trains.after(play),
        }
        self
    }

    /// Lays a tile, and tells whether the same seat moves again. If not, the turn has to be ended next.
    #[inline(always)]
    pub(super) fn lay(&mut self, play: Move) -> bool {
        match self {
            Self::Line(line) => {
                line.lay(play);
                false
            }
            Self::Trains(trains) => trains.lay(play),
        }
    }
}
