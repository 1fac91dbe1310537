//! Every strategy against every other, shaded by the size of its lead.

use std::collections::BTreeMap;

use super::name;
use crate::tournament::{Pairing, Plan, Results};

/// How many depths of each colour the style sheet has.
const SHADES: f64 = 4.0;
/// Beyond this many columns, the cells are made small.
const MAX_ROOMY_COLUMNS: usize = 8;
const LONGEST_COLUMN_NAME: usize = 30;

pub(super) struct HeatMap<'a> {
    /// By rank.
    pub names: Vec<String>,
    /// By the rank of each side.
    pub rows: Vec<Vec<Option<&'a Pairing>>>,
    widest_lead: f64,
}

impl<'a> HeatMap<'a> {
    pub fn new(plan: &Plan, results: &'a Results) -> Self {
        let ranked = || results.standings.iter().map(|it| &it.strategy);
        let by_pair: BTreeMap<_, _> =
            results.pairings.iter().map(|it| ((&it.strategy, &it.opponent), it)).collect();
        let row = |own| ranked().map(|other| by_pair.get(&(own, other)).copied()).collect();
        Self {
            names: ranked().map(|label| name(plan, label)).collect(),
            rows: ranked().map(row).collect(),
            widest_lead: results.pairings.iter().map(lead).fold(0.0, f64::max),
        }
    }

    pub fn shade(&self, pairing: &Pairing) -> u8 {
        (SHADES * lead(pairing) / self.widest_lead).ceil() as u8
    }

    pub fn is_large(&self) -> bool {
        self.names.len() > MAX_ROOMY_COLUMNS
    }

    /// Whether columns are headed by name, and not by rank alone.
    pub fn names_columns(&self) -> bool {
        !self.is_large() && self.names.iter().all(|it| it.chars().count() <= LONGEST_COLUMN_NAME)
    }
}

fn lead(pairing: &Pairing) -> f64 {
    (pairing.score.value - 0.5).abs()
}
