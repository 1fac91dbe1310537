//! Names, in any spelling, and the nearest ones to a wrong one.

use unicode_normalization::UnicodeNormalization;

use super::quoting::{excerpt, printable};
use crate::error::{Result, bail};

/// More choices than this are no help in a message. Only the terms are so many.
const MOST_LISTED: usize = 40;

/// A name in its one true spelling: `Next_Lead` becomes `next-lead`.
pub(crate) fn keyword(typed: &str) -> String {
    typed.trim().to_lowercase().replace(['_', ' '], "-")
}

/// Unicode's composed form, NFC, so that `é` is the same however a keyboard or a file spells it.
pub(crate) fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// Finds `typed` among named `choices`, or explains which `kind` of name is unknown and what is near it.
pub(crate) fn look_up<'a, T>(
    kind: &str,
    typed: &str,
    choices: impl IntoIterator<Item = (&'a str, T)>,
) -> Result<T> {
    let wanted = keyword(typed);
    let mut names = Vec::new();
    for (name, choice) in choices {
        if name == wanted {
            return Ok(choice);
        }
        names.push(name);
    }
    let near: Vec<&str> = names.iter().copied().filter(|name| is_near(&wanted, name)).collect();
    let typed = excerpt(typed);
    if names.is_empty() {
        bail!("unknown {kind} `{typed}`; there are none to set");
    } else if near.is_empty() && names.len() > MOST_LISTED {
        let likeness = |name: &str| strsim::sorensen_dice(&keyword(&typed), name);
        match names.iter().max_by(|one, other| likeness(one).total_cmp(&likeness(other))) {
            Some(name) if likeness(name) > 0.4 => {
                bail!("unknown {kind} `{typed}`; did you mean {name}?")
            }
            _ => bail!("unknown {kind} `{typed}`; the list of strategies has all {}", names.len()),
        }
    } else if near.is_empty() {
        bail!("unknown {kind} `{typed}`; choose from {}", names.join(", "));
    }
    bail!("unknown {kind} `{typed}`; did you mean {}?", near.join(" or "))
}

fn is_near(typed: &str, name: &str) -> bool {
    typed.len() <= 2 * name.len()
        && (strsim::damerau_levenshtein(typed, name) <= name.len().div_ceil(4)
            || typed.len() >= 3 && name.contains(typed)
            || typed.len() >= 4
                && typed.bytes().zip(name.bytes()).take(4).all(|(one, other)| one == other))
}

/// The name that a user gives to a bot or a strategy, if results can carry it.
pub(crate) fn label(typed: &str) -> Result<&str> {
    match typed.trim() {
        "" => bail!("the name is empty"),
        name if name.contains('#') => bail!("a name can't hold `#`, which marks a second entry"),
        name if printable(name) != name => bail!("a name can't hold control characters"),
        name => Ok(name),
    }
}

/// Splits `KEY=VALUE`.
pub(crate) fn assignment(text: &str) -> Result<(&str, &str)> {
    match text.split_once('=') {
        Some((key, value)) => Ok((key.trim(), value.trim())),
        None => bail!("`{}` should be written KEY=VALUE", excerpt(text)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unknown_names_get_their_near_misses() {
        let find = |typed| look_up("colour", typed, [("dark-red", 1), ("green", 2)]);
        assert_eq!(find(" Dark_Red"), Ok(1));
        assert_eq!(
            find("grene").unwrap_err().to_string(),
            "unknown colour `grene`; did you mean green?"
        );
        assert!(
            find("\x1b[2J")
                .unwrap_err()
                .to_string()
                .ends_with("\u{fffd}[2J`; choose from dark-red, green")
        );
    }
}
