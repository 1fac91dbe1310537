//! `learned`: a small neural network that rates the position after each move, with no search.

mod afterstate;
mod file;
mod history;
mod inputs;
mod network;
mod parameters;
#[cfg(test)]
pub(crate) mod tests;

use std::sync::Arc;

pub(crate) use afterstate::Afterstates;
pub(crate) use file::{MOST_MIB, NetworkFile};
pub(crate) use inputs::{AMOUNTS, Inputs, Offsets};
pub(crate) use network::{Network, Rating, best, logistic};
pub(crate) use parameters::{BIAS, CEILING, NARROW, OUTPUT, Parameters, WIDE};

use super::options::Options;
use super::{PlayerFactory, Strategy, frozen};
use crate::error::{Result, bail};
use crate::game::{Move, View};
use crate::rules::Rules;
use crate::text::look_up;

pub(crate) const NAME: &str = "learned";

struct Learned {
    network: Arc<Network>,
    rated: Vec<(Move, Rating)>,
}

impl Strategy for Learned {
    fn choose(&mut self, view: &View) -> Move {
        view.layout().only_move(view.playable()).unwrap_or_else(|| {
            self.network.rate_moves(view, &mut self.rated);
            best(&self.rated).0
        })
    }
}

impl Network {
    /// The built-in one that was trained by these very `rules`.
    pub fn trained_by(rules: &Rules) -> Option<Self> {
        let (_, bytes) = frozen::network(rules).filter(|(preset, _)| preset == rules)?;
        let file = NetworkFile::read(bytes).expect("the built-in networks are sound");
        Some(Self::new(&file.parameters, rules))
    }

    pub fn factory(self) -> PlayerFactory {
        let network = Arc::new(self);
        let shared = Arc::clone(&network);
        let new = move || Learned { network: Arc::clone(&shared), rated: Vec::new() };
        let mut factory = PlayerFactory::fair(new).quick();
        factory.network = Some(network);
        factory
    }
}

/// Fails for rules that no network can play by.
pub(crate) fn check_rules(rules: &Rules) -> Result<()> {
    if rules.has_engine() {
        bail!(
            "a network plays only on one line, so it can't play or learn Mexican Train or Chicken Foot"
        );
    }
    Ok(())
}

/// What a run calls its copy of the network file that has these `bytes`.
pub(crate) fn name_of_copy(bytes: &[u8]) -> String {
    format!("network-{:08x}.safetensors", crc32fast::hash(bytes))
}

/// The player of the network file that has these `bytes`. A run keeps them, under the name in its options.
pub(crate) fn from_bytes(bytes: Arc<[u8]>, rules: &Rules) -> Result<PlayerFactory> {
    with_network(bytes, rules, Network::factory)
}

/// The same for any player that is `built` on that network.
pub(super) fn with_network(
    bytes: Arc<[u8]>,
    rules: &Rules,
    built: impl FnOnce(Network) -> PlayerFactory,
) -> Result<PlayerFactory> {
    let file = NetworkFile::read(&bytes)?;
    file.check_fits(rules)?;
    let mut factory = built(Network::new(&file.parameters, rules));
    factory.spec.options.insert("network".into(), name_of_copy(&bytes).into());
    factory.spec.options.insert("trained-for".into(), file.rules.title().into());
    (factory.spec.name, factory.spec.network) = (NAME.into(), Some(bytes));
    Ok(factory)
}

/// The file of the built-in network for these `rules`, if it was trained on hands of this size. On others it plays badly.
pub(super) fn for_this_deal(rules: &Rules) -> Option<Arc<[u8]>> {
    let (preset, bytes) = frozen::network(rules)?;
    (preset.hand == rules.hand && check_rules(rules).is_ok()).then(|| bytes.into())
}

/// The network of `file`, or else the built-in one that suits the rules.
pub(super) fn build(options: &mut Options) -> Result<PlayerFactory> {
    let rules = options.rules;
    check_rules(rules)?;
    options.typed.iter().try_for_each(|(key, _)| look_up("option", key, [("file", ())]))?;
    let [(_, path), ..] = options.typed[..] else { return build_frozen(options) };
    let bytes = (options.read_file)(path, MOST_MIB)?;
    from_bytes(bytes, rules).map_err(|error| error.at(path))
}

/// `learned-1`, which takes no options.
pub(super) fn build_frozen(options: &mut Options) -> Result<PlayerFactory> {
    let rules = options.rules;
    options.budgets(&[])?;
    check_rules(rules)?;
    let Some((_, bytes)) = frozen::network(rules) else {
        bail!(
            try file::train_one(rules),
            "no built-in network suits {}; train one, and enter it as learned:file=mine.safetensors",
            rules.title()
        )
    };
    from_bytes(bytes.into(), rules)
}
