//! The score, and how a hand and a game ended, in words.

use super::Names;
use crate::game::{Ending, Table};
use crate::text::counted;

impl Names {
    /// Each side's total in the game, with the points of the hand once it is over.
    pub(crate) fn totals(&self, table: &Table) -> Vec<u32> {
        let state = table.state();
        state.outcome().map_or(state.scores, |it| it.scores)[..self.rules.sides()].to_vec()
    }

    /// Such as `You 35, Computer 20`.
    pub(crate) fn score(&self, totals: &[u32]) -> String {
        let of_side = |(side, total)| {
            let name = self.side(side);
            let gap = if name.ends_with(|it: char| it.is_ascii_digit()) { ": " } else { " " };
            format!("{name}{gap}{total}")
        };
        totals.iter().enumerate().map(of_side).collect::<Vec<_>>().join(", ")
    }

    /// How the hand ended and who won it, once it is over.
    pub(crate) fn hand_result(&self, table: &Table) -> Option<String> {
        let (rules, outcome) = (&self.rules, table.state().outcome()?);
        let ending = match outcome.ending {
            Ending::Target => {
                return Some(format!("{} the target.", self.does(outcome.last_seat, "reach")));
            }
            Ending::Out => format!("{} out", self.does(outcome.last_seat, "go")),
            Ending::Blocked => "Play is blocked".to_owned(),
        };
        if rules.lowest_wins() {
            return Some(format!("{ending}. Each is charged the pips left."));
        }
        let Some(side) = outcome.winner else {
            return Some(format!("{ending}. The pips are level."));
        };
        let went_out = !rules.teams && side == outcome.last_seat && outcome.ending == Ending::Out;
        Some(match outcome.scores[side] - table.state().scores[side] {
            0 => format!(
                "{ending}. {} the hand{}.",
                self.side_does(side, "win"),
                table.result()?.shortfall()
            ),
            points if went_out => format!("{ending} for {}.", counted(points.into(), "point")),
            points => format!(
                "{ending}. {} {}.",
                self.side_does(side, "take"),
                counted(points.into(), "point")
            ),
        })
    }

    /// What a finished hand has done to the game: settled it, or wiped its scores.
    pub(crate) fn game_result(&self, table: &Table) -> Option<String> {
        let (rules, outcome) = (&self.rules, table.state().outcome()?);
        if !outcome.ends_game(rules) {
            return outcome.wipes_scores(rules).then(|| "All scores go back to 0.".to_owned());
        }
        Some(match outcome.game_winner(rules) {
            Some(side) => {
                let mark = if self.your_side() == Some(side) { '!' } else { '.' };
                format!("{} the {}{mark}", self.side_does(side, "win"), self.game())
            }
            None => format!("The {} is a tie.", self.game()),
        })
    }
}
