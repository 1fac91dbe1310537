//! `weighted`: the move with the best weighted sum of named features.

use std::fmt::Write;

use serde_json::{Map, Value};

use super::options::Options;
use super::terms::{FEATURES, weighted_sum};
use super::{Candidate, Evaluator, PlayerFactory, frozen};
use crate::error::{Result, bail};
use crate::input::text_of;
use crate::rules::Rules;
use crate::text::{excerpt, keyword, look_up, settings};

/// Small enough that no sum overflows.
const LARGEST_WEIGHT: f32 = 1e9;

/// A weight for each of [`FEATURES`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Weights(pub [f32; FEATURES.len()]);

impl Weights {
    pub const ZERO: Self = Self([0.0; FEATURES.len()]);

    /// The best that are known for these `rules`.
    pub fn built_in(rules: &Rules) -> Self {
        match rules.has_tree() {
            true => {
                Self::from_toml(include_str!("weights/chicken-foot.toml")).expect("it is valid")
            }
            false => Self::frozen(rules),
        }
    }

    /// Those of `weighted-1`.
    pub fn frozen(rules: &Rules) -> Self {
        Self::from_toml(&frozen::weights(rules)).expect("the frozen weights files are valid")
    }

    /// Reads the text of a weights file. A feature that it leaves out weighs nothing.
    pub fn from_toml(text: &str) -> Result<Self> {
        let (mut weights, settings) = (Self::ZERO, settings(text)?);
        if settings.is_empty() {
            bail!("sets no weight; write lines such as `double = 2.5`");
        }
        for setting in settings {
            weights
                .set(&setting.key, &setting.value)
                .map_err(|error| error.at(format_args!("line {}", setting.line)))?;
        }
        Ok(weights)
    }

    pub fn to_toml(self) -> String {
        let mut text = String::new();
        for (feature, weight) in FEATURES.iter().zip(self.0).filter(|&(_, weight)| weight != 0.0) {
            let term = feature.term.info();
            let _ = writeln!(text, "{:26} # {}", format!("{} = {weight}", term.name), term.meaning);
        }
        text
    }

    /// The weights that are set, by name, for `run.json`. The first is always there, since no options would mean the built-in weights.
    pub fn as_options(self) -> Map<String, Value> {
        // By way of its shortest text, so that 0.1 is written as 0.1.
        let written = |weight: f32| weight.to_string().parse::<f64>().unwrap_or_default().into();
        let all = FEATURES.iter().zip(self.0).enumerate();
        let set = all.filter(|&(place, (_, weight))| place == 0 || weight != 0.0);
        set.map(|(_, (feature, weight))| (feature.term.name().into(), written(weight))).collect()
    }

    fn set(&mut self, feature: &str, weight: &str) -> Result<()> {
        let index = look_up(
            "feature",
            feature,
            FEATURES.iter().map(|feature| feature.term.name()).zip(0..),
        )?;
        match weight.parse::<f32>() {
            Ok(weight) if weight.abs() <= LARGEST_WEIGHT => self.0[index] = weight,
            _ => bail!(
                "the weight of `{feature}` must be a finite number, at most a billion in size, not `{}`",
                excerpt(weight)
            ),
        }
        Ok(())
    }

    pub fn factory(self) -> PlayerFactory {
        PlayerFactory::evaluator(WeightedSum::from(self))
    }
}

/// Weights, ready to score moves with.
pub(crate) struct WeightedSum {
    weights: Weights,
    /// A bit for each weight that isn't zero, which is quicker to test than the weight.
    used: u64,
}

impl From<Weights> for WeightedSum {
    fn from(weights: Weights) -> Self {
        let used =
            weights.0.iter().rev().fold(0, |used, &weight| used << 1 | u64::from(weight != 0.0));
        Self { weights, used }
    }
}

impl Evaluator for WeightedSum {
    const IS_COSTLY: bool = true;

    #[inline(always)]
    fn score<C: Candidate>(&self, play: &C) -> C::Number {
        weighted_sum(&self.weights.0, self.used, play)
    }
}

/// With no options, the built-in weights. Otherwise those of `file`, if any, then those named inline.
pub(super) fn build(options: &mut Options) -> Result<PlayerFactory> {
    let (files, inline): (Vec<_>, Vec<_>) =
        options.typed.iter().partition(|(key, _)| keyword(key) == "file");
    let mut weights = match files[..] {
        [] if inline.is_empty() => Weights::built_in(options.rules),
        [] => Weights::ZERO,
        [(_, "built-in"), ..] => Weights::built_in(options.rules),
        [(_, path), ..] => Weights::from_toml(&text_of(&(options.read_file)(path, 1)?)?)
            .map_err(|error| error.at(path))?,
    };
    inline.into_iter().try_for_each(|(feature, weight)| weights.set(feature, weight))?;
    options.resolved = weights.as_options();
    Ok(weights.factory())
}
