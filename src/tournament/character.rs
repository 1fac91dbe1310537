//! What a game is like by some rules, whoever wins it.

use super::plan::Plan;
use super::results::{Pooled, Results, ratio};
use crate::engine::PlayTally;

/// What the game was like in one tournament of a [`Sweep`](crate::Sweep), or on average in several.
///
/// A figure is `None` if it doesn't apply, or if a stored sweep didn't count it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Character {
    /// How far the score of the side that led is above an equal share.
    pub lead_worth: f64,
    /// How far the 95% interval of that reaches, on its longer side.
    pub lead_margin: f64,
    /// The share of hands that ended blocked.
    pub blocked_rate: f64,
    /// The share of games that nobody won.
    pub tie_rate: f64,
    /// The hands in a mean game.
    pub hands_per_game: Option<f64>,
    /// The tiles laid in a mean game.
    pub tiles_per_game: f64,
    /// The mean number of listed moves when a tile is laid.
    pub choices_per_turn: Option<f64>,
    /// In a match to a target, the share won by a side that was behind after the hand in which the first side reached half of it.
    pub comeback_rate: Option<f64>,
    /// How far the best strategy's score is above a level one, or in a gauntlet the first's, unless all the strategies are the same.
    pub best_edge: Option<f64>,
    /// Whether any of its tournaments has yet to play all the sweep's games.
    pub is_partial: bool,
}

impl Character {
    /// `hands` is the mean in a game, and `play_stats` must be of all the games.
    pub(crate) fn new(
        plan: &Plan,
        results: &Results,
        hands: Option<f64>,
        play_stats: Option<PlayTally>,
        is_partial: bool,
    ) -> Self {
        let games = results.standings.iter().map(|standing| standing.games);
        let leader = results.leader_score;
        // In a gauntlet, only one has a score over the field.
        let is_measured =
            |it: &&Pooled| plan.gauntlet().is_none_or(|featured| featured == it.strategy);
        Self {
            lead_worth: leader.value - plan.par(),
            lead_margin: leader.reach(),
            blocked_rate: results.mean(|it| it.blocked_rate),
            tie_rate: ratio(
                games.clone().map(|it| it.ties).sum(),
                games.map(|it| it.total()).sum(),
            ),
            hands_per_game: hands,
            tiles_per_game: results.mean(|it| it.tiles_per_game),
            choices_per_turn: play_stats.map(|it| ratio(it.choices, it.tiles)),
            comeback_rate: play_stats
                .filter(|_| plan.rules.target().is_some())
                .map(|it| ratio(it.comebacks, it.finished)),
            best_edge: results
                .pooled
                .iter()
                .find(is_measured)
                .map(|it| it.score.value - plan.level()),
            is_partial,
        }
    }

    /// Each figure's mean over those of `all` to which it applies, if each of them counted it.
    pub(crate) fn mean(all: &[Self]) -> Self {
        let mean = |figure: fn(&Self) -> Option<f64>| {
            let count = all.iter().filter_map(figure).count();
            (count > 0).then(|| all.iter().filter_map(figure).sum::<f64>() / count as f64)
        };
        let have_hands = all.iter().all(|it| it.hands_per_game.is_some());
        let have_stats = all.iter().all(|it| it.choices_per_turn.is_some());
        Self {
            lead_worth: mean(|it| Some(it.lead_worth)).unwrap_or_default(),
            // The mixes share their deals, so their errors can't be counted on to cancel.
            lead_margin: mean(|it| Some(it.lead_margin)).unwrap_or_default(),
            blocked_rate: mean(|it| Some(it.blocked_rate)).unwrap_or_default(),
            tie_rate: mean(|it| Some(it.tie_rate)).unwrap_or_default(),
            hands_per_game: mean(|it| it.hands_per_game).filter(|_| have_hands),
            tiles_per_game: mean(|it| Some(it.tiles_per_game)).unwrap_or_default(),
            choices_per_turn: mean(|it| it.choices_per_turn).filter(|_| have_stats),
            comeback_rate: mean(|it| it.comeback_rate).filter(|_| have_stats),
            best_edge: mean(|it| it.best_edge),
            is_partial: all.iter().any(|it| it.is_partial),
        }
    }

    /// Each figure's short name, its meaning, and any value in words.
    pub fn in_words(&self) -> impl Iterator<Item = (&'static str, &'static str, Option<String>)> {
        Self::FIGURES.iter().map(|it| (it.name, it.meaning, it.text(self)))
    }

    #[rustfmt::skip]
    pub(crate) const FIGURES: [Figure; 8] = [
        Figure { name: "lead", meaning: "the score of the side that plays first, in points above an equal share", of: |it| Some(it.lead_worth), in_words: with_margin },
        Figure { name: "blocks", meaning: "the hands that end blocked", of: |it| Some(it.blocked_rate), in_words: percent },
        Figure { name: "ties", meaning: "the games that nobody wins", of: |it| Some(it.tie_rate), in_words: percent },
        Figure { name: "hands", meaning: "those in a game", of: |it| it.hands_per_game, in_words: |it, _| format!("{it:.1}") },
        Figure { name: "tiles", meaning: "those laid in a game", of: |it| Some(it.tiles_per_game), in_words: |it, _| format!("{it:.1}") },
        Figure { name: "choices", meaning: "the moves on offer when a tile is laid", of: |it| it.choices_per_turn, in_words: |it, _| format!("{it:.2}") },
        Figure { name: "comebacks", meaning: "the matches won from behind after the hand that reached half the target", of: |it| it.comeback_rate, in_words: percent },
        Figure { name: "skill", meaning: "the best player's score (in a gauntlet, the first's), in points above level", of: |it| it.best_edge, in_words: |it, _| points(it) },
    ];
}

/// One of the figures of a [`Character`], as it is shown.
pub(crate) struct Figure {
    pub name: &'static str,
    pub meaning: &'static str,
    pub of: fn(&Character) -> Option<f64>,
    in_words: fn(f64, &Character) -> String,
}

impl Figure {
    pub fn text(&self, character: &Character) -> Option<String> {
        (self.of)(character).map(|value| (self.in_words)(value, character))
    }
}

fn with_margin(lead_worth: f64, character: &Character) -> String {
    format!("{} ±{:.1}", points(lead_worth), (100.0 * character.lead_margin).max(0.1))
}

fn points(score: f64) -> String {
    // Adding zero keeps a rounded -0 from showing its sign.
    format!("{:+.1}", (1000.0 * score).round() / 10.0 + 0.0)
}

fn percent(rate: f64, _: &Character) -> String {
    format!("{:.1}%", 100.0 * rate)
}
