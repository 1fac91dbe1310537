//! The standings, each with its interval bar.

use super::chart::Scale;
use crate::stats::Estimate;
use crate::tournament::{Plan, Results, Standing};

pub(super) struct Standings<'a> {
    /// By rank, each strategy with the score that is drawn for it.
    pub rows: Vec<(&'a Standing, Estimate)>,
    pub scale: Scale,
    /// In a gauntlet, the strategy that all the others met.
    pub featured: Option<&'a Standing>,
}

impl<'a> Standings<'a> {
    pub fn new(plan: &Plan, results: &'a Results) -> Self {
        let rows = results.like_scores(plan);
        let scale = Scale::covering(rows.iter().map(|&(_, score)| score), plan.level());
        Self { rows, scale, featured: plan.gauntlet().and_then(|label| results.standing(label)) }
    }

    /// Only a field in which more than two all meet has Elo, and a grid of its pairings.
    pub fn is_league(&self) -> bool {
        self.featured.is_none() && self.rows.len() > 2
    }

    pub fn is_close(&self, standing: &Standing, score: &Estimate) -> bool {
        self.featured.map_or(!standing.clear_of_next, |_| score.covers(0.5))
    }

    pub fn has_close_ranks(&self) -> bool {
        self.rows.iter().any(|(standing, score)| self.is_close(standing, score))
    }

    pub fn has_unrated(&self) -> bool {
        self.is_league() && self.rows.iter().any(|(it, _)| it.elo.elo_text()[1].is_empty())
    }
}
