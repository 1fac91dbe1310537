//! From a word of the command to an entrant, which may be a pair, or a list in a file.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::entrant::{Entrant, Source};
use crate::error::{Error, Result, bail};
use crate::input::{read_bytes, read_text};
use crate::rules::Rules;
use crate::strategy::{PlayerFactory, PriorityList, ReadFile};
use crate::text::{excerpt, label, printable};

/// How many `+` signs are tried as the one between two players, since a list's sums have them too.
const MAX_SPLITS: usize = 1000;

impl Entrant {
    /// A strategy as the command names it, which reads any file named, now and never again.
    ///
    /// That is `NAME` or `NAME:key=value,key=value`, or for a priority list `priority:LINE; LINE` or
    /// `PATH.strategy`, or for a [pair](Self::pair) `A+B`. `LABEL=` in front of any of them gives it a label of your own.
    ///
    /// `rules` settle its default options, which are settled again if it plays by others.
    pub fn built_in(strategy: &str, rules: &Rules) -> Result<Self, Error> {
        Self::among(&[], strategy, rules)
    }

    /// As [`built_in`](Self::built_in), where the labels of the `known` entrants, such as bots, are names too.
    pub fn among(known: &[Self], strategy: &str, rules: &Rules) -> Result<Self, Error> {
        // The text may be tried in several ways, and a pipe can be read only once.
        let files = RefCell::new(BTreeMap::new());
        let read_once = |path: &str, most_mib| {
            files
                .borrow_mut()
                .entry(path.to_owned())
                .or_insert_with(|| read_bytes(Path::new(path), most_mib))
                .clone()
        };
        Names { known, rules, read_file: &read_once }.read(strategy)
    }
}

pub(super) struct Names<'a> {
    pub known: &'a [Entrant],
    pub rules: &'a Rules,
    pub read_file: ReadFile<'a>,
}

impl Names<'_> {
    /// Whatever names one player is that player, even with a `+` in it.
    pub fn read(&self, text: &str) -> Result<Entrant> {
        let alone = self.one(text);
        // In `blocker+bold=weighted`, though, the `+` is no part of a label.
        let has_plus_in_label =
            |entrant: &Entrant| is_labelled(entrant, text) && entrant.label().contains('+');
        if alone.as_ref().is_ok_and(|entrant| !has_plus_in_label(entrant)) {
            return alone;
        }
        let mut fault = None;
        for (at, _) in text.match_indices('+').take(MAX_SPLITS) {
            let (left, right) = (&text[..at], &text[at + 1..]);
            match self.pair(left, right) {
                Ok(pair) => return Ok(pair),
                Err(error) if fault.is_none() && self.is_meant_as_pair(left, right) => {
                    fault = Some(error)
                }
                Err(_) => {}
            }
        }
        let mut parts = text.split('+');
        if alone.is_err()
            && parts.clone().count() > 2
            && parts.all(|part| self.member(part).is_ok())
        {
            bail!("pair `{}`: a side has only two players", excerpt(text));
        }
        let in_pair = |error: Error| error.at(format_args!("pair `{}`", excerpt(text)));
        alone.map_err(|error| fault.map_or(error, in_pair))
    }

    /// A label in front is the pair's, unless the second player has one too.
    fn pair(&self, left: &str, right: &str) -> Result<Entrant> {
        let second = self.member(right)?;
        let in_front = left.split_once('=').filter(|(own, _)| !own.contains([':', '(']));
        match in_front.filter(|_| self.known_as(left).is_none() && !is_labelled(&second, right)) {
            Some((own, first)) if !Path::new(left.trim()).exists() => Ok(Entrant(Source::Pair(
                label(own)?.to_owned(),
                Box::new([self.member(first)?, second]),
            ))),
            _ => Ok(Entrant::pair(self.member(left)?, second)),
        }
    }

    /// Whether a fault is better told as a pair's than as one strategy's. After a list, a `+` may be a sum.
    fn is_meant_as_pair(&self, left: &str, right: &str) -> bool {
        self.member(right).is_ok()
            || !left.to_lowercase().contains("priority:") && self.member(left).is_ok()
    }

    /// One player of a pair, who may be in brackets.
    fn member(&self, text: &str) -> Result<Entrant> {
        let inner = text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        self.one(inner.filter(|_| self.known_as(text).is_none()).unwrap_or(text))
    }

    fn one(&self, text: &str) -> Result<Entrant> {
        if let Some(known) = self.known_as(text) {
            return Ok(known.clone());
        }
        let file = Cell::new(None);
        let read_and_keep = |path: &str, most_mib| {
            (self.read_file)(path, most_mib).inspect(|bytes| file.set(Some(Arc::clone(bytes))))
        };
        let read = |text: &str| strategy_or_list_file(text, self.rules, &read_and_keep);
        // A file's name may hold a `=`.
        let is_a_file = is_list_file(text) && Path::new(text.trim()).exists();
        let factory =
            if is_a_file { read(text) } else { PlayerFactory::after_any_label(text, read) }?;
        if self.known_as(&factory.spec.label).is_some() {
            bail!("a bot and a strategy are both called `{}`; rename the bot", factory.spec.label);
        }
        Ok(Entrant(Source::BuiltIn(factory, *self.rules, file.take())))
    }

    fn known_as(&self, text: &str) -> Option<&Entrant> {
        self.known.iter().find(|entrant| entrant.label() == text.trim())
    }
}

fn strategy_or_list_file(text: &str, rules: &Rules, read_file: ReadFile) -> Result<PlayerFactory> {
    let name = text.split(':').next().unwrap_or(text);
    match PlayerFactory::is_known(name) {
        false if is_list_file(text) => read_list_file(text.trim()),
        false if Path::new(&format!("{name}.strategy")).exists() => {
            bail!("unknown strategy `{0}`; did you mean {0}.strategy?", excerpt(name))
        }
        _ => PlayerFactory::unlabelled(text, rules, read_file),
    }
}

fn is_list_file(text: &str) -> bool {
    Path::new(text.trim()).extension().is_some_and(|it| it.eq_ignore_ascii_case("strategy"))
}

/// The list in a file, labelled with the file's name.
fn read_list_file(path: &str) -> Result<PlayerFactory> {
    let list =
        PriorityList::read(&read_text(Path::new(path), 1)?).map_err(|error| error.at(path))?;
    let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
    // These signs would keep the label from being read back from a command.
    let stem = printable(&stem).replace([':', '=', '#'], "-");
    Ok(list.factory().labelled(label(&stem).map_err(|error| error.at(path))?))
}

/// Whether `text`, which named `entrant`, starts with `LABEL=`.
fn is_labelled(entrant: &Entrant, text: &str) -> bool {
    text.split_once('=').is_some_and(|(own, _)| own.trim() == entrant.label())
}
