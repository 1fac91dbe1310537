//! The game itself: the deal, the layouts, moves, scoring, matches, and what a seat can see.
//!
//! [`State`] holds the rules of play. Tournaments, replays, search and the solver all drive it,
//! most of them through a [`Table`], which adds the deal and the public history, and a [`Match`] goes from hand to hand.

mod clues;
mod deal;
mod draws;
mod encoder;
mod layout;
mod lead;
mod matches;
mod moves;
mod notation;
mod position;
mod public_state;
mod record;
mod scoring;
pub(crate) mod seeds;
mod state;
mod stepped;
mod table;
mod tableau;
mod view;

pub(crate) use clues::{Clue, ClueFinder, follow_clues, voids_when_stuck};
pub(crate) use deal::{Deal, Dealer};
pub(crate) use draws::Draws;
pub use encoder::Encoder;
pub use layout::Foot;
pub(crate) use layout::{
    CHAIN_IS_OVER, Ends, Layout, Line, Moves, Told, Variant, question, read_marks, settle,
};
pub(crate) use lead::{forced_lead, would_have_led};
pub(crate) use matches::Match;
pub use moves::{Action, End, Event, Move};
pub(crate) use notation::{Follower, Name, SeatNames, Spot, Transcript, Written, place_of};
pub use position::{HandResult, Position};
pub(crate) use public_state::{PublicState, Scores, Start};
pub(crate) use record::write_record;
pub use record::{Record, RecordChecker};
pub use scoring::{Bonus, GameResult};
pub(crate) use scoring::{Outcome, Scoresheet, bonuses, fives_and_threes};
pub use state::Ending;
pub(crate) use state::State;
pub use stepped::Game;
pub(crate) use table::Table;
pub use tableau::{OpenEnd, Panel, PlacedTile};
pub use view::View;

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
