//! A person's game.

use boneyard::{CoachedGame, Stage};
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::scene::{choice, hint, log, scene};
use crate::convert::{Result, from_js, tiles, to_js, to_move};
use crate::game::Player;

#[wasm_bindgen]
#[derive(Debug)]
pub struct Coached(CoachedGame);

#[wasm_bindgen]
impl Coached {
    pub fn deal(rules: JsValue, seed: u32) -> Result<Self> {
        Ok(Self(CoachedGame::new(from_js(rules)?, seed.into())))
    }

    pub fn resume(records: &str, seat: usize, seed: u32) -> Result<Self> {
        Ok(Self(CoachedGame::from_records(records, seat, seed.into())?))
    }

    pub fn rules(&self) -> Result<JsValue> {
        to_js(self.0.view().rules())
    }

    pub fn records(&self) -> Vec<String> {
        let seats = 0..self.0.view().rules().players();
        let names = Vec::from_iter(seats.map(|seat| self.0.names().name(seat)));
        self.0.records(&Vec::from_iter(names.iter().map(String::as_str)), 0)
    }

    pub fn play(&mut self, text: &str) -> Result<()> {
        Ok(self.0.play(to_move(&self.0.view(), text)?)?)
    }

    /// Whether the seat that is waited for is on the person's side.
    #[wasm_bindgen(js_name = waitsForPartner)]
    pub fn waits_for_partner(&self) -> bool {
        let (rules, own) = (self.0.view().rules(), self.0.view().seat());
        matches!(self.0.stage(), Stage::Waiting(seat) if rules.side_of(seat) == rules.side_of(own))
    }

    pub fn step(&mut self, computer: &mut Player) -> Result<()> {
        Ok(self.0.step(|position| computer.inner().choose_in(position))?)
    }

    #[wasm_bindgen(js_name = nextHand)]
    pub fn next_hand(&mut self) -> Result<()> {
        Ok(self.0.next_hand()?)
    }

    #[wasm_bindgen(js_name = takeBack)]
    pub fn take_back(&mut self) {
        self.0.take_back();
    }

    /// The record of a hand that the person can't tell from this one, so it gets the same hint and gives nothing away.
    pub fn disguised(&self) -> Option<String> {
        Some(self.0.view().sample_positions().next()?.to_record(&[], None))
    }

    pub fn hint(&self) -> Result<JsValue> {
        to_js(hint(self.0.names(), &self.0.view(), &self.0.hint()))
    }

    /// For a list of games.
    pub fn summary(&self) -> Result<JsValue> {
        let (game, is_over) = (&self.0, self.0.stage() == Stage::GameOver);
        let status =
            game.game_in_words().filter(|_| is_over).unwrap_or_else(|| game.score_in_words());
        to_js(json!({ "title": game.view().rules().title(), "status": status, "isOver": is_over }))
    }

    /// All that the person may know. The others' tiles are only in the `result`.
    pub fn state(&self, shape: f32) -> Result<JsValue> {
        let (game, names, view) = (&self.0, self.0.names(), self.0.view());
        let (stage, turn) = match game.stage() {
            Stage::YourMove => ("your move", Some(view.seat())),
            Stage::Waiting(seat) => ("waiting", Some(seat)),
            Stage::HandOver => ("hand over", None),
            Stage::GameOver => ("game over", None),
        };
        let choices = view.choices().into_iter().map(|play| {
            choice(
                &play.to_string(),
                play,
                &names.place_in_words(&view, play),
                view.points_for(play),
            )
        });
        let totals = game.totals().into_iter().enumerate();
        let result = game.result().map(|(_, hands)| {
            let left = hands.into_iter().map(|it| json!({ "tiles": tiles(it), "pips": view.rules().pips_left(it) }));
            json!({ "hand": game.hand_in_words(), "game": game.game_in_words(), "left": Vec::from_iter(left) })
        });
        to_js(json!({
            "title": view.rules().title(),
            "rules": view.rules().in_words(),
            "stage": stage,
            "turn": turn,
            "scene": scene(names, &view, shape),
            "choices": Vec::from_iter(choices),
            "log": log(game.log()),
            "totals": Vec::from_iter(totals.map(|(side, total)| (names.side(side), total))),
            "keepsScore": view.rules().is_match() || view.rules().scores_in_play(),
            "target": view.rules().target(),
            "canTakeBack": game.clone().take_back(),
            "result": result,
        }))
    }
}
