//! Exact values for two-sided games with every tile visible.
//!
//! Alpha-beta over the same [`Position`](crate::game::Position) that every game is played on, with
//! move ordering and a transposition table.

mod count;
mod memory;
mod search;

pub(crate) use count::continuations;
pub(crate) use search::{Goal, Solver};

#[cfg(test)]
mod tests;
