use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use crate::cli::entrants::{BotArgs, caution};
use crate::cli::exit::{Exit, with_remedy};
use crate::cli::interrupt::catch_interrupt;
use crate::cli::options::{RulesArgs, Seed};
use crate::cli::output::complain;
use crate::cli::play::{RecordFile, Session, plain, screen};
use crate::error::{Result, bail};
use crate::text::counted;
use crate::{CoachedGame, Entrant, Player, Rules};

const DEFAULT_OPPONENT: &str = "expert";

/// A fresh seed stays below this, so that it is easy to type again.
const FRESH_SEEDS: u64 = 1_000_000_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Playing a game")]
pub(super) struct Args {
    /// Play one game against the computer
    #[arg(long)]
    play: bool,
    /// Who plays against you (see `boneyard strategies`): once for all, or once for each seat [default: expert, or the bots]
    #[arg(long, value_name = "STRATEGY", requires = "play")]
    opponent: Vec<String>,
    /// With teams, who plays with you [default: the first opponent]
    #[arg(long, value_name = "STRATEGY", requires = "play")]
    partner: Option<String>,
    #[command(flatten)]
    rules: RulesArgs,
    /// Fixes the tiles and the computer's play [default: a fresh one, which is shown]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Play in plain lines, even on a terminal
    #[arg(long, requires = "play")]
    plain: bool,
    /// Write each hand to this new file, for `boneyard replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    bots: BotArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let rules = args.rules.resolve()?;
    let seated = seat(args, &rules)?;
    caution(&seated, &rules);
    let seed = match args.seed {
        Some(Seed::Fixed(seed)) => seed,
        Some(Seed::Random) | None => Seed::Random.pick() % FRESH_SEEDS,
    };
    let players = seated.iter().map(|entrant| Player::new(entrant, args.bots.bot_timeout));
    let players = players.collect::<Result<_, _>>()?;
    // Signals only set a flag, so that the terminal is restored and the record written.
    let interrupt = catch_interrupt()?;
    let record_file = args.record.as_deref().map(RecordFile::create).transpose()?;

    let mut game = Session::new(CoachedGame::new(rules, seed), seated, players, record_file);
    let front_end = if args.plain || !has_screen() { plain::play } else { screen::play };
    let played = front_end(&mut game, &interrupt);
    if let Err(unsaved) = game.close() {
        played.err().iter().map(with_remedy).for_each(complain);
        return Err(unsaved);
    }
    // Ctrl-C may reach a bot too, and its death is then no fault.
    if interrupt.load(Ordering::Relaxed) {
        Ok(Exit::Interrupted)
    } else {
        played.map(|()| Exit::Done)
    }
}

/// Who plays each seat after the person's.
fn seat(args: &Args, rules: &Rules) -> Result<Vec<Entrant>> {
    let (seats, has_teams) = (rules.players() - 1, rules.sides() < rules.players());
    let names: Vec<String> = args.partner.iter().chain(&args.opponent).cloned().collect();
    let mut named = args.bots.entrants(&names, rules)?;
    let partner = args.partner.as_ref().map(|_| named.remove(0));
    if !has_teams && (partner.is_some() || named.iter().any(|it| it.players().len() > 1)) {
        bail!("a --partner or a pair needs rules with `teams`, such as --rules partners");
    } else if named.is_empty() {
        named.push(Entrant::built_in(DEFAULT_OPPONENT, rules)?);
    }
    let opponents: Vec<Entrant> = named.iter().flat_map(Entrant::players).cloned().collect();
    Ok(match (&opponents[..], partner) {
        ([all], None) => vec![all.clone(); seats],
        ([both], Some(partner)) => vec![both.clone(), partner, both.clone()],
        ([west, east], partner) if has_teams => {
            vec![west.clone(), partner.unwrap_or_else(|| west.clone()), east.clone()]
        }
        (each, None) if each.len() == seats => opponents,
        _ => bail!(
            "--play takes one opponent, or one for each seat, but {} were given by --opponent and --bot for {}",
            opponents.len(),
            counted(if has_teams { 2 } else { seats as u64 }, "seat")
        ),
    })
}

fn has_screen() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}
