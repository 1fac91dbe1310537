//! The `key=value` options after a strategy's name.

use std::sync::Arc;

use serde_json::{Map, Value};

use crate::error::{Result, bail};
use crate::rules::Rules;
use crate::text::{assignment, keyword, look_up, parse_count};

/// Gives the bytes of a file that an option names, unless it is larger than so many MiB.
pub(crate) type ReadFile<'a> = &'a dyn Fn(&str, u64) -> Result<Arc<[u8]>>;

/// A path as it was typed, and the bytes there.
type File<'a> = (&'a str, Arc<[u8]>);

/// The most that a [`Budget`] can be.
pub(super) const MOST_COUNT: u64 = 10_000_000;

/// An option that sets how much work a strategy does for each decision.
pub(crate) struct Budget {
    pub key: &'static str,
    pub default: u32,
    /// Takes the place of `default` where that depends on the rules.
    pub default_by_rules: Option<fn(&Rules) -> u32>,
    pub meaning: &'static str,
}

/// One strategy's options as typed, and what they come to.
pub(super) struct Options<'a> {
    pub rules: &'a Rules,
    pub read_file: ReadFile<'a>,
    pub typed: Vec<(&'a str, &'a str)>,
    /// The keys that have been looked for and taken out.
    taken: Vec<&'static str>,
    /// Each option with its final value, for `run.json`, beside any that its factory has noted.
    pub resolved: Map<String, Value>,
}

impl<'a> Options<'a> {
    pub fn parse(text: &'a str, rules: &'a Rules, read_file: ReadFile<'a>) -> Result<Self> {
        let typed = text.split(',').filter(|option| !option.trim().is_empty()).map(assignment);
        let typed: Vec<(&str, &str)> = typed.collect::<Result<_>>()?;
        for (place, &(key, value)) in typed.iter().enumerate() {
            if typed[..place].iter().any(|(earlier, _)| keyword(earlier) == keyword(key)) {
                bail!("option `{key}` is given twice");
            } else if value.is_empty() {
                bail!("option `{key}` needs a value");
            }
        }
        Ok(Self { rules, read_file, typed, taken: Vec::new(), resolved: Map::new() })
    }

    fn take(&mut self, key: &'static str) -> Option<&'a str> {
        self.taken.push(key);
        self.typed.extract_if(.., |(typed, _)| keyword(typed) == key).next().map(|it| it.1)
    }

    /// Takes out the option `key`, which is true or false.
    pub fn flag(&mut self, key: &'static str) -> Result<Option<bool>> {
        let read = |text| look_up("value", text, [("true", true), ("false", false)]);
        self.take(key)
            .map(read)
            .transpose()
            .map_err(|error| error.at(format_args!("option `{key}`")))
    }

    /// Takes out the option `file`, and reads that.
    pub fn file(&mut self, most_mib: u64) -> Result<Option<File<'a>>> {
        self.take("file").map(|path| Ok((path, (self.read_file)(path, most_mib)?))).transpose()
    }

    /// The value of each of `budgets`, which must be the only options given.
    pub fn budgets<const N: usize>(&mut self, budgets: &[Budget; N]) -> Result<[u32; N]> {
        let default = |it: &Budget| it.default_by_rules.map_or(it.default, |by| by(self.rules));
        let mut values = budgets.each_ref().map(default);
        for &(key, text) in &self.typed {
            // No key that was taken is left to be found, but a message lists them too.
            let keys = budgets.iter().map(|budget| budget.key).chain(self.taken.iter().copied());
            let index = look_up("option", key, keys.zip(0..))?;
            values[index] = match parse_count(text) {
                Ok(count @ ..=MOST_COUNT) => count as u32,
                _ => {
                    bail!(
                        "option `{key}` must be a whole number from 1 to {MOST_COUNT}, not `{text}`"
                    )
                }
            };
        }
        self.resolved.extend(
            budgets.iter().zip(values).map(|(budget, value)| (budget.key.into(), value.into())),
        );
        Ok(values)
    }
}
