//! The coach's thread, which thinks while the person does.

use super::background::Background;
use crate::error::Result;
use crate::{CoachedGame, Hint, Review};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Move,
    Hand,
    Game,
}

#[derive(Clone)]
pub(super) enum Answer {
    Hint(Hint),
    Review(Review),
}

pub(super) struct Coach {
    thinker: Background<(CoachedGame, Topic), Result<Answer>>,
    unanswered: usize,
    /// The latest question, unless the game has moved on since.
    pub topic: Option<Topic>,
    answer: Option<Answer>,
}

impl Coach {
    pub fn new() -> Self {
        let answer = |(game, topic): (CoachedGame, Topic)| match topic {
            Topic::Move => Ok(Answer::Hint(game.hint())),
            Topic::Hand => game.review_hand().map(Answer::Review),
            Topic::Game => game.review().map(Answer::Review),
        };
        Self { thinker: Background::new(answer), unanswered: 0, topic: None, answer: None }
    }

    pub fn ask(&mut self, game: &CoachedGame, topic: Topic) {
        if self.topic.replace(topic) != Some(topic) {
            self.thinker.ask((game.clone(), topic));
            self.unanswered += 1;
        }
    }

    /// That to the latest question; or `None`, after a moment, if the coach is still thinking.
    pub fn answer(&mut self) -> Result<Option<Answer>> {
        while self.unanswered > 0 {
            let Some(answer) = self.thinker.poll()? else { return Ok(None) };
            (self.answer, self.unanswered) = (Some(answer?), self.unanswered - 1);
        }
        Ok(self.answer.clone())
    }
}
