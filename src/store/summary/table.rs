//! A table of results, which gives the same rows as CSV and as values.

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use crate::text::spreadsheet::{as_text, decimal, to_csv};

pub(super) enum Cell {
    Blank,
    Count(u64),
    /// A number, and the decimal places that it is rounded to.
    Figure(f64, usize),
    Flag(bool),
    Text(String),
    /// A rule's value as it is typed: a word, a number, `true` or `false`.
    Setting(String),
}

impl Cell {
    pub fn figure(number: impl Into<Option<f64>>) -> Self {
        number.into().map_or(Self::Blank, |number| Self::Figure(number, 6))
    }

    fn to_csv(&self) -> String {
        match self {
            Self::Blank => String::new(),
            Self::Count(count) => count.to_string(),
            &Self::Figure(number, places) => decimal(number, places),
            Self::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
            Self::Text(text) | Self::Setting(text) => as_text(text),
        }
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Blank => serializer.serialize_none(),
            Self::Count(count) => count.serialize(serializer),
            Self::Figure(..) => self.to_csv().parse::<f64>().ok().serialize(serializer),
            Self::Flag(flag) => flag.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Setting(text) => match (text.parse(), text.parse()) {
                (Ok(count), _) => serializer.serialize_u64(count),
                (_, Ok(flag)) => serializer.serialize_bool(flag),
                _ => text.serialize(serializer),
            },
        }
    }
}

/// Each column under its name. It is serialised as a list of rows, each a map from those names.
#[derive(Default)]
pub(crate) struct Table(IndexMap<String, Vec<Cell>>);

impl Table {
    /// Adds a column, with a `cell` for each of the `rows`.
    pub(super) fn add<T>(&mut self, name: &str, rows: &[T], cell: impl Fn(&T) -> Cell) {
        self.0.insert(name.to_owned(), rows.iter().map(cell).collect());
    }

    pub fn to_csv(&self) -> String {
        let names: Vec<&str> = self.0.keys().map(String::as_str).collect();
        to_csv(
            &names,
            self.rows().map(|row| row.values().map(|it| it.to_csv()).collect::<Vec<_>>()),
        )
    }

    fn rows(&self) -> impl Iterator<Item = IndexMap<&String, &Cell>> {
        (0..self.0[0].len())
            .map(|row| self.0.iter().map(|(name, cells)| (name, &cells[row])).collect())
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}
