//! Scores by what a seat was dealt, where it sat or what it led.

use super::plan::Plan;
use super::results::{Games, Split};
use crate::engine::FactTallies;

pub(super) fn breakdown(plan: &Plan, tallies: &FactTallies) -> Vec<Split> {
    if plan.by.is_empty() {
        return Vec::new();
    }
    // How often in a round each strategy holds any one hand.
    let (groups, in_each) = (plan.groups(), plan.games_per_round() / plan.members());
    let repeats: Vec<usize> = (0..plan.strategies.len())
        .map(|strategy| groups.iter().filter(|group| group.contains(&strategy)).count())
        .map(|groups| if plan.unpaired { 1 } else { groups * in_each })
        .collect();
    let mut splits = Vec::new();
    for (&fact, by_strategy) in plan.by.iter().zip(&tallies.0) {
        for value in 0..fact.limit(&plan.rules) {
            for ((spec, values), &repeats) in plan.strategies.iter().zip(by_strategy).zip(&repeats)
            {
                let Some(cell) = values.get(value).filter(|cell| cell.totals() != [0; 3]) else {
                    continue;
                };
                let [losses, ties, wins] = cell.totals();
                splits.push(Split {
                    fact,
                    value: fact.text(value),
                    strategy: spec.label.clone(),
                    games: Games { wins, losses, ties },
                    score: cell.estimate(plan.par(), repeats as f64),
                });
            }
        }
    }
    splits
}
