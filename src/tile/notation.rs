//! Tiles in writing: `2-5` in records and commands, `[2|5]` on screen, and many more on input.

use std::fmt;
use std::str::FromStr;

use super::Domino;
use crate::error::{Error, Result, refuse};
use crate::text::excerpt;

/// Shows a tile as `2-5`.
pub(crate) struct Dashed(pub Domino);

impl fmt::Display for Dashed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0.top(), self.0.bottom())
    }
}

/// Shows a tile as `[2|5]`.
pub(crate) struct Bracketed(pub Domino);

impl fmt::Display for Bracketed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}|{}]", self.0.top(), self.0.bottom())
    }
}

/// Reads `2-5`, `2/5`, `2:5`, `2|5`, `[2 | 5]` or a Unicode tile such as `🁄`.
impl FromStr for Domino {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match split_tile(text)? {
            (domino, "") => Ok(domino),
            _ => Err(not_a_tile(text)),
        }
    }
}

/// Reads the tile that `text` starts with, and returns it with the trimmed rest.
pub(crate) fn split_tile(text: &str) -> Result<(Domino, &str)> {
    let trimmed = text.trim();
    let found = split_unicode(trimmed).or_else(|| match trimmed.strip_prefix('[') {
        None => split_halves(trimmed),
        Some(inside) => {
            let (domino, rest) = split_halves(inside)?;
            Some((domino, rest.strip_prefix(']')?))
        }
    });
    found.map(|(domino, rest)| (domino, rest.trim())).ok_or_else(|| not_a_tile(text))
}

/// Reads a list of tiles, with commas or spaces between them.
pub(crate) fn split_tiles(mut text: &str) -> Result<Vec<Domino>> {
    let mut dominoes = Vec::new();
    loop {
        text = text.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        if text.is_empty() {
            return Ok(dominoes);
        }
        let (domino, rest) = split_tile(text)?;
        if dominoes.contains(&domino) {
            refuse!("{} is listed twice", Bracketed(domino));
        }
        dominoes.push(domino);
        text = rest;
    }
}

fn not_a_tile(text: &str) -> Error {
    Error::input(format_args!("`{}` is not a tile; write one as 2-5", excerpt(text)))
}

fn split_halves(text: &str) -> Option<(Domino, &str)> {
    let (top, rest) = split_number(text)?;
    // Word processors turn a hyphen into one of the dashes.
    let (bottom, rest) = split_number(rest.strip_prefix(['-', '/', ':', '|', '–', '—', '−'])?)?;
    Some((Domino::new(top, bottom), rest))
}

fn split_number(text: &str) -> Option<(u8, &str)> {
    let text = text.trim_start();
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest.trim_start()))
}

/// Unicode has the 49 faces from 0/0 to 6/6 twice: lying down, then standing up.
fn split_unicode(text: &str) -> Option<(Domino, &str)> {
    let mut chars = text.chars();
    let face = match u32::from(chars.next()?) {
        lying @ 0x1F031..=0x1F061 => lying - 0x1F031,
        standing @ 0x1F063..=0x1F093 => standing - 0x1F063,
        _ => return None,
    } as u8;
    let rest = chars.as_str().trim_start_matches(['\u{fe0e}', '\u{fe0f}']);
    Some((Domino::new(face / 7, face % 7), rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_keeps_its_first_number_on_top() {
        // U+1F044 and U+1F076 are DOMINO TILE HORIZONTAL-02-05 and VERTICAL-02-05.
        for text in ["2-5", "2/5", "2:5", "2|5", "[2|5]", " [2 | 5] ", "\u{1F044}", "\u{1F076}"] {
            assert_eq!(text.parse::<Domino>().unwrap().to_string(), "2/5", "{text}");
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "25", "2-", "-5", "2-5-1", "[2|5", "2|5]", "256-1", "\u{1F030}", "a-b"] {
            assert!(text.parse::<Domino>().is_err(), "{text}");
        }
    }

    #[test]
    fn lists_take_commas_or_spaces() {
        let tiles = split_tiles("1-2, [3 | 4] 12/0,").unwrap();
        assert_eq!(tiles, [Domino::new(1, 2), Domino::new(3, 4), Domino::new(0, 12)]);
        assert!(split_tiles("1-2 2-1").is_err());
    }
}
