//! What a person is told of a game: hints, reasons and reviews, all judged on what the player could know.

mod chain;
mod game;
pub(crate) mod hint;
mod names;
mod notes;
mod reasons;
mod results;
pub(crate) mod review;
mod told;

pub use game::{CoachedGame, Stage};
pub use hint::Hint;
pub use names::Names;
pub use notes::{Note, NoteKind};
pub use review::{Decision, PlayerTotal, Review, ReviewTotals, Reviewer, SeatReview, Story};
pub use told::{NextMove, ToldHand};
