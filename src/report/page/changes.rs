//! How the game changes along one key of a sweep: a small bar chart for each figure.

use super::percent;
use crate::store::Along;
use crate::tournament::{Character, Figure};

pub(super) struct Changes {
    pub key: String,
    pub scope: Option<String>,
    /// For each figure that any value of the key has.
    pub charts: Vec<Chart>,
}

pub(super) struct Chart {
    pub name: &'static str,
    pub meaning: &'static str,
    pub bars: Vec<Bar>,
}

pub(super) struct Bar {
    pub label: String,
    pub text: String,
    pub length: String,
    pub is_negative: bool,
}

impl Changes {
    pub fn new(Along { key, values, scope }: Along) -> Self {
        let chart = |figure: &Figure| {
            let sizes = values.iter().filter_map(|(_, character)| (figure.of)(character));
            let longest = sizes.map(f64::abs).reduce(f64::max)?.max(f64::MIN_POSITIVE);
            let bar = |(label, character): &(String, Character)| {
                let size = (figure.of)(character);
                Bar {
                    label: marked(label, character),
                    text: figure.text(character).unwrap_or("–".into()),
                    length: percent(size.unwrap_or(0.0).abs() / longest, 0),
                    is_negative: size.is_some_and(|size| size < 0.0),
                }
            };
            Some(Chart {
                name: figure.name,
                meaning: figure.meaning,
                bars: values.iter().map(bar).collect(),
            })
        };
        Self {
            key: key.to_owned(),
            scope,
            charts: Character::FIGURES.iter().filter_map(chart).collect(),
        }
    }
}

/// A value or a mix, with a star if its figures are from an unfinished tournament.
pub(super) fn marked(label: &str, character: &Character) -> String {
    format!("{label}{}", if character.is_partial { "*" } else { "" })
}
