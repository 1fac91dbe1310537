//! A section for each fact that the games are split by.

use super::plot::{Column, Plots, Score, scale_of};
use super::{name, percent};
use crate::engine::Fact;
use crate::tournament::{Plan, Results, Split};

/// A score from fewer games than this is too wide to draw beside those from many.
const FEW_GAMES: u64 = 100;

pub(super) struct Section {
    pub fact: Fact,
    pub title: &'static str,
    pub note: String,
    pub plots: Plots,
}

pub(super) fn sections(plan: &Plan, results: &Results) -> Vec<Section> {
    let by_fact = results.breakdown.chunk_by(|one, next| one.fact == next.fact);
    by_fact.map(|splits| Section::new(plan, results, splits)).collect()
}

impl Section {
    fn new(plan: &Plan, results: &Results, splits: &[Split]) -> Self {
        let games = || splits.iter().map(|split| split.games.total());
        let least = FEW_GAMES.min(games().max().unwrap_or(0) / 10);
        let labels = || results.standings.iter().map(|standing| &standing.strategy);
        let column = |splits: &[Split]| {
            let own = |label| splits.iter().find(|split| &split.strategy == label);
            let score = |split: &Split| Score {
                estimate: split.score,
                is_drawn: split.games.total() >= least,
            };
            let scores = labels().map(|label| own(label).map(score)).collect();
            Column { value: splits[0].value.clone(), level: plan.par(), scores }
        };
        let columns: Vec<Column> =
            splits.chunk_by(|one, next| one.value == next.value).map(column).collect();

        let fact = splits[0].fact;
        let (title, axis) = match fact {
            Fact::Doubles => ("By doubles", "doubles dealt"),
            Fact::Pips => ("By pips", "pips dealt"),
            Fact::LongestSuit => ("By longest suit", "tiles in the longest suit"),
            Fact::Seat => ("By seat", "turns after the leader"),
            Fact::Opening => ("By opening", "tile led"),
        };
        let mut note = format!(
            "The score of a seat's side, by that seat's first hand. Whiskers are 95% intervals, and the darker rule marks a level score, {}.",
            percent(plan.par(), 1)
        );
        if fact == Fact::Opening {
            note += " A lead's score is also that of the hands from which it is chosen.";
        }
        if let Some(featured) = plan.gauntlet().map(|label| name(plan, label)) {
            note += &format!(
                " {featured}'s scores are over the field, and the others' are against it."
            );
        }
        if games().any(|games| games < least) {
            note += &format!(" A score from fewer than {least} games is in the table alone.");
        }
        let names = labels().map(|label| name(plan, label)).collect();
        Self {
            fact,
            title,
            note,
            plots: Plots::new(axis, names, &columns, scale_of(columns.iter())),
        }
    }
}
