//! Counts, read and written.

use super::quoting::excerpt;
use crate::error::{Error, bail};

/// Reads a count written as `1000000`, `1_000_000`, `1,000,000`, `1e6` or `1M`, as the command line does.
pub fn parse_count(typed: &str) -> Result<u64, Error> {
    const LARGEST: u64 = 1_000_000_000_000;
    let text = typed.trim().to_lowercase().replace('_', "");
    let commas_group_thousands = text
        .split(',')
        .skip(1)
        .all(|group| group.bytes().take_while(u8::is_ascii_digit).count() == 3);
    let text =
        text.replace(',', "").replace('k', "e3").replace('m', "e6").replace(['b', 'g'], "e9");
    match text.parse::<f64>() {
        Ok(count) if commas_group_thousands && count.fract() == 0.0 => {
            if !(1.0..=LARGEST as f64).contains(&count) {
                bail!("must be from 1 to {}, not {}", grouped(LARGEST), excerpt(typed));
            }
            Ok(count as u64)
        }
        _ => bail!("`{}` is not a whole number such as 5000, 1e6 or 1M", excerpt(typed)),
    }
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 game`, `2,000 games`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A chance as a percentage. Only a certainty is written as 0 or 100, and what is near it as `<1` or `>99`.
pub(crate) fn chance_in_percent(chance: f64, places: usize) -> String {
    let (percent, step) = (100.0 * chance, 0.1_f64.powi(places as i32));
    match percent {
        _ if 0.0 < percent && percent < step => format!("<{step:.places$}"),
        _ if 100.0 - step < percent && percent < 100.0 => format!(">{:.places$}", 100.0 - step),
        _ => format!("{percent:.places$}"),
    }
}

/// Words to follow the title of a game, if a player went back so many `times`.
pub(crate) fn taken_back(times: u32) -> Option<String> {
    (times > 0).then(|| format!(", with {}", counted(times.into(), "take-back")))
}

/// `a, b and c`.
pub(crate) fn listed(mut words: Vec<String>) -> String {
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} and {last}", words.join(", ")) }
}

/// Each key with all its values, in the order in which they first come, to be [`listed`] together.
pub(crate) fn group_by_key<K: PartialEq, V>(
    pairs: impl Iterator<Item = (K, V)>,
) -> Vec<(K, Vec<V>)> {
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|group| group.0 == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_in_every_spelling() {
        for typed in ["1000000", "1_000_000", "1,000,000", "1e6", "1M", "1000k", "0.001b"] {
            assert_eq!(parse_count(typed), Ok(1_000_000), "{typed}");
        }
        for typed in ["0", "-5", "1.5", "1,5", "10,00", "", "inf", "nan", "1e30", "many"] {
            assert!(parse_count(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn only_a_certainty_is_0_or_100_percent() {
        let chances = [0.0, 0.0001, 0.5, 0.996, 0.9999, 1.0];
        assert_eq!(
            chances.map(|it| chance_in_percent(it, 0)),
            ["0", "<1", "50", ">99", ">99", "100"]
        );
        assert_eq!(
            chances.map(|it| chance_in_percent(it, 1)),
            ["0.0", "<0.1", "50.0", "99.6", ">99.9", "100.0"]
        );
    }

    #[test]
    fn numbers_are_grouped_in_thousands() {
        assert_eq!(counted(1_002_003, "game"), "1,002,003 games");
        assert_eq!(counted(1, "game"), "1 game");
    }
}
