//! What the moves of a hand give away about the hidden tiles. The kernel's twin is in `simd/turn.rs`.

use super::{Action, Layout, Start, would_have_led};
use crate::rules::Rules;
use crate::tile::TileSet;

/// One thing that a seat did, and the tiles that were `open` to it. Unless it laid one, it held none of them.
#[derive(Clone, Copy)]
pub(crate) struct Clue {
    pub seat: usize,
    /// `None` where its opening chain stopped, which the history doesn't list.
    pub action: Option<Action>,
    pub open: TileSet,
    /// Whether it had just drawn.
    pub has_drawn: bool,
    /// For a lead that the rules chose, the tiles that it shows to have been dealt to nobody.
    pub undealt: TileSet,
}

/// What a whole hand lacks, if it lacked the `voids` and is now stuck with these tiles `open`.
#[inline(always)]
pub(crate) fn voids_when_stuck(voids: TileSet, open: TileSet, has_drawn: bool) -> TileSet {
    // A tile that was drawn and kept may be of any suit that isn't open now.
    open | voids.only_if(!has_drawn)
}

/// Follows the events of a hand from its start, in one go or a few at a time.
#[derive(Clone, Copy)]
pub(crate) struct ClueFinder {
    layout: Layout,
    seat: usize,
    has_drawn: bool,
}

impl ClueFinder {
    /// For a hand in which `leader` is the first to move.
    #[inline(always)]
    pub fn new(rules: &Rules, start: &Start, leader: usize) -> Self {
        let layout = Layout::new(rules, start.hand_number, leader, rules.tiles());
        Self { layout, seat: leader, has_drawn: false }
    }

    /// Shows `note` the clues in the next `events`, each with its seat, after which it is the `turn` of that seat.
    #[inline(always)]
    pub fn follow(
        &mut self,
        (rules, start): (&Rules, &Start),
        events: impl Iterator<Item = (usize, Action)>,
        turn: usize,
        mut note: impl FnMut(Clue),
    ) {
        let (Self { mut layout, mut seat, mut has_drawn }, mut events) = (*self, events.peekable());
        while let Some((_, action)) = events.next() {
            let undealt = match action {
                Action::Play(lead) if lead.opens && start.forces_lead(rules) => {
                    would_have_led(rules, lead.tile)
                }
                _ => TileSet::EMPTY,
            };
            let mut clue =
                Clue { seat, action: Some(action), open: layout.open(), has_drawn, undealt };
            note(clue);
            match action {
                Action::Play(play) => _ = layout.lay(play),
                Action::Pass => layout.pass(),
                Action::Draw => {}
            }
            has_drawn = action == Action::Draw;
            let next = events.peek().map_or(turn, |event| event.0);
            if next != seat {
                if layout.is_chaining() {
                    (clue.action, clue.open, clue.has_drawn) = (None, layout.open(), false);
                    note(clue);
                }
                layout.give_turn_to(next);
                seat = next;
            }
        }
        *self = Self { layout, seat, has_drawn };
    }
}

/// Shows `note` the clues in all the `events` of a hand, and returns the layout that they leave.
#[inline(always)]
pub(crate) fn follow_clues(
    (rules, start): (&Rules, &Start),
    events: impl Iterator<Item = (usize, Action)>,
    turn: usize,
    note: impl FnMut(Clue),
) -> Layout {
    let mut events = events.peekable();
    let mut finder = ClueFinder::new(rules, start, events.peek().map_or(turn, |event| event.0));
    finder.follow((rules, start), events, turn, note);
    finder.layout
}
