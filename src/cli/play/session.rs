//! One sitting: its games, the threads that think for the computer and the coach, and the record.

use super::YOU;
use super::background::Background;
use super::coach::{Answer, Coach, Topic};
use super::record_file::RecordFile;
use super::scene::Scene;
use crate::error::Result;
use crate::{CoachedGame, Entrant, Player, Review};

pub(crate) struct Session {
    pub(super) game: CoachedGame,
    /// For each seat after the person's.
    seated: Vec<Entrant>,
    computer: Background<CoachedGame, Result<CoachedGame>>,
    is_thinking: bool,
    /// Whether a move was taken back while it thought.
    is_outdated: bool,
    coach: Coach,
    /// For each earlier game, whether the person won it.
    earlier: Vec<bool>,
    record_file: Option<RecordFile>,
}

impl Session {
    /// `players` are those of the entrants `seated` after the person.
    pub fn new(
        game: CoachedGame,
        seated: Vec<Entrant>,
        mut players: Vec<Player>,
        record_file: Option<RecordFile>,
    ) -> Self {
        let computer = Background::new(move |mut game: CoachedGame| {
            game.step(|it| players[it.turn().unwrap_or(1) - 1].choose_in(it)).map(|()| game)
        });
        let (coach, earlier) = (Coach::new(), Vec::new());
        let mut session = Self {
            game,
            seated,
            computer,
            is_thinking: false,
            is_outdated: false,
            coach,
            earlier,
            record_file,
        };
        session.change(|_| {});
        session
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        let (game, seated) = (&self.game, &self.seated[..]);
        let results = self.earlier.iter().copied().chain(self.has_won()).collect();
        Scene { game, view: game.view(), stage: game.stage(), seated, results }
    }

    /// Changes the game, records a hand that is over, and has the coach start on what the person may ask next.
    pub(super) fn change<T>(&mut self, change: impl FnOnce(&mut CoachedGame) -> T) -> T {
        let changed = change(&mut self.game);
        (self.coach.topic, self.is_outdated) = (None, self.is_thinking);
        if self.game.result().is_some() {
            self.record();
            self.coach.ask(&self.game, Topic::Hand);
        } else if self.game.view().choices().len() > 1 {
            self.coach.ask(&self.game, Topic::Move);
        }
        changed
    }

    /// Starts a new game, on the next seed.
    pub(super) fn play_again(&mut self) {
        self.earlier.extend(self.has_won());
        self.record_file.iter_mut().for_each(RecordFile::end_game);
        self.change(|game| {
            *game = CoachedGame::new(*game.view().rules(), game.seed().wrapping_add(1))
        });
    }

    /// Shows one draw, pass or computer's move. Returns `false`, after a moment, if the computer is still thinking.
    pub(super) fn step(&mut self) -> Result<bool> {
        if !self.is_thinking {
            self.computer.ask(self.game.clone());
        }
        let stepped = self.computer.poll()?;
        self.is_thinking = stepped.is_none();
        let stepped = stepped.transpose()?.filter(|_| !std::mem::take(&mut self.is_outdated));
        Ok(stepped.map(|stepped| self.change(|game| *game = stepped)).is_some())
    }

    /// `None`, after a moment, if the coach is still thinking.
    pub(super) fn ask(&mut self, topic: Topic) -> Result<Option<Answer>> {
        self.coach.ask(&self.game, topic);
        self.coach.answer()
    }

    /// Goes back to the worst mistake in a `review` of this hand, if there is one.
    pub(super) fn retry(&mut self, review: &Review) -> bool {
        let mistakes = review.seats()[0].mistakes();
        mistakes.first().is_some_and(|worst| self.change(|game| game.retry(worst)))
    }

    /// Ends the game where it stands. A hand that isn't over is recorded as a position.
    pub fn close(mut self) -> Result<()> {
        self.record();
        // This closes a bot's input, so that it may end in its own way.
        if !self.is_thinking {
            self.computer.finish();
        }
        self.record_file.map_or(Ok(()), RecordFile::close)
    }

    /// `None` until the game is over.
    fn has_won(&self) -> Option<bool> {
        let (result, _) = self.game.result().filter(|(it, _)| it.ends_game())?;
        Some(result.game_winner() == Some(YOU))
    }

    fn record(&mut self) {
        let Some(file) = &mut self.record_file else { return };
        let players: Vec<&str> =
            ["you"].into_iter().chain(self.seated.iter().map(Entrant::label)).collect();
        file.save(&self.game.records(&players, self.earlier.len() as u64));
    }
}
