//! The rule keys: their names, and how each value is read and written.

use std::fmt;

use serde::Serialize;

use super::{
    Blocked, Draw, Lead, MAX_HANDS, MAX_SEATS, NextLead, Opening, Points, Rules, Shape, WayOut,
    Winner,
};
use crate::error::{Result, bail};
use crate::text::{excerpt, look_up};
use crate::tile::{HIGHEST_NUMBER, MAX_TILES};

/// A key's value as files hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum Value {
    Number(u32),
    Flag(bool),
    Word(&'static str),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

struct Key {
    name: &'static str,
    /// Every value, unless it takes a number.
    choices: &'static [&'static str],
    get: fn(&Rules) -> Value,
    set: fn(&mut Rules, &str) -> Result<()>,
}

impl Key {
    fn named(typed: &str) -> Result<&'static Self> {
        look_up("rule key", typed, KEYS.iter().map(|key| (key.name, key)))
    }
}

macro_rules! key {
    ($name:literal, $field:ident, flag) => {
        Key {
            name: $name,
            choices: &["false", "true"],
            get: |rules| Value::Flag(rules.$field),
            set: |rules, text| look_up("value", text, [("true", true), ("false", false)]).map(|flag| rules.$field = flag),
        }
    };
    (going out by $way:expr) => {
        key!($way.key(), going_out[$way as usize], from 0 to MAX_BONUS)
    };
    ($name:expr, $field:ident $([$place:expr])?, from $least:literal to $most:expr) => {
        Key {
            name: $name,
            choices: &[],
            get: |rules| Value::Number(rules.$field$([$place])?.into()),
            set: |rules, text| match text.trim().strip_suffix(".0").unwrap_or(text.trim()).parse() {
                Ok(number) if ($least..=$most).contains(&number) => Ok(rules.$field$([$place])? = number),
                _ => bail!("must be a whole number from {} to {}, not `{}`", $least, $most, excerpt(text)),
            },
        }
    };
    ($name:literal, $field:ident, $($word:literal = $choice:path),+) => {
        Key {
            name: $name,
            choices: &[$($word),+],
            get: |rules| Value::Word(match rules.$field { $($choice => $word),+ }),
            set: |rules, text| look_up("value", text, [$(($word, $choice)),+]).map(|choice| rules.$field = choice),
        }
    };
}

const MAX_BONUS: u16 = 1000;
/// Format version 1 has this many keys. The others are written only where they are set, so that
/// rules without them stay as its readers expect.
const FIRST_KEYS: usize = 14;

const KEYS: [Key; 33] = [
    key!("set", set, from 1 to HIGHEST_NUMBER),
    key!("players", players, from 2 to MAX_SEATS as u8),
    key!("teams", teams, flag),
    key!("hand", hand, from 1 to MAX_TILES as u8),
    key!(
        "draw",
        draw,
        "until-playable" = Draw::UntilPlayable,
        "one" = Draw::One,
        "none" = Draw::None
    ),
    key!("reserve", reserve, from 0 to MAX_TILES as u8),
    key!(
        "lead",
        lead,
        "highest-double" = Lead::HighestDouble,
        "any" = Lead::Any,
        "lowest-double" = Lead::LowestDouble
    ),
    key!("winner", winner, "first-out" = Winner::FirstOut, "lightest" = Winner::Lightest),
    key!(
        "blocked",
        blocked,
        "lightest-side" = Blocked::LightestSide,
        "lightest-player" = Blocked::LightestPlayer,
        "blocker-or-next" = Blocked::BlockerOrNext
    ),
    key!(
        "points",
        points,
        "opponents" = Points::Opponents,
        "difference" = Points::Difference,
        "all" = Points::All,
        "hand" = Points::Hand,
        "out" = Points::Out,
        "own" = Points::Own,
        "none" = Points::None
    ),
    key!("spinner", spinner, flag),
    key!("fives", fives, flag),
    key!("target", target, from 0 to 1_000_000),
    key!("next-lead", next_lead, "rotate" = NextLead::Rotate, "winner" = NextLead::Winner),
    key!("length", length, from 0 to MAX_HANDS as u16),
    key!(going out by WayOut::Capicu),
    key!("pass-bonus", pass_bonus, from 0 to MAX_BONUS),
    key!("opening-bonus", opening_bonus, from 0 to MAX_BONUS),
    key!("six-love", six_love, flag),
    key!("fives-and-threes", fives_and_threes, flag),
    key!("exact", exact, flag),
    key!("layout", layout, "line" = Shape::Line, "trains" = Shape::Trains, "tree" = Shape::Tree),
    key!("opening", opening, "one" = Opening::One, "chain" = Opening::Chain),
    key!(going out by WayOut::Chuchazo),
    key!(going out by WayOut::Cruzada),
    key!(going out by WayOut::Double),
    key!(going out by WayOut::KeyTile),
    key!("early-bonus", early_bonus, from 0 to MAX_BONUS),
    key!("carry", carry, flag),
    key!("get-in", get_in, from 0 to MAX_BONUS),
    key!("double-blank", double_blank, from 0 to MAX_BONUS),
    key!("arms", arms, from 1 to 8),
    key!("toes", toes, from 0 to 3),
];

/// Rules being edited, which may be impossible until the last key is set.
#[derive(Clone, Copy)]
pub(crate) struct Draft {
    rules: Rules,
    /// A key for trees that has been set, if only to its default.
    tree_key: Option<&'static str>,
}

impl From<Rules> for Draft {
    fn from(rules: Rules) -> Self {
        Self { rules, tree_key: None }
    }
}

impl Draft {
    /// A key in its one true spelling.
    pub fn key_named(typed: &str) -> Result<&'static str> {
        Ok(Key::named(typed)?.name)
    }

    /// The same for one of its values.
    pub fn value_named(key: &str, typed: &str) -> Result<String> {
        let mut draft = Self::from(Rules::default());
        draft.set(key, typed)?;
        Ok((Key::named(key)?.get)(&draft.rules).to_string())
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let key = Key::named(key)?;
        self.tree_key = self.tree_key.or(["arms", "toes"].into_iter().find(|&it| it == key.name));
        (key.set)(&mut self.rules, value)
            .map_err(|error| error.at(format_args!("rule `{}`", key.name)))
    }

    pub fn finish(self) -> Result<Rules> {
        self.rules.check(self.tree_key).map(|()| self.rules)
    }
}

impl Rules {
    /// Every key, with its value here and the words that it can take, which are none for a number.
    pub fn keys(&self) -> impl Iterator<Item = (&'static str, String, &'static [&'static str])> {
        KEYS.iter().map(|key| (key.name, (key.get)(self).to_string(), key.choices))
    }

    /// The keys that files hold, with their values, in the order of the manual.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&'static str, Value)> {
        let (first, later) = KEYS.split_at(FIRST_KEYS);
        let later = later.iter().filter(|key| (key.get)(self) != (key.get)(&Self::default()));
        first.iter().chain(later).map(|key| (key.name, (key.get)(self)))
    }

    /// The keys to set in `base` to get these rules.
    pub(crate) fn changes_from(&self, base: &Self) -> Vec<(&'static str, Value)> {
        let changed = KEYS.iter().filter(|key| (key.get)(self) != (key.get)(base));
        changed.map(|key| (key.name, (key.get)(self))).collect()
    }

    /// Whether format version 1 has all of these keys and values.
    pub(crate) fn are_in_first_format(&self) -> bool {
        self.entries().count() == FIRST_KEYS
            && self.players <= 4
            && self.lead != Lead::LowestDouble
            && self.blocked != Blocked::BlockerOrNext
            && matches!(self.points, Points::Opponents | Points::Difference | Points::All)
    }
}
