//! What stands between two separators, and the moves that it holds.

use super::{Name, Spot, Written};
use crate::error::{Result, bail};
use crate::text::excerpt;
use crate::tile::{Domino, Tile, TileSet};

#[derive(Clone, Copy)]
pub(super) enum Token {
    /// As it was written, and as one of the set if it is.
    Tile(Domino, Option<Tile>),
    Spot(Spot),
    /// `draw`, which is also how a record writes a draw that a play follows.
    Draw,
    /// `draws` or `drew`.
    Draws,
    /// Either of them, with a count.
    Counted(usize),
    Pass,
}

/// What stands between two separators.
#[derive(Default)]
pub(super) struct Piece<'a> {
    pub tokens: Vec<Token>,
    /// For each token, the text from it on.
    pub starts: Vec<&'a str>,
    /// The text after the last token.
    pub rest: &'a str,
    pub is_sentence: bool,
    /// Who is said to make its first move.
    pub names: Vec<Name>,
}

impl Piece<'_> {
    /// Whether it reads as just one move, with every tile after a draw drawn.
    pub fn is_one_move(&self) -> bool {
        let mut moves = Vec::new();
        self.add_moves(true, &mut moves).is_ok() && moves.len() == 1
    }

    /// Whether it ends with a draw, or with the tiles after one.
    pub fn is_drawing(&self) -> bool {
        let latest = self.tokens.iter().rfind(|token| !matches!(token, Token::Tile(..)));
        matches!(latest, Some(Token::Draw | Token::Draws | Token::Counted(_)))
    }

    /// Adds its moves up to any fault. Only the first tile after a draw is drawn, unless the piece `is_whole`.
    pub fn add_moves(&self, is_whole: bool, moves: &mut Vec<Written>) -> Result<()> {
        use Token::{Counted, Draw, Draws, Pass, Spot, Tile};
        let draw = |count| Written::Draw { count, named: TileSet::EMPTY };
        let (mut previous, mut next) = (0, 0);
        loop {
            let (written, length) = match self.tokens[next..] {
                [] => return Ok(()),
                [Pass, ..] => (Written::Pass, 1),
                [Counted(count), ref after @ ..]
                    if is_whole && after.len() == count && drawn(after, count).len() == count =>
                {
                    (Written::Draw { count, named: drawn(after, count) }, 1 + count)
                }
                [Counted(count), ..] => (draw(count), 1),
                [Draw, Tile(..), Spot(_), ..] => (draw(1), 1),
                [Draw | Draws, ref after @ ..] => {
                    let named = drawn(after, if is_whole { usize::MAX } else { 1 });
                    (Written::Draw { count: named.len().max(1), named }, 1 + named.len())
                }
                [Tile(domino, _), Spot(spot), ..] | [Spot(spot), Tile(domino, _), ..] => {
                    (Written::Play(domino, Some(spot)), 2)
                }
                [Tile(domino, _), ..] => (Written::Play(domino, None), 1),
                [Spot(_), ..] => {
                    let (from, to) = (self.starts[previous], self.starts.get(next + 1));
                    let text = &from[..from.len() - to.unwrap_or(&self.rest).len()];
                    bail!("`{}` has an end with no tile of its own", excerpt(text))
                }
            };
            moves.push(written);
            (previous, next) = (next, next + length);
        }
    }
}

/// Up to `most` of the tiles that `tokens` start with. One that comes again, or has an end, is being played.
fn drawn(tokens: &[Token], most: usize) -> TileSet {
    let mut named = TileSet::EMPTY;
    for (index, token) in tokens.iter().enumerate().take(most) {
        match token {
            Token::Tile(_, Some(tile))
                if !named.has(*tile) && !has_spare_end(&tokens[index + 1..]) =>
            {
                named |= TileSet::only(*tile)
            }
            _ => break,
        }
    }
    named
}

/// Whether `tokens` start with an end that the tiles after it have no use for.
fn has_spare_end(mut tokens: &[Token]) -> bool {
    while let [Token::Spot(_), Token::Tile(..), after @ ..] = tokens {
        tokens = after;
    }
    matches!(tokens, [Token::Spot(_), ..])
}
