//! Scoring: during play, at the end of a hand, and over a match.

mod bonus;
mod hand;
mod points;
mod scoresheet;

pub use bonus::Bonus;
pub(crate) use bonus::bonuses;
pub(crate) use hand::Outcome;
pub(crate) use points::fives_and_threes;
pub use scoresheet::GameResult;
pub(crate) use scoresheet::Scoresheet;
