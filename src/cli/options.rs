//! Options that several commands share.

use std::str::FromStr;

use crate::Rules;
use crate::cli::output::tell;
use crate::error::{Error, Result, bail};
use crate::input::name_of;
use crate::text::{assignment, excerpt};
use crate::threads::cores;

#[derive(clap::Args)]
pub(crate) struct RulesArgs {
    /// A preset (see `boneyard rules`) or a rules file [default: classic]
    #[arg(long, value_name = "PRESET|FILE")]
    pub rules: Option<String>,
    /// Change one rule, such as hand=7
    #[arg(long, value_name = "KEY=VALUE")]
    pub rule: Vec<String>,
}

impl RulesArgs {
    pub fn resolve(&self) -> Result<Rules> {
        self.resolve_over(Rules::default())
    }

    /// `default` stands in for a missing `--rules`.
    pub fn resolve_over(&self, default: Rules) -> Result<Rules> {
        let rules = self.base(default)?.with(self.changes()?)?;
        rules.deal_note().iter().for_each(tell);
        Ok(rules)
    }

    /// The rules before any `--rule`.
    pub fn base(&self, default: Rules) -> Result<Rules> {
        self.rules.as_deref().map_or(Ok(default), load_rules)
    }

    pub fn changes(&self) -> Result<Vec<(&str, &str)>> {
        self.rule.iter().map(|change| assignment(change)).collect()
    }
}

/// A preset or a rules file, with a warning if the file sets nothing.
pub(crate) fn load_rules(name: &str) -> Result<Rules> {
    Ok(Rules::preset_or_file(name)?.unwrap_or_else(|| {
        tell(format_args!("{} is empty, so it gives the classic rules.", name_of(name.as_ref())));
        Rules::default()
    }))
}

/// A `--seed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seed {
    Fixed(u64),
    Random,
}

impl Seed {
    pub fn pick(self) -> u64 {
        match self {
            Self::Fixed(seed) => seed,
            // Below 2^53, so that every JSON reader gets it exactly.
            Self::Random => rand::random::<u64>() >> 11,
        }
    }

    /// Says which seed was `picked` at random, beside output that has no place for it.
    pub fn tell_if_random(self, picked: u64) {
        if self == Self::Random {
            tell(format_args!("The seed was {picked}."));
        }
    }
}

impl FromStr for Seed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().parse() {
            Ok(seed) => Ok(Self::Fixed(seed)),
            Err(_) if text.eq_ignore_ascii_case("random") => Ok(Self::Random),
            Err(_) => {
                bail!("`{}` is neither a whole number below 2^64 nor `random`", excerpt(text))
            }
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct ThreadsArg {
    /// Threads to play on; no result depends on it [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadsArg {
    pub fn count(&self) -> usize {
        self.threads.map_or_else(cores, usize::from)
    }

    pub fn as_typed(&self) -> Option<String> {
        self.threads.map(|threads| format!("--threads={threads}"))
    }
}

/// Those of one `--vary`.
pub(super) fn key_and_values(text: &str) -> Result<(&str, String)> {
    match text.split_once('=') {
        Some((key, values)) => Ok((key, values.to_owned())),
        None => bail!(
            "`{}` is read as a rule to vary, which should be written KEY=VALUES, such as hand=5,7",
            excerpt(text)
        ),
    }
}

/// `1,500` is two values, though it may have been meant as one.
pub(super) fn thousands_note(text: &str) -> Option<String> {
    let items: Vec<&str> = text.split(['=', ',']).collect();
    let is_number = |item: &str, digits| {
        item.len() == digits && item.parse::<u16>().is_ok() && !item.starts_with('0')
    };
    let pair = items.windows(2).find(|it| is_number(it[0], 1) && is_number(it[1], 3))?;
    let (first, second) = (pair[0], pair[1]);
    Some(format!(
        "{first},{second} is read as the values {first} and {second}. For one value, write {first}{second}."
    ))
}
