//! What a review finds.

use serde::Serialize;
use serde_json::json;

use super::Story;
use crate::coach::hint::{Grade, Hint};
use crate::game::Move;
use crate::text::spreadsheet::{fraction, to_csv};
use crate::tile::Bracketed;

/// One game, with its decisions judged.
#[derive(Clone, Debug)]
pub struct Review {
    pub(crate) story: Story,
    pub(super) seats: Vec<SeatReview>,
}

/// How one seat played a game. Chances are those of winning the whole game, from 0 to 1, with a tie shared equally.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeatReview {
    /// Whose it is.
    pub seat: usize,
    /// The player's name, if the story gives one. It is safe to print.
    pub player: Option<String>,
    /// The chance at the first deal, on its own tiles and who leads.
    pub at_deal: f64,
    /// The chance where the story stops, which in a finished game is the result.
    pub at_end: f64,
    /// How many hands it played.
    pub hands: usize,
    /// Each of its turns that had two moves or more, in order.
    pub decisions: Vec<Decision>,
    /// The chance at each deal, after each of its turns, and at the end of each hand.
    pub(crate) chances: Vec<(Moment, f64)>,
}

/// A turn with a choice.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The line on which the record of its hand starts.
    pub line: u64,
    /// Its place in that hand's moves, from 1.
    pub turn: usize,
    /// The move that was made.
    pub play: Move,
    /// The move that [advice](crate::View::advice) rates highest.
    pub best: Move,
    /// The chance of winning after the move that was made.
    pub score: f64,
    /// The chance after the best.
    pub best_score: f64,
    /// Whether the loss is well beyond the noise of the sampling, and large enough to matter.
    pub is_mistake: bool,
    /// What a hint would have said.
    pub hint: Hint,
    pub(crate) grade: Grade,
    /// For a mistake, what is true of the move made and not of the best, and the other way round.
    pub(super) facts: Option<(Option<String>, Option<String>)>,
    pub(crate) moment: Moment,
}

/// A point in a story: after so many `events` of one of its hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Moment {
    pub hand: usize,
    pub events: usize,
}

impl Review {
    /// What was reviewed.
    pub fn story(&self) -> &Story {
        &self.story
    }

    /// The seats that were reviewed, in order.
    pub fn seats(&self) -> &[SeatReview] {
        &self.seats
    }

    pub(crate) fn covers(&self, seat: usize) -> bool {
        self.seats.iter().any(|it| it.seat == seat)
    }

    /// A header and a row for each decision, in the order of play, as `boneyard review --csv` prints them.
    pub fn to_csv(&self) -> String {
        let shown = |play: Move| {
            let end = play.end().map(|end| format!(" {end}"));
            format!("{}{}", Bracketed(play.domino()), end.unwrap_or_default())
        };
        let row = |(seat, it): (usize, &Decision)| {
            let figures = [it.score, it.best_score, it.loss()].map(fraction);
            (it.line, it.turn, seat, shown(it.play), shown(it.best), figures)
        };
        let columns = ["line", "turn", "seat", "move", "best_move", "score", "best_score", "loss"];
        to_csv(&columns, self.in_order().into_iter().map(row))
    }

    /// As values: a map for each seat, and one for each decision, with the columns of the CSV, `is_mistake` and a mistake's `reason`.
    pub fn to_rows(&self) -> (Vec<impl Serialize + use<>>, Vec<impl Serialize + use<>>) {
        let seat = |it: &SeatReview| {
            json!({
                "line": self.story.line(),
                "seat": it.seat,
                "player": it.player,
                "hands": it.hands,
                "at_deal": it.at_deal,
                "thrown_away": it.thrown_away(),
                "luck": it.luck(),
                "at_end": it.at_end,
            })
        };
        let decision = |(seat, it): (usize, &Decision)| {
            json!({
                "line": it.line,
                "turn": it.turn,
                "seat": seat,
                "move": it.play.to_string(),
                "best_move": it.best.to_string(),
                "score": it.score,
                "best_score": it.best_score,
                "loss": it.loss(),
                "is_mistake": it.is_mistake,
                "reason": it.reason(),
            })
        };
        (self.seats.iter().map(seat).collect(), self.in_order().into_iter().map(decision).collect())
    }

    fn in_order(&self) -> Vec<(usize, &Decision)> {
        let all = self.seats.iter().flat_map(|it| it.decisions.iter().map(|one| (it.seat, one)));
        let mut all: Vec<(usize, &Decision)> = all.collect();
        all.sort_by_key(|(_, decision)| decision.moment);
        all
    }
}

impl SeatReview {
    /// The chance that its own choices lost: its skill.
    ///
    /// The best of several estimates is too high, so that much is taken off each [loss](Decision::loss).
    /// Perfect play then comes to 0 on average, and to a little below in some games.
    pub fn thrown_away(&self) -> f64 {
        self.decisions.iter().fold(0.0, |sum, it| sum + it.loss() - it.hint.ranking.optimism)
    }

    /// The rest of the change since the deal: how the unseen tiles lay, and how the others played.
    pub fn luck(&self) -> f64 {
        self.at_end - self.at_deal + self.thrown_away()
    }

    /// Its mistakes, the costliest first.
    pub fn mistakes(&self) -> Vec<&Decision> {
        let mut mistakes: Vec<&Decision> =
            self.decisions.iter().filter(|it| it.is_mistake).collect();
        mistakes.sort_by(|one, other| other.loss().total_cmp(&one.loss()));
        mistakes
    }
}

impl Decision {
    /// How much lower the chance was than after the best move.
    pub fn loss(&self) -> f64 {
        self.best_score - self.score
    }

    /// For a mistake, a fact of the position that tells the two moves apart, such as `it opens the 4s, which East has passed on`.
    pub fn reason(&self) -> Option<String> {
        let (fault, merit) = self.facts.as_ref()?;
        let fault = fault.iter().map(|fault| format!("it {fault}"));
        let both: Vec<String> =
            fault.chain(merit.iter().map(|it| format!("the better move {it}"))).collect();
        Some(both.join("; "))
    }
}
