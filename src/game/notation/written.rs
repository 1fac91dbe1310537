//! One entry in a list of moves, as someone wrote it.

use std::str::FromStr;

use crate::error::{Error, Result, bail};
use crate::game::{Action, End};
use crate::text::excerpt;
use crate::text::vocabulary::{Meaning, past_word};
use crate::tile::{Domino, TileSet, split_number};

/// What stands before a move to say whose it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Name {
    /// `seat 2`.
    Seat(usize),
    /// As it was written.
    Word(String),
}

/// An entry in a list of moves, not yet checked against any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Written {
    /// Where it goes may be left out.
    Play(Domino, Option<Spot>),
    /// One player's draws, and any of the tiles that are said to be among them.
    Draw {
        count: usize,
        named: TileSet,
    },
    Pass,
}

/// Where a tile goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    End(End),
    /// The end that shows this number.
    On(u8),
}

impl From<Action> for Written {
    fn from(action: Action) -> Self {
        match action {
            Action::Play(play) => Self::Play(play.domino(), play.end().map(Spot::End)),
            Action::Draw => Self::Draw { count: 1, named: TileSet::EMPTY },
            Action::Pass => Self::Pass,
        }
    }
}

/// Reads `head`, `tail`, `up`, `down` or `mexican`, their initials, `left`, `right` or `train0` to `train7`, in any letter case.
impl FromStr for End {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Meaning::of(text.trim()) {
            Some(Meaning::Head) => Ok(Self::Head),
            Some(Meaning::Tail) => Ok(Self::Tail),
            Some(Meaning::Up) => Ok(Self::Up),
            Some(Meaning::Down) => Ok(Self::Down),
            Some(Meaning::Mexican) => Ok(Self::Mexican),
            _ => match past_word(text.trim(), Meaning::Train).and_then(split_number) {
                Some((seat, "")) => train_of(seat),
                _ => bail!(
                    "`{}` is not an end; write head, tail, up or down, or with trains mexican or train0",
                    excerpt(text)
                ),
            },
        }
    }
}

pub(super) fn train_of(seat: u8) -> Result<End> {
    End::train_of(seat.into())
        .ok_or_else(|| Error::input(format_args!("there is no `train{seat}`")))
}
