use super::Strategy;
use crate::game::{Move, View};

/// Plays the move that leaves the next opponent least likely to be able to play.
///
/// Every unseen tile that the opponent isn't known to lack is as likely as any other to be in its
/// hand, so that is the move which the fewest of them fit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blocker;

impl Strategy for Blocker {
    fn choose(&mut self, view: &View) -> Move {
        let may_hold = view.unseen() - view.lacks(view.rules().seat_after(view.seat()));
        view.best_move(|play| (may_hold - view.open_after(play)).len())
    }
}
