use std::fmt;

use crate::tile::{Dashed, Domino, Tile};

/// Where a tile can be laid: an end of the line, an arm of a spinner, or a train of Mexican Train.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum End {
    /// The left end.
    Head,
    /// The right end.
    Tail,
    /// The spinner's first arm.
    Up,
    /// The spinner's second arm.
    Down,
    /// The train that anyone may play on.
    Mexican,
    /// Seat 0's train.
    Train0,
    /// Seat 1's train.
    Train1,
    /// Seat 2's train.
    Train2,
    /// Seat 3's train.
    Train3,
    /// Seat 4's train.
    Train4,
    /// Seat 5's train.
    Train5,
    /// Seat 6's train.
    Train6,
    /// Seat 7's train.
    Train7,
}

impl End {
    #[rustfmt::skip]
    pub(crate) const ALL: [Self; 13] = {
        use End::*;
        [Head, Tail, Up, Down, Mexican, Train0, Train1, Train2, Train3, Train4, Train5, Train6, Train7]
    };

    /// The train of `seat`, if a table can have such a seat.
    #[inline]
    pub fn train_of(seat: usize) -> Option<Self> {
        Self::ALL[Self::Train0 as usize..].get(seat).copied()
    }

    pub(crate) fn is_train(self) -> bool {
        self >= Self::Mexican
    }

    /// The seat whose train this is.
    #[inline]
    pub fn owner(self) -> Option<usize> {
        (self as usize).checked_sub(Self::Train0 as usize)
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[rustfmt::skip]
        const NAMES: [&str; End::ALL.len()] = [
            "head", "tail", "up", "down", "mexican",
            "train0", "train1", "train2", "train3", "train4", "train5", "train6", "train7",
        ];
        f.pad(NAMES[*self as usize])
    }
}

/// A tile and where it goes. It shows as in a record: `2-5 head`, or `2-5` for the opening tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) tile: Tile,
    /// For the opening tile, the end that gets its smaller number.
    pub(crate) end: End,
    /// The number that the tile is laid against. An opening tile counts as laid against its smaller.
    pub(crate) covered: u8,
    pub(crate) opens: bool,
}

impl Move {
    /// The number that the tile leaves open.
    #[inline]
    pub(crate) fn fresh(self) -> u8 {
        self.tile.other_half(self.covered)
    }

    /// The tile. An opening tile has the number that goes at the head on top; others have the smaller.
    pub fn domino(self) -> Domino {
        let mut domino = self.tile.domino();
        if self.opens && self.end == End::Tail {
            domino.flip();
        }
        domino
    }

    /// The end that the tile joins, or `None` for the opening tile.
    pub fn end(self) -> Option<End> {
        (!self.opens).then_some(self.end)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Dashed(self.domino()).fmt(f)?;
        self.end().map_or(Ok(()), |end| write!(f, " {end}"))
    }
}

/// What a player did. A draw doesn't name its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Laid a tile.
    Play(Move),
    /// Took one tile from the boneyard.
    Draw,
    /// Could neither play nor draw.
    Pass,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(play) => play.fmt(f),
            Self::Draw => f.write_str("draw"),
            Self::Pass => f.write_str("pass"),
        }
    }
}

/// One entry in the public history of a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub(super) seat: u8,
    pub(super) action: Action,
}

impl Event {
    /// Who acted.
    pub fn seat(self) -> usize {
        self.seat.into()
    }

    /// What they did.
    pub fn action(self) -> Action {
        self.action
    }
}
