//! What one player knows of a hand.

use crate::game::{Action, Start, View};
use crate::rules::Rules;
use crate::tile::{Tile, TileSet};

/// One seat's own tiles, and everything that has happened in public.
#[derive(Clone, Debug)]
pub(crate) struct InformationSet {
    pub(super) rules: Rules,
    pub(super) start: Start,
    pub(super) seat: usize,
    pub(super) hand: TileSet,
    /// The seat to move, and whether that is this one, with a tile that fits.
    pub(super) turn: usize,
    pub(super) has_turn: bool,
    pub(super) events: Vec<(usize, Action)>,
    /// Whether play has been found to be blocked.
    pub(super) is_blocked: bool,
    /// Where it matters, the tiles that this seat was dealt, and then those that it drew, in order.
    pub(super) received: Vec<Tile>,
}

impl InformationSet {
    pub(super) fn of(view: &View) -> Self {
        let events = view.history().iter().map(|event| (event.seat(), event.action())).collect();
        Self {
            rules: *view.rules(),
            start: *view.start(),
            seat: view.seat(),
            hand: view.hand(),
            turn: view.turn(),
            has_turn: !view.playable().is_empty(),
            events,
            is_blocked: view.is_blocked(),
            received: Vec::new(),
        }
    }

    /// Before any move, with the leader to make it. On a line, whoever leads is put in seat 0.
    pub(super) fn before_play(rules: &Rules, start: Start, hand: TileSet) -> Self {
        let (seat, (events, received, is_blocked)) =
            (start.leader.unwrap_or(0), Default::default());
        Self {
            rules: *rules,
            start,
            seat,
            hand,
            turn: seat,
            has_turn: true,
            events,
            is_blocked,
            received,
        }
    }

    pub(super) fn has_drawn(&self, seat: usize) -> bool {
        self.events.contains(&(seat, Action::Draw))
    }
}
