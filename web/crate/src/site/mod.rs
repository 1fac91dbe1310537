//! What only the site needs: lists for its forms, and all that it draws.

mod coached;
mod scene;
mod story;

use boneyard::{Entrant, Rules};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, from_js, tiles, to_js};

#[wasm_bindgen]
pub fn catalogue() -> Result<JsValue> {
    let presets = Rules::presets().map(|(name, about)| json!({ "name": name, "about": about }));
    let strategies =
        Entrant::catalogue().into_iter().map(|it| json!({ "name": it.name, "about": it.summary }));
    let terms =
        Entrant::terms().into_iter().map(|it| json!({ "name": it.name, "about": it.meaning }));
    to_js(json!({
        "presets": Vec::from_iter(presets),
        "strategies": Vec::from_iter(strategies),
        "terms": Vec::from_iter(terms),
    }))
}

#[wasm_bindgen]
pub fn describe(rules: JsValue) -> Result<JsValue> {
    let rules: Rules = from_js(rules)?;
    let keys = rules
        .keys()
        .map(|(name, value, choices)| json!({ "name": name, "value": value, "choices": choices }));
    to_js(json!({
        "title": rules.title(),
        "words": Vec::from_iter(rules.in_words().into_iter().chain(rules.deal_note())),
        "keys": Vec::from_iter(keys),
        "tiles": tiles(rules.tiles()),
        "hasNumerals": scene::has_numerals(&rules),
        "players": rules.players(),
        "sides": rules.sides(),
        "isMatch": rules.is_match(),
        "numbersHands": rules.numbers_hands(),
        "target": rules.target(),
        "length": rules.length(),
    }))
}
