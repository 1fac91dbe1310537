//! Tiles in writing: `2-5` in records and commands, `[2|5]` on screen, and many more on input.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use super::Domino;
use crate::error::{Error, Result, bail};
use crate::text::excerpt;
use crate::text::vocabulary::{Meaning, past_word};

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

/// What may stand between the halves of a tile. Word processors turn a hyphen into one of the dashes.
const SEPARATORS: [char; 7] = ['-', '/', ':', '|', '–', '—', '−'];
const BRACKETS: [(char, char); 3] = [('[', ']'), ('(', ')'), ('<', '>')];

/// Reads `2-5`, `2/5`, `2:5`, `2|5`, `2x5`, `2 5`, `[2 | 5]`, `(2,5)`, `<2:5>`, `double 5` or a Unicode tile such as `🁄`.
impl FromStr for Domino {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read_tile(text, u8::MAX)
    }
}

/// Reads one tile of a set whose highest number is `set`. Up to double-nine, `25` will do.
pub(crate) fn read_tile(text: &str, set: u8) -> Result<Domino> {
    match split_tile(text, set)? {
        (domino, rest) if rest.trim().is_empty() => Ok(domino),
        _ => Err(not_a_tile(text)),
    }
}

/// The tile that `text` starts with, if any, and the rest. To look ahead, since an error reads on to quote.
pub(crate) fn leading_tile(text: &str, set: u8) -> Option<(Domino, &str)> {
    let text = text.trim_start();
    let bracketed = |(open, close): (char, char)| {
        let (domino, rest) = split_halves(text.strip_prefix(open)?.trim_start(), set, true)?;
        Some((domino, rest.trim_start().strip_prefix(close)?))
    };
    split_halves(text, set, false)
        .or_else(|| BRACKETS.into_iter().find_map(bracketed))
        .or_else(|| split_unicode(text))
        .or_else(|| split_double(text))
}

/// Reads the tile that `text` starts with, and returns it with the rest.
pub(crate) fn split_tile(text: &str, set: u8) -> Result<(Domino, &str)> {
    let text = text.trim_start();
    leading_tile(text, set).ok_or_else(|| {
        let closed = BRACKETS.iter().find(|&&(open, _)| text.starts_with(open));
        let end = closed
            .map_or(text.find([',', ';', '\n']), |&(_, close)| text.find(close).map(|at| at + 1));
        not_a_tile(&text[..end.filter(|&end| end > 0).unwrap_or(text.len())])
    })
}

/// Reads a list of tiles, with commas, semicolons, blanks, `and` or nothing between them.
pub(crate) fn split_tiles(text: &str, set: u8) -> Result<Vec<Domino>> {
    let (mut text, mut dominoes, mut seen) = (unwrap_list(text, set), Vec::new(), HashSet::new());
    loop {
        text = text.trim_start_matches(|c| c == ',' || c == ';' || is_blank(c));
        if text.is_empty() {
            return Ok(dominoes);
        }
        text = past_word(text, Meaning::And).filter(|_| !dominoes.is_empty()).unwrap_or(text);
        let (domino, rest) = split_tile(text, set)?;
        if !seen.insert(domino) {
            bail!("{} is listed twice", Bracketed(domino));
        }
        dominoes.push(domino);
        text = rest;
    }
}

/// A list without the brackets that a program may have printed round it.
pub(crate) fn unwrap_list(text: &str, set: u8) -> &str {
    let inside = text.trim().strip_prefix('[').and_then(|text| text.strip_suffix(']'));
    inside.filter(|_| leading_tile(text, set).is_none()).unwrap_or(text)
}

/// Whether a character means nothing between the entries of a list.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'' | '\u{feff}')
}

fn not_a_tile(text: &str) -> Error {
    Error::input(format_args!("`{}` is not a tile; write one as 2-5", excerpt(text)))
}

fn split_halves(text: &str, set: u8, is_bracketed: bool) -> Option<(Domino, &str)> {
    let (top, rest) = split_number(text)?;
    let comma = rest.trim_start().strip_prefix(',').filter(|_| is_bracketed);
    if let Some(rest) = past_separator(rest.trim_start()).or(comma) {
        let (bottom, rest) = split_number(rest.trim_start())?;
        return Some((Domino::new(top, bottom), rest));
    } else if set <= 9 && text.len() - rest.len() == 2 {
        return Some((Domino::new(top / 10, top % 10), rest));
    }
    // A space alone will do, unless the next number is part of another tile.
    let (bottom, after) = split_number(rest)?;
    let digits = rest.trim_start().len() - after.len();
    let is_taken = past_separator(after.trim_start()).is_some() || set <= 9 && digits > 1;
    (!is_taken).then_some((Domino::new(top, bottom), after))
}

/// What follows, if `text` starts with what parts the halves of a tile. An `x` may also start a word.
pub(crate) fn past_separator(text: &str) -> Option<&str> {
    let times = text.strip_prefix(['x', 'X', '×']).filter(|rest| split_number(rest).is_some());
    text.strip_prefix(SEPARATORS).or(times)
}

/// The number that `text` starts with on the same line, and the rest.
pub(crate) fn split_number(text: &str) -> Option<(u8, &str)> {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() && c != '\n');
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

/// As in `double 6`, `doble-6` or `double 6-6`.
fn split_double(text: &str) -> Option<(Domino, &str)> {
    let rest = past_word(text, Meaning::Double)?;
    let (number, rest) = split_number(rest.strip_prefix('-').unwrap_or(rest))?;
    let again = past_separator(rest).and_then(split_number).filter(|it| it.0 == number);
    Some((Domino::new(number, number), again.map_or(rest, |it| it.1)))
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
        for text in [
            "2-5",
            "2/5",
            "2:5",
            "2|5",
            "2 5",
            "2x5",
            "[2 X 5]",
            "2×5",
            "[2|5]",
            " [2 | 5] ",
            "(2,5)",
            "<2:5>",
            "[2, 5]",
            "\u{1F044}",
            "\u{1F076}",
        ] {
            assert_eq!(text.parse::<Domino>().unwrap().to_string(), "2/5", "{text}");
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in
            ["", "25", "2-", "-5", "2-5-1", "[2|5", "2|5]", "(2,5]", "256-1", "\u{1F030}", "a-b"]
        {
            assert!(text.parse::<Domino>().is_err(), "{text}");
        }
    }

    #[test]
    fn lists_take_any_separator_or_none() {
        let expected = [Domino::new(1, 2), Domino::new(3, 4), Domino::new(0, 6)];
        for text in [
            "1-2, [3 | 4];6/0,",
            "(1,2)(3,4)<6:0>",
            "12 34\r\n06",
            "1 2 3 4 6 0",
            "1-2, 3-4, and 6-0",
            "1-2, 3-4 Y 6-0",
            "12 34 e 60",
            "[[1,2],[3,4],[6,0]]",
            "['1-2', '3-4', '6-0']",
        ] {
            assert_eq!(split_tiles(text, 6).unwrap(), expected, "{text}");
        }
        for text in ["1-2 2-1", "1 2 3", "1 2-3", "1 23", "1\n2", "123"] {
            assert!(split_tiles(text, 6).is_err(), "{text}");
        }
    }

    #[test]
    fn two_digits_are_a_tile_only_up_to_double_nine() {
        assert_eq!(split_tiles("12 10", 9).unwrap(), [Domino::new(1, 2), Domino::new(1, 0)]);
        assert_eq!(split_tiles("12 10", 12).unwrap(), [Domino::new(12, 10)]);
        assert!(split_tiles("12, 10", 12).is_err());
    }
}
