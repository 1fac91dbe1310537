//! Where a game went wrong: each decision judged on what its player could know, as advice would judge it.

mod chart;
mod findings;
mod memo;
mod outline;
mod reviewer;
mod story;
#[cfg(test)]
mod tests;
mod totals;
mod words;

pub(crate) use chart::{Mark, Point};
pub(crate) use findings::Moment;
pub use findings::{Decision, Review, SeatReview};
pub(crate) use outline::{Outline, Turn};
pub use reviewer::Reviewer;
pub(super) use story::Hand;
pub use story::Story;
pub use totals::{PlayerTotal, ReviewTotals};
