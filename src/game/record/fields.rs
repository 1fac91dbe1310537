//! The fields of one record, whatever their letter case, and their values.

use std::borrow::Cow;
use std::cell::RefCell;

pub(super) use serde_json_borrow::Value as Json;

use super::write::VERSION;
use crate::error::{Error, Result, bail};
use crate::rules::Rules;
use crate::text::{excerpt, json_line};

thread_local! {
    /// The latest, as JSON and as they were read, since a file's records nearly always share them.
    static RULES: RefCell<(String, Rules)> = RefCell::default();
}

/// Unlike a map, this keeps a field that is given twice.
pub(super) struct Fields<'a>(Vec<(Cow<'a, str>, Json<'a>)>);

impl<'a> Fields<'a> {
    pub fn new(json: Json<'a>) -> Result<Self> {
        let Json::Object(object) = json else { return Err(expected("an object", &json)) };
        let mut fields = Self(object.into_vec());
        for (name, _) in &mut fields.0 {
            if !name.bytes().all(|byte| byte.is_ascii_lowercase()) {
                *name = name.trim().to_lowercase().into();
            }
        }
        // A newer version may have other fields, so this comes first.
        match fields.optional("version", whole)? {
            None | Some(1..=VERSION) => Ok(fields),
            Some(other) => bail!("has version {other}, but this boneyard reads version {VERSION}"),
        }
    }

    /// Reads a field if it is there, even as `null`. An error names the field.
    pub fn given<T>(&self, name: &str, read: impl FnOnce(&Json) -> Result<T>) -> Result<Option<T>> {
        let mut found = self.0.iter().filter(|(other, _)| other == name);
        match (found.next(), found.next()) {
            (None, _) => Ok(None),
            (Some((_, json)), None) => {
                read(json).map(Some).map_err(|error| error.at(format_args!("`{name}`")))
            }
            _ => bail!("duplicate field `{name}`"),
        }
    }

    /// The same, where `null` is as good as none.
    pub fn optional<T>(
        &self,
        name: &str,
        read: impl FnOnce(&Json) -> Result<T>,
    ) -> Result<Option<T>> {
        self.given(name, |json| unless_null(json, read)).map(Option::flatten)
    }

    pub fn required<T>(&self, name: &str, read: impl FnOnce(&Json) -> Result<T>) -> Result<T> {
        self.given(name, read)?.ok_or_else(|| Error::input(format_args!("missing field `{name}`")))
    }
}

pub(super) fn unless_null<T>(
    json: &Json,
    read: impl FnOnce(&Json) -> Result<T>,
) -> Result<Option<T>> {
    (!json.is_null()).then(|| read(json)).transpose()
}

pub(super) fn rules(json: &Json) -> Result<Rules> {
    let text = json_line(json);
    RULES.with_borrow_mut(|latest| {
        if latest.0 != text {
            *latest = (text, Rules::from_json(&json.into())?);
        }
        Ok(latest.1)
    })
}

/// Takes `7`, and also the `7.0` and `"7"` that tools for tables make of it.
pub(super) fn whole<T: TryFrom<i128>>(json: &Json) -> Result<T> {
    let whole = match json {
        Json::Number(number) => {
            number.as_u64().map(i128::from).or(number.as_i64().map(i128::from)).or_else(|| {
                number.as_f64().filter(|float| float.fract() == 0.0).map(|float| float as i128)
            })
        }
        Json::Str(text) => text.trim().parse().ok(),
        _ => None,
    };
    match whole.map(T::try_from) {
        Some(Ok(number)) => Ok(number),
        Some(Err(_)) => bail!("{} is out of range", excerpt(&json.to_string())),
        None => Err(expected("a whole number", json)),
    }
}

/// Reads each entry of a list. An error names its entry as the `noun` with a number from `first`.
pub(super) fn list<T>(
    json: &Json,
    (noun, first): (&str, usize),
    mut read: impl FnMut(&Json) -> Result<T>,
) -> Result<Vec<T>> {
    let entries = json.as_array().ok_or_else(|| expected("a list", json))?;
    let mut list = Vec::with_capacity(entries.len());
    for (number, entry) in (first..).zip(entries) {
        list.push(read(entry).map_err(|error| error.at(format_args!("{noun} {number}")))?);
    }
    Ok(list)
}

pub(super) fn text(json: &Json) -> Result<String> {
    json.as_str().map(String::from).ok_or_else(|| expected("text in quotes", json))
}

/// A tile or a move in writing, which may be a pair such as `[6,3]` or a number such as `63`.
#[inline]
pub(super) fn written<'a>(json: &'a Json) -> Result<Cow<'a, str>> {
    match json {
        Json::Str(text) => Ok(Cow::Borrowed(text)),
        Json::Array(_) | Json::Number(_) => Ok(json.to_string().into()),
        _ => Err(expected("text in quotes", json)),
    }
}

fn expected(what: &str, found: &Json) -> Error {
    Error::input(format_args!("should be {what}, not `{}`", excerpt(&found.to_string())))
}
