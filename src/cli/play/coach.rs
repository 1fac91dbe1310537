//! Hints during a game and the review after it, both from the person's own view at the time.

use super::YOU;
use super::background::Background;
use super::names::seat_name;
use super::scene::{choices, your_view};
use crate::cli::show::text::shown;
use crate::error::Result;
use crate::text::chance_in_percent;
use crate::{Advice, End, Game, Position, Review, Reviewer, Story};

pub(super) struct Coach {
    thinker: Background<Question, Answer>,
    unanswered: usize,
    /// The hand and the count of its events at the latest position that was considered.
    considered: Option<(usize, usize)>,
    hint: Vec<Advice>,
    review: Option<Review>,
}

enum Question {
    Hint(Box<Position>),
    Review(Story),
}

enum Answer {
    Hint(Vec<Advice>),
    Review(Result<Option<Review>>),
}

impl Coach {
    pub fn new() -> Self {
        let mut reviewer = Reviewer::new().seat(YOU);
        let answer = move |question| match question {
            Question::Hint(position) => {
                let view = your_view(&position);
                let (mut rated, choices) = (reviewer.advise(&view), choices(&view));
                rated.retain(|advice| choices.contains(&advice.play));
                Answer::Hint(rated)
            }
            Question::Review(story) => Answer::Review(reviewer.run(&story, |_, _| {})),
        };
        let (unanswered, considered, hint, review) = Default::default();
        Self { thinker: Background::new(answer), unanswered, considered, hint, review }
    }

    /// Starts to rate the person's moves at a `position` of this `hand`, unless it already has.
    pub fn consider(&mut self, position: &Position, hand: usize) {
        let moment = (hand, position.history().len());
        if self.considered.replace(moment) != Some(moment) {
            self.ask(Question::Hint(Box::new(position.clone())));
        }
    }

    /// Starts to review a `game` that is over.
    pub fn go_over(&mut self, game: &Game) {
        let rules = game.position().rules();
        let names: Vec<&str> = (0..rules.players()).map(|seat| seat_name(rules, seat)).collect();
        self.ask(Question::Review(Story::from_game(game, &names)));
    }

    /// For the latest position that was considered.
    pub fn hint(&mut self) -> Result<Option<Vec<Advice>>> {
        Ok(self.catch_up()?.then(|| self.hint.clone()))
    }

    pub fn review(&mut self) -> Result<Option<Review>> {
        Ok(self.catch_up()?.then(|| self.review.clone()).flatten())
    }

    fn ask(&mut self, question: Question) {
        self.thinker.ask(question);
        self.unanswered += 1;
    }

    fn catch_up(&mut self) -> Result<bool> {
        while self.unanswered > 0 {
            match self.thinker.poll()? {
                None => return Ok(false),
                Some(Answer::Hint(hint)) => self.hint = hint,
                Some(Answer::Review(review)) => self.review = review?,
            }
            self.unanswered -= 1;
        }
        Ok(true)
    }
}

/// Such as `[2|5] head     63% ±3`.
pub(super) fn advice_in_words(advice: &Advice) -> String {
    let Advice { play, score, .. } = advice;
    let margin = match (50.0 * (score.high - score.low)).round() {
        0.0 => String::new(),
        points => format!(" ±{points}"),
    };
    let width = if play.end() >= Some(End::Mexican) { 15 } else { 12 };
    format!("{:width$} {:>4}{margin}", shown(*play), chance_in_percent(score.value, 0) + "%")
}
