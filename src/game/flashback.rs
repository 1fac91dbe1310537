//! Earlier turns of a hand, for asking what someone would have played with other tiles.

use super::seeds::Luck;
use super::{Action, Deal, Move, Table, View};
use crate::tile::TileSet;

/// The table just before another seat made a play. What that seat really held can't be reached.
pub(crate) struct Flashback {
    table: Table,
    pub seat: usize,
    pub played: Move,
    /// What the seat laid from then on.
    laid_since: TileSet,
    /// How many tiles had been drawn by the time of the flashback's making.
    drawn_by_now: usize,
}

impl Flashback {
    /// Each play that another seat made before the present of `table`.
    pub(super) fn all(table: &Table, viewer: usize) -> Vec<Self> {
        let mut past = Table::new(table.rules(), table.deal(), *table.start());
        let mut flashbacks: Vec<Self> = Vec::new();
        for event in table.history() {
            let (Action::Play(played), seat) = (event.action(), event.seat()) else { continue };
            past.skip_to_play();
            if seat != viewer {
                let drawn_by_now = table.position().drawn();
                flashbacks.push(Self {
                    table: past.clone(),
                    seat,
                    played,
                    laid_since: TileSet::EMPTY,
                    drawn_by_now,
                });
            }
            for earlier in flashbacks.iter_mut().filter(|earlier| earlier.seat == seat) {
                earlier.laid_since |= TileSet::only(played.tile);
            }
            past.play(played);
        }
        flashbacks
    }

    /// What the seat would have seen, if the tiles now lie as in `guess`.
    #[inline(always)]
    pub fn view(&mut self, guess: &Deal) -> View<'_> {
        let drawn_later: TileSet = guess.boneyard()[self.table.position.drawn()..self.drawn_by_now]
            .iter()
            .copied()
            .collect();
        self.table.position.hands[self.seat] =
            (guess.hands[self.seat] | self.laid_since) - drawn_later;
        self.table.view(Luck::default())
    }
}
