//! The rules that a network is trained by: a few whole sets, and values that some of their keys may take.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::axis::Axis;
use super::{Rules, WayOut};
use crate::error::{Result, bail};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RuleFamily {
    pub rules: Rules,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_rules: Vec<Rules>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub varied: Vec<Axis>,
}

impl From<Rules> for RuleFamily {
    fn from(rules: Rules) -> Self {
        Self { rules, other_rules: Vec::new(), varied: Vec::new() }
    }
}

impl Rules {
    /// Whether `key` can change who wins. In a game that goes to whoever wins one hand, the points can't.
    fn depend_on(&self, key: &str) -> bool {
        let is_for_later = ["points", "next-lead"].contains(&key);
        !(self.is_won_by_the_hand()
            && (is_for_later || WayOut::ALL.iter().any(|it| it.key() == key)))
    }
}

impl RuleFamily {
    pub fn rule_sets(&self) -> impl Iterator<Item = &Rules> {
        std::iter::once(&self.rules).chain(&self.other_rules)
    }

    /// One of the rule sets. Half the time, each varied key then has an even chance of a new value.
    pub fn sample(&self, rng: &mut impl Rng) -> Rules {
        let set = rng.random_range(0..=self.other_rules.len() as u32) as usize;
        let mut rules = *self.rule_sets().nth(set).expect("it is one of them");
        let (is_varied, mut changes) = (rng.random::<bool>(), Vec::new());
        for axis in &self.varied {
            let value = &axis.values[rng.random_range(0..axis.values.len() as u32) as usize];
            changes.extend((is_varied && rng.random()).then_some((axis, value)));
        }
        // A value that can't be played is left out, unless a later change makes room for it.
        for (axis, value) in changes.iter().chain(&changes) {
            rules = rules.with(axis.changes(value)).unwrap_or(rules);
        }
        rules
    }

    /// For each varied value, some rules that have it. It fails for a value that never comes up.
    pub fn examples(&self) -> Result<Vec<Rules>> {
        let mut starts: Vec<Rules> = self.rule_sets().copied().collect();
        for axis in &self.varied {
            for (rules, value) in
                self.rule_sets().flat_map(|it| axis.values.iter().map(move |v| (it, v)))
            {
                starts.extend(rules.with(axis.changes(value)).ok());
            }
        }
        let mut examples = starts.clone();
        for axis in &self.varied {
            for value in &axis.values {
                match starts.iter().find_map(|rules| rules.with(axis.changes(value)).ok()) {
                    Some(rules) => examples.push(rules),
                    None => {
                        let why = self.rules.with(axis.changes(value)).expect_err("it was tried");
                        bail!("{}={value} can't be played: {why}", axis.key)
                    }
                }
            }
        }
        Ok(examples)
    }

    /// The keys of `rules` whose values it lacks, with those values. A number between two that it has counts as had.
    pub fn lacks(&self, rules: &Rules) -> Vec<(&'static str, String)> {
        let lacked_by = |base: &Rules| {
            let changes = rules.changes_from(base).into_iter().zip(base.changes_from(rules));
            let changes =
                changes.map(|((key, value), (_, own))| (key, value.to_string(), own.to_string()));
            let lacked = changes
                .filter(|(key, value, own)| rules.depend_on(key) && !self.has(key, value, own));
            lacked.map(|(key, value, _)| (key, value)).collect::<Vec<_>>()
        };
        self.rule_sets().map(lacked_by).min_by_key(Vec::len).unwrap_or_default()
    }

    /// Whether `key` is varied as far as `value`, from a rule set's `own`.
    fn has(&self, key: &str, value: &str, own: &str) -> bool {
        let changes =
            self.varied.iter().flat_map(|it| it.values.iter().flat_map(|v| it.changes(v)));
        let values = changes.filter(|change| change.0 == key).map(|change| change.1).chain([own]);
        let Ok(number) = value.parse::<u32>() else {
            return values.into_iter().any(|it| it == value);
        };
        let numbers: Vec<u32> = values.filter_map(|it| it.parse().ok()).collect();
        numbers.iter().any(|&it| it <= number) && numbers.iter().any(|&it| it >= number)
    }

    /// Such as `classic`, or `classic and related rules`.
    pub fn title(&self) -> String {
        let is_one = self.other_rules.is_empty() && self.varied.is_empty();
        self.rules.title() + if is_one { "" } else { " and related rules" }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::seeds::SeedSequence;
    use crate::rules::testing::rules;

    fn family() -> RuleFamily {
        let axes = [("players", "4"), ("hand", "3,9"), ("lead", "any")];
        let varied = axes.map(|(key, values)| Axis::read(key, values, &[]).unwrap()).to_vec();
        RuleFamily { rules: rules("classic"), other_rules: vec![rules("draw hand=9")], varied }
    }

    #[test]
    fn it_lacks_the_values_outside_those_of_its_nearest_rule_set() {
        for (text, lacked) in [
            ("classic hand=8 lead=any", ""),
            ("draw hand=3 players=3", ""),
            ("classic points=hand capicu=5", ""),
            ("classic points=hand target=5", "points=hand target=5"),
            ("classic hand=10", "hand=10"),
            ("draw lead=lowest-double hand=2", "hand=2 lead=lowest-double"),
        ] {
            let keys =
                family().lacks(&rules(text)).into_iter().map(|(key, it)| format!("{key}={it}"));
            assert_eq!(keys.collect::<Vec<_>>().join(" "), lacked, "{text}");
        }
    }

    #[test]
    fn samples_keep_to_the_family_and_come_as_often_as_the_manual_says() {
        let (family, mut rng) = (family(), SeedSequence::new(1, "").rng());
        let samples: Vec<Rules> = (0..4000).map(|_| family.sample(&mut rng)).collect();
        assert!(samples.iter().all(|it| family.lacks(it).is_empty()));
        let any_lead = samples.iter().filter(|it| it.lead == rules("block").lead).count();
        assert!((900..1100).contains(&any_lead), "{any_lead}");
        // Four players can't have nine tiles each until the hand has changed.
        assert!(samples.contains(&rules("draw hand=3 players=4")));
    }
}
