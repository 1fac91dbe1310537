//! The numbers that each seat has been stuck on in a hand, and its draws since. A table's voids forget them at the next draw.

use super::{Action, ClueFinder, View};
use crate::rules::MAX_SEATS;
use crate::tile::TileSet;

#[derive(Clone, Default)]
pub(crate) struct Draws {
    /// With how many events it has followed.
    finder: Option<(ClueFinder, usize)>,
    /// By seat, its draws, and by number how many of them it had made when it was last stuck on that.
    counts: [u8; MAX_SEATS],
    when_stuck: [[Option<u8>; 16]; MAX_SEATS],
}

impl Draws {
    /// Follows the events that are new in this `view`, which has to be of the same hand as any before.
    #[inline(always)]
    pub fn catch_up(&mut self, view: &View) {
        let (rules, start, history) = (view.rules(), view.start(), view.history());
        let leader = history.first().map_or(view.turn(), |event| event.seat());
        let (finder, followed) =
            self.finder.get_or_insert_with(|| (ClueFinder::new(rules, start, leader), 0));
        let new = &history[std::mem::replace(followed, history.len())..];
        finder.follow(
            (rules, start),
            new.iter().map(|event| (event.seat(), event.action())),
            view.turn(),
            #[inline(always)]
            |clue| {
                if let Some(action @ (Action::Draw | Action::Pass)) = clue.action {
                    let count = &mut self.counts[clue.seat];
                    *count += u8::from(action == Action::Draw);
                    for double in (clue.open & TileSet::DOUBLES).tiles() {
                        self.when_stuck[clue.seat][usize::from(double.low()) % 16] = Some(*count);
                    }
                }
            },
        );
    }

    /// By number, the tiles that `seat` has drawn since it was last stuck on that, if it ever was.
    #[inline(always)]
    pub fn since_stuck(&self, seat: usize) -> impl Iterator<Item = Option<u8>> + Clone {
        self.when_stuck[seat].iter().map(move |then| Some(self.counts[seat] - (*then)?))
    }
}
