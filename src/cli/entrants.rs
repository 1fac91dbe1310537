//! From names on the command line to entrants.

use std::collections::BTreeSet;

use super::output::tell;
use crate::error::{Result, bail};
use crate::text::excerpt;
use crate::{Entrant, Rules};

/// Tells of each network among the `entrants` that wasn't trained by these `rules`. A run's summary does that itself.
pub(crate) fn caution<'a>(entrants: impl IntoIterator<Item = &'a Entrant>, rules: &Rules) {
    let notes = entrants.into_iter().flat_map(|entrant| entrant.untrained_notes(rules));
    notes.collect::<BTreeSet<_>>().iter().for_each(tell);
}

#[derive(clap::Args)]
pub(crate) struct BotArgs {
    /// Enter a program that speaks the bot protocol
    #[arg(long = "bot", value_name = "NAME=COMMAND")]
    pub bots: Vec<String>,
    /// How long a bot may take over one move [default: 10]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    pub bot_timeout: Option<f64>,
}

impl BotArgs {
    /// The strategies, bots and pairs in `names`, in order, and then the bots that it doesn't mention.
    pub fn entrants(&self, names: &[String], rules: &Rules) -> Result<Vec<Entrant>> {
        let bots = self.parse_bots()?;
        let read = |name: &String| Entrant::among(&bots, name, rules);
        let mut entrants = names.iter().map(read).collect::<Result<Vec<_>>>()?;
        let players: Vec<Entrant> = entrants.iter().flat_map(Entrant::players).cloned().collect();
        let is_named = |bot: &Entrant| players.iter().any(|player| player.label() == bot.label());
        entrants.extend(bots.into_iter().filter(|bot| !is_named(bot)));
        Ok(entrants)
    }

    fn parse_bots(&self) -> Result<Vec<Entrant>> {
        let mut bots: Vec<Entrant> = Vec::new();
        for text in &self.bots {
            let place = format!("--bot `{}`", excerpt(text));
            match text.split_once('=').map(|(name, command)| Entrant::bot(name, command)) {
                None => bail!("{place}: write it as NAME=COMMAND, such as 'mine=python3 bot.py'"),
                Some(Err(error)) => bail!("{place}: {error}"),
                Some(Ok(bot)) if bots.iter().any(|earlier| earlier.label() == bot.label()) => {
                    bail!("--bot: `{}` is defined twice", excerpt(bot.label()))
                }
                Some(Ok(bot)) => bots.push(bot),
            }
        }
        Ok(bots)
    }
}
