use super::Strategy;
use crate::game::{Move, View};

/// Plays the move that scores most at once. Without `fives` none does, so it plays as `heaviest-first`.
#[derive(Clone, Copy, Debug)]
pub(super) struct GreedyScore;

impl Strategy for GreedyScore {
    fn choose(&mut self, view: &View) -> Move {
        view.best_move(|play| if view.rules().fives { view.train_after(play).fives() } else { 0 })
    }
}
