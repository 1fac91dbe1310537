use std::fmt;

use crate::tile::{Domino, Tile};

/// Where a tile can be laid: an end of the line, an arm of a spinner, a train of Mexican Train, or on a tree any end that shows some number.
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
    /// On a tree, an end that shows 0.
    On0,
    /// On a tree, an end that shows 1.
    On1,
    /// On a tree, an end that shows 2.
    On2,
    /// On a tree, an end that shows 3.
    On3,
    /// On a tree, an end that shows 4.
    On4,
    /// On a tree, an end that shows 5.
    On5,
    /// On a tree, an end that shows 6.
    On6,
    /// On a tree, an end that shows 7.
    On7,
    /// On a tree, an end that shows 8.
    On8,
    /// On a tree, an end that shows 9.
    On9,
    /// On a tree, an end that shows 10.
    On10,
    /// On a tree, an end that shows 11.
    On11,
    /// On a tree, an end that shows 12.
    On12,
}

impl End {
    /// A line's ends, then trains, and then a tree's. Code tells the three apart by this order.
    #[rustfmt::skip]
    pub(crate) const ALL: [Self; 26] = {
        use End::*;
        [Head, Tail, Up, Down, Mexican, Train0, Train1, Train2, Train3, Train4, Train5, Train6, Train7,
         On0, On1, On2, On3, On4, On5, On6, On7, On8, On9, On10, On11, On12]
    };

    /// The train of `seat`, if a table can have such a seat.
    #[inline]
    pub fn train_of(seat: usize) -> Option<Self> {
        Self::ALL[Self::Train0 as usize..Self::On0 as usize].get(seat).copied()
    }

    pub(crate) fn is_train(self) -> bool {
        (Self::Mexican..Self::On0).contains(&self)
    }

    #[inline(always)]
    pub(crate) fn on(number: u8) -> Self {
        Self::ALL[(Self::On0 as usize + usize::from(number)).min(Self::On12 as usize)]
    }

    /// The number that names this end, if it is a tree's.
    #[inline]
    pub fn on_number(self) -> Option<u8> {
        (self as u8).checked_sub(Self::On0 as u8)
    }

    /// Such as `head 5`, or on a tree just `5`.
    pub(crate) fn showing(self, number: u8) -> String {
        self.on_number().map_or_else(|| format!("{self} {number}"), |_| number.to_string())
    }

    /// The seat whose train this is.
    #[inline]
    pub fn owner(self) -> Option<usize> {
        (self as usize).checked_sub(Self::Train0 as usize).filter(|_| self < Self::On0)
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[rustfmt::skip]
        const NAMES: [&str; End::ALL.len()] = [
            "head", "tail", "up", "down", "mexican",
            "train0", "train1", "train2", "train3", "train4", "train5", "train6", "train7",
            "on 0", "on 1", "on 2", "on 3", "on 4", "on 5", "on 6", "on 7", "on 8", "on 9", "on 10", "on 11", "on 12",
        ];
        f.pad(NAMES[*self as usize])
    }
}

/// A tile and where it goes. It shows as in a record: `2-5 head`, `2-5 on 5` on a tree, or `2-5` for the opening tile.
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
        f.write_str(self.text())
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
        f.write_str(self.text())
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

    /// A number that no other event has, for hashing or comparing without a branch.
    #[inline(always)]
    pub(crate) fn code(self) -> u32 {
        let [tile, end, covered] = match self.action {
            Action::Play(play) => [play.tile.rank() as u8, play.end as u8, play.covered],
            Action::Draw => [u8::MAX, 0, 0],
            Action::Pass => [u8::MAX, 1, 0],
        };
        u32::from_le_bytes([tile, end, covered, self.seat])
    }
}
