//! What the keys do, and the choices that they have made so far.

use ratatui::crossterm::event::KeyCode;

use super::face::Look;
use super::theme::Theme;
use crate::cli::play::Session;
use crate::cli::play::coach::{Answer, Topic};
use crate::error::Result;
use crate::tile::Tile;
use crate::{CoachedGame, Domino, Move, Stage, TileSet, View};

/// What is shown besides the table.
pub(super) enum Extra {
    Nothing,
    Help,
    /// The whole train in writing, folded tiles included.
    Train,
    /// There is no answer while the coach is thinking.
    Coach(Topic, Option<Answer>),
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
        view.choices().into_iter().filter(|play| Some(play.domino()) == tile).collect()
    }

    pub fn chosen_move(&self, view: &View) -> Option<Move> {
        self.ways(view).get(self.way.unwrap_or(0)).copied()
    }

    /// Whether a card covers the table, so that play has to wait.
    pub fn is_reading(&self) -> bool {
        matches!(self.extra, Extra::Help | Extra::Train)
    }

    pub fn press(&mut self, key: KeyCode, session: &mut Session) -> Result<()> {
        let goes_on = matches!(key, KeyCode::Enter | KeyCode::Char(' '));
        let (stage, is_a_match) = (session.game.stage(), session.scene().hand_title().is_some());
        let mut has_moved = false;
        match (key, stage, &self.extra) {
            _ if self.is_reading() => self.extra = Extra::Nothing,
            (KeyCode::Char('?') | KeyCode::F(1), ..) => self.extra = Extra::Help,
            (KeyCode::Char('t'), ..) => self.extra = Extra::Train,
            (KeyCode::Char('n'), ..) => self.look.has_numerals ^= true,
            (KeyCode::Char('u'), ..) => has_moved = session.change(CoachedGame::take_back),
            (_, Stage::Waiting(_), _) => {}
            (_, Stage::YourMove, _) => return self.choose(key, session),
            (KeyCode::Char('r'), _, Extra::Coach(Topic::Hand, Some(Answer::Review(review)))) => {
                has_moved = session.retry(review);
            }
            (KeyCode::Char('a'), Stage::GameOver, _) => {
                session.play_again();
                has_moved = true;
            }
            (KeyCode::Esc, ..) => self.extra = Extra::Nothing,
            (_, _, Extra::Nothing) if goes_on || key == KeyCode::Char('r') => {
                self.extra = Extra::Coach(Topic::Hand, None);
            }
            _ if !goes_on => {}
            (_, Stage::HandOver, _) => has_moved = session.change(CoachedGame::next_hand).is_ok(),
            (_, _, Extra::Coach(Topic::Hand, _)) if is_a_match => {
                self.extra = Extra::Coach(Topic::Game, None)
            }
            _ => self.extra = Extra::Nothing,
        }
        if has_moved {
            (self.tile, self.way, self.extra) = (0, None, Extra::Nothing);
        }
        Ok(())
    }

    /// The same keys choose a tile and then, if it matters, its end.
    fn choose(&mut self, key: KeyCode, session: &mut Session) -> Result<()> {
        let view = session.game.view();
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
                self.confirm(session)?;
            }
            KeyCode::Enter | KeyCode::Char(' ') => self.confirm(session)?,
            KeyCode::Esc | KeyCode::Backspace if self.way.is_some() => self.way = None,
            KeyCode::Char('h') if matches!(self.extra, Extra::Nothing) => {
                self.extra = Extra::Coach(Topic::Move, None);
            }
            KeyCode::Char('h') | KeyCode::Esc => self.extra = Extra::Nothing,
            _ => {}
        }
        Ok(())
    }

    fn confirm(&mut self, session: &mut Session) -> Result<()> {
        let ways = self.ways(&session.game.view());
        if ways.len() > 1 && self.way.is_none() {
            self.way = Some(0);
            return Ok(());
        }
        (self.tile, self.extra) = (0, Extra::Nothing);
        session.change(|game| game.play(ways[self.way.take().unwrap_or(0)]))
    }

    /// Fetches what the coach was asked for, and tells whether that has just arrived.
    pub fn hear_coach(&mut self, session: &mut Session) -> Result<bool> {
        let Extra::Coach(topic, answer @ None) = &mut self.extra else { return Ok(false) };
        *answer = session.ask(*topic)?;
        Ok(answer.is_some())
    }
}

pub(super) fn in_order(tiles: TileSet) -> Vec<Domino> {
    tiles.sorted().map(Tile::domino).collect()
}

/// The tiles that the person can lay, in the order of the hand.
pub(super) fn playable(view: &View) -> Vec<Domino> {
    in_order(view.hand())
        .into_iter()
        .filter(|&tile| view.moves().any(|play| play.domino() == tile))
        .collect()
}
