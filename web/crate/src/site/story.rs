//! A game to look back on, from records or as one of its players tells it.

use boneyard::{Action, MatchState, NextMove, Position, Reviewer, Rules, Story, ToldHand};
use js_sys::Function;
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::scene::{choice, hint, log, scene};
use crate::convert::{Result, Thrown, from_js, halves, to_js};
use crate::jobs::stories;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Told {
    rules: Rules,
    hand: String,
    moves: Vec<String>,
    /// How far after the leader the teller sits, unless the moves are to show it.
    turns: Option<usize>,
    scores: Option<Vec<u32>>,
    hand_number: Option<u32>,
}

impl Told {
    fn state(&self) -> MatchState {
        let mut state = MatchState::default();
        (state.scores, state.hand_number) = (self.scores.clone(), self.hand_number);
        state
    }

    fn so_far(&self) -> Result<ToldHand> {
        let turns = self.turns.unwrap_or(0);
        Ok(ToldHand::new(self.rules, &self.state(), turns, &self.hand, &self.moves)?)
    }
}

/// The table as it stands in a hand that is being told, and what could happen next.
#[wasm_bindgen(js_name = toldState)]
pub fn told_state(told: JsValue, shape: f32) -> Result<JsValue> {
    let told = from_js::<Told>(told)?.so_far()?;
    let (names, view) = (told.story().names(), told.view());
    let next = |NextMove { seat, action, drawn, text, place, .. }| {
        let play = match action {
            Action::Play(play) => Some(choice(&text, play, &place, 0)),
            _ => None,
        };
        json!({ "seat": seat, "text": text, "play": play, "isDraw": action == Action::Draw, "drawn": drawn.map(halves) })
    };
    to_js(json!({
        "title": view.rules().title(),
        "scene": scene(names, &view, shape),
        "log": log(&told.log()),
        "next": Vec::from_iter(told.next_moves().into_iter().map(next)),
    }))
}

#[wasm_bindgen(js_name = toldHint)]
pub fn told_hint(told: JsValue) -> Result<JsValue> {
    let told = from_js::<Told>(told)?.so_far()?;
    to_js(hint(told.story().names(), &told.view(), &told.view().hint()))
}

/// The games in a `file` of records, however an editor saved it.
#[wasm_bindgen(js_name = gamesIn)]
pub fn games_in(file: &[u8]) -> Result<JsValue> {
    let game = |it: &Story| {
        let seats = (0..it.rules().players()).map(|seat| it.names().name(seat));
        json!({ "title": it.title(), "seats": Vec::from_iter(seats), "records": it.records() })
    };
    to_js(Vec::from_iter(stories(file)?.iter().map(game)))
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Recalled(Story);

#[wasm_bindgen]
impl Recalled {
    #[wasm_bindgen(js_name = fromRecords)]
    pub fn from_records(records: &str) -> Result<Self> {
        Ok(Self(stories(records.as_bytes())?.swap_remove(0)))
    }

    #[wasm_bindgen(js_name = fromTold)]
    pub fn from_told(told: JsValue) -> Result<Self> {
        let told: Told = from_js(told)?;
        Ok(Self(match told.turns {
            Some(_) => told.so_far()?.story().clone(),
            None => {
                Story::from_moves(told.rules, &told.state(), &told.hand, &told.moves.join(", "))?
            }
        }))
    }

    pub fn rules(&self) -> Result<JsValue> {
        to_js(self.0.rules())
    }

    /// Without a `seat`, it is the teller's. `observe` gets the positions judged, and how many there are.
    pub fn review(&self, seat: Option<usize>, observe: &Function) -> Result<JsValue> {
        let reviewer = seat.into_iter().fold(Reviewer::new(), Reviewer::seat);
        let show = |done, all| {
            _ = observe.call2(&JsValue::NULL, &(done as f64).into(), &(all as f64).into())
        };
        to_js(reviewer.run(&self.0, show)?.expect("nothing stops it").to_outline())
    }

    /// What `seat` saw after so many `events` of a `hand`, and any tile that was then laid.
    pub fn scene(&self, seat: usize, hand: usize, events: usize, shape: f32) -> Result<JsValue> {
        let whole = self.hand(hand)?;
        let next = whole.history().get(events).and_then(|it| match it.action() {
            Action::Play(play) => Some(choice("", play, "", 0)),
            _ => None,
        });
        to_js(
            json!({ "scene": scene(self.0.names(), &whole.rewind(events).view(seat)?, shape), "next": next }),
        )
    }

    /// The record of that moment. Tiles that nobody gave are dealt at random.
    #[wasm_bindgen(js_name = recordAt)]
    pub fn record_at(&self, seat: usize, hand: usize, events: usize) -> Result<String> {
        let position = self.hand(hand)?.rewind(events);
        let guess =
            position.view(seat)?.sample_positions().take(self.0.records().is_none().into()).next();
        Ok(guess.unwrap_or(position).to_record(&[], Some((0, 0))))
    }
}

impl Recalled {
    fn hand(&self, hand: usize) -> Result<Position> {
        self.0
            .hands()
            .into_iter()
            .nth(hand)
            .ok_or_else(|| Thrown::new(format!("there is no hand {hand}")))
    }
}
