//! The options that `tournament` and `sweep` share: who plays, how they meet, and what is counted.

use super::options::RunArgs;
use crate::error::{Result, bail};
use crate::{Entrant, Fact, Tournament, parse_count};

/// Who plays when nobody is named.
const DEFAULT_FIELD: [&str; 6] = [
    "random",
    "heaviest-first",
    "lightest-first",
    "doubles-first",
    "most-connections",
    "most-suits",
];

#[derive(clap::Args)]
pub(crate) struct FieldArgs {
    /// NAME, NAME:key=value, FILE.strategy, or with teams A+B (see `boneyard strategies`) [default: the six fast ones]
    #[arg(value_name = "STRATEGY")]
    strategies: Vec<String>,
    /// Games a pairing, such as 5000, 1e6 or 1M [default: 100,000]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    pub games: Option<u64>,
    /// Play only the first strategy against each of the others
    #[arg(long)]
    gauntlet: bool,
    /// Seat all the strategies at one table, one a seat
    #[arg(long, conflicts_with = "gauntlet")]
    one_table: bool,
    /// Also write breakdown.csv, with the scores split by doubles, pips, longest-suit, seat or opening
    #[arg(long, value_name = "FACT", num_args = 1.., value_delimiter = ',')]
    by: Vec<Fact>,
}

impl FieldArgs {
    /// Who is named, or else the default field, unless the run `is_resumed`.
    pub fn names(&self, run: &RunArgs, is_resumed: bool) -> Vec<String> {
        // Two or more bots are a field of their own.
        let bots = run.bots.bots.len();
        match self.strategies.is_empty() && (bots == 1 || bots == 0 && !is_resumed) {
            true => DEFAULT_FIELD.map(String::from).into(),
            false => self.strategies.clone(),
        }
    }

    /// Sets the format and the facts of the tournament among `entrants`.
    pub fn arrange(
        &self,
        run: &RunArgs,
        (tournament, entrants): (Tournament, Vec<Entrant>),
    ) -> Result<Tournament> {
        if self.strategies.is_empty()
            && run.bots.bots.len() == 1
            && entrants.len() == DEFAULT_FIELD.len()
        {
            bail!("the bot has the name of a strategy that it would meet; rename the bot");
        }
        let tournament = self.by.iter().copied().fold(tournament, Tournament::by);
        Ok(match (self.gauntlet, self.one_table) {
            (true, _) => tournament.gauntlet(),
            (_, true) => tournament.one_table(),
            _ => tournament,
        })
    }
}
