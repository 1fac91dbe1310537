//! From names on the command line to entrants.

use super::options::read_small_file;
use crate::error::{Result, refuse};
use crate::rules::Rules;
use crate::strategy::Entrant;

#[derive(clap::Args)]
pub(super) struct BotArgs {
    /// Enter a program that speaks the bot protocol
    #[arg(long = "bot", value_name = "NAME=COMMAND")]
    pub bots: Vec<String>,
    /// How long a bot may take over one move [default: 10]
    #[arg(long, value_name = "SECONDS")]
    pub bot_timeout: Option<f64>,
}

/// Who plays. Keep it until play is over: dropping it ends every bot's processes.
pub(super) struct Lineup {
    pub entrants: Vec<Entrant>,
}

impl BotArgs {
    /// The strategies and bots in `names`, in order, and then the bots that it doesn't list.
    pub fn lineup(&self, names: &[String], rules: &Rules) -> Result<Lineup> {
        if !self.bots.is_empty() {
            refuse!("bots are not built yet");
        }
        let entrants = names
            .iter()
            .map(|name| Entrant::parse(name, rules, &read_small_file))
            .collect::<Result<_>>()?;
        Ok(Lineup { entrants })
    }
}
