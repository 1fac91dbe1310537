//! What the keys do, and the choices that they have made so far.

use ratatui::crossterm::event::KeyCode;

use super::face::Look;
use super::theme::Theme;
use crate::cli::play::Session;
use crate::cli::play::scene::{Stage, choices};
use crate::error::Result;
use crate::{Advice, Domino, Move, TileSet, View};

/// What is shown besides the table. The coach's are `None` while it is thinking.
pub(super) enum Extra {
    Nothing,
    Help,
    /// The whole train in writing, folded tiles included.
    Train,
    Hint(Option<Vec<Advice>>),
    /// Its paragraphs.
    Review(Option<Vec<String>>),
}

pub(super) struct Controls {
    pub look: Look,
    pub extra: Extra,
    /// A place among the playable tiles.
    tile: usize,
    /// A place among the ways to lay that tile, while the person is choosing its end.
    pub way: Option<usize>,
}

impl Controls {
    pub fn new(theme: Theme) -> Self {
        let look = Look { theme, has_numerals: false };
        Self { look, extra: Extra::Nothing, tile: 0, way: None }
    }

    /// The ways to lay the chosen tile: none unless it is the person's move.
    pub fn ways(&self, view: &View) -> Vec<Move> {
        let tile = playable(view).get(self.tile).copied();
        choices(view).into_iter().filter(|play| Some(play.domino()) == tile).collect()
    }

    pub fn chosen_move(&self, view: &View) -> Option<Move> {
        self.ways(view).get(self.way.unwrap_or(0)).copied()
    }

    /// Whether a card covers the table, so that play has to wait.
    pub fn is_reading(&self) -> bool {
        matches!(self.extra, Extra::Help | Extra::Train)
    }

    pub fn press(&mut self, key: KeyCode, game: &mut Session) {
        match (key, game.stage()) {
            _ if self.is_reading() => self.extra = Extra::Nothing,
            (KeyCode::Char('?') | KeyCode::F(1), _) => self.extra = Extra::Help,
            (KeyCode::Char('t'), _) => self.extra = Extra::Train,
            (KeyCode::Char('n'), _) => self.look.has_numerals ^= true,
            (_, Stage::YourMove) => self.choose(key, game),
            (KeyCode::Enter | KeyCode::Char(' '), Stage::HandOver)
            | (KeyCode::Char('a'), Stage::GameOver) => {
                self.extra = Extra::Nothing;
                game.deal_again();
            }
            (KeyCode::Enter | KeyCode::Char(' ' | 'r') | KeyCode::Esc, Stage::GameOver) => {
                let opens = matches!(self.extra, Extra::Nothing) && key != KeyCode::Esc;
                self.extra = if opens { Extra::Review(None) } else { Extra::Nothing };
            }
            _ => {}
        }
    }

    /// The same keys choose a tile and then, if it matters, its end.
    fn choose(&mut self, key: KeyCode, game: &mut Session) {
        let view = game.scene().view;
        let ways = self.ways(&view).len();
        let (place, count) = match &mut self.way {
            Some(way) => (way, ways),
            None => (&mut self.tile, playable(&view).len()),
        };
        match key {
            KeyCode::Left | KeyCode::Up | KeyCode::BackTab => *place = (*place + count - 1) % count,
            KeyCode::Right | KeyCode::Down | KeyCode::Tab => *place = (*place + 1) % count,
            KeyCode::Char(digit @ '1'..='9') if usize::from(digit as u8 - b'1') < count => {
                *place = usize::from(digit as u8 - b'1');
                self.confirm(game);
            }
            KeyCode::Enter | KeyCode::Char(' ') => self.confirm(game),
            KeyCode::Esc | KeyCode::Backspace if self.way.is_some() => self.way = None,
            KeyCode::Char('h') if matches!(self.extra, Extra::Nothing) => {
                self.extra = Extra::Hint(None);
            }
            KeyCode::Char('h') | KeyCode::Esc => self.extra = Extra::Nothing,
            _ => {}
        }
    }

    fn confirm(&mut self, game: &mut Session) {
        let ways = self.ways(&game.scene().view);
        if ways.len() > 1 && self.way.is_none() {
            self.way = Some(0);
        } else {
            game.play(ways[self.way.take().unwrap_or(0)]);
            (self.tile, self.extra) = (0, Extra::Nothing);
        }
    }

    /// Fetches what the coach was asked for, and tells whether that has just arrived.
    pub fn hear_coach(&mut self, game: &mut Session) -> Result<bool> {
        Ok(match &mut self.extra {
            Extra::Hint(hint @ None) => {
                *hint = game.hint()?;
                hint.is_some()
            }
            Extra::Review(review @ None) => {
                *review = game.review()?.map(|review| review.in_words());
                review.is_some()
            }
            _ => false,
        })
    }
}

pub(super) fn in_order(tiles: TileSet) -> Vec<Domino> {
    let mut dominoes: Vec<Domino> = tiles.iter().collect();
    dominoes.sort();
    dominoes
}

/// The tiles that the person can lay, in the order of the hand.
pub(super) fn playable(view: &View) -> Vec<Domino> {
    in_order(view.hand())
        .into_iter()
        .filter(|&tile| view.moves().any(|play| play.domino() == tile))
        .collect()
}
