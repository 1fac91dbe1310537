//! The controller: games between the person and computer players, shown one event at a time.

use super::YOU;
use super::background::Background;
use super::coach::Coach;
use super::log::{Event, Note};
use super::record_file::RecordFile;
use super::scene::{HandOver, Scene, Stage, choices, your_view};
use crate::error::Result;
use crate::{Action, Advice, Entrant, Game, Move, Player, Position, Review, Rules};

pub(crate) struct Session {
    seed: u64,
    /// For each seat after the person's.
    seated: Vec<Entrant>,
    /// Plays every seat but the person's.
    computer: Background<Position, Result<Move>>,
    is_thinking: bool,
    coach: Coach,
    /// It runs ahead of the screen, through any forced draws, passes and new deal.
    game: Game,
    /// The hand on the screen, counting from 0, as far as it has been shown.
    hand: usize,
    pub(super) shown: Position,
    earlier_games: u64,
    games_won: u64,
    log: Vec<Note>,
    record_file: Option<RecordFile>,
}

impl Session {
    /// `players` are those of the entrants `seated` after the person.
    pub fn new(
        rules: Rules,
        seated: Vec<Entrant>,
        mut players: Vec<Player>,
        seed: u64,
        file: Option<RecordFile>,
    ) -> Self {
        let decide = move |position: Position| {
            players[position.turn().unwrap_or(1) - 1].choose_in(&position)
        };
        let game = Game::new(rules, seed);
        let mut session = Self {
            seed,
            seated,
            computer: Background::new(decide),
            is_thinking: false,
            coach: Coach::new(),
            hand: 0,
            shown: game.position().rewind(0),
            game,
            earlier_games: 0,
            games_won: 0,
            log: Vec::new(),
            record_file: file,
        };
        session.brief_coach();
        session
    }

    /// Shows the next hand of the match, or else starts a new game on the next seed.
    pub(super) fn deal_again(&mut self) {
        if self.stage() == Stage::GameOver {
            self.seed = self.seed.wrapping_add(1);
            (self.game, self.coach) = (Game::new(*self.shown.rules(), self.seed), Coach::new());
            self.earlier_games += 1;
        }
        self.hand = self.game.hands().len() - 1;
        self.shown = self.game.position().rewind(0);
        self.log.clear();
        self.brief_coach();
    }

    pub(super) fn stage(&self) -> Stage {
        match self.shown.turn() {
            None if self.game.result().is_none() => Stage::HandOver,
            None => Stage::GameOver,
            Some(YOU) if self.shown.forced().is_none() => Stage::YourMove,
            Some(seat) => Stage::Waiting(seat),
        }
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        let hands =
            || (0..self.shown.rules().players()).map(|seat| self.shown.hand(seat)).collect();
        Scene {
            view: your_view(&self.shown),
            stage: self.stage(),
            seed: self.seed,
            seated: &self.seated,
            hand_number: self.hand + 1,
            games_over: self.earlier_games + u64::from(self.stage() == Stage::GameOver),
            games_won: self.games_won,
            log: &self.log,
            hand_over: self.shown.result().map(|result| HandOver { result, hands: hands() }),
        }
    }

    /// While the game is waiting, shows one draw, pass or computer's move. Returns `false`, after a
    /// moment, if the computer is still thinking.
    pub(super) fn step(&mut self) -> Result<bool> {
        if self.shown.forced().is_none() {
            if !self.is_thinking {
                self.computer.ask(self.shown.clone());
            }
            let answer = self.computer.poll()?;
            self.is_thinking = answer.is_none();
            let Some(play) = answer.transpose()? else { return Ok(false) };
            self.game.play(play)?;
        }
        self.show_next_event();
        Ok(true)
    }

    /// Makes one of the person's legal moves.
    pub(super) fn play(&mut self, play: Move) {
        if self.game.play(play).is_ok() {
            self.show_next_event();
        }
    }

    fn show_next_event(&mut self) {
        let (real, events) = (&self.game.hands()[self.hand], self.shown.history().len());
        let (before, next) =
            (std::mem::replace(&mut self.shown, real.rewind(events + 1)), real.history()[events]);
        let bonuses = self.shown.bonuses();
        let event = match next.action() {
            Action::Play(play) => {
                // Bonuses get notes of their own, and under `exact` a last tile's points come with the result.
                let total = |position| your_view(position).scores().iter().sum::<u32>();
                let in_play = bonuses
                    .iter()
                    .filter(|bonus| !bonus.is_with_the_hand)
                    .map(|bonus| bonus.points);
                let points = (total(&self.shown) - total(&before)).saturating_sub(in_play.sum());
                Event::Play { play, points }
            }
            Action::Draw => Event::Draw { count: 1, seen: self.shown.hand(YOU) - before.hand(YOU) },
            _ => Event::Pass,
        };
        Note { seat: next.seat(), event }.add_to(&mut self.log);
        self.log
            .extend(bonuses.into_iter().map(|it| Note { seat: it.seat, event: Event::Bonus(it) }));
        if let Some(result) = self.shown.result() {
            self.games_won += u64::from(result.game_winner() == Some(YOU));
            self.record();
        }
        self.brief_coach();
    }

    /// The coach thinks while the person does, so that hints and the review come at once.
    fn brief_coach(&mut self) {
        if self.stage() == Stage::GameOver {
            self.coach.go_over(&self.game);
        } else if choices(&your_view(&self.shown)).len() > 1 {
            self.coach.consider(&self.shown, self.hand);
        }
    }

    /// The person's moves, best first; or `None`, after a moment, if the coach is still thinking.
    pub(super) fn hint(&mut self) -> Result<Option<Vec<Advice>>> {
        self.coach.consider(&self.shown, self.hand);
        self.coach.hint()
    }

    /// `None`, after a moment, if the coach is still thinking.
    pub(super) fn review(&mut self) -> Result<Option<Review>> {
        self.coach.review()
    }

    fn record(&mut self) {
        let Some(file) = &mut self.record_file else { return };
        let name = |seat: usize| if seat == YOU { "you" } else { self.seated[seat - 1].label() };
        let players: Vec<&str> = (0..self.shown.rules().players()).map(name).collect();
        file.add(&self.shown.to_record(&players, Some((self.earlier_games, 0))));
    }

    /// Ends the game where it stands. A hand that isn't over is recorded as a position.
    pub fn close(mut self) -> Result<()> {
        if self.shown.turn().is_some() {
            self.record();
        }
        // This closes a bot's input, so that it may end in its own way.
        if !self.is_thinking {
            self.computer.finish();
        }
        self.record_file.map_or(Ok(()), RecordFile::close)
    }

    /// Carries on from `position`, with a coach that knows of no earlier move.
    #[cfg(test)]
    pub(super) fn sit_at(&mut self, position: Position) {
        (self.game, self.coach) = (Game::from_position(position, 0), Coach::new());
        self.shown = self.game.position().clone();
    }
}
