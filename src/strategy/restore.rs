//! From what a run wrote down about a strategy to its players.

use super::search::expert;
use super::{PlayerFactory, PriorityList, Spec, learned, levels, priority};
use crate::error::Result;
use crate::rules::Rules;

impl PlayerFactory {
    /// The built-in strategy or the list that a run wrote down.
    pub fn restore(spec: &Spec, rules: &Rules) -> Result<Self> {
        spec.check_network()?;
        let mut entrant = if let [first, second] = &spec.members[..] {
            Self::pair(&spec.label, [Self::restore(first, rules)?, Self::restore(second, rules)?])
        } else if spec.name == priority::NAME {
            PriorityList::read(&spec.lines.join("\n"))
                .map_err(|error| error.at(&spec.label))?
                .factory()
        } else if let Some(noise) = levels::noise_of(&spec.name) {
            levels::factory(noise, spec.network.clone(), rules)
                .map_err(|error| error.at(&spec.label))?
        } else if [expert::NAME, levels::HIGHEST].contains(&&*spec.name) {
            expert::restore(spec, rules).map_err(|error| error.at(&spec.label))?
        } else if let Some(bytes) = spec.network.clone() {
            learned::from_bytes(bytes, rules).map_err(|error| error.at(&spec.label))?
        } else {
            let options: Vec<String> =
                spec.options.iter().map(|(key, value)| format!("{key}={value}")).collect();
            Self::named(&format!("{}:{}", spec.name, options.join(",")), rules)?
        };
        // A stored network is restored as `learned`, even if it was entered as `learned-1`.
        entrant.spec.name.clone_from(&spec.name);
        entrant.spec.label.clone_from(&spec.label);
        entrant.spec.stands_for.clone_from(&spec.stands_for);
        Ok(entrant)
    }
}
