//! Moves as people write them, and how they are matched to the train.

use std::str::FromStr;

use super::{Action, End, Move, Table, Train, Turn};
use crate::error::{Error, Result, refuse};
use crate::rules::Rules;
use crate::text::{excerpt, keyword};
use crate::tile::{Bracketed, Domino, split_tile};

/// An entry in a list of moves, not yet checked against any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Written {
    /// The end may be left out.
    Play(Domino, Option<End>),
    Draw,
    Pass,
}

impl From<Action> for Written {
    fn from(action: Action) -> Self {
        match action {
            Action::Play(play) => Self::Play(play.domino(), play.end()),
            Action::Draw => Self::Draw,
            Action::Pass => Self::Pass,
        }
    }
}

impl FromStr for Written {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("draw") {
            return Ok(Self::Draw);
        } else if text.eq_ignore_ascii_case("pass") {
            return Ok(Self::Pass);
        }
        let Ok((domino, end)) = split_tile(text) else {
            refuse!("`{}` is not a move; write one as `2-5 head`, `draw` or `pass`", excerpt(text));
        };
        Ok(Self::Play(domino, if end.is_empty() { None } else { Some(end.parse()?) }))
    }
}

/// Reads `head`, `tail`, `up` or `down`, their initials, `left` or `right`, in any letter case.
impl FromStr for End {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match keyword(text).as_str() {
            "head" | "h" | "left" | "l" => Ok(Self::Head),
            "tail" | "t" | "right" | "r" => Ok(Self::Tail),
            "up" | "u" => Ok(Self::Up),
            "down" | "d" => Ok(Self::Down),
            _ => refuse!("`{}` is not an end; write head, tail, up or down", excerpt(text)),
        }
    }
}

impl Train {
    /// The different ways to lay `domino`, at `end` if one is named. There is always at least one.
    ///
    /// An opening tile goes with its top number at the head.
    pub fn ways_to_lay(
        &self,
        rules: &Rules,
        domino: Domino,
        end: Option<End>,
    ) -> Result<Vec<Move>> {
        let (tile, shown) = (rules.tile(domino)?, Bracketed(domino));
        if self.is_empty() {
            if !self.open().has(tile) {
                refuse!("{} has to be led, not {shown}", self.open());
            }
            let side = if domino.top() <= domino.bottom() { End::Head } else { End::Tail };
            return Ok(vec![Move { side, ..self.place(tile) }]);
        }
        let mut ways: Vec<Move> = Vec::new();
        for (open, _) in self.ends().filter(|&(open, _)| end.is_none_or(|end| end == open)) {
            let play = self.move_at(tile, open);
            if self.accepts(play) && !ways.iter().any(|way| self.are_alike(way.side, open)) {
                ways.push(play);
            }
        }
        match end {
            _ if !ways.is_empty() => Ok(ways),
            Some(end) if self.ends().all(|(open, _)| open != end) => {
                refuse!("the `{end}` end is not open")
            }
            Some(end) => {
                refuse!("{shown} doesn't fit at the {end}: the ends are {}", self.describe_ends())
            }
            None => refuse!("{shown} doesn't fit: the ends are {}", self.describe_ends()),
        }
    }

    /// The move meant by a tile and, unless it is beyond doubt, an end.
    pub fn resolve(&self, rules: &Rules, domino: Domino, end: Option<End>) -> Result<Move> {
        match self.ways_to_lay(rules, domino, end)?[..] {
            [play] => Ok(play),
            _ => refuse!(
                "{} fits more than one end ({}); say which",
                Bracketed(domino),
                self.describe_ends()
            ),
        }
    }

    /// Such as `head 2, tail 5`.
    pub fn describe_ends(&self) -> String {
        self.ends().map(|(end, number)| format!("{end} {number}")).collect::<Vec<_>>().join(", ")
    }
}

impl Table {
    /// Follows one written move, first making any draws and passes that were left out before it.
    pub fn follow(&mut self, written: Written) -> Result<()> {
        while let Some(forced) = self.draw_or_pass() {
            if Written::from(forced) == written {
                return Ok(());
            }
        }
        let position = self.position();
        let seat = position.seat();
        match written {
            _ if position.turn() == Turn::Over => refuse!("the hand is already over"),
            Written::Draw => refuse!("seat {seat} can't draw: it can play {}", position.playable()),
            Written::Pass => refuse!("seat {seat} can't pass: it can play {}", position.playable()),
            Written::Play(domino, end) => {
                if !position.hand(seat).has(self.rules().tile(domino)?) {
                    refuse!("it is seat {seat}'s turn, and it doesn't hold {}", Bracketed(domino));
                }
                self.play(position.train().resolve(self.rules(), domino, end)?);
                Ok(())
            }
        }
    }
}
