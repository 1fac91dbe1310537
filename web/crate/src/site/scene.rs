//! One seat's view, placed and named for a screen.

use std::cell::Cell;

use boneyard::{Action, Hint, Move, Names, Note, NoteKind, Panel, Rules, View};
use serde_json::{Value, json};

use crate::convert::{halves, tiles};

thread_local! {
    /// The latest, since finding one takes a thousand hands.
    static TABLE_SIZE: Cell<Option<(Rules, f32, [u8; 2])>> = const { Cell::new(None) };
}

/// For a screen of this `shape`, which is its width over its height.
pub(super) fn scene(names: &Names, view: &View, shape: f32) -> Value {
    let rules = view.rules();
    let size = view.engine().is_none().then(|| table_size(rules, shape));
    let seat = |seat: usize| {
        let lacks = (0..=rules.highest_number()).filter(|&number| view.lacks(seat, number));
        json!({ "name": names.name(seat), "tiles": view.hand_size(seat), "lacks": Vec::from_iter(lacks) })
    };
    let latest = view.history().iter().rev().find_map(|it| match it.action() {
        Action::Play(play) => Some(halves(play.domino())),
        _ => None,
    });
    let mut hand = tiles(view.hand());
    hand.sort();
    let panels = view.tableau(size.unwrap_or_default()[0]);
    json!({
        "seat": view.seat(),
        "seats": Vec::from_iter((0..rules.players()).map(seat)),
        "hand": hand,
        "size": size,
        "panels": Vec::from_iter(panels.iter().map(|it| panel(names, view, it))),
        "latest": latest,
        "boneyard": view.boneyard_size(),
        "endTotal": view.end_total(),
        "foot": view.foot().map(|foot| foot.to_string()),
        "hasNumerals": has_numerals(rules),
    })
}

/// More than six pips are hard to count at a glance.
pub(super) fn has_numerals(rules: &Rules) -> bool {
    rules.highest_number() > 6
}

fn table_size(rules: &Rules, shape: f32) -> [u8; 2] {
    let known = TABLE_SIZE.get().filter(|it| (it.0, it.1) == (*rules, shape));
    let size = known.map_or_else(|| rules.table_size(shape), |it| it.2);
    TABLE_SIZE.set(Some((*rules, shape, size)));
    size
}

fn panel(names: &Names, view: &View, panel: &Panel) -> Value {
    let tiles = panel.tiles.iter().map(|it| {
        json!({ "numbers": halves(it.domino), "halves": it.halves, "isSpinner": it.is_spinner })
    });
    let ends = panel.ends.iter().map(|it| {
        json!({ "end": it.end.to_string(), "number": it.number, "at": it.at, "isPlayable": it.is_playable })
    });
    json!({
        "name": panel.train.map(|end| names.end_in_words(end)),
        "isMarked": panel.train.is_some_and(|end| view.is_marked(end)),
        "bounds": panel.bounds(),
        "tiles": Vec::from_iter(tiles),
        "ends": Vec::from_iter(ends),
    })
}

/// A move to offer, which is sent back as its `text`.
pub(super) fn choice(text: &str, play: Move, place: &str, points: u32) -> Value {
    let end = play.end().map(|end| end.to_string());
    json!({ "text": text, "tile": halves(play.domino()), "end": end, "place": place, "points": points })
}

pub(super) fn log(notes: &[Note]) -> Value {
    let note = |it: &Note| {
        let is_bonus = matches!(it.kind, NoteKind::Bonus(_));
        json!({ "seat": it.seat, "sentence": it.beside_a_picture(), "isBonus": is_bonus })
    };
    notes.iter().map(note).collect()
}

pub(super) fn hint(names: &Names, view: &View, hint: &Hint) -> Value {
    let choices = view.choices();
    let offered = hint.advice().iter().filter(|it| choices.contains(&it.play));
    let moves = offered.map(|it| {
        json!({
            "text": it.play.to_string(),
            "tile": halves(it.play.domino()),
            "words": names.move_in_words(view, it.play),
            "chance": it.score.value,
            "isMistake": hint.is_mistake(it.play),
        })
    });
    json!({ "words": hint.in_words(), "moves": Vec::from_iter(moves) })
}
