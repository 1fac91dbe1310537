//! Running many games: who meets whom, the threads, and the figures that come of it.
//!
//! Fixtures are numbered round by round, and a run is always a whole number of them from the first,
//! so threads, shards, checkpoints and longer runs all come down to adding tallies.

mod ablation;
mod breakdown;
mod character;
mod figures;
mod grid;
mod jobs;
mod one_table;
mod plan;
mod progress;
mod results;
mod runner;
mod standings;
mod tuning;

pub(crate) use ablation::Ablation;
pub use ablation::{ExplainedLine, Explanation};
pub use character::Character;
pub(crate) use character::Figure;
pub(crate) use grid::{Grid, Mix};
pub(crate) use plan::{Challenge, Format, Plan, Shard};
pub(crate) use progress::Progress;
pub use results::{Games, Pairing, Results, Split, Standing};
pub(crate) use runner::Runner;
pub(crate) use standings::{forfeits_of, pooled_without_tallies};
pub(crate) use tuning::Tuning;

#[cfg(test)]
mod tests;
