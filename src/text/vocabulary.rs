//! Every word that tiles and moves are written with, in each language that is read.

/// What a word says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Head,
    Tail,
    Up,
    Down,
    Mexican,
    /// Before a number: a train, a seat, a double, the number covered, or points.
    Train,
    Seat,
    Double,
    On,
    Scores,
    Play,
    Pass,
    Draw,
    /// The same in the third person, so that what stands before them is a name.
    Passes,
    Draws,
    /// Before the last of a list.
    And,
    /// Before the next move.
    Then,
    /// After the count of a draw.
    Tiles,
    /// Between a name and its verb, as in `Ana se pasa`.
    Reflexive,
    /// Nothing that the game needs.
    Filler,
    /// The same, but only after the last move.
    Ending,
}

/// In lower case, and in Unicode's composed form.
const WORDS: &[(Meaning, &[&str])] = &[
    (Meaning::Head, &["head", "h", "left", "l", "izquierda", "esquerda"]),
    (Meaning::Tail, &["tail", "t", "right", "r", "derecha", "direita"]),
    (Meaning::Up, &["up", "u"]),
    (Meaning::Down, &["down", "d"]),
    (Meaning::Mexican, &["mexican", "m"]),
    (Meaning::Train, &["train"]),
    (Meaning::Seat, &["seat"]),
    (Meaning::Double, &["double", "doble"]),
    (Meaning::On, &["on", "at"]),
    (Meaning::Scores, &["scores", "for"]),
    (Meaning::Play, &["play", "plays", "played", "lead", "leads", "led"]),
    (Meaning::Play, &["sale", "salió", "juega", "jugó", "joga", "jogou"]),
    (Meaning::Pass, &["pass", "knock", "paso", "pase", "passo", "пас"]),
    (Meaning::Passes, &["passes", "passed", "knocks", "pasa", "pasó", "passa", "passou"]),
    (Meaning::Draw, &["draw"]),
    (Meaning::Draws, &["draws", "drew"]),
    (Meaning::And, &["and", "y", "e"]),
    (Meaning::Then, &["then"]),
    (Meaning::Filler, &["end", "point", "points", "side", "the", "to"]),
    (Meaning::Filler, &["a", "con", "el", "la", "pela", "por"]),
    (Meaning::Tiles, &["tile", "tiles"]),
    (Meaning::Reflexive, &["se"]),
    (Meaning::Ending, &["goes", "went", "out", "blocked", "domino"]),
    (Meaning::Ending, &["dominó", "capicu", "capicú", "tranque"]),
];

impl Meaning {
    /// That of a `word` in any letter case, if it is one of the notation's.
    pub fn of(word: &str) -> Option<Self> {
        let word = word.to_lowercase();
        WORDS.iter().find(|(_, words)| words.contains(&word.as_str())).map(|&(meaning, _)| meaning)
    }

    pub fn is_verb(self) -> bool {
        matches!(self, Self::Play | Self::Pass | Self::Passes | Self::Draw | Self::Draws)
    }
}

/// The letters that `text` starts with on the same line, and the rest.
pub(crate) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches([' ', '\t']);
    text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()))
}

/// What follows, if `text` starts with a word that has this `meaning`.
pub(crate) fn past_word(text: &str, meaning: Meaning) -> Option<&str> {
    let (word, rest) = split_word(text);
    (!word.is_empty() && Meaning::of(word) == Some(meaning)).then_some(rest)
}
