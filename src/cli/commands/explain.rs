use std::sync::atomic::Ordering;

use crate::cli::entrants::{BotArgs, caution};
use crate::cli::exit::Exit;
use crate::cli::interrupt::catch_interrupt;
use crate::cli::options::{RulesArgs, Seed, ThreadsArg};
use crate::cli::output::{cells, print_csv, print_lines, tell};
use crate::cli::progress::{Meter, WITH_TIME_LEFT};
use crate::cli::show::explanation;
use crate::error::Result;
use crate::{Entrant, Tournament, parse_count};

const DEFAULT_OPPONENT: &str = "heaviest-first";

const EXAMPLES: &str = "\
Examples:
  boneyard explain 'priority:prefer double; most playable'
  boneyard explain club.strategy --against blocker weighted --rules partners";

/// Find out which lines of a priority list help, and by how much
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A FILE.strategy, or 'priority:LINE; LINE' (see `boneyard strategies`)
    list: String,
    /// The opponents [default: heaviest-first, or the bots]
    #[arg(long, value_name = "STRATEGY", num_args = 1..)]
    against: Vec<String>,
    #[command(flatten)]
    rules: RulesArgs,
    /// Games against each opponent, for the list and for the list without each line.
    /// Give far fewer against a search player or a bot
    #[arg(long, value_name = "N", default_value = "500,000", value_parser = parse_count, allow_negative_numbers = true)]
    games: u64,
    /// Fixes every deal and random choice
    #[arg(long, value_name = "N|random", default_value = "0")]
    seed: Seed,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Print line,text,used,gain,gain_low,gain_high, as fractions
    #[arg(long)]
    csv: bool,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let (rules, seed) = (args.rules.resolve()?, args.seed.pick());
    let list = Entrant::built_in(&args.list, &rules)?;
    let mut opponents = args.bots.entrants(&args.against, &rules)?;
    if opponents.is_empty() {
        opponents.push(Entrant::built_in(DEFAULT_OPPONENT, &rules)?);
    }
    caution(&opponents, &rules);
    let interrupt = catch_interrupt()?;
    let tournament = Tournament::new(rules)
        .entrant(list.clone())
        .games(args.games)
        .seed(seed)
        .threads(args.threads.count())
        .stop_on(interrupt.clone());
    let tournament = opponents.iter().cloned().fold(tournament, Tournament::entrant);
    let tournament = args.bots.bot_timeout.into_iter().fold(tournament, Tournament::bot_timeout);

    let mut meter = None;
    let explained = tournament.explain(|played, planned| {
        let new = || Meter::new(WITH_TIME_LEFT, 0, planned, false);
        meter.get_or_insert_with(new).show(played, || "games".into());
    });
    drop(meter);
    if explained.is_err() && interrupt.load(Ordering::Relaxed) {
        tell("Stopped before every line was tested. For a quicker answer, give fewer --games.");
        return Ok(Exit::Interrupted);
    }
    if !args.csv {
        print_lines(explanation::in_words(&explained?, &list, &opponents, &rules, seed))?;
    } else {
        let explained = explained?;
        print_csv([["line", "text", "used", "gain", "gain_low", "gain_high"]])?;
        let lines = explained.lines.iter().zip(1..);
        print_csv(
            lines.map(|(it, line)| (line, &it.text, format!("{:.6}", it.used), cells(it.gain))),
        )?;
        explanation::mismatch(explained.score, &opponents).iter().for_each(tell);
        args.seed.tell_if_random(seed);
    }
    Ok(Exit::Done)
}
