//! What each seat has shown of its hand: by the tiles that it laid, and by those that it didn't.

use crate::game::{Action, Clue, View, voids_when_stuck};
use crate::rules::MAX_SEATS;
use crate::tile::TileSet;

/// How strongly the play so far speaks against a seat's holding a tile, the strongest first.
pub(super) const DOUBTS: usize = 4;

/// One seat's part in a hand.
#[derive(Clone, Copy, Default)]
pub(super) struct Shown {
    /// By number, how often it has left it open, and how often covered it.
    pub opened: [u8; 16],
    pub covered: [u8; 16],
    /// The number that its latest tile left open.
    pub latest: Option<u8>,
    /// The tiles that it can't hold.
    pub void: TileSet,
    /// Those that it could hold only by a later draw.
    was_void: TileSet,
    /// Those that would have fitted when it laid another.
    passed_over: TileSet,
    /// Those of them that it would have had cause to lay: heavier ones, or twice passed over.
    spurned: TileSet,
}

impl Shown {
    #[inline(always)]
    pub fn by_all(view: &View) -> [Self; MAX_SEATS] {
        let mut seats = [Self::default(); MAX_SEATS];
        view.for_each_clue(
            #[inline(always)]
            |Clue { seat, action, open, has_drawn, undealt }| {
                if !undealt.is_empty() {
                    seats.iter_mut().for_each(|it| (it.void, it.was_void) = (undealt, undealt));
                }
                let seat = &mut seats[seat % MAX_SEATS];
                if let Some(Action::Play(play)) = action {
                    seat.opened[usize::from(play.fresh()) % 16] += 1;
                    seat.covered[usize::from(play.covered) % 16] += 1;
                    seat.latest = Some(play.fresh());
                    if !(has_drawn || play.opens && view.is_lead_forced()) {
                        seat.spurned |= open.heavier_than(play.tile) | open & seat.passed_over;
                        seat.passed_over |= open;
                    }
                } else {
                    seat.void = voids_when_stuck(seat.void, open, has_drawn);
                    seat.spurned = seat.spurned.only_if(!has_drawn);
                    seat.was_void |= open;
                }
            },
        );
        seats
    }

    /// The `unseen` tiles that there is any doubt of, each in just one of the [`DOUBTS`].
    #[inline(always)]
    pub fn doubts(&self, unseen: TileSet) -> [TileSet; DOUBTS] {
        let possible = unseen - self.was_void;
        [
            unseen & self.void,
            unseen & (self.was_void - self.void),
            possible & self.spurned,
            possible & (self.passed_over - self.spurned),
        ]
    }

    /// The rest of the `unseen` tiles.
    #[inline(always)]
    pub fn undoubted(&self, unseen: TileSet) -> TileSet {
        unseen - self.was_void - self.passed_over
    }
}
