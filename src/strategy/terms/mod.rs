//! The vocabulary of priority lists, whose move terms are also the features of `weighted`.

#[macro_use]
mod declare;
pub(super) mod formulas;
mod table;

pub(crate) use table::{FEATURES, Term, weighted_sum};

use crate::rules::Rules;

/// A word that a priority list can use, as [`Entrant::terms`](crate::Entrant::terms) lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TermInfo {
    /// How it is written.
    pub name: &'static str,
    /// What it tells, as a sentence.
    pub meaning: &'static str,
    /// Whether it is about a move, and so is a feature of `weighted` too. The rest are about the table.
    pub is_about_move: bool,
    /// Whether it is only ever 1 or 0, and so is a condition by itself.
    pub is_yes_or_no: bool,
}

/// A move term, as `weighted` and its tuning see it.
pub(crate) struct Feature {
    pub term: Term,
    /// `None` for one that tuning leaves at 0.
    pub tuning: Option<Tuning>,
}

#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// A change in the weight that matters about as much as a change of 1 in the weight of `double`.
    pub step: f32,
    /// Whether the feature can differ between moves under some rules.
    pub applies: fn(&Rules) -> bool,
}

impl Term {
    pub fn name(self) -> &'static str {
        self.info().name
    }
}

#[cfg(test)]
mod tests;
