//! Strategies that keep their own hand easy to play.

use super::rating::{Prospect, Rater, Sight};
use super::tile_math::TileMath;

/// Leaves the most tiles in its hand that connect to an open end.
#[derive(Clone, Copy, Debug)]
pub(super) struct MostConnections;

impl MostConnections {
    #[inline(always)]
    pub fn merit<T: TileMath>(play: &Prospect<T>) -> T::Merit {
        // This counts the tile itself too, which fits the end that it opens, whatever the move.
        (play.hand & play.open()).len()
    }
}

impl Rater for MostConnections {
    #[inline(always)]
    fn rate<T: TileMath>(&self, _: &Sight<T>, play: &Prospect<T>) -> T::Merit {
        Self::merit(play)
    }
}

/// Leaves the most different numbers in its hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct MostSuits;

impl MostSuits {
    /// How many of the tile's two numbers the hand still has. A double has only one to lose.
    #[inline(always)]
    pub fn merit<T: TileMath>(play: &Prospect<T>) -> T::Merit {
        (play.rest & play.covered).len_up_to_one()
            + ((play.rest & play.fresh) | play.tile.doubles()).len_up_to_one()
    }
}

impl Rater for MostSuits {
    #[inline(always)]
    fn rate<T: TileMath>(&self, _: &Sight<T>, play: &Prospect<T>) -> T::Merit {
        Self::merit(play)
    }
}
