//! The fields of one record, whatever their letter case, and their values.

use std::borrow::Cow;

use serde::de::value::MapDeserializer;
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;
use serde_with::serde_as;

use super::write::VERSION;
use crate::error::{Error, Result, bail};
use crate::rules::Rules;
use crate::text::excerpt;

/// A JSON object. Unlike a map, this keeps a field that is given twice.
#[serde_as]
#[derive(Deserialize)]
pub(super) struct Object(#[serde_as(as = "serde_with::Map<_, _>")] Vec<(String, Json)>);

/// Tiles and moves wait as JSON, since how they read depends on the rules.
#[derive(Deserialize)]
pub(super) struct Fields {
    #[serde(rename = "version")]
    _version: Option<Json>,
    pub rules: Rules,
    pub players: Option<Vec<String>>,
    pub round: Option<Whole<u64>>,
    pub game: Option<Whole<u64>>,
    pub leader: Option<Whole<usize>>,
    pub scores: Option<Vec<Whole<u32>>>,
    pub hand_number: Option<Whole<u32>>,
    pub carried: Option<Whole<u32>>,
    pub taken_back: Option<Whole<u32>>,
    pub hands: Json,
    pub boneyard: Option<Json>,
    pub moves: Json,
    /// `Some(None)` claims a tie.
    #[serde(default, with = "serde_with::rust::double_option")]
    pub winner: Option<Option<Whole<i64>>>,
    pub points: Option<Vec<Whole<i64>>>,
}

impl Fields {
    pub fn new(Object(mut fields): Object) -> Result<Self> {
        fields.iter_mut().for_each(|(name, _)| *name = name.trim().to_lowercase());
        // A newer version may have other fields, so this comes first.
        if let Some((_, json)) =
            fields.iter().find(|(name, json)| name == "version" && !json.is_null())
        {
            let version: u32 = whole(json).map_err(|error| error.at("`version`"))?;
            if !(1..=VERSION).contains(&version) {
                bail!("has version {version}, but this boneyard reads version {VERSION}");
            }
        }
        let fields = MapDeserializer::<_, serde_json::Error>::new(fields.into_iter());
        serde_path_to_error::deserialize(fields).map_err(|error| match error.path().iter().len() {
            0 => Error::input(error.inner()),
            _ => Error::input(error.inner()).at(format_args!("`{}`", error.path())),
        })
    }
}

/// Takes `7`, and also the `7.0` and `"7"` that tools for tables make of it.
pub(super) struct Whole<T>(pub T);

impl<'de, T: TryFrom<i128>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        whole(&Json::deserialize(deserializer)?).map(Self).map_err(serde::de::Error::custom)
    }
}

fn whole<T: TryFrom<i128>>(json: &Json) -> Result<T> {
    let whole = match json {
        Json::Number(number) => number.as_i128().or_else(|| {
            number.as_f64().filter(|float| float.fract() == 0.0).map(|float| float as i128)
        }),
        Json::String(text) => text.trim().parse().ok(),
        _ => None,
    };
    match whole.map(T::try_from) {
        Some(Ok(number)) => Ok(number),
        Some(Err(_)) => bail!("{} is out of range", excerpt(&json.to_string())),
        None => Err(expected("a whole number", json)),
    }
}

/// Reads each entry of a list. An error names its entry as the `noun` with a number from `first`.
pub(super) fn list<T, List: FromIterator<T>>(
    json: &Json,
    (noun, first): (&str, usize),
    mut read: impl FnMut(&Json) -> Result<T>,
) -> Result<List> {
    let entries = json.as_array().ok_or_else(|| expected("a list", json))?;
    let read_one =
        |(number, entry)| read(entry).map_err(|error| error.at(format_args!("{noun} {number}")));
    (first..).zip(entries).map(read_one).collect()
}

/// A tile or a move in writing, which may be a pair such as `[6,3]` or a number such as `63`.
pub(super) fn written(json: &Json) -> Result<Cow<'_, str>> {
    match json {
        Json::String(text) => Ok(text.into()),
        Json::Array(_) | Json::Number(_) => Ok(json.to_string().into()),
        _ => Err(expected("text in quotes", json)),
    }
}

fn expected(what: &str, found: &Json) -> Error {
    Error::input(format_args!("should be {what}, not `{}`", excerpt(&found.to_string())))
}
