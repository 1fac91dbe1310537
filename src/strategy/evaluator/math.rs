//! Arithmetic that reads the same for one game and for a vector of games.

use std::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, Neg, Sub, SubAssign};

/// Only this crate's engines have these types, so that the traits can grow.
pub trait Sealed {
    /// Itself, hidden from the optimiser, which then can't hoist a rare branch's work out of that branch.
    #[doc(hidden)]
    #[inline(always)]
    fn black_box(&self) -> &Self {
        self
    }
}

/// A set of tiles in an [`Evaluator`](crate::Evaluator), with `&`, `|` and `-`.
pub trait Tiles:
    Sealed + Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Sub<Output = Self>
{
    /// What it is counted in.
    type Number: Number;

    /// Just the doubles.
    fn doubles(self) -> Self;
    /// How many tiles there are.
    fn count(self) -> Self::Number;
    /// The pips on all of them.
    fn pips(self) -> Self::Number;
    /// 1 if there is a tile, else 0.
    fn any(self) -> Self::Number;
    /// 1 if there is no tile, else 0.
    fn none(self) -> Self::Number;
}

/// An `f32` in an [`Evaluator`](crate::Evaluator), with `+ - * /`. A plain `f32` may stand on the right of each.
///
/// Every CPU does these alike, so a score is the same on either engine. For a constant elsewhere,
/// use [`Candidate::number`](crate::Candidate::number).
pub trait Number:
    Sealed
    + Copy
    + AddAssign
    + SubAssign
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
    + Div<f32, Output = Self>
{
    /// `other` if that is greater, and otherwise this.
    fn max(self, other: Self) -> Self;
    /// `other` if that is less, and otherwise this.
    fn min(self, other: Self) -> Self;
    /// 1 if this is greater than `other`, else 0.
    fn exceeds(self, other: Self) -> Self;
}
