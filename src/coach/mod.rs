//! What a person is told of a game: hints, reasons and reviews, all judged on what the player could know.

mod chain;
pub(crate) mod hint;
mod names;
mod reasons;
pub(crate) mod review;

pub use hint::Hint;
pub(crate) use names::Names;
pub use review::{Decision, PlayerTotal, Review, ReviewTotals, Reviewer, SeatReview, Story};
