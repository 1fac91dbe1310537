//! All that the person may see, and the words for it that both front ends share.

use super::YOU;
use super::log::Note;
use super::names::{does, seat_name, side_name};
use crate::cli::show::layout_in_words;
use crate::cli::show::text::{short_of_getting_in, shortened};
use crate::text::counted;
use crate::{Ending, Entrant, HandResult, Move, Position, TileSet, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    YourMove,
    /// For this seat to draw or pass, or for the computer to play it.
    Waiting(usize),
    /// The match goes on.
    HandOver,
    GameOver,
}

pub(super) struct Scene<'a> {
    pub view: View<'a>,
    pub stage: Stage,
    pub seed: u64,
    /// For each seat after the person's.
    pub seated: &'a [Entrant],
    /// Counts from 1.
    pub hand_number: usize,
    /// How many games have been finished at this sitting, and won.
    pub games_over: u64,
    pub games_won: u64,
    pub log: &'a [Note],
    /// `None` until the hand is over.
    pub hand_over: Option<HandOver>,
}

/// A finished hand, with every seat's tiles turned up.
pub(super) struct HandOver {
    pub result: HandResult,
    pub hands: Vec<TileSet>,
}

pub(super) fn your_view(position: &Position) -> View<'_> {
    position.view(YOU).expect("every game has a seat 0")
}

/// The seat's moves that really differ, in the order of its hand.
pub(super) fn choices(view: &View) -> Vec<Move> {
    let mut choices: Vec<Move> = Vec::new();
    for play in view.moves() {
        if !choices.iter().any(|&other| are_alike(view, play, other)) {
            choices.push(play);
        }
    }
    choices.sort_by_key(|play| (play.domino(), play.end()));
    choices
}

/// Whether two moves come to the same. Where a last tile goes matters only if that can score.
pub(super) fn are_alike(view: &View, one: Move, other: Move) -> bool {
    let ends_it = view.hand().len() == 1 && view.end_total().is_none();
    view.are_alike(one, other) || ends_it
}

impl Scene<'_> {
    pub fn name(&self, seat: usize) -> &'static str {
        seat_name(self.view.rules(), seat)
    }

    pub fn other_seats(&self) -> impl Iterator<Item = usize> + use<> {
        YOU + 1..self.view.rules().players()
    }

    /// Who plays the other seats, with any cheat marked.
    pub fn opponent(&self) -> String {
        let marked =
            |it: &Entrant| shortened(it.label(), 24) + if it.cheats() { " (cheats)" } else { "" };
        if self.labels().len() == 1 {
            return marked(&self.seated[0]);
        }
        let in_seat =
            |seat: usize| format!("{} as {}", marked(&self.seated[seat - 1]), self.name(seat));
        let is_partner = |&seat: &usize| self.view.rules().side_of(seat) == YOU;
        let opponents = self.other_seats().filter(|seat| !is_partner(seat)).map(in_seat);
        let partner =
            self.other_seats().find(is_partner).map(|seat| format!(", with {}", in_seat(seat)));
        opponents.collect::<Vec<_>>().join(" and ") + &partner.unwrap_or_default()
    }

    /// Their labels by seat, or the one that they all have.
    pub fn labels(&self) -> Vec<&str> {
        let labels: Vec<&str> = self.seated.iter().map(Entrant::label).collect();
        if labels.iter().all(|label| *label == labels[0]) { labels[..1].into() } else { labels }
    }

    /// The numbers that `seat` has shown, by drawing or passing, that it doesn't hold.
    pub fn voids(&self, seat: usize) -> Vec<String> {
        (0..=self.view.rules().highest_number())
            .filter(|&number| self.view.lacks(seat, number))
            .map(|number| number.to_string())
            .collect()
    }

    /// Whether there is a score to show before the game ends.
    pub fn keeps_score(&self) -> bool {
        self.view.rules().scores_in_play() || self.view.rules().is_match()
    }

    pub fn score_of(&self, side: usize) -> u32 {
        self.hand_over.as_ref().map_or(self.view.scores()[side], |it| it.result.score(side))
    }

    /// Such as `You 35, Computer 20 (to 150)`.
    pub fn score(&self) -> String {
        let rules = self.view.rules();
        // At a large table the names end in numbers too.
        let gap = if rules.players() > 4 { ":" } else { " " };
        let sides: Vec<String> = (0..rules.sides())
            .map(|side| format!("{}{gap}{}", side_name(rules, side), self.score_of(side)))
            .collect();
        sides.join(", ") + &self.goal()
    }

    /// Such as ` (to 150)`.
    pub fn goal(&self) -> String {
        match (self.view.rules().target(), self.view.rules().lowest_wins()) {
            (Some(target), true) => format!(" (to {target}, low wins)"),
            (Some(target), false) if self.view.carried() > 0 && self.hand_over.is_none() => {
                format!(" (to {target}, {} carried)", self.view.carried())
            }
            (Some(target), false) => format!(" (to {target})"),
            (None, true) => " (low wins)".to_owned(),
            (None, false) => String::new(),
        }
    }

    /// In a match, such as `Hand 2` or `Hand 2 of 13`.
    pub fn hand_title(&self) -> Option<String> {
        let of = self.view.rules().length().map(|hands| format!(" of {hands}"));
        self.has_many_hands()
            .then(|| format!("Hand {}{}", self.hand_number, of.unwrap_or_default()))
    }

    fn has_many_hands(&self) -> bool {
        self.view.rules().is_match() && self.view.rules().length() != Some(1)
    }

    /// The tiles on the table, as a name and tiles for each row.
    pub fn layout_in_words(&self) -> Vec<(String, String)> {
        let owner =
            |seat| if seat == YOU { "yours".into() } else { format!("{}'s", self.name(seat)) };
        layout_in_words(&self.view, |seat| Some(owner(seat)))
    }

    /// How the hand ended and who won it, once it is over.
    pub fn hand_result(&self) -> Option<String> {
        let outcome = self.hand_over.as_ref()?.result;
        let (rules, last) = (self.view.rules(), self.name(outcome.last_seat()));
        let ending = match outcome.ending() {
            Ending::Target => return Some(format!("{} the target.", does(last, "reach"))),
            Ending::Out => format!("{} out", does(last, "go")),
            _ => "Play is blocked".to_owned(),
        };
        if rules.lowest_wins() {
            return Some(format!("{ending}. Each is charged the pips left."));
        }
        let points =
            outcome.winner().map_or(0, |side| outcome.score(side) - self.view.scores()[side]);
        let (has_scored, points) = (points > 0, counted(points.into(), "point"));
        Some(match outcome.winner().map(|side| side_name(rules, side)) {
            Some(name) if !has_scored => {
                format!(
                    "{ending}. {} the hand{}.",
                    does(name, "win"),
                    short_of_getting_in(rules, &outcome)
                )
            }
            Some(name) if name == last && outcome.ending() == Ending::Out => {
                format!("{ending} for {points}.")
            }
            Some(name) => format!("{ending}. {} {points}.", does(name, "take")),
            None => format!("{ending}. The pips are level."),
        })
    }

    /// Who won the game, once it is over.
    pub fn game_result(&self) -> Option<String> {
        let outcome = self.hand_over.as_ref().filter(|_| self.stage == Stage::GameOver)?.result;
        let rules = self.view.rules();
        let game = if self.has_many_hands() { "match" } else { "game" };
        Some(match outcome.game_winner() {
            Some(YOU) => format!("{} the {game}!", does(side_name(rules, YOU), "win")),
            Some(side) => format!("{} the {game}.", does(side_name(rules, side), "win")),
            None => format!("The {game} is a tie."),
        })
    }

    /// What a finished hand has done to the game: settled it, or wiped its scores.
    pub fn game_news(&self) -> Option<String> {
        let is_wiped = self.hand_over.as_ref()?.result.wipes_scores();
        self.game_result().or_else(|| is_wiped.then(|| "All scores go back to 0.".to_owned()))
    }

    /// The last words of a game, finished or not.
    pub fn farewell(&self) -> String {
        format!("For the same tiles again, use --seed {}.", self.seed)
    }
}
