//! A list of moves, with the names that stand before them.

use super::reader::Reader;
use super::{Name, Spot, Written};
use crate::error::{Error, Result};
use crate::rules::Rules;
use crate::text::composed;
use crate::tile::unwrap_list;

/// A hand's moves as someone wrote them, not yet checked against any game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Transcript {
    pub moves: Vec<Written>,
    /// In order, each name with how many moves come before it.
    pub names: Vec<(usize, Name)>,
    /// The latest number of a numbered list.
    number: Option<u32>,
}

impl From<Vec<Written>> for Transcript {
    fn from(moves: Vec<Written>) -> Self {
        Self { moves, ..Self::default() }
    }
}

impl Transcript {
    /// Reads a list of moves, with or without separators.
    pub fn read(text: &str, rules: &Rules) -> Result<Self> {
        let lines: Vec<&str> =
            unwrap_list(text, rules.set).lines().map(without_commentary).collect();
        let text = composed(&lines.join("\n"));
        let mut reader = Reader::of_list(&text, rules, None);
        let read = reader.read();
        let last = reader.pieces.pop().expect("a piece is always being read");
        // Where separators part every move from the next, all the tiles after a draw are drawn.
        let is_one_each = reader.pieces.len() + usize::from(read.is_err()) > 1
            && reader.pieces.iter().all(|piece| piece.is_one_move());
        let mut list = Self::default();
        let at = |error: Error, number: usize| error.at(format_args!("move {number}"));
        for piece in &reader.pieces {
            let before = list.moves.len();
            list.add_names(&piece.names);
            piece
                .add_moves(is_one_each || piece.is_sentence, &mut list.moves)
                .map_err(|error| at(error, list.moves.len().max(before + 1)))?;
        }
        list.add_names(&last.names);
        let is_at_end = last.add_moves(false, &mut list.moves).is_ok() && reader.is_at_end;
        read.map_err(|error| at(error, list.moves.len() + usize::from(!is_at_end)))?;
        match list.end_taken_for_a_name(rules) {
            Some((before, name)) => Err(at(
                Error::input(format_args!(
                    "`{name}` could be an end or a name; write this tile's end after it"
                )),
                before + 1,
            )),
            None => Ok(list),
        }
    }

    /// A name such as `Left:` before a tile with no end, where other tiles have one, and the moves before it.
    ///
    /// Were it meant as the end, a tile might go on the wrong one of two equal numbers, and those others with it.
    fn end_taken_for_a_name(&self, rules: &Rules) -> Option<(usize, &str)> {
        self.moves.iter().find(|it| matches!(it, Written::Play(_, Some(Spot::End(_)))))?;
        self.names.iter().find_map(|(before, name)| match (name, self.moves.get(*before)) {
            (Name::Word(word), Some(Written::Play(_, None))) if *before > 0 => word
                .parse()
                .is_ok_and(|end| rules.ends().contains(&end))
                .then_some((*before, &**word)),
            _ => None,
        })
    }

    /// Reads just one more move.
    pub fn push(&mut self, text: &str, rules: &Rules) -> Result<()> {
        if let Some(written) = Written::own(text) {
            self.moves.push(written);
            return Ok(());
        }
        let plain = composed(without_commentary(text));
        let mut reader = Reader::of_list(&plain, rules, self.number);
        let written = reader.only_move(text)?;
        if let Some(piece) = reader.pieces.first() {
            self.add_names(&piece.names);
        }
        self.moves.push(written);
        self.number = reader.number;
        Ok(())
    }

    /// The names that stand after this many `moves`, and so say whose turn it then is.
    pub fn names_after(&self, moves: usize) -> impl Iterator<Item = &Name> {
        let first = self.names.partition_point(|&(before, _)| before < moves);
        let names = self.names[first..].iter().take_while(move |&&(before, _)| before == moves);
        names.map(|(_, name)| name)
    }

    /// The place of each play among the moves, from 1.
    pub fn places_of_plays(&self) -> Vec<usize> {
        let plays = self.moves.iter().zip(1..).filter(|(it, _)| matches!(it, Written::Play(..)));
        plays.map(|(_, place)| place).collect()
    }

    /// Every name that isn't a seat's number, each time that it is written.
    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        self.names.iter().filter_map(|(_, name)| match name {
            Name::Word(word) => Some(word.as_str()),
            Name::Seat(_) => None,
        })
    }

    fn add_names(&mut self, names: &[Name]) {
        self.names.extend(names.iter().map(|name| (self.moves.len(), name.clone())));
    }
}

impl Written {
    /// Reads just one move. With no list to check a name against, it takes only Boneyard's own.
    pub fn read(text: &str, rules: &Rules) -> Result<Self> {
        let read = || Reader::new(&composed(without_commentary(text)), rules).only_move(text);
        Self::own(text).map_or_else(read, Ok)
    }
}

/// A line of `replay` without the move's number, or what it says came of the move.
fn without_commentary(line: &str) -> &str {
    let rest = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    let line = match rest.starts_with([' ', '\t']) && rest.trim_start().starts_with("seat ") {
        true => rest.split_once("  (").map_or(rest, |(told, _)| told),
        false => line,
    };
    match line.split_once("  head ") {
        Some((play, ends)) if play.contains("plays [") && ends.contains(", tail ") => play,
        _ => line,
    }
}
