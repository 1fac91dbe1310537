//! Strategies that keep their own hand easy to play.

use super::rating::{Prospect, Rater, Sight};
use super::tile_math::TileMath;

/// Leaves the most tiles in its hand that connect to an open end.
#[derive(Clone, Copy, Debug)]
pub(super) struct MostConnections;

impl Rater for MostConnections {
    #[inline(always)]
    fn rate<T: TileMath>(&self, _: &Sight<T>, play: &Prospect<T>) -> T::Number {
        (play.rest & play.open()).count()
    }
}

/// Leaves the most different numbers in its hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct MostSuits;

impl Rater for MostSuits {
    /// How many of the tile's two numbers the hand still has. A double has only one to lose.
    #[inline(always)]
    fn rate<T: TileMath>(&self, _: &Sight<T>, play: &Prospect<T>) -> T::Number {
        (play.rest & play.covered).any() + ((play.rest & play.fresh) | play.tile.doubles()).any()
    }
}
