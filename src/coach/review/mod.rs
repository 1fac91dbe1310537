//! Where a game went wrong: each decision judged on what its player could know, as advice would judge it.

mod findings;
mod memo;
mod reviewer;
mod story;
#[cfg(test)]
mod tests;
mod totals;
pub(crate) mod words;

pub(crate) use findings::Moment;
pub use findings::{Decision, Review, SeatReview};
pub use reviewer::Reviewer;
pub(super) use story::Hand;
pub use story::Story;
pub use totals::{PlayerTotal, ReviewTotals};
