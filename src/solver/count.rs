use std::collections::HashMap;

use super::memory::fingerprint;
use super::search::after;
use crate::game::{Deal, Position, Table};

/// The distinct ways to finish the hand by listed moves, or `None` if that takes more than `nodes` choices.
pub(crate) fn continuations(table: &Table, nodes: u64) -> Option<u128> {
    Counter { deal: table.deal(), counted: HashMap::new(), nodes_left: nodes }
        .count(*table.position())
}

struct Counter<'a> {
    deal: &'a Deal,
    counted: HashMap<u64, u128>,
    nodes_left: u64,
}

impl Counter<'_> {
    /// Keeps memory under 100 MB. Past it, positions are just counted again.
    const MOST_REMEMBERED: usize = 1_500_000;

    fn count(&mut self, mut position: Position) -> Option<u128> {
        position.skip_to_play(self.deal);
        if position.is_over() {
            return Some(1);
        } else if let Some(forced) = position.only_move() {
            return self.count(after(&position, forced));
        }
        let fingerprint = fingerprint(&position, 0);
        if let Some(&ways) = self.counted.get(&fingerprint) {
            return Some(ways);
        }
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let ways = position
            .moves()
            .try_fold(0_u128, |ways, play| ways.checked_add(self.count(after(&position, play))?))?;
        if self.counted.len() < Self::MOST_REMEMBERED {
            self.counted.insert(fingerprint, ways);
        }
        Some(ways)
    }
}
