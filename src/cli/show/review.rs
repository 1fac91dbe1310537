//! Reviews, and what many of them add up to.

use std::collections::BTreeMap;

use console::{Alignment, measure_text_width, pad_str};

use super::text::{heading, shortened, wrap};
use crate::Review;
use crate::text::grouped;

/// Players past this many are summed up together, which keeps memory flat.
const MOST_PLAYERS: usize = 50;

/// Under a heading, which names the line if it is `from_a_file`.
pub(crate) fn in_lines(review: &Review, from_a_file: bool, is_first: bool) -> Vec<String> {
    let story = review.story();
    let place = if from_a_file { format!("line {}: ", story.line()) } else { String::new() };
    let mut lines = Vec::from_iter((!is_first).then(String::new));
    lines.extend(heading(&(place + &story.rules().title())));
    lines.extend(wrapped(review));
    lines
}

/// Its paragraphs, with blank lines between.
pub(crate) fn wrapped(review: &Review) -> Vec<String> {
    review.in_words().join("\n\n").lines().flat_map(|line| wrap(line, 4)).collect()
}

#[derive(Default)]
pub(crate) struct Totals {
    games: u64,
    by_player: BTreeMap<String, Total>,
}

#[derive(Default)]
struct Total {
    hands: u64,
    choices: u64,
    mistakes: u64,
    thrown_away: f64,
    luck: f64,
}

impl Totals {
    pub fn add(&mut self, review: &Review) {
        self.games += 1;
        for seat in review.seats() {
            let name = seat.player.clone().unwrap_or_else(|| format!("seat {}", seat.seat));
            let has_room =
                self.by_player.len() < MOST_PLAYERS || self.by_player.contains_key(&name);
            let total = self
                .by_player
                .entry(if has_room { name } else { "all others".into() })
                .or_default();
            total.hands += seat.hands as u64;
            total.choices += seat.decisions.len() as u64;
            total.mistakes += seat.mistakes().len() as u64;
            total.thrown_away += seat.thrown_away();
            total.luck += seat.luck();
        }
    }

    /// A table of the players, the least wasteful first, if there were several games.
    pub fn in_lines(&self) -> Vec<String> {
        if self.games < 2 {
            return Vec::new();
        }
        let mut players: Vec<(String, &Total)> =
            self.by_player.iter().map(|(name, it)| (shortened(name, 24), it)).collect();
        players.sort_by(|(_, one), (_, other)| {
            one.a_hand(one.thrown_away).total_cmp(&other.a_hand(other.thrown_away))
        });
        let width = players.iter().map(|(name, _)| measure_text_width(name)).fold(6, usize::max);
        let row = |name: &str, [hands, choices, mistakes, thrown, luck]: [String; 5]| {
            let name = pad_str(name, width, Alignment::Left, None);
            format!("{name}{hands:>9}{choices:>10}{mistakes:>10}{thrown:>14}{luck:>9}")
        };
        let mut lines = vec![String::new()];
        lines.extend(heading(&format!(
            "All {} games, with the chance thrown away and the luck in an average hand",
            grouped(self.games)
        )));
        lines.push(row(
            "player",
            ["hands", "choices", "mistakes", "thrown away", "luck"].map(String::from),
        ));
        for (name, it) in players {
            let [hands, choices, mistakes] = [it.hands, it.choices, it.mistakes].map(grouped);
            let (thrown, luck) = (
                format!("{:.2}%", it.a_hand(it.thrown_away)),
                format!("{:+.2}%", it.a_hand(it.luck)),
            );
            lines.push(row(&name, [hands, choices, mistakes, thrown, luck]));
        }
        lines
    }
}

impl Total {
    /// In percent.
    fn a_hand(&self, chance: f64) -> f64 {
        100.0 * chance / self.hands as f64
    }
}
