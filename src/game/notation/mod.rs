//! The one reader of moves, in all the ways that people, bots and Boneyard itself write them.

mod follow;
mod names;
mod own;
mod piece;
mod reader;
mod speaker;
#[cfg(test)]
mod tests;
mod transcript;
mod written;

pub(crate) use follow::Follower;
pub(crate) use names::{SeatNames, place_of};
pub(crate) use transcript::Transcript;
pub(crate) use written::{Name, Spot, Written};
