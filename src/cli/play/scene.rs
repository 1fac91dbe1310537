//! All that the person may see, and the words for it that both front ends share.

use super::YOU;
use crate::cli::show::layout_in_words;
use crate::cli::show::text::shortened;
use crate::{CoachedGame, Entrant, Stage, View};

pub(super) struct Scene<'a> {
    pub game: &'a CoachedGame,
    pub view: View<'a>,
    pub stage: Stage,
    /// For each seat after the person's.
    pub seated: &'a [Entrant],
    /// For each game that has been finished at this sitting, whether the person won it.
    pub results: Vec<bool>,
}

impl Scene<'_> {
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
        let in_seat = |seat: usize| {
            format!("{} as {}", marked(&self.seated[seat - 1]), self.game.names().name(seat))
        };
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

    /// Such as `You 35, Computer 20 (to 150)`.
    pub fn score(&self) -> String {
        self.game.score_in_words() + &self.goal()
    }

    /// Such as ` (to 150)`.
    pub fn goal(&self) -> String {
        match (self.view.rules().target(), self.view.rules().lowest_wins()) {
            (Some(target), true) => format!(" (to {target}, low wins)"),
            (Some(target), false) if self.view.carried() > 0 && self.game.result().is_none() => {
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
        let rules = self.view.rules();
        (rules.is_match() && rules.length() != Some(1))
            .then(|| format!("Hand {}{}", self.view.hand_number() + 1, of.unwrap_or_default()))
    }

    /// The tiles on the table, as a name and tiles for each row.
    pub fn layout_in_words(&self) -> Vec<(String, String)> {
        let owner = |seat| {
            if seat == YOU { "yours".into() } else { format!("{}'s", self.game.names().name(seat)) }
        };
        layout_in_words(&self.view, |seat| Some(owner(seat)))
    }

    /// The last words of a game, finished or not.
    pub fn farewell(&self) -> String {
        format!("For the same tiles again, use --seed {}.", self.game.seed())
    }
}
