use arrayvec::ArrayVec;

use super::seeds::Luck;
use super::{Action, Deal, Event, Move, Position, Start, Turn, View};
use crate::rules::{MOST_SEATS, Rules};
use crate::tile::{MOST_TILES, TileSet};

/// Each tile is drawn at most once and laid at most once; a pass may follow each draw, and three each play.
const MOST_EVENTS: usize = MOST_TILES * 6;

/// What everyone at the table has seen, summed up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clues {
    pub laid: TileSet,
    /// By seat, the suits that its whole hand is known to lack.
    pub lacks: [TileSet; MOST_SEATS],
    /// By side, the suits that it has left open, each marked by its double.
    pub opened: [TileSet; MOST_SEATS],
}

/// One hand from the deal on: the position, and all that has happened in public.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(super) position: Position,
    pub(super) clues: Clues,
    pub(super) deal: Deal,
    start: Start,
    leader: usize,
    history: ArrayVec<Event, MOST_EVENTS>,
}

impl Table {
    #[inline(always)]
    pub fn new(rules: &Rules, deal: &Deal, start: Start) -> Self {
        let position = Position::new(rules, deal, &start);
        let (clues, history) = (Clues::default(), ArrayVec::new());
        Self { position, clues, deal: *deal, start, leader: position.seat(), history }
    }

    #[inline(always)]
    pub fn rules(&self) -> &Rules {
        self.position.rules()
    }

    #[inline(always)]
    pub fn position(&self) -> &Position {
        &self.position
    }

    #[inline(always)]
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    pub fn start(&self) -> &Start {
        &self.start
    }

    #[inline(always)]
    pub fn leader(&self) -> usize {
        self.leader
    }

    pub fn history(&self) -> &[Event] {
        &self.history
    }

    /// What the seat to move can see, in a hand that isn't over.
    #[inline(always)]
    pub fn view(&self, luck: Luck) -> View<'_> {
        View::of_mover(self, luck)
    }

    /// What any seat can see. It has moves only on its turn.
    pub fn view_from(&self, seat: usize) -> View<'_> {
        View::of_seat(self, seat)
    }

    /// Makes a move that the position [allows](Position::allows).
    #[inline(always)]
    pub fn play(&mut self, play: Move) {
        self.clues.laid |= TileSet::only(play.tile);
        self.clues.opened[self.position.side()] |=
            TileSet::showing(play.fresh()) & TileSet::DOUBLES;
        self.log(Action::Play(play));
        self.position.play(play);
    }

    /// Makes one draw or pass, if that is what the turn calls for.
    #[inline(always)]
    pub fn draw_or_pass(&mut self) -> Option<Action> {
        let action = match self.position.turn() {
            Turn::Draw => Action::Draw,
            Turn::Pass => Action::Pass,
            Turn::Play | Turn::Over => return None,
        };
        // A tile drawn and kept may be of any suit that isn't open now.
        let lacks = &mut self.clues.lacks[self.position.seat()];
        *lacks = self.position.train().open()
            | if self.position.has_drawn() { TileSet::EMPTY } else { *lacks };
        self.log(action);
        match action {
            Action::Draw => self.position.draw(&self.deal),
            _ => self.position.pass(),
        }
        Some(action)
    }

    /// Draws and passes until someone can play, which it tells, or the hand is over.
    #[inline(always)]
    pub fn skip_to_play(&mut self) -> bool {
        while self.draw_or_pass().is_some() {}
        !self.position.is_over()
    }

    /// Takes a whole turn: any draws, then a pass or the move that `choose` picks.
    #[inline(always)]
    pub fn take_turn<E>(&mut self, choose: impl FnOnce(&Self) -> Result<Move, E>) -> Result<(), E> {
        while self.position.playable().is_empty() {
            if self.draw_or_pass() != Some(Action::Draw) {
                return Ok(());
            }
        }
        self.play(choose(self)?);
        Ok(())
    }

    #[inline(always)]
    fn log(&mut self, action: Action) {
        self.history.push(Event { seat: self.position.seat() as u8, action });
    }
}
