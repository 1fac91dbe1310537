//! Telling the name before a move from the words of the notation, and from a slip of the pen.

use crate::error::{Result, bail};
use crate::game::End;
use crate::rules::Rules;
use crate::text::vocabulary::{Meaning, past_word, split_word};
use crate::tile::{leading_tile, split_number};

/// The names that Boneyard gives to players.
const OWN_NAMES: [&str; 6] = ["you", "computer", "west", "north", "partner", "east"];
/// In characters, and in words.
const LONGEST_NAME: usize = 40;
const MOST_WORDS: usize = 4;

/// What has been read of the move in hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SoFar {
    Nothing,
    Name,
    /// A tile or more. The next name may then stand with no separator, if the list `has_names`.
    Tokens {
        has_names: bool,
    },
}

pub(super) fn is_own_name(word: &str) -> bool {
    OWN_NAMES.contains(&word.to_lowercase().as_str())
}

/// The name that `text` starts with, and the rest.
///
/// It is the fewest words that stand before a colon, or with capitals before a verb. Failing that,
/// one word will do if it has a verb or a capital.
pub(super) fn split_name<'a>(
    text: &'a str,
    so_far: SoFar,
    rules: &Rules,
) -> Result<Option<(String, &'a str)>> {
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some((word, after)) = split_name_word(rest).filter(|_| words.len() < MOST_WORDS) {
        words.push(word);
        rest = after.trim_start_matches([' ', '\t']);
        let is_name = match rest.strip_prefix(':') {
            Some(past_colon) => is_before_colon(&words, past_colon, so_far, rules),
            None => is_before_verb(&words, rest, so_far),
        };
        if is_name && words.join(" ").chars().count() <= LONGEST_NAME {
            return Ok(Some((words.join(" "), after)));
        }
    }
    let Some((name, after)) = split_one_word(text, so_far) else { return Ok(None) };
    check_one_word(name, after, rules)?;
    Ok(Some((name.to_owned(), after)))
}

/// One word of a name, which may be such as `J.P.` or `Mrs.`, and the rest.
fn split_name_word(text: &str) -> Option<(&str, &str)> {
    let is_abbreviation = |word: &str| {
        let letters = word.rsplit('.').next().unwrap_or(word);
        (1..=3).contains(&letters.chars().count()) && letters.chars().all(char::is_alphabetic)
    };
    let is_past =
        |&(at, c): &(usize, char)| is_past_name(c) && !(c == '.' && is_abbreviation(&text[..at]));
    let (end, _) = text.char_indices().take(LONGEST_NAME + 1).find(is_past)?;
    (end > 0).then(|| text.split_at(end))
}

fn is_past_name(c: char) -> bool {
    c.is_whitespace() || c.is_ascii_punctuation() && !"-_'".contains(c)
}

/// Whether `words` are a name, and not a move with a name after it, or a name and a verb, or half a tile.
fn is_before_colon(words: &[&str], past_colon: &str, so_far: SoFar, rules: &Rules) -> bool {
    let (first, last) = (words[0], words[words.len() - 1]);
    let is_in_tile = last.ends_with(|c: char| c.is_ascii_digit())
        && split_number(past_colon).is_some()
        && (!past_colon.starts_with(' ') || leading_tile(past_colon, rules.set).is_none());
    let may_start = match (meaning_of(first), so_far) {
        (None, SoFar::Tokens { .. }) => words.len() == 1 || has_capital(first),
        (None, _) => true,
        (Some(_), SoFar::Name) => false,
        _ if words.len() == 1 => true,
        (Some(Meaning::Seat), _) | (_, SoFar::Tokens { .. }) => false,
        _ => !is_verb(first) && !matches!(Meaning::of(first), Some(Meaning::And | Meaning::Then)),
    };
    may_start && !is_in_tile && are_words(words) && !words[1..].iter().any(|word| is_verb(word))
}

/// Whether `words` are such as `Juan Luis`, `Player 2` or `Drew`, and the `rest` starts with what they do.
fn is_before_verb(words: &[&str], rest: &str, so_far: SoFar) -> bool {
    let is_drew = words[0] == "Drew" && so_far == SoFar::Nothing;
    let goes_on = |word: &&str| !is_verb(word) && (has_capital(word) || is_digit(word));
    has_capital(words[0])
        && (is_drew
            || meaning_of(words[0]).is_none() && (words.len() > 1 || words[0].contains('.')))
        && are_words(words)
        && words[1..].iter().all(goes_on)
        && verb_of(rest).is_some()
}

/// Only the last of several may be a number.
fn are_words(words: &[&str]) -> bool {
    let is_word = |(place, word): (usize, &&str)| {
        word.starts_with(char::is_alphabetic)
            || place > 0 && place + 1 == words.len() && word.parse::<u8>().is_ok()
    };
    words.iter().enumerate().all(is_word)
}

fn split_one_word(text: &str, so_far: SoFar) -> Option<(&str, &str)> {
    let (letters, past_letters) = split_word(text);
    let mut chars = text.char_indices().take(LONGEST_NAME + 1);
    let (name, after) = text.split_at(chars.find(|&(_, c)| is_past_name(c))?.0);
    let (verb, starts_move) = (verb_of(after), !matches!(so_far, SoFar::Tokens { .. }));
    // `A`, `E` and `Y` are initials more often than they are words.
    let is_initial = letters.len() == 1 && has_capital(letters);
    let is_name = match Meaning::of(letters) {
        _ if letters.is_empty() => false,
        // `D plays 6-3` has a name, but `L6:3` and `6-3 L plays` have ends.
        _ if letters.parse::<End>().is_ok() => {
            past_letters.len() == after.len() && starts_move && verb.is_some()
        }
        Some(Meaning::Filler) if !is_initial => {
            verb.is_some() && (starts_move || has_capital(name))
        }
        Some(meaning) if meaning != Meaning::Ending && !is_initial => false,
        _ => {
            let is_marked = verb == Some(Meaning::Play)
                || after.trim_start_matches([' ', '\t']).starts_with(':');
            let may_be_bare = so_far != SoFar::Tokens { has_names: false } && !is_own_name(letters);
            is_marked || may_be_bare && (verb.is_some() || has_capital(name) && has_move(after))
        }
    };
    is_name.then_some((name, after))
}

/// Fails for a `name` with no colon that may as well be an end, or a slip for a word of the notation.
fn check_one_word(name: &str, after: &str, rules: &Rules) -> Result<()> {
    let is_an_end = name.parse().is_ok_and(|end| rules.ends().contains(&end));
    let (next, past_next) = split_word(after);
    let is_bare = next.is_empty() && !past_next.starts_with(':');
    let is_near = |word: &&str| strsim::damerau_levenshtein(&name.to_lowercase(), word) == 1;
    if is_an_end {
        bail!(
            "`{name}` could be an end or a name; write an end after its tile, or a name as `{name}:`"
        );
    } else if is_bare
        && let Some(word) =
            ["head", "tail", "left", "right", "draw", "pass"].into_iter().find(is_near)
    {
        bail!("`{name}` could be a name or a slip for `{word}`; write a name as `{name}:`");
    }
    Ok(())
}

/// What `text` starts with, if that reads as a sentence after a name, as `plays` and `se pasa` do.
fn verb_of(text: &str) -> Option<Meaning> {
    let (word, after) = split_word(past_word(text, Meaning::Reflexive).unwrap_or(text));
    // In `Nancy Drew: 6-5`, the name goes on.
    let is_surname = word == "Drew" && (after.starts_with(':') || is_verb(after));
    Meaning::of(word)
        .filter(|it| matches!(it, Meaning::Play | Meaning::Passes | Meaning::Draws) && !is_surname)
}

/// That of the letters that `word` starts with.
fn meaning_of(word: &str) -> Option<Meaning> {
    Meaning::of(split_word(word).0)
}

/// `Drew` is the one verb that people are called.
fn is_verb(word: &str) -> bool {
    word != "Drew" && meaning_of(word).is_some_and(Meaning::is_verb)
}

fn has_capital(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

fn is_digit(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0'..=b'9'])
}

/// Whether anything stands in `text` before the next separator.
pub(super) fn has_move(text: &str) -> bool {
    text.trim_start_matches([' ', '\t']).starts_with(|c| !",;.\r\n".contains(c))
}
