//! Advice in a small endgame, which is solved for every way that the hidden tiles can lie.

use super::short_of_certain;
use crate::game::View;
use crate::inference::Sampler;
use crate::solver::Solver;

/// The most ways that they may lie.
const MAX_DEALS: usize = 20_000;
/// The most tiles that may be in hands or still to be drawn.
const MAX_TILES_IN_PLAY: usize = 14;
/// The solver's nodes, shared evenly among the deals, of which none may need more than its share.
const NODES: u64 = 2_000_000;

/// The share of the consistent deals that each move wins, if from then on everyone plays perfectly.
pub(crate) fn solve(view: &View) -> Option<Vec<f64>> {
    let held: usize = (0..view.rules().players()).map(|seat| view.hand_size(seat)).sum();
    if held + view.drawable() > MAX_TILES_IN_PLAY {
        return None;
    }
    let (deals, moves) = (Sampler::new(view).every_deal(MAX_DEALS)?, Vec::from_iter(view.moves()));
    let (mut solver, nodes) = (Solver::default(), NODES / deals.len() as u64);
    let (mut wins, mut total) = (vec![0.0; moves.len()], 0.0);
    for (deal, weight) in &deals {
        let chances = solver.chances(&view.determinize(deal), &moves, nodes)?;
        wins.iter_mut().zip(chances).for_each(|(wins, chance)| *wins += weight * f64::from(chance));
        total += weight;
    }
    let share = |wins: f64| match wins == 0.0 || wins == total {
        true => wins / total,
        false => short_of_certain(wins / total),
    };
    Some(wins.into_iter().map(share).collect())
}
