//! Strategies that pick a tile without looking at what follows.

use fearless_simd::Simd;

use super::Strategy;
use super::tile_math::TileMath;
use crate::game::{Move, View};
use crate::lanes::{LaneMove, LaneStrategy, LaneView, Needs};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Habit {
    HeaviestFirst,
    LightestFirst,
    DoublesFirst,
}

impl Habit {
    #[inline(always)]
    pub(super) fn best(self, view: &View) -> Move {
        view.train().place(self.pick(view.playable()).heaviest().unwrap_or_default())
    }

    /// The one tile to lay.
    #[inline(always)]
    fn pick<T: TileMath>(self, playable: T) -> T {
        match self {
            Self::HeaviestFirst => playable.heaviest(),
            Self::LightestFirst => playable.lightest(),
            Self::DoublesFirst => playable.doubles().or_else(playable).heaviest(),
        }
    }
}

impl Strategy for Habit {
    #[inline(always)]
    fn choose(&mut self, view: &View) -> Move {
        self.best(view)
    }
}

impl LaneStrategy for Habit {
    const NEEDS: Needs = Needs::NOTHING;

    #[inline(always)]
    fn choose<S: Simd>(&self, view: &LaneView<S>) -> LaneMove<S> {
        view.place(self.pick(view.playable()))
    }
}
