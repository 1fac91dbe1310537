//! Who plays, as `run.json` holds it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::learned::NetworkFile;
use crate::error::{Result, bail};
use crate::rules::Rules;
use crate::text::{excerpt, listed};

/// The option that says whether `expert` has a network. A run writes it down only if so.
pub(super) const LEARNED: &str = "learned";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spec {
    /// Its name in results, which also keys its random stream.
    pub label: String,
    /// Its name in the catalogue, or `priority`, `pair`, `bot` or `custom`.
    pub name: String,
    /// What a label of the user's own stands for, as it could be typed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stands_for: Option<String>,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub options: Map<String, Value>,
    /// A priority list's lines.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<String>,
    /// A mixed pair's two players.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Spec>,
    /// A bot's command: written down for the reader, never run from here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// Whether it sees hidden tiles.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cheats: bool,
    /// A network's file, which the run keeps beside `run.json`.
    #[serde(skip)]
    pub network: Option<Arc<[u8]>>,
}

impl Spec {
    pub fn is_pair(&self) -> bool {
        !self.members.is_empty()
    }

    /// Itself, or a mixed pair's two.
    pub fn players(&self) -> &[Self] {
        if self.is_pair() { &self.members } else { std::slice::from_ref(self) }
    }

    /// Fails if it is a pair that can't play by these `rules`.
    pub fn check_pair(&self, rules: &Rules) -> Result<()> {
        let (label, members) = (excerpt(&self.label), &self.members);
        if self.is_pair() && !rules.teams {
            bail!("`{label}` is a pair, so it needs rules with `teams`, such as partners");
        } else if self.is_pair() && (members.len() != 2 || members.iter().any(Self::is_pair)) {
            bail!("`{label}` is not a pair of two players");
        }
        Ok(())
    }

    /// The name of the run's copy of its network, if it has one that is safe to use as a file's.
    pub fn network_copy(&self) -> Option<&str> {
        let name = self.options.get("network")?.as_str()?;
        let checksum = name.strip_prefix("network-")?.strip_suffix(".safetensors")?;
        checksum.bytes().all(|digit| digit.is_ascii_hexdigit()).then_some(name)
    }

    /// Fails if it has a network, and the run's copy of that is gone.
    pub fn check_network(&self) -> Result<()> {
        match (self.network_copy(), &self.network) {
            (Some(copy), None) => {
                bail!("{copy}: is missing from the run's folder, or has been changed")
            }
            _ => Ok(()),
        }
    }

    /// The rules that its network was trained by, in words. Where the run keeps no copy, it was for the very `rules` played.
    pub fn trained_for(&self, rules: &Rules) -> Option<&str> {
        match self.options.get("trained-for") {
            Some(trained_for) => trained_for.as_str(),
            None => self.options.get(LEARNED).and(rules.preset_name()),
        }
    }

    /// A sentence of caution, if it has a network that wasn't trained by these `rules`.
    pub fn untrained_note(&self, rules: &Rules) -> Option<String> {
        let lacked = NetworkFile::family(self.network.as_ref()?).ok()?.lacks(rules);
        let keys: Vec<String> =
            lacked.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let label = excerpt(&self.label);
        (!keys.is_empty()).then(|| {
            format!(
                "The network of {label} wasn't trained on {}, so it may play badly.",
                listed(keys)
            )
        })
    }

    /// Whether the command can enter it [as typed](Self::as_typed).
    pub fn can_be_typed(&self) -> bool {
        self.players().iter().all(|it| {
            let is_built_in =
                it.name != "custom" && it.first_label().split(':').next() == Some(&it.name);
            is_built_in || it.stands_for.is_some() || it.command.is_some()
        })
    }

    /// Whether a label of the user's own gives two different strategies the same name.
    pub fn clashes_with(&self, other: &Self) -> bool {
        self.label == other.label && self.stands_for != other.stands_for
    }

    /// The word that enters it, which for a list names no file.
    pub fn as_typed(&self) -> String {
        let in_pair = |member: &Self| match member.stands_for.is_some() || !member.lines.is_empty()
        {
            true => format!("({})", member.as_typed()),
            false => member.as_typed(),
        };
        let pair = self.members.iter().map(in_pair).reduce(|first, second| first + "+" + &second);
        match &self.stands_for {
            Some(strategy) => {
                format!("{}={}", self.first_label(), pair.as_ref().unwrap_or(strategy))
            }
            None => pair.unwrap_or_else(|| self.first_label().to_owned()),
        }
    }

    /// What it came to, however it was typed. An option of 0, which only a weight can be, is the same as none.
    pub fn settled(&self) -> Self {
        let is_set = |(_, value): &(_, Value)| *value != 0.0;
        Self {
            options: self.options.clone().into_iter().filter(is_set).collect(),
            stands_for: None,
            members: self.members.iter().map(Self::settled).collect(),
            ..self.clone()
        }
    }

    /// The label without the `#2` that marks a second entry.
    pub fn first_label(&self) -> &str {
        match self.label.rsplit_once('#') {
            Some((first, copy)) if copy.parse::<u32>().is_ok() => first,
            _ => &self.label,
        }
    }
}
