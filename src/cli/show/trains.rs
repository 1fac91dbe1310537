//! The trains of Mexican Train, tile by tile.

use super::text::bracketed;
use crate::{Domino, End, View};

pub(crate) struct Train {
    pub end: End,
    /// From the engine outwards, with the engine, each with its top half inwards.
    pub tiles: Vec<Domino>,
}

/// Each seat's train and then the Mexican train, or none on a line.
pub(crate) fn trains(view: &View) -> Vec<Train> {
    let ends = (0..view.rules().players()).filter_map(End::train_of).chain([End::Mexican]);
    let trains = ends.map(|end| Train { end, tiles: view.tiles_to(end) });
    trains.filter(|train| !train.tiles.is_empty()).collect()
}

/// The name and the tiles of each train, with its `owner`, its mark and any open double.
pub(crate) fn in_words(
    view: &View,
    owner: impl Fn(usize) -> Option<String>,
) -> Vec<(String, String)> {
    let line = |Train { end, tiles }: Train| {
        let marked = view.is_marked(end).then(|| "marked".to_owned());
        let double = (view.open_double() == Some(end)).then(|| "open double".to_owned());
        let notes: Vec<String> =
            [end.owner().and_then(&owner), marked, double].into_iter().flatten().collect();
        let notes = (!notes.is_empty()).then(|| format!("({})", notes.join(", ")));
        let words: Vec<String> = tiles.into_iter().map(bracketed).chain(notes).collect();
        (end.to_string(), words.join(" "))
    };
    trains(view).into_iter().map(line).collect()
}
