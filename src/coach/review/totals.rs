//! What the reviews of many games add up to, for each player.

use std::collections::BTreeMap;

use super::Review;
use crate::stats::{Estimate, Ratio};
use crate::text::{group_by_key, grouped};

/// Players past this many are summed up together, which keeps memory flat.
const MOST_PLAYERS: usize = 50;
/// Losses are rare and large, so the spread of fewer games than this says little.
const FEWEST_GAMES: u64 = 5;

/// Sums up reviews by the players' names, or by seat where they have none.
#[derive(Clone, Debug, Default)]
pub struct ReviewTotals {
    games: u64,
    by_player: BTreeMap<String, Sums>,
}

#[derive(Clone, Debug, Default)]
struct Sums {
    games: u64,
    hands: u64,
    choices: u64,
    mistakes: u64,
    /// A game is a group, since a close match raises the stakes of all its hands.
    thrown_away: Ratio,
    luck: f64,
}

/// How one player did over many games.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerTotal {
    /// Its name, which is safe to print.
    pub player: String,
    /// How many hands it played, in any seat.
    pub hands: u64,
    /// How many of its turns had two moves or more.
    pub choices: u64,
    /// How many of those were mistakes.
    pub mistakes: u64,
    /// The chance [thrown away](crate::SeatReview::thrown_away) in an average hand. Its interval is infinite until there are five games.
    pub thrown_away: Estimate,
    /// The luck in an average hand.
    pub luck: f64,
}

impl ReviewTotals {
    /// Counts one more game.
    pub fn add(&mut self, review: &Review) {
        self.games += 1;
        let named = review.seats().iter().map(|seat| {
            let name =
                seat.player.clone().unwrap_or_else(|| review.story.names.name_within(seat.seat));
            let has_room =
                self.by_player.len() < MOST_PLAYERS || self.by_player.contains_key(&name);
            (if has_room { name } else { "all others".into() }, seat)
        });
        for (name, seats) in group_by_key(named) {
            let (sums, hands) =
                (self.by_player.entry(name).or_default(), seats.len() * seats[0].hands);
            (sums.games, sums.hands) = (sums.games + 1, sums.hands + hands as u64);
            sums.thrown_away.add(seats.iter().map(|it| it.thrown_away()).sum(), hands as f64);
            for seat in seats {
                sums.choices += seat.decisions.len() as u64;
                sums.mistakes += seat.mistakes().len() as u64;
                sums.luck += seat.luck();
            }
        }
    }

    /// How many games it has counted.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The least wasteful first.
    pub fn players(&self) -> Vec<PlayerTotal> {
        let total = |(name, it): (&String, &Sums)| PlayerTotal {
            player: name.clone(),
            hands: it.hands,
            choices: it.choices,
            mistakes: it.mistakes,
            thrown_away: match it.thrown_away.estimate() {
                enough if it.games >= FEWEST_GAMES => enough,
                few => Estimate::new(few.value, f64::NEG_INFINITY, f64::INFINITY),
            },
            luck: it.luck / it.hands as f64,
        };
        let mut players: Vec<PlayerTotal> = self.by_player.iter().map(total).collect();
        players.sort_by(|one, other| one.thrown_away.value.total_cmp(&other.thrown_away.value));
        players
    }
}

impl PlayerTotal {
    /// The headings of its [`cells`](Self::cells).
    pub const COLUMNS: [&str; 6] =
        ["hands", "choices", "mistakes", "thrown away", "95% interval", "luck"];

    /// Its figures in print.
    pub fn cells(&self) -> [String; 6] {
        let [hands, choices, mistakes] = [self.hands, self.choices, self.mistakes].map(grouped);
        let Estimate { value, low, high } = self.thrown_away.map(|chance| 100.0 * chance);
        let interval =
            if low.is_finite() { format!("{low:.2} to {high:.2}") } else { "too few games".into() };
        [
            hands,
            choices,
            mistakes,
            format!("{value:.2}%"),
            interval,
            format!("{:+.2}%", 100.0 * self.luck),
        ]
    }
}
