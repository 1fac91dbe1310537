//! Options that pick some records from a file.

use crate::{Error, Record};

#[derive(clap::Args)]
pub(crate) struct Pick {
    /// Only the record that starts on this line
    #[arg(long, value_name = "N")]
    line: Option<u64>,
    /// Only the Nth record, counting from 1
    #[arg(long, value_name = "N")]
    nth: Option<u64>,
    /// Only this round of a tournament, counting from 0
    #[arg(long, value_name = "N")]
    round: Option<u64>,
    /// Only this game of a round, counting from 0
    #[arg(long, value_name = "N")]
    game: Option<u64>,
}

impl Pick {
    /// Those of the `records` that it takes, read no further than need be.
    pub fn among(
        &self,
        records: impl Iterator<Item = Result<Record, Error>>,
    ) -> impl Iterator<Item = Result<Record, Error>> {
        let mut has_taken_any = false;
        let sift = move |(record, nth)| match record {
            Ok(record) if !self.takes(&record, nth) => {
                (!self.is_past(&record, nth, has_taken_any)).then_some(None)
            }
            Err(_) if has_taken_any && self.is_of_one_record() => None,
            record => {
                has_taken_any = true;
                Some(Some(record))
            }
        };
        records.zip(1..).map_while(sift).flatten()
    }

    pub fn takes(&self, record: &Record, nth: u64) -> bool {
        let wanted = [self.line, self.nth, self.round, self.game];
        let found = [Some(record.line()), Some(nth), record.round(), record.game()];
        wanted.into_iter().zip(found).all(|(wanted, found)| wanted.is_none() || wanted == found)
    }

    /// Whether a record that was passed over shows that no later one will be taken.
    pub fn is_past(&self, record: &Record, nth: u64, has_taken_any: bool) -> bool {
        self.line.is_some_and(|line| record.line() > line)
            || self.nth.is_some_and(|wanted| nth > wanted)
            || has_taken_any && self.round.is_some() && self.game.is_some()
    }

    /// If so, what lies beyond it doesn't matter, such as a line still being written.
    pub fn is_of_one_record(&self) -> bool {
        self.line.or(self.nth).is_some()
    }

    pub fn as_typed(&self) -> String {
        [("line", self.line), ("nth", self.nth), ("round", self.round), ("game", self.game)]
            .iter()
            .filter_map(|(name, value)| value.map(|value| format!(" --{name} {value}")))
            .collect()
    }
}
