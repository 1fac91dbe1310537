//! Rules as TOML, for rules files, and as JSON, for records, `run.json` and bots.

use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;

use super::keys::Value;
use super::{Draft, Rules};
use crate::error::{Error, Result, bail};
use crate::input::{name_of, read_text};
use crate::text::{Setting, excerpt, keyword, settings};

impl Rules {
    /// Reads the text of a rules file.
    ///
    /// ```
    /// let rules = boneyard::Rules::from_toml("base = 'partners'\ntarget = 100")?;
    /// assert_eq!((rules.players(), rules.target()), (4, Some(100)));
    /// assert_eq!(boneyard::Rules::from_toml(&rules.to_toml())?, rules);
    /// # Ok::<(), boneyard::Error>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Self::from_settings(&settings(text)?)
    }

    fn from_settings(settings: &[Setting]) -> Result<Self> {
        let mut draft = Draft::from(Self::default());
        let mut impossible_since = None;
        let (base, keys): (Vec<_>, Vec<_>) =
            settings.iter().partition(|setting| setting.key == "base");
        for setting in base.into_iter().chain(keys) {
            let place = format!("line {}", setting.line);
            match setting.key.as_str() {
                "base" => Self::preset(&setting.value).map(|base| draft = base.into()),
                key => draft.set(key, &setting.value),
            }
            .map_err(|error| error.at(&place))?;
            impossible_since = draft.finish().is_err().then(|| impossible_since.unwrap_or(place));
        }
        draft.finish().map_err(|error| error.at(impossible_since.unwrap_or_default()))
    }

    /// Reads a rules file, or standard input for `-`, however an editor saved it.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(path.as_ref()).map(Option::unwrap_or_default)
    }

    /// The preset of this `name`, or else [the file](Self::from_file), as `--rules` reads it.
    ///
    /// It is `None` for a file that sets nothing, such as one of comments alone.
    pub fn preset_or_file(name: impl AsRef<Path>) -> Result<Option<Self>, Error> {
        let (path, name) = (name.as_ref(), name.as_ref().to_string_lossy());
        match Self::preset(&name) {
            Err(_) if name == "-" || name.contains(['.', '/', '\\']) || path.is_file() => {
                Self::read(path)
            }
            preset => preset.map(Some),
        }
    }

    fn read(path: &Path) -> Result<Option<Self>> {
        let read = |it: Vec<_>| (!it.is_empty()).then(|| Self::from_settings(&it)).transpose();
        settings(&read_text(path, 1)?).and_then(read).map_err(|error| error.at(name_of(path)))
    }

    /// Writes a rules file that needs no `base`. Keys from `length` on are left out at their defaults.
    pub fn to_toml(&self) -> String {
        let line = |(key, value)| match value {
            Value::Word(word) => format!("{key} = \"{word}\"\n"),
            _ => format!("{key} = {value}\n"),
        };
        self.entries().map(line).collect()
    }

    /// Reads a preset's name, or an object of keys as in a rules file.
    pub(crate) fn from_json(json: &Json) -> Result<Self> {
        let text = |value: &Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let keys = match json {
            Json::String(name) => return Self::preset(name),
            Json::Object(keys) => keys,
            _ => bail!("rules must be a preset's name or an object of rule keys"),
        };
        let mut seen = std::collections::BTreeSet::new();
        if let Some(repeat) = keys.keys().find(|key| !seen.insert(keyword(key))) {
            bail!("rule `{}` is set twice", excerpt(repeat));
        }
        let (base, keys): (Vec<_>, Vec<_>) =
            keys.iter().partition(|(key, _)| keyword(key) == "base");
        let base =
            base.first().map_or(Ok(Self::default()), |(_, name)| Self::preset(&text(name)))?;
        let keys: Vec<_> = keys.into_iter().map(|(key, value)| (key, text(value))).collect();
        base.with(keys.iter().map(|(key, value)| (key.as_str(), value.as_str())))
    }
}

/// An object with the keys of [`to_toml`](Rules::to_toml).
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.entries())
    }
}

/// A preset's name, or an object of keys as in a rules file.
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_json(&Json::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::presets::PRESETS;

    #[test]
    fn presets_read_back_from_both_formats() {
        for preset in &PRESETS {
            assert_eq!(Rules::from_toml(&preset.rules.to_toml()), Ok(preset.rules));
            assert_eq!(Rules::from_json(&serde_json::json!(preset.rules)), Ok(preset.rules));
        }
    }

    #[test]
    fn a_file_as_people_save_it_reads_like_a_clean_one() {
        let messy = "\u{feff}\r\nNext_Lead = \"Winner\"\r\n\r\nFIVES\u{a0}= True # ours\r\nhand = 7.0\r\nBase = 'BLOCK'\r\n";
        let clean =
            Rules::preset("block").unwrap().with([("next-lead", "winner"), ("fives", "true")]);
        assert_eq!(Rules::from_toml(messy), clean);
    }

    #[test]
    fn faults_name_their_line_and_cause() {
        for (text, message) in [
            ("hand = 5\nspiner = true", "line 2: unknown rule key `spiner`; did you mean spinner?"),
            ("\nset = 13", "line 2: rule `set`: must be a whole number from 1 to 12, not `13`"),
            ("hand = 5\nteams = true\nplayers = 3", "line 2: `teams` needs four players, not 3"),
            ("next-lead = 'winner'\nnext_lead = 'rotate'", "line 2: `next-lead` is set twice"),
            (
                "draw = none",
                "line 1: can't read `draw = none`; a word needs quotes, as in draw = \"none\"",
            ),
            (
                "reserve = 17",
                "line 1: a `reserve` of 17 is more than the 16 tiles left after the deal",
            ),
        ] {
            assert_eq!(Rules::from_toml(text).unwrap_err().to_string(), message);
        }
    }
}
