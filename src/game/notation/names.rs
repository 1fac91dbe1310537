//! Who a move is said to be by, and the check that those names go round the table in one order.

use super::{Name, Transcript};
use crate::error::{Result, bail};
use crate::rules::{MAX_SEATS, Rules};
use crate::text::composed;

/// How many turns after `You` one of Boneyard's own names sits, if this table has it.
pub(crate) fn place_of(word: &str, rules: &Rules) -> Option<usize> {
    match (word.to_lowercase().as_str(), rules.players()) {
        ("you" | "me" | "i", _) | ("south", 4) => Some(0),
        ("computer" | "opponent", 2) | ("west", 3 | 4) | ("next", _) => Some(1),
        ("previous", players) => Some(players - 1),
        ("north" | "partner", 4) | ("east", 3) => Some(2),
        ("east", 4) => Some(3),
        _ => None,
    }
}

fn is_same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

/// Who sits where, as far as the names so far have shown.
#[derive(Clone, Debug)]
pub(crate) struct SeatNames<'a> {
    pub transcript: &'a Transcript,
    rules: Rules,
    words: [Option<&'a str>; MAX_SEATS],
    /// Whether `seat N` is the table's own seat N. If not, it sits N turns after `You`.
    has_true_numbers: bool,
    /// The seat of `You`, once any name that has a place has moved.
    you: Option<usize>,
}

impl<'a> SeatNames<'a> {
    pub fn new(transcript: &'a Transcript, rules: &Rules, has_true_numbers: bool) -> Self {
        Self { transcript, rules: *rules, words: [None; MAX_SEATS], has_true_numbers, you: None }
    }

    /// Seats those of a record's `players` that the moves name.
    pub fn with_players(mut self, players: &[String]) -> Self {
        for word in self.transcript.words() {
            let mut seats = (0..players.len()).filter(|&seat| {
                // A label may be far longer than any name.
                players[seat].len() <= 4 * word.len() && is_same(&composed(&players[seat]), word)
            });
            if let (Some(seat), None) = (seats.next(), seats.next()) {
                self.words[seat] = Some(word);
            }
        }
        self
    }

    /// By seat, the name that the moves give it, if any.
    pub fn written(&self) -> Vec<Option<String>> {
        self.words[..self.rules.players()].iter().map(|word| word.map(String::from)).collect()
    }

    /// What the moves call `seat`, or what follows from the places of the others.
    fn name_of(&self, seat: usize) -> Option<&'a str> {
        let middle = if self.rules.sides() == 2 { "Partner" } else { "North" };
        let place = self.seat_of_you().map(|you| self.rules.turns_between(you, seat));
        let is_there = |name: &&str| place.is_some() && place_of(name, &self.rules) == place;
        self.words[seat].or(["You", "Computer", "West", middle, "East"].into_iter().find(is_there))
    }

    /// Whether `seat` can be the one that is named after this many `moves`.
    pub fn allows(&self, moves: usize, seat: usize) -> bool {
        self.transcript.names_after(moves).all(|name| self.fits(name, seat))
    }

    /// Gives `seat` the names that stand after this many `moves`, unless they are another's.
    pub fn seat(&mut self, moves: usize, seat: usize) -> Result<()> {
        for name in self.transcript.names_after(moves) {
            if !self.fits(name, seat) {
                let named = match name {
                    Name::Seat(number) => format!("seat {number}'s"),
                    Name::Word(word) => whose(word, "yours"),
                };
                return self.out_of_turn(seat, &named);
            }
            if let Some(place) = self.place(name) {
                self.you = Some(self.rules.turns_between(place, seat));
            }
            if let Name::Word(word) = name {
                self.words[seat].get_or_insert(word);
            }
        }
        Ok(())
    }

    /// Fails if Boneyard's own names put `You` anywhere but in `seat`, whose turn it is.
    pub fn check_is_you(&self, seat: usize) -> Result<()> {
        match self.seat_of_you() {
            Some(you) if you != seat => self.out_of_turn(seat, "yours"),
            _ => Ok(()),
        }
    }

    fn fits(&self, name: &Name, seat: usize) -> bool {
        let place = self.place(name);
        let is_in_place = place
            .zip(self.you)
            .is_none_or(|(place, you)| self.rules.turns_between(you, seat) == place);
        is_in_place
            && match (name, self.words[seat]) {
                (&Name::Seat(number), _) => number == seat || !self.has_true_numbers,
                (Name::Word(word), Some(seated)) => {
                    is_same(word, seated)
                        || place.is_some() && place == place_of(seated, &self.rules)
                }
                (Name::Word(word), None) => !self.is_seated(word),
            }
    }

    fn place(&self, name: &Name) -> Option<usize> {
        match name {
            Name::Seat(number) => (!self.has_true_numbers).then(|| number % self.rules.players()),
            Name::Word(word) => place_of(word, &self.rules),
        }
    }

    /// Numbers alone, as `replay` prints them, don't say that anyone is `You`.
    pub fn seat_of_you(&self) -> Option<usize> {
        let is_own = |word: &&str| place_of(word, &self.rules).is_some();
        self.you.filter(|_| self.words.iter().flatten().any(is_own))
    }

    fn is_seated(&self, word: &str) -> bool {
        self.words.iter().flatten().any(|seated| is_same(seated, word))
    }

    fn out_of_turn(&self, seat: usize, named: &str) -> Result<()> {
        // Someone whose first turn is missing may be named later on.
        let mut unseated = self.transcript.words().filter(|word| !self.is_seated(word));
        let only_unseated = unseated.next().filter(|first| unseated.all(|it| is_same(first, it)));
        let others = (0..self.rules.players()).filter(|&other| other != seat);
        let is_last_free = others.map(|other| self.words[other]).all(|word| word.is_some());
        let name = self.name_of(seat).or(only_unseated.filter(|_| is_last_free));
        let due = match (name, self.you, self.words[self.rules.turns_between(1, seat)]) {
            (Some(name), ..) => whose(name, "your") + " turn",
            _ if self.has_true_numbers => format!("seat {seat}'s turn"),
            (_, Some(you), _) => format!("seat {}'s turn", self.rules.turns_between(you, seat)),
            (.., Some(before)) => format!("the turn of the player after {before}"),
            _ => "another player's turn".to_owned(),
        };
        bail!(IllegalMove, "it is {due}, not {named}; is a move missing?")
    }
}

/// `Juan's`, or the word for `You`.
fn whose(name: &str, yours: &str) -> String {
    if is_same(name, "you") { yours.to_owned() } else { format!("{name}'s") }
}
