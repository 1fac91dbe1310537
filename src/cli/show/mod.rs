//! Results and games as lines for a terminal.

pub(crate) mod best_reply;
pub(crate) mod chain;
mod changes;
pub(crate) mod commentary;
pub(crate) mod explanation;
pub(crate) mod hint;
mod names;
pub(crate) mod notes;
pub(crate) mod position;
pub(crate) mod review;
pub(crate) mod scores;
pub(crate) mod tables;
pub(crate) mod text;
pub(crate) mod trains;
pub(crate) mod tree;

use crate::View;

/// The tiles on the table, as a name and tiles for each row. `owner` may tell whose a seat's train is.
pub(crate) fn layout_in_words(
    view: &View,
    owner: impl Fn(usize) -> Option<String>,
) -> Vec<(String, String)> {
    if view.rules().has_trains() {
        return trains::in_words(view, owner);
    } else if view.rules().has_tree() {
        return tree::in_words(view);
    }
    let rows = chain::Chain::new(view).in_words().into_iter();
    rows.map(|(name, tiles)| (name.to_owned(), tiles)).collect()
}
