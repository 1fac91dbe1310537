//! The rule values that a sweep varies, and every mix of them.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::PlayTally;
use crate::error::{Result, bail};
use crate::rules::{Draft, Rules};
use crate::text::{counted, excerpt, keyword};

const MAX_MIXES: usize = 256;

/// The key whose values are whole rule sets: presets or files.
const RULES: &str = "rules";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Grid {
    pub varied: Vec<Axis>,
    /// The games a pairing as they were asked for, which each mix rounds up in its own way.
    pub games: u64,
    /// Where whole rule sets are varied, the changes that are made to each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fixed: Vec<(String, String)>,
    /// Where the last strategy fills the seats of one table, the labels as they were entered.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seated: Vec<String>,
    /// The counts of each mix, kept here so that its folder is just what its tournament would write. A stored sweep may have none.
    #[serde(default, rename = "courses", skip_serializing_if = "Option::is_none")]
    pub play_stats: Option<BTreeMap<String, PlayTally>>,
}

/// A rule key and its values, each in its one true spelling. Keys that move together, and their values, are joined by `/`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Axis {
    pub key: String,
    pub values: Vec<String>,
}

/// The key and a value of each axis.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mix(pub Vec<(String, String)>);

impl Grid {
    /// Adds a key, with values and ranges between commas, such as `3..5,7`.
    pub fn vary(&mut self, key: &str, typed: &str) -> Result<()> {
        let keys: Vec<&str> = match keyword(key) == RULES {
            true => vec![RULES],
            false => key.split('/').map(joinable_key).collect::<Result<_>>()?,
        };
        let is_repeated =
            |&(place, key): &(usize, &&str)| self.varies(key) || keys[..place].contains(key);
        if let Some((_, key)) = keys.iter().enumerate().find(is_repeated) {
            bail!("rule `{key}` is varied twice");
        }
        let (key, mixes_so_far) = (keys.join("/"), self.mixes().len());
        let items: Vec<&str> = typed.split(',').map(str::trim).collect();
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
                }
                values.push(value);
                if mixes_so_far * values.len() > MAX_MIXES {
                    bail!("with `{key}` there are more mixes than the limit of {MAX_MIXES}");
                }
            }
        }
        self.varied.push(Axis { key, values });
        Ok(())
    }

    /// Each varied key on its own.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.varied.iter().flat_map(|axis| axis.key.split('/'))
    }

    pub fn varies(&self, key: &str) -> bool {
        self.keys().any(|varied| varied == key)
    }

    pub fn varies_rule_sets(&self) -> bool {
        self.varies(RULES)
    }

    /// Where a `mix` comes when each key has its [sorted values](Axis::sorted_values).
    pub fn place_of(&self, mix: &Mix) -> Vec<Option<usize>> {
        let place = |(axis, (_, value)): (&Axis, &(_, String))| {
            axis.sorted_values().iter().position(|&it| it == value)
        };
        self.varied.iter().zip(&mix.0).map(place).collect()
    }

    /// The last key changes fastest.
    pub fn mixes(&self) -> Vec<Mix> {
        self.varied.iter().fold(vec![Mix::default()], |mixes, Axis { key, values }| {
            let with = |mix: &Mix, value: &String| {
                Mix([&mix.0[..], &[(key.clone(), value.clone())]].concat())
            };
            mixes.iter().flat_map(|mix| values.iter().map(|value| with(mix, value))).collect()
        })
    }
}

impl Axis {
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

impl Mix {
    /// The mix of the keys other than one `axis`.
    pub fn without(&self, axis: usize) -> Self {
        Self([&self.0[..axis], &self.0[axis + 1..]].concat())
    }

    /// `hand=5, players=3`, which can break between its keys.
    pub fn in_words(&self) -> String {
        self.to_string().replace(',', ", ")
    }

    /// The preset or the file that it starts from, if rule sets are varied.
    pub fn rule_set(&self) -> Option<&str> {
        self.0.iter().find(|(key, _)| key == RULES).map(|(_, value)| value.as_str())
    }

    /// Each key that it then sets, with its value.
    pub fn changes(&self) -> impl Iterator<Item = (&str, &str)> {
        let settings = self.0.iter().filter(|(key, _)| key != RULES);
        settings.flat_map(|(keys, values)| keys.split('/').zip(values.split('/')))
    }

    /// Its value on one `axis`, as results show it.
    pub fn name_on(&self, axis: usize) -> String {
        name_of(&self.0[axis].0, &self.0[axis].1)
    }

    /// The same for each key on its own.
    pub fn names(&self) -> Vec<(&str, String)> {
        let of_axis = |axis: usize| {
            let names: Vec<String> = self.name_on(axis).split('/').map(String::from).collect();
            self.0[axis].0.split('/').zip(names)
        };
        (0..self.0.len()).flat_map(of_axis).collect()
    }
}

/// A rules file goes by its own name, with nothing in it that could trouble a folder's name or a link.
fn name_of(key: &str, value: &str) -> String {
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
        (Ok(first), Ok(last), Ok(step)) if first <= last => {
            Ok((first..=last).step_by(step).take(MAX_MIXES + 1).map(|it| it.to_string()).collect())
        }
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

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.varied.iter().map(Axis::to_string).collect::<Vec<_>>().join(" and "))
    }
}

/// `hand=5,players=3`, which also names its folder.
impl fmt::Display for Mix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings: Vec<String> =
            self.names().iter().map(|(key, value)| format!("{key}={value}")).collect();
        f.write_str(&settings.join(","))
    }
}
