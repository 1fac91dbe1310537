//! A double that is owed tiles.

use std::fmt;

/// A double on a tree that has to get more tiles before any other play. It shows as `the 5s need two more toes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Foot {
    /// The number on the double.
    pub number: u8,
    /// How many more tiles it needs.
    pub owed: u8,
    /// Whether it is the engine, whose tiles are called arms, not toes.
    pub is_engine: bool,
}

impl fmt::Display for Foot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const COUNTS: [&str; 9] =
            ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
        let suit = if self.number == 0 { "blank".into() } else { self.number.to_string() };
        let (count, plural) =
            (COUNTS[usize::from(self.owed).min(8)], if self.owed == 1 { "" } else { "s" });
        let limb = if self.is_engine { "arm" } else { "toe" };
        write!(f, "the {suit}s need {count} more {limb}{plural}")
    }
}
