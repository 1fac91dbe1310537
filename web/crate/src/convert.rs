//! Values and errors, on their way to and from JavaScript.

use boneyard::{Domino, Move, TileSet, View};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

pub type Result<T> = std::result::Result<T, Thrown>;

/// An `Error` with the library's message.
#[derive(Debug)]
pub struct Thrown(JsValue);

impl Thrown {
    pub fn new(message: impl ToString) -> Self {
        Self(JsError::new(&message.to_string()).into())
    }
}

impl From<boneyard::Error> for Thrown {
    fn from(error: boneyard::Error) -> Self {
        Self::new(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T> {
    serde_wasm_bindgen::from_value(value).map_err(|error| Thrown(error.into()))
}

pub fn to_js(value: impl Serialize) -> Result<JsValue> {
    value.serialize(&Serializer::json_compatible()).map_err(|error| Thrown(error.into()))
}

/// A count or a seed, which comes as text so that a `bigint` keeps all its digits.
pub fn whole<T: std::str::FromStr>(name: &str, text: &str) -> Result<T> {
    text.parse()
        .map_err(|_| Thrown::new(format!("`{name}` must be a whole number from 0, not {text}")))
}

pub fn halves(domino: Domino) -> [u8; 2] {
    [domino.top(), domino.bottom()]
}

pub fn tiles(set: TileSet) -> Vec<[u8; 2]> {
    set.iter().map(halves).collect()
}

/// The one move of the `view` that the `text` means.
pub fn to_move(view: &View, text: &str) -> Result<Move> {
    match view.find_moves(text)?[..] {
        [play] => Ok(play),
        ref several => {
            let listed = Vec::from_iter(several.iter().map(Move::to_string)).join(", ");
            Err(Thrown::new(format!("`{text}` could be any of {listed}; name the end")))
        }
    }
}
