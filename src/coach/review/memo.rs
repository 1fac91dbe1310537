//! What has been worked out for recent views, so that a game's hints and reviews share their searches.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use crate::game::{Event, Start, View};
use crate::rules::Rules;
use crate::tile::TileSet;

/// Enough for one seat's turns in a long match. The limit keeps memory flat over many games.
const MOST_KEPT: usize = 1000;

/// All that a search depends on, where there is a history.
type Key = (TileSet, usize, Rules, Start, Vec<Event>);

/// Its clones share what it knows.
#[derive(Clone, Debug, Default)]
pub(super) struct Memo<T>(Arc<Mutex<VecDeque<(Key, T)>>>);

impl<T: Clone> Memo<T> {
    pub fn get(&self, view: &View, work_out: impl FnOnce() -> T) -> T {
        if view.is_snapshot() {
            return work_out();
        }
        let key = (view.hand(), view.seat(), *view.rules(), *view.start(), view.history().to_vec());
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = kept().iter().find(|(known, _)| *known == key) {
            return known.clone();
        }
        let found = work_out();
        let mut kept = kept();
        kept.truncate(MOST_KEPT - 1);
        kept.push_front((key, found.clone()));
        found
    }
}
