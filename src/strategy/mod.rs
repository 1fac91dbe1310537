//! Ways of playing: the [`Strategy`] trait, and the catalogue of built-in ones.

mod advice;
mod catalogue;
mod chain;
mod evaluator;
mod factory;
mod frozen;
pub(crate) mod learned;
mod levels;
mod naming;
mod options;
mod player;
pub(crate) mod policy;
mod priority;
mod restore;
mod search;
mod shipped;
mod simple;
mod spec;
mod supply;
mod terms;
mod weighted;

pub use advice::Advice;
pub(crate) use advice::{Ranking, chain_from, longest_chain};
#[cfg(test)]
pub(crate) use advice::{SEARCHES, rate_moves, solve_endgame};
pub(crate) use catalogue::CATALOGUE;
pub use evaluator::{Candidate, Evaluator, Number, Seat, Tiles};
pub(crate) use factory::PlayerFactory;
pub(crate) use naming::read_no_file;
pub(crate) use options::ReadFile;
pub(crate) use player::{Fault, SeatedPlayer};
pub(crate) use policy::Policy;
pub(crate) use priority::{PriorityList, Usage};
pub(crate) use search::expert::{replier_to, spell_out_no_network};
pub(crate) use spec::Spec;
pub use supply::{missing_networks, supply_network};
pub use terms::TermInfo;
pub(crate) use terms::{FEATURES, Term};
pub(crate) use weighted::Weights;

use crate::game::{Move, View};

/// A way of choosing moves from what one seat can see.
///
/// Take any randomness from [`View::seed`] and keep nothing between calls, and results will be the
/// same on any number of threads.
///
/// ```
/// use boneyard::{Move, Strategy, View};
///
/// /// Leaves as few unseen tiles as possible fitting the line.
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

#[cfg(test)]
mod tests;
