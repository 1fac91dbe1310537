//! From the word that names a strategy to its players. It never looks at the disk.

use std::sync::Arc;

use super::options::{Options, ReadFile};
use super::{CATALOGUE, PlayerFactory, PriorityList, Spec, priority};
use crate::error::{Error, Result, bail};
use crate::rules::Rules;
use crate::text::{excerpt, keyword, label, look_up, printable};

impl PlayerFactory {
    /// Reads `NAME`, `NAME:key=value,key=value` or `priority:LINE; LINE`, with or without `LABEL=`.
    pub fn parse(text: &str, rules: &Rules, read_file: ReadFile) -> Result<Self> {
        Self::after_any_label(text, |text| Self::unlabelled(text, rules, read_file))
    }

    /// As [`parse`](Self::parse), where no option may name a file.
    pub fn named(text: &str, rules: &Rules) -> Result<Self> {
        Self::parse(text, rules, &read_no_file)
    }

    /// Has `read` make the strategy that follows any `LABEL=` in `text`, and gives it that label.
    pub fn after_any_label(text: &str, read: impl Fn(&str) -> Result<Self>) -> Result<Self> {
        let Some((own, strategy)) = text.split_once('=').filter(|it| !it.0.contains(':')) else {
            return read(text);
        };
        let own = label(own).map_err(|error| error.at(format_args!("`{}`", excerpt(text))))?;
        let place = format!("after the label `{}`", excerpt(own));
        Ok(read(strategy).map_err(|error| error.at(place))?.labelled(own))
    }

    /// Whether `name` is that of a built-in strategy, or starts an inline list.
    pub fn is_known(name: &str) -> bool {
        keyword(name) == priority::NAME || CATALOGUE.iter().any(|it| it.name == keyword(name))
    }

    pub fn unlabelled(text: &str, rules: &Rules, read_file: ReadFile) -> Result<Self> {
        let (name, typed) = text.split_once(':').unwrap_or((text, ""));
        let built_ins = CATALOGUE.iter().map(|built_in| (built_in.name, Some(built_in)));
        let built_in = match look_up("strategy", name, built_ins.chain([(priority::NAME, None)])) {
            Ok(Some(built_in)) => built_in,
            Ok(None) => return Self::inline_list(typed).map_err(|error| error.at(priority::NAME)),
            Err(_) if name.trim().contains(' ') && PriorityList::read_inline(text).is_ok() => {
                bail!("unknown strategy `{}`; a list starts with `priority:`", excerpt(text))
            }
            Err(_) if name.trim().ends_with(".safetensors") => {
                bail!(
                    "unknown strategy `{0}`; a network is entered as learned:file={0}",
                    excerpt(name)
                )
            }
            Err(_) if name.contains(['.', '/']) => {
                bail!(
                    "unknown strategy `{}`; a priority list's file ends in `.strategy`",
                    excerpt(text)
                )
            }
            Err(error) => return Err(error),
        };
        let build = || {
            let mut options = Options::parse(typed, rules, read_file)?;
            Ok(((built_in.build)(&mut options)?, options.resolved))
        };
        let (mut entrant, options) = build().map_err(|error: Error| error.at(built_in.name))?;
        let label = match typed.trim() {
            "" => built_in.name.to_owned(),
            typed => format!("{}:{}", built_in.name, printable(typed)),
        };
        entrant.spec.options.extend(options);
        entrant.spec = Spec { label, name: built_in.name.into(), ..entrant.spec };
        Ok(entrant)
    }

    fn inline_list(typed: &str) -> Result<Self> {
        let mut entrant = PriorityList::read_inline(typed)?.factory();
        if label(typed).is_ok() {
            entrant.spec.label = format!("{}:{}", priority::NAME, typed.trim());
        }
        Ok(entrant)
    }

    pub fn labelled(mut self, label: &str) -> Self {
        let earlier = std::mem::replace(&mut self.spec.label, label.to_owned());
        self.spec.stands_for.get_or_insert(earlier);
        self
    }
}

/// A [`ReadFile`] that refuses.
pub(crate) fn read_no_file(path: &str, _: u64) -> Result<Arc<[u8]>> {
    bail!(
        "`{}` can't be read from here; give its values inline, or use `Entrant::built_in`",
        excerpt(path)
    )
}
