//! A dominoes simulator and strategy benchmark.

// Without the command line, the parts of the engine that only it calls go unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod error;
mod text;

mod arena;
mod game;
mod lanes;
mod rules;
mod solver;
mod stats;
mod strategy;
mod tile;
#[doc(hidden)]
pub mod workloads;

#[cfg(feature = "cli")]
mod bot;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod store;

pub use arena::{Games, Pairing, Results, Standing, Tournament};
pub use error::Error;
pub use game::{Action, End, Event, Move, View};
pub use rules::Rules;
pub use stats::Estimate;
pub use strategy::Strategy;
pub use tile::{Domino, Pile, TileSet};
