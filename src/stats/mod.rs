//! Intervals, ratings and the sequential test: pure functions of counts.
//!
//! The unit of evidence is the round, since its games share a deal. Logarithms come from `libm`, so
//! that every platform writes the same digits.

mod clusters;
mod control_variate;
mod elo;
mod estimate;
mod evidence;
mod optimism;
mod print;
mod ratio;
mod sample;
mod sprt;

pub(crate) use clusters::Clusters;
pub(crate) use control_variate::ControlledMean;
pub(crate) use elo::{Meeting, elo_of, ratings};
pub use estimate::Estimate;
pub(crate) use evidence::{Evidence, blend};
pub(crate) use optimism::optimism;
pub(crate) use ratio::Ratio;
pub(crate) use sample::{BATCHES, Sample};
pub(crate) use sprt::Sprt;
pub use sprt::Verdict;
