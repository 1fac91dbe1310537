//! The rule values that a sweep varies, and every mix of them.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::PlayTally;
use crate::error::{Result, bail};
use crate::rules::axis::{Axis, MOST_VALUES, RULES, name_of};

const MAX_MIXES: usize = MOST_VALUES;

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

/// The key and a value of each axis.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mix(pub Vec<(String, String)>);

impl Grid {
    /// Adds a key, with values and ranges between commas, such as `3..5,7`.
    pub fn vary(&mut self, key: &str, typed: &str) -> Result<()> {
        let axis = Axis::read(key, typed, &self.varied)?;
        if self.mixes().len() * axis.values.len() > MAX_MIXES {
            bail!("with `{}` there are more mixes than the limit of {MAX_MIXES}", axis.key);
        }
        self.varied.push(axis);
        Ok(())
    }

    /// Each varied key on its own.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.varied.iter().flat_map(Axis::keys)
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
