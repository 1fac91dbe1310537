//! The tree of Chicken Foot, in words.

use super::text::bracketed;
use crate::{Domino, View};

/// The engine, and then for each double the branches that grow from it.
pub(crate) fn in_words(view: &View) -> Vec<(String, String)> {
    let mut rows = Vec::from_iter(view.engine().map(|it| ("Engine".to_owned(), bracketed(it))));
    let tiles = |branch: &Vec<Domino>| {
        branch[1..].iter().copied().map(bracketed).collect::<Vec<_>>().join(" ")
    };
    // A double gets all its tiles before the next one is laid.
    for branches in view.branches().chunk_by(|one, other| one[0] == other[0]) {
        let name = format!("From {0}-{0}", branches[0][0].top());
        rows.push((name, branches.iter().map(tiles).collect::<Vec<_>>().join(" / ")));
    }
    rows
}

/// The number at each open end, and what a double is owed.
pub(crate) fn ends_in_words(view: &View) -> Vec<(String, String)> {
    let numbers: Vec<String> = view.ends().map(|(_, number)| number.to_string()).collect();
    let ends = (!numbers.is_empty()).then(|| ("Ends".to_owned(), numbers.join(", ")));
    ends.into_iter().chain(view.foot().map(|foot| ("Owed".to_owned(), foot.to_string()))).collect()
}
