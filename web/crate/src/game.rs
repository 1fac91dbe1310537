//! `Game` and `Player`. A view is just a place in a game, so that it holds no memory here.

use std::borrow::Cow;

use boneyard::{Position, Rules, View};
use serde_json::{Map, Value, json};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, Thrown, from_js, tiles, to_js, to_move, whole};

#[wasm_bindgen]
#[derive(Debug)]
pub struct Game(boneyard::Game);

#[wasm_bindgen]
#[derive(Debug)]
pub struct Player(boneyard::Player);

/// Every key that differs from its default or is always written, whatever stood for the `rules`.
#[wasm_bindgen(js_name = readRules)]
pub fn read_rules(rules: JsValue) -> Result<JsValue> {
    to_js(from_js::<Rules>(rules)?)
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(rules: JsValue, seed: &str) -> Result<Self> {
        Ok(Self(boneyard::Game::new(from_js(rules)?, whole("seed", seed)?)))
    }

    pub fn turn(&self) -> Option<usize> {
        self.0.turn()
    }

    pub fn moves(&self) -> Vec<String> {
        self.0.moves().map(|play| play.to_string()).collect()
    }

    pub fn play(&mut self, text: &str) -> Result<()> {
        let seat = self.0.turn().ok_or_else(|| Thrown::new("the game is over"))?;
        Ok(self.0.play(to_move(&self.0.view(seat)?, text)?)?)
    }

    pub fn result(&self) -> Result<JsValue> {
        let sides = 0..self.0.position().rules().sides();
        to_js(self.0.result().map(|it| {
            json!({
                "winner": it.winner(),
                "scores": Vec::from_iter(sides.map(|side| it.score(side))),
                "leader": it.leader(),
                "hands": it.hands(),
                "blocked_hands": it.blocked_hands(),
                "tiles": it.tiles(),
            })
        }))
    }

    pub fn records(&self) -> Vec<String> {
        self.0.hands().iter().map(|hand| hand.to_record(&[], Some((0, 0)))).collect()
    }

    /// Where the view of `seat` is now: the hand, the events so far, and the seat.
    pub fn place(&self, seat: &str) -> Result<Vec<usize>> {
        let view = self.0.view(whole("seat", seat)?)?;
        Ok(vec![self.0.hands().len() - 1, view.history().len(), view.seat()])
    }

    pub fn view(&self, place: &[usize]) -> Result<JsValue> {
        self.at(place, |view| {
            let (rules, seats) = (view.rules(), 0..view.rules().players());
            let ends: Value = match rules.has_tree() {
                true => view.ends().map(|(_, number)| number).collect(),
                false => {
                    Map::from_iter(view.ends().map(|(end, it)| (end.to_string(), it.into()))).into()
                }
            };
            let lacks = |seat| {
                Vec::from_iter((0..=rules.highest_number()).filter(|&it| view.lacks(seat, it)))
            };
            let marked = view.ends().filter(|it| view.is_marked(it.0)).map(|it| it.0.to_string());
            let history = view.history().iter().map(|it| (it.seat(), it.action().to_string()));
            to_js(json!({
                "seat": view.seat(),
                "hand": tiles(view.hand()),
                "laid": tiles(view.laid()),
                "unseen": tiles(view.unseen()),
                "ends": ends,
                "foot": view.foot().map(|foot| json!({ "number": foot.number, "owed": foot.owed })),
                "marked": Vec::from_iter(marked),
                "history": Vec::from_iter(history),
                "hand_sizes": Vec::from_iter(seats.clone().map(|seat| view.hand_size(seat))),
                "boneyard_size": view.boneyard_size(),
                "scores": view.scores(),
                "lacks": Vec::from_iter(seats.map(lacks)),
                "moves": Vec::from_iter(view.moves().map(|play| play.to_string())),
            }))
        })
    }

    pub fn advice(&self, place: &[usize]) -> Result<JsValue> {
        let row = |boneyard::Advice { play, score, .. }| json!({ "move": play.to_string(), "score": score.value, "score_low": score.low, "score_high": score.high });
        self.at(place, |view| to_js(Vec::from_iter(view.advice().into_iter().map(row))))
    }
}

impl Game {
    fn at<T>(&self, place: &[usize], look: impl FnOnce(&View) -> Result<T>) -> Result<T> {
        let (hand, events, seat): (&Position, _, _) =
            (&self.0.hands()[place[0]], place[1], place[2]);
        let is_latest = events == hand.history().len();
        look(
            &if is_latest { Cow::Borrowed(hand) } else { Cow::Owned(hand.rewind(events)) }
                .view(seat)?,
        )
    }
}

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, rules: JsValue) -> Result<Self> {
        Ok(Self(boneyard::Player::named(name, &from_js(rules)?)?))
    }

    pub fn choose(&mut self, game: &Game, place: &[usize]) -> Result<String> {
        game.at(place, |view| Ok(self.0.choose(view)?.to_string()))
    }
}

impl Player {
    pub fn inner(&mut self) -> &mut boneyard::Player {
        &mut self.0
    }
}
