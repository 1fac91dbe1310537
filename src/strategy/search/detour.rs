//! The viewer's later choices in one rollout, as the kernel makes them in a block.

use crate::game::{Move, View};
use crate::simd::{FORKS, Fork, Route, Situation};
use crate::tile::TileSet;

impl Route<'_> {
    /// What the viewer plays in place of the `usual` move, in the deal at `place`. It began with `hand`.
    ///
    /// `forks` counts those that the rollout has passed.
    #[inline]
    pub fn steer(
        &mut self,
        (place, forks): (usize, &mut usize),
        hand: TileSet,
        view: &View,
        usual: Move,
    ) -> Move {
        let other_moves = view.move_count() as u32 - 1;
        if other_moves == 0 || *forks == FORKS || !(view.hand() - hand).is_empty() {
            return usual;
        }
        let fork = std::mem::replace(forks, *forks + 1);
        match self {
            Self::Survey(found) => {
                let usual = (usual.tile.rank() as u64) << 5 | usual.end as u64;
                let ends = view
                    .ends()
                    .map(|(end, number)| u64::from(number + 1).rotate_left(4 * end as u32));
                let situation = Situation(
                    view.hand().bits() << 16 | u128::from(usual),
                    ends.fold(0, u64::wrapping_add),
                );
                found[place][fork] = Fork { situation, other_moves };
            }
            Self::Detour(detour, _) if detour.fork == fork => {
                let mut others = view.moves().filter(|&play| play != usual);
                return others.nth(detour.other_move as usize).unwrap_or(usual);
            }
            _ => {}
        }
        usual
    }
}
