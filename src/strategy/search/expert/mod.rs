//! `expert`: rollouts on deals that explain the other players' moves, spent on the close decisions.

pub(crate) mod critic;
mod guided;
pub(crate) mod lookahead;
pub(crate) mod opponent_model;
pub(crate) mod plain;
pub(crate) mod prior;
mod race;
mod resampling;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::guided::Guided;
use self::opponent_model::Particles;
use self::plain::Plain;
use self::prior::Prior;
use super::rollout::Rollouts;
use crate::error::{Error, Result, bail};
use crate::rules::Rules;
use crate::strategy::learned::{self, MOST_MIB, Network, built_in};
use crate::strategy::options::{Budget, MOST_COUNT, Options};
use crate::strategy::shipped::Shipped;
use crate::strategy::spec::LEARNED;
use crate::strategy::{PlayerFactory, Spec, Weights, frozen};

pub(crate) const NAME: &str = "expert";

const SAMPLES: Budget = Budget {
    key: "samples",
    default: 4000,
    default_by_rules: Some(guided::usual_samples),
    meaning: "the most guesses a decision; the default depends on the rules",
};
const TRUST: Budget = Budget {
    key: "trust",
    default: 3,
    default_by_rules: Some(critic::usual_trust),
    meaning: "the guesses that a network's rating counts for, late in a hand",
};
pub(crate) const BUDGETS: [Budget; 2] = [SAMPLES, TRUST];

pub(in crate::strategy) fn build(options: &mut Options) -> Result<PlayerFactory> {
    let (rules, is_wanted, file) = (options.rules, options.flag(LEARNED)?, options.file(MOST_MIB)?);
    let (path, network) = match (file, is_wanted) {
        (Some(_), Some(false)) => bail!("`file` is a network, so leave out `{LEARNED}=false`"),
        (Some((path, bytes)), _) => (Some(path), Some(bytes)),
        (None, Some(false)) => (None, None),
        (None, _) => (None, built_in(rules).map(Shipped::file).transpose()?.map(Arc::from)),
    };
    let Some(bytes) = network else {
        if is_wanted == Some(true) {
            bail!("it has no network for {}; leave out `{LEARNED}`", rules.title());
        }
        let usual = Budget { default_by_rules: Some(plain::usual_samples), ..SAMPLES };
        let [samples, _] = options.budgets(&[usual, TRUST])?;
        options.resolved.remove(TRUST.key);
        return Ok(factory(samples, *rules, None, None));
    };
    options.resolved.insert(LEARNED.into(), true.into());
    let [samples, trust] = options.budgets(&BUDGETS)?;
    learned::with_network(bytes, rules, |network| {
        factory(samples, *rules, Some((network, trust)), None)
    })
    .map_err(|error| path.into_iter().fold(error, Error::at))
}

/// The `expert` that a run wrote down.
pub(in crate::strategy) fn restore(spec: &Spec, rules: &Rules) -> Result<PlayerFactory> {
    let count = |budget: Budget| match spec.options.get(budget.key).map(|it| it.as_u64()) {
        None => Ok(budget.default),
        Some(Some(count @ 1..=MOST_COUNT)) => Ok(count as u32),
        _ => bail!("option `{}` must be a whole number from 1 to {MOST_COUNT}", budget.key),
    };
    let (samples, trust) = (count(SAMPLES)?, count(TRUST)?);
    let built = |network: Option<_>| factory(samples, *rules, network.map(|it| (it, trust)), None);
    let mut factory = match &spec.network {
        Some(bytes) => learned::with_network(Arc::clone(bytes), rules, |it| built(Some(it)))?,
        // A run that keeps no copy of its network had that of `learned-1`.
        None if spec.options.get(LEARNED).is_some_and(|it| *it == true) => {
            built(frozen::network(rules).map(|it| Network::shipped(it, rules)).transpose()?)
        }
        None => built(None),
    };
    factory.spec.options.clone_from(&spec.options);
    Ok(factory)
}

/// For advice and best replies, which name no network, so it is only one that was trained by these very `rules`.
pub(crate) fn network_for(rules: &Rules) -> Option<Network> {
    learned::trained_by(rules)
        .map(|it| Network::shipped(it, rules).expect("it is built in, or supplied"))
}

/// Spells out, in the `spec` of an `expert` from before it had a network by these `rules`, that it played with none.
pub(crate) fn spell_out_no_network(spec: &mut Spec, rules: &Rules) {
    spec.members.iter_mut().for_each(|member| spell_out_no_network(member, rules));
    let typed = spec.stands_for.as_deref().unwrap_or(spec.first_label());
    let says_so = spec.options.contains_key(LEARNED) || typed.to_lowercase().contains(LEARNED);
    if spec.name == NAME && !says_so && built_in(rules).is_some() {
        let typed =
            format!("{typed}{}{LEARNED}=false", if typed.contains(':') { ',' } else { ':' });
        // The label keys its random choices, so it stays if it can be typed as one.
        if spec.label.contains(':') { spec.label = typed } else { spec.stands_for = Some(typed) }
    }
}

/// An `expert` that is told the `strategy` of its opponents, if that is [quick](PlayerFactory::is_quick) enough to consult.
pub(crate) fn replier_to(strategy: &PlayerFactory, rules: &Rules) -> PlayerFactory {
    // Against a strategy on the vector kernel, thousands of exact rollouts do better than a network.
    let network = strategy.lanes.is_none().then(|| network_for(rules)).flatten();
    let usual = if network.is_some() { guided::usual_samples } else { plain::usual_samples };
    let network = network.map(|it| (it, critic::usual_trust(rules)));
    factory(usual(rules), *rules, network, strategy.is_quick.then(|| strategy.clone()))
}

/// Any `network` comes with its trust.
fn factory(
    samples: u32,
    rules: Rules,
    network: Option<(Network, u32)>,
    told: Option<PlayerFactory>,
) -> PlayerFactory {
    let (samples, weights) = (samples as usize, Weights::built_in(&rules));
    let anyone = Prior::usual(&rules, network.is_some());
    let prior = told.as_ref().map_or(anyone, |it| anyone.told(it.is_predictable()));
    let rollouts = move || Rollouts::new(&rules, weights, told.as_ref());
    match network.map(|(network, trust)| (Arc::new(network), trust)) {
        Some((network, trust)) => PlayerFactory::fair(move || {
            let (particles, network) = (Particles::default(), Arc::clone(&network));
            Guided { samples, trust, prior, particles, rollouts: rollouts(), network }
        }),
        None => PlayerFactory::fair(move || Plain {
            samples,
            prior,
            particles: Particles::default(),
            rollouts: rollouts(),
        }),
    }
}
