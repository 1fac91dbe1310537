//! Ways of playing: the [`Strategy`] trait, and the catalogue of built-in ones.

pub(crate) mod advice;
mod blocker;
mod catalogue;
mod entrant;
mod greedy_score;
mod habits;
mod hand_shape;
mod hidden;
mod options;
mod random;
mod rating;
mod search;
mod tile_math;
mod weighted;

use fearless_simd::{Level, dispatch};

pub(crate) use catalogue::{CATALOGUE, FAST_STRATEGIES};
pub(crate) use entrant::{Entrant, Spec};
pub(crate) use hidden::{Sampler, Story};
pub(crate) use search::rollout::{Rollouts, Style};
pub(crate) use weighted::{FEATURES, Weights};

use crate::game::seeds::Luck;
use crate::game::{Move, Table, View};

/// A way of choosing moves from what one seat can see.
///
/// Take any randomness from [`View::seed`] and keep nothing between calls, and results will be the
/// same on any number of threads.
///
/// ```
/// use boneyard::{Move, Strategy, View};
///
/// /// Leaves as few unseen tiles as possible fitting the train.
/// struct Choker;
///
/// impl Strategy for Choker {
///     fn choose(&mut self, view: &View) -> Move {
///         view.best_move(|play| (view.unseen() - view.open_after(play)).len())
///     }
/// }
/// ```
pub trait Strategy: Send {
    /// Picks one of [`View::moves`]. It is only called when there are at least two.
    fn choose(&mut self, view: &View) -> Move;
}

/// Whoever sits in a seat. Unlike a [`Strategy`], it may fail, and it is trusted with the whole table.
pub(crate) trait Player: Send {
    /// A legal move for the seat to move, which has at least two.
    fn decide(&mut self, table: &Table, luck: Luck) -> Result<Move, Fault>;

    /// Called after each game that this player sat through without a fault of its own.
    fn game_over(&mut self) {}

    /// Whether it has failed so often that it forfeits its games unplayed.
    fn has_withdrawn(&self) -> bool {
        false
    }
}

/// Why a player has no move to give, in words that follow its name, such as "exited with status 1".
pub(crate) type Fault = Box<str>;

/// A [`Strategy`] in a seat, shown only that seat's view.
struct Fair<S> {
    strategy: S,
    level: Level,
}

impl<S: Strategy> Player for Fair<S> {
    fn decide(&mut self, table: &Table, luck: Luck) -> Result<Move, Fault> {
        // Dispatching lets an inlined strategy use the CPU's instructions for counting bits.
        let play = dispatch!(self.level, _ => self.strategy.choose(&table.view(luck)));
        if table.position().allows(play) {
            Ok(play)
        } else {
            Err(format!("chose the illegal move {play}").into())
        }
    }
}
