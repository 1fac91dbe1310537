//! A rule key and the values that `--vary` gives it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Draft, Rules};
use crate::error::{Result, bail};
use crate::text::{counted, excerpt, keyword};

pub(crate) const MOST_VALUES: usize = 256;

/// The key whose values are whole rule sets: presets or files.
pub(crate) const RULES: &str = "rules";

/// A rule key and its values, each in its one true spelling. Keys that move together, and their values, are joined by `/`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Axis {
    pub key: String,
    pub values: Vec<String>,
}

impl Axis {
    /// From values and ranges between commas, such as `3..5,7`. None of the `earlier` axes may have its key.
    pub fn read(key: &str, typed: &str, earlier: &[Self]) -> Result<Self> {
        let keys: Vec<&str> = match keyword(key) == RULES {
            true => vec![RULES],
            false => key.split('/').map(joinable_key).collect::<Result<_>>()?,
        };
        let is_repeated = |&(place, key): &(usize, &&str)| {
            earlier
                .iter()
                .flat_map(Self::keys)
                .chain(keys[..place].iter().copied())
                .any(|it| it == *key)
        };
        if let Some((_, key)) = keys.iter().enumerate().find(is_repeated) {
            bail!("rule `{key}` is varied twice");
        }
        let (key, items) = (keys.join("/"), typed.split(',').map(str::trim).collect::<Vec<_>>());
        if let Some(halves) = items.windows(2).find(|it| is_split_number(it[0], it[1])) {
            bail!(
                "rule `{key}`: commas separate the values, so write `{}` without one",
                excerpt(&halves.join(","))
            );
        }
        let mut values: Vec<String> = Vec::new();
        for item in items {
            for value in values_in(item, &keys)? {
                // Some file systems ignore letter case.
                let name = name_of(&key, &value);
                if values.iter().any(|other| name_of(&key, other).eq_ignore_ascii_case(&name)) {
                    bail!("rule `{key}` has the value {name} twice");
                } else if values.len() == MOST_VALUES {
                    bail!("rule `{key}` has more values than the limit of {MOST_VALUES}");
                }
                values.push(value);
            }
        }
        Ok(Self { key, values })
    }

    /// Each of its keys on its own.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.key.split('/')
    }

    /// Each of its keys with its part of one `value`.
    pub fn changes<'a>(&'a self, value: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.keys().zip(value.split('/'))
    }

    /// Its values as results show them: numbers from the lowest, and words as they were given.
    pub fn sorted_values(&self) -> Vec<&String> {
        let numbers = |value: &&String| {
            value.split('/').map(|it| it.parse::<u64>().ok()).collect::<Option<Vec<_>>>()
        };
        let mut values: Vec<&String> = self.values.iter().collect();
        if values.iter().all(|value| numbers(value).is_some()) {
            values.sort_by_cached_key(numbers);
        }
        values
    }
}

/// A rules file goes by its own name, with nothing in it that could trouble a folder's name or a link.
pub(crate) fn name_of(key: &str, value: &str) -> String {
    if key != RULES {
        return value.to_owned();
    }
    let file = value.rsplit(['/', '\\']).next().unwrap_or_default();
    file.replace(|c: char| !c.is_alphanumeric() && !"-.".contains(c), "_")
}

fn joinable_key(typed: &str) -> Result<&'static str> {
    match keyword(typed) == RULES {
        true => bail!("`{RULES}` sets every key, so it can't move together with another"),
        false => Draft::key_named(typed),
    }
}

/// The values that one `item` between commas gives to these `keys`.
fn values_in(item: &str, keys: &[&str]) -> Result<Vec<String>> {
    let (joined, parts) = (keys.join("/"), item.split('/').collect::<Vec<_>>());
    match keys {
        [RULES] if item.is_empty() || item == "-" => {
            bail!("each of the `{RULES}` is a preset or a file, not `{item}`")
        }
        [RULES] => {
            Ok(vec![if Rules::preset(item).is_ok() { keyword(item) } else { item.to_owned() }])
        }
        [key] => {
            let values = expand(item).map_err(|error| error.at(format_args!("rule `{key}`")))?;
            values.iter().map(|value| Draft::value_named(key, value)).collect()
        }
        _ if parts.len() != keys.len() => bail!(
            "`{joined}` is {}, but `{}` is {}",
            counted(keys.len() as u64, "key"),
            excerpt(item),
            counted(parts.len() as u64, "value")
        ),
        _ => {
            let values = keys.iter().zip(parts).map(|(key, value)| Draft::value_named(key, value));
            Ok(vec![values.collect::<Result<Vec<_>>>()?.join("/")])
        }
    }
}

/// Whether the comma between two items can only mark thousands, as in `1,000`.
fn is_split_number(before: &str, after: &str) -> bool {
    let digits = after.bytes().take_while(u8::is_ascii_digit).count();
    digits == 3 && after.starts_with('0') && before.starts_with(|c| matches!(c, '1'..='9'))
}

/// One value, or those of `A..B` or `A..B:STEP` with both ends, as far as one past the limit.
fn expand(item: &str) -> Result<Vec<String>> {
    let Some((first, rest)) = item.split_once("..") else { return Ok(vec![item.to_owned()]) };
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    match (first.trim().parse::<u64>(), last.trim().parse(), step.trim().parse()) {
        (.., Ok(0) | Err(_)) => {
            bail!("the step of `{}` must be a whole number, from 1", excerpt(item))
        }
        (Ok(first), Ok(last), Ok(step)) if first <= last => Ok((first..=last)
            .step_by(step)
            .take(MOST_VALUES + 1)
            .map(|it| it.to_string())
            .collect()),
        _ => bail!(
            "`{}` is not a range; write the lower whole number first, as in 5..7",
            excerpt(item)
        ),
    }
}

/// `hand=5,6,7`.
impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.values.join(","))
    }
}
