//! `learned`: a small neural network that rates the position after each move, with no search.

mod built_in;
mod file;
mod inputs;
mod line;
mod network;
mod parameters;
mod ratings;
mod standing;
#[cfg(test)]
pub(crate) mod tests;
mod trains_and_trees;

use std::sync::Arc;

pub(super) use built_in::{NETWORKS, built_in, trained_by};
pub(crate) use file::{MOST_MIB, NetworkFile, table_of};
pub(crate) use inputs::{AMOUNTS, Inputs};
pub(crate) use network::{Activations, Network};
pub(crate) use parameters::{Aligned, BIAS, CEILING, NARROW, OUTPUT, Parameters, WIDE};
pub(crate) use ratings::{Ratings, logistic};
pub(crate) use standing::Standing;

use super::options::Options;
use super::shipped::Shipped;
use super::{PlayerFactory, Strategy, frozen};
use crate::error::{Result, bail};
use crate::game::{Move, View};
use crate::rules::Rules;

pub(crate) const NAME: &str = "learned";

struct Learned {
    network: Arc<Network>,
    ratings: Ratings,
}

impl Strategy for Learned {
    fn choose(&mut self, view: &View) -> Move {
        view.layout().only_move(view.playable()).unwrap_or_else(|| {
            self.network.rate_moves(view, &mut self.ratings);
            self.ratings.best().0
        })
    }
}

impl Network {
    /// That of a built-in file which fits these `rules`.
    pub(in crate::strategy) fn shipped(network: &Shipped, rules: &Rules) -> Result<Self> {
        Ok(Self::new(&NetworkFile::read(network.file()?)?.parameters, rules))
    }

    pub fn factory(self) -> PlayerFactory {
        let network = Arc::new(self);
        let shared = Arc::clone(&network);
        let new = move || Learned { network: Arc::clone(&shared), ratings: Ratings::default() };
        let mut factory = PlayerFactory::fair(new).quick();
        factory.network = Some(network);
        factory
    }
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
pub(in crate::strategy) fn with_network(
    bytes: Arc<[u8]>,
    rules: &Rules,
    built: impl FnOnce(Network) -> PlayerFactory,
) -> Result<PlayerFactory> {
    let file = NetworkFile::read(&bytes)?;
    file.check_fits(rules)?;
    let mut factory = built(Network::new(&file.parameters, rules));
    factory.spec.options.insert("network".into(), name_of_copy(&bytes).into());
    factory.spec.options.insert("trained-for".into(), file.family.title().into());
    (factory.spec.name, factory.spec.network) = (NAME.into(), Some(bytes));
    Ok(factory)
}

/// The network of `file`, or else the built-in one that suits the rules.
pub(super) fn build(options: &mut Options) -> Result<PlayerFactory> {
    let (rules, file) = (options.rules, options.file(MOST_MIB)?);
    options.budgets(&[])?;
    match file {
        Some((path, bytes)) => from_bytes(bytes, rules).map_err(|error| error.at(path)),
        None => from_built_in(built_in(rules), rules),
    }
}

/// `learned-1`, which takes no options.
pub(super) fn build_frozen(options: &mut Options) -> Result<PlayerFactory> {
    options.budgets(&[])?;
    from_built_in(frozen::network(options.rules), options.rules)
}

fn from_built_in(network: Option<&Shipped>, rules: &Rules) -> Result<PlayerFactory> {
    let Some(network) = network else {
        bail!(
            try file::train_one(rules),
            "no built-in network suits {}; train one, and enter it as learned:file=mine.safetensors",
            rules.title()
        )
    };
    from_bytes(network.file()?.into(), rules)
}
