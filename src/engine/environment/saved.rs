//! A slot in a few numbers, from which its game is dealt and played again.

use serde::{Deserialize, Serialize};

use super::{EnvSetup, Slot, Slots};
use crate::game::{End, Move};
use crate::tile::Tile;

/// The games that it has begun, and the moves of the last.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedSlot(u64, Vec<u16>);

impl Slots {
    /// Unless they are `in_progress`, the games themselves are left out.
    pub fn save(&self, in_progress: bool) -> impl Iterator<Item = SavedSlot> {
        self.slots.iter().map(move |slot| {
            SavedSlot(slot.begun, slot.plays().filter(|_| in_progress).map(packed).collect())
        })
    }

    /// Takes up its own among all that were `saved`. With `masks` their games go on, and each adds its row.
    ///
    /// `None` if they aren't games by these rules.
    pub fn restore(
        &mut self,
        env: &EnvSetup,
        saved: &[SavedSlot],
        mut masks: Option<&mut Vec<bool>>,
    ) -> Option<()> {
        let mut mask = vec![false; env.encoder.action_count()];
        for slot in &mut self.slots {
            let SavedSlot(begun, moves) = saved.get(slot.number)?;
            slot.begun = *begun;
            if let Some(masks) = &mut masks {
                slot.replay(env, moves)?;
                env.encoder.mask(&slot.view(), &mut mask);
                masks.extend(&mask);
            }
        }
        Some(())
    }
}

impl Slot {
    fn replay(&mut self, env: &EnvSetup, moves: &[u16]) -> Option<()> {
        self.begun = self.begun.checked_sub(1)?;
        self.begin(env);
        self.unasked = 0;
        for &play in moves {
            let is_legal = |&play: &Move| self.goes_on(env) && self.game.table.state().allows(play);
            let play = unpacked(play).filter(is_legal)?;
            self.game.table.play(play);
        }
        self.goes_on(env).then_some(())
    }
}

fn packed(play: Move) -> u16 {
    // The end's fifth bit goes beside the flag.
    let (end, opens) = (play.end as u8, u8::from(play.opens));
    let parts = [end >> 4 << 1 | opens, end & 15, play.covered, play.fresh()];
    parts.into_iter().fold(0, |packed, part| packed << 4 | u16::from(part))
}

fn unpacked(packed: u16) -> Option<Move> {
    let [flags, end, covered, fresh] = [12, 8, 4, 0].map(|shift| (packed >> shift & 15) as u8);
    let (tile, end) =
        (Tile::of_halves(covered, fresh), *End::ALL.get(usize::from(flags >> 1 << 4 | end))?);
    (tile.high() == covered.max(fresh)).then_some(Move {
        tile,
        end,
        covered,
        opens: flags & 1 == 1,
    })
}
