//! Reviews and tournaments, and the networks that they need.

use boneyard::{Entrant, Record, Reviewer, Rules, Story, Summary, Tournament};
use js_sys::Function;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, from_js, to_js, whole};

/// The networks that these `players` still lack. A name that is wrong is left for its own error.
#[wasm_bindgen(js_name = missingNetworks)]
pub fn missing_networks(players: Vec<String>, rules: JsValue) -> Result<Vec<String>> {
    let rules: Rules = from_js(rules)?;
    players.iter().for_each(|player| _ = Entrant::built_in(player, &rules));
    Ok(boneyard::missing_networks().into_iter().map(String::from).collect())
}

#[wasm_bindgen(js_name = supplyNetwork)]
pub fn supply_network(name: &str, file: Vec<u8>) -> Result<()> {
    Ok(boneyard::supply_network(name, file)?)
}

pub fn stories(records: &[u8]) -> Result<Vec<Story>> {
    Ok(Story::from_records(Record::read(records)).collect::<std::result::Result<_, _>>()?)
}

/// The rules of the games in some `records`.
#[wasm_bindgen(js_name = rulesIn)]
pub fn rules_in(records: &str) -> Result<JsValue> {
    let mut all = Vec::from_iter(stories(records.as_bytes())?.iter().map(|it| *it.rules()));
    all.dedup();
    to_js(all)
}

#[wasm_bindgen]
pub fn review(records: &str, seat: Option<String>) -> Result<JsValue> {
    let seat = seat.map(|seat| whole("seat", &seat)).transpose()?;
    let reviewer = seat.into_iter().fold(Reviewer::new(), Reviewer::seat);
    let (mut seats, mut decisions) = (Vec::new(), Vec::new());
    for story in stories(records.as_bytes())? {
        let rows = reviewer.run(&story, |_, _| {})?.expect("nothing stops it").to_rows();
        seats.extend(rows.0);
        decisions.extend(rows.1);
    }
    to_js(json!({ "seats": seats, "decisions": decisions }))
}

/// `observe` gets the results so far after each batch of games.
#[wasm_bindgen]
pub fn tournament(
    players: Vec<String>,
    rules: JsValue,
    games: &str,
    seed: &str,
    observe: Option<Function>,
) -> Result<JsValue> {
    let empty =
        Tournament::new(from_js(rules)?).games(whole("games", games)?).seed(whole("seed", seed)?);
    let mut run = players.iter().try_fold(empty, |it, player| it.enter(player))?.start()?;
    run.play(|update| {
        if let Some(observe) = &observe {
            _ = results(&update.summary()).map(|it| observe.call1(&JsValue::NULL, &it));
        }
    })?;
    results(&run.summary())
}

/// Not by way of JSON, which has no infinite rating.
fn results(summary: &Summary) -> Result<JsValue> {
    let (command, notes) = (summary.command("boneyard", &[]), summary.untrained_notes());
    let about = to_js(
        json!({ "games_played": summary.games_played(), "command": command, "notes": notes }),
    )?;
    Ok(js_sys::Object::assign(&to_js(summary.to_rows())?.into(), &about.into()).into())
}
