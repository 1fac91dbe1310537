//! The standings, each with its interval bar.

use super::chart::{Bar, Scale, Tick};
use super::{elo_text, exact_percent, interval, name};
use crate::stats::Estimate;
use crate::tournament::{Plan, Results, Standing};

pub(super) struct Standings {
    pub ticks: Vec<Tick>,
    pub rows: Vec<Row>,
    /// At one table, how many share it.
    pub seats: Option<usize>,
    pub has_close_ranks: bool,
    pub has_unrated: bool,
    /// Only a field in which more than two all meet has Elo, and a grid of its pairings.
    pub is_league: bool,
    /// In a gauntlet, the strategy that all the others met, and its score over them all.
    pub featured: Option<(String, String)>,
}

pub(super) struct Row {
    pub name: String,
    pub score: String,
    pub interval: String,
    pub bar: Bar,
    pub elo: String,
    pub elo_interval: String,
    pub is_close: bool,
}

impl Standings {
    pub fn new(plan: &Plan, results: &Results) -> Self {
        let (scores, featured) = (results.like_scores(plan), plan.gauntlet());
        let scale = Scale::covering(scores.iter().map(|&(_, score)| score), plan.level());
        let row = |&(standing, score): &(&Standing, Estimate)| {
            let [elo, elo_interval] = elo_text(standing.elo);
            Row {
                name: name(plan, &standing.strategy),
                score: exact_percent(score),
                interval: interval(score),
                bar: scale.bar(score, plan.level()),
                elo,
                elo_interval,
                is_close: featured.map_or(!standing.clear_of_next, |_| score.covers(0.5)),
            }
        };
        let rows: Vec<Row> = scores.iter().map(row).collect();
        let is_league = featured.is_none() && rows.len() > 2;
        let overall = |&Standing { ref strategy, score, .. }| {
            (name(plan, strategy), format!("{} ({})", exact_percent(score), interval(score)))
        };
        Self {
            ticks: scale.ticks(Scale::across),
            seats: plan.shares_a_table().then(|| plan.members()),
            has_close_ranks: rows.iter().any(|row| row.is_close),
            has_unrated: is_league && rows.iter().any(|row| row.elo_interval.is_empty()),
            is_league,
            featured: featured.and_then(|label| results.standing(label)).map(overall),
            rows,
        }
    }
}
