//! Cuts text into pieces, and each piece into tokens.

use super::piece::{Piece, Token};
use super::speaker::{SoFar, has_move, is_own_name, split_name};
use super::written::{Name, Spot, Written, train_of};
use crate::error::{Error, Result, bail};
use crate::game::End;
use crate::rules::Rules;
use crate::text::excerpt;
use crate::text::vocabulary::{Meaning, past_word, split_word};
use crate::tile::{is_blank, leading_tile, past_separator, split_number, split_tile};

pub(super) struct Reader<'a> {
    rest: &'a str,
    rules: &'a Rules,
    /// Those read so far. The last is the one being read, and only it may have no tokens.
    pub pieces: Vec<Piece<'a>>,
    /// The latest number of a numbered list.
    pub number: Option<u32>,
    /// Whether an error is about the end of the latest tile, rather than about another move.
    pub is_at_end: bool,
    takes_any_name: bool,
    has_any_name: bool,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, rules: &'a Rules) -> Self {
        Self { takes_any_name: false, ..Self::of_list(text, rules, None) }
    }

    /// For a list, or for the rest of one that has reached this `number`.
    pub fn of_list(text: &'a str, rules: &'a Rules, number: Option<u32>) -> Self {
        let pieces = vec![Piece::default()];
        Self {
            rest: text,
            rules,
            pieces,
            number,
            is_at_end: false,
            takes_any_name: true,
            has_any_name: false,
        }
    }

    /// Reads a text that should be one move, and that an error quotes as `typed`.
    pub fn only_move(&mut self, typed: &str) -> Result<Written> {
        self.read()?;
        let mut moves = Vec::new();
        self.pieces.iter().try_for_each(|piece| piece.add_moves(true, &mut moves))?;
        match moves[..] {
            [only] => Ok(only),
            [] => Err(not_a_move(typed)),
            _ => bail!("`{}` is more than one move", excerpt(typed)),
        }
    }

    /// Reads on to the end of the text, or to the first thing that makes no sense.
    pub fn read(&mut self) -> Result<()> {
        // Only beside a tile in brackets, as Boneyard prints them, is `+10` no tile.
        let mut has_bar = false;
        loop {
            self.rest = self.rest.trim_start_matches(|c| is_blank(c) && c != '\n');
            let from = self.rest;
            if from.is_empty() {
                self.next_piece();
                return Ok(());
            } else if self.skip_number()? || self.skip_name()? || self.skip_separator() {
                has_bar = false;
            } else if !self.skip_remark(has_bar) {
                let token = self.token()?;
                has_bar |= from[..from.len() - self.rest.len()].contains('|');
                self.piece().rest = self.rest;
                self.piece().tokens.push(token);
                self.piece().starts.push(from);
            }
        }
    }

    fn piece(&mut self) -> &mut Piece<'a> {
        self.pieces.last_mut().expect("a piece is always being read")
    }

    fn next_piece(&mut self) -> &mut Piece<'a> {
        if !self.piece().tokens.is_empty() {
            self.pieces.push(Piece::default());
        }
        self.piece()
    }

    /// A move's number on a list starts a move.
    fn skip_number(&mut self) -> Result<bool> {
        let Some((number, after)) = self.split_list_number(self.rest) else { return Ok(false) };
        self.next_piece();
        if let Some(before) = self.number.filter(|&before| before + 1 != number) {
            bail!("the list's numbers go from {before} to {number}; is a move missing?");
        }
        (self.number, self.rest) = (Some(number), after);
        Ok(true)
    }

    fn is_next_number(&self, text: &'a str) -> bool {
        let found = self.split_list_number(text.trim_start_matches([' ', '\t']));
        self.number.zip(found).is_some_and(|(before, (number, _))| before + 1 == number)
    }

    /// The `2.` or `2)` before a move. Unless a numbered list has begun, `64.` is a tile and a full stop.
    fn split_list_number(&self, text: &'a str) -> Option<(u32, &'a str)> {
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let (number, after) = (digits.parse::<u16>().ok()?, rest.strip_prefix(['.', ')'])?);
        let is_before_move = match after.starts_with(|c: char| c.is_ascii_digit()) {
            true => leading_tile(after, self.rules.set).is_some(),
            false => has_move(after),
        };
        let is_no_tile = self.number.is_some() || digits.len() == 1 || rest.starts_with(") [");
        (is_before_move && is_no_tile).then_some((number.into(), after))
    }

    /// Who moves starts a move as surely as a comma does.
    fn skip_name(&mut self) -> Result<bool> {
        let (word, after) = split_word(self.rest);
        let has_names = self.has_any_name;
        let so_far = match self.piece() {
            Piece { tokens, .. } if !tokens.is_empty() => SoFar::Tokens { has_names },
            Piece { names, .. } if !names.is_empty() => SoFar::Name,
            _ => SoFar::Nothing,
        };
        let any_name = self.takes_any_name.then(|| split_name(self.rest, so_far, self.rules));
        let any_name = any_name.transpose().inspect_err(|_| _ = self.next_piece())?;
        let (name, after) = if let Some((name, after)) = any_name.flatten() {
            self.has_any_name = true;
            (Name::Word(name), after)
        } else if is_own_name(word) {
            (Name::Word(word.to_owned()), after)
        } else if let Some((seat, after)) =
            past_word(self.rest, Meaning::Seat).and_then(split_number)
        {
            (Name::Seat(seat.into()), after)
        } else {
            return Ok(false);
        };
        let names = &mut self.next_piece().names;
        if let (Some(Name::Word(first)), Name::Word(second)) = (names.last(), &name) {
            bail!(
                "no move comes between `{first}` and `{second}`; if they are one name, put a colon after it"
            );
        }
        names.push(name);
        self.rest = after.trim_start_matches([' ', '\t']).strip_prefix(':').unwrap_or(after);
        Ok(true)
    }

    /// A word for playing starts a move too, and so does `and`, unless it joins tiles that were drawn.
    fn skip_separator(&mut self) -> bool {
        let (word, after) = split_word(self.rest);
        let after = match Meaning::of(word) {
            Some(Meaning::Play) => Some(after),
            Some(Meaning::And) if !self.piece().is_drawing() => Some(after),
            _ => self.rest.strip_prefix([',', ';', '.', '\n']),
        };
        let Some(after) = after else { return false };
        self.piece().is_sentence = self.rest.starts_with('.') && !self.piece().tokens.is_empty();
        self.next_piece();
        self.rest = after.strip_prefix(':').unwrap_or(after);
        true
    }

    /// Skips what says nothing of a move: its points, and small words.
    fn skip_remark(&mut self, has_bar: bool) -> bool {
        let past_number = |text: &'a str| split_number(text).map(|(_, after)| after);
        let (word, after) = split_word(self.rest);
        let after = match Meaning::of(word) {
            Some(Meaning::On) if split_covered(after).is_some() => None,
            Some(Meaning::On | Meaning::And | Meaning::Then) => Some(after),
            Some(Meaning::Filler | Meaning::Reflexive) => Some(after),
            Some(Meaning::Ending) if !after.contains(char::is_numeric) => Some(after),
            Some(Meaning::Scores) => past_number(after),
            None if word.is_empty() && after.starts_with('+') && has_bar => {
                past_number(&after[1..])
            }
            _ => None,
        };
        after.inspect(|after| self.rest = after).is_some()
    }

    fn token(&mut self) -> Result<Token> {
        let follows_tile = matches!(self.piece().tokens.last(), Some(Token::Tile(..)));
        let (word, after) = split_word(self.rest);
        let quoted = || self.rest.split([',', ';', '\n']).next().unwrap_or_default();
        let (token, after) = match (Meaning::of(word), split_covered(after)) {
            (meaning, _) if word.is_empty() || meaning == Some(Meaning::Double) => {
                let (domino, after) = split_tile(self.rest, self.rules.set)?;
                (Token::Tile(domino, self.rules.tile(domino).ok()), after)
            }
            (Some(Meaning::Pass | Meaning::Passes), _) => (Token::Pass, after),
            (Some(Meaning::Draw), _) => self.draw(Token::Draw, after)?,
            (Some(Meaning::Draws), _) => self.draw(Token::Draws, after)?,
            (Some(Meaning::On), Some((number, after))) => (Token::Spot(Spot::On(number)), after),
            (Some(Meaning::Train), Some((seat, after))) => {
                let end = train_of(seat).inspect_err(|_| self.is_at_end = follows_tile)?;
                (Token::Spot(Spot::End(end)), after)
            }
            (Some(Meaning::Mexican), _) if word.len() > 1 => {
                let is_its_noun = |rest: &&str| !rest.starts_with(|c: char| c.is_ascii_digit());
                let past_noun = past_word(after, Meaning::Train).filter(is_its_noun);
                (Token::Spot(Spot::End(End::Mexican)), past_noun.unwrap_or(after))
            }
            _ => match word.to_lowercase().parse() {
                Ok(end) => (Token::Spot(Spot::End(end)), after),
                Err(error) if follows_tile => {
                    self.is_at_end = true;
                    return Err(error);
                }
                Err(_) if self.takes_any_name && leading_tile(after, self.rules.set).is_some() => {
                    bail!("{}, and start a name with a capital", not_a_move(quoted()))
                }
                Err(_) => return Err(not_a_move(quoted())),
            },
        };
        self.rest = after;
        Ok(token)
    }

    /// A number after a draw is a count, unless it has to be part of a tile.
    fn draw(&self, uncounted: Token, after: &'a str) -> Result<(Token, &'a str)> {
        let Some((count, past_count)) = split_number(after).filter(|_| !self.is_next_number(after))
        else {
            return Ok((uncounted, after));
        };
        let counted = Token::Counted(count.into());
        let past_noun = past_word(past_count, Meaning::Tiles).filter(|_| count > 0);
        let is_count = (1..=self.rules.boneyard_size()).contains(&count.into())
            && !after.trim_start().starts_with('0')
            && self.has_only_whole_tiles(past_count);
        match (is_count, self.has_only_whole_tiles(after)) {
            _ if past_noun.is_some() => Ok((counted, past_noun.unwrap_or(past_count))),
            (true, false) => Ok((counted, past_count)),
            (false, true) => Ok((uncounted, after)),
            (true, true) => bail!(
                "`{}` could be a count or a tile; write `draws {count} tiles`, or the tile as 2-5",
                excerpt(&self.rest[..self.rest.len() - past_count.len()])
            ),
            (false, false) => bail!(
                "`{}` is neither a tile of this set nor a count that the boneyard allows",
                excerpt(&self.rest[..self.rest.len() - past_count.len()])
            ),
        }
    }

    /// Whether the bare numbers that `text` starts with, if any, all pair up as tiles of the set.
    fn has_only_whole_tiles(&self, mut text: &'a str) -> bool {
        loop {
            text = text.trim_start_matches([' ', '\t']);
            if !text.starts_with(|c: char| c.is_ascii_digit()) {
                return past_separator(text).is_none();
            } else if self.is_next_number(text) {
                return true;
            } else if text[1..].starts_with(' ') && self.is_next_number(&text[1..]) {
                return false;
            }
            match leading_tile(text, self.rules.set) {
                Some((domino, after)) if self.rules.tile(domino).is_ok() => text = after,
                _ => return false,
            }
        }
    }
}

/// The number after `on` or `on the`, and the rest.
fn split_covered(text: &str) -> Option<(u8, &str)> {
    split_number(past_word(text, Meaning::Filler).unwrap_or(text))
}

fn not_a_move(text: &str) -> Error {
    let text = excerpt(text);
    Error::input(format_args!("`{text}` is not a move; write one as `2-5 head`, `draw` or `pass`"))
}
