use std::path::PathBuf;
use std::time::Instant;

use crate::cli::entrants::caution;
use crate::cli::exit::Exit;
use crate::cli::interrupt::catch_interrupt;
use crate::cli::options::{RulesArgs, Seed, ThreadsArg, key_and_values, thousands_note};
use crate::cli::output::{check_new_file, print_lines, program, tell, write_new_file};
use crate::cli::progress::{Meter, WITH_TIME_LEFT};
use crate::error::Result;
use crate::text::{counted, excerpt, printable};
use crate::{Entrant, Pairing, Trainer, parse_count};

const EXAMPLES: &str = "\
Examples:
  boneyard train --out mine.safetensors --rules partners
  boneyard tournament learned:file=mine.safetensors weighted --rules partners
  boneyard train --out better.safetensors --from mine.safetensors --rules partners --games 5M";

/// Train a network for `learned`, by self-play or against some opponents
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The network file to write
    #[arg(long, value_name = "FILE.safetensors")]
    out: PathBuf,
    #[command(flatten)]
    rules: RulesArgs,
    /// Train by other values of a rule too, such as hand=5..9, or by more rules=block,draw
    #[arg(long, value_name = "KEY=VALUES", conflicts_with = "against")]
    vary: Vec<String>,
    /// Games to learn from [default: 1M, or 100,000 matches]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    games: Option<u64>,
    /// Learn a reply to these opponents, in place of self-play
    #[arg(long, value_name = "STRATEGY", num_args = 1..)]
    against: Vec<String>,
    /// Go on from this network, and not from nothing; give a new --seed for new deals
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Fixes the first weights and the deals
    #[arg(long, value_name = "N|random", default_value = "0")]
    seed: Seed,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    /// Print no progress
    #[arg(long, short)]
    quiet: bool,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let (rules, seed) = (args.rules.resolve()?, args.seed.pick());
    let mut trainer = Trainer::new(rules).seed(seed).threads(args.threads.count());
    for name in &args.against {
        let opponent = Entrant::built_in(name, &rules)?;
        caution([&opponent], &rules);
        trainer = trainer.against(opponent);
    }
    for text in &args.vary {
        let (key, values) = key_and_values(text)?;
        thousands_note(text).into_iter().for_each(tell);
        trainer = trainer.vary(key, &values)?;
    }
    trainer = args.from.iter().try_fold(trainer, Trainer::from_file)?;
    trainer = args.games.into_iter().fold(trainer, Trainer::games);
    check_new_file(&args.out, args.force, "learned")?;
    args.seed.tell_if_random(seed);

    let (began, mut latest, mut planned) = (Instant::now(), String::new(), 0);
    let mut meter = Meter::new(WITH_TIME_LEFT, 0, 0, args.quiet);
    let trained = trainer.clone().stop_on(catch_interrupt()?).run(|so_far| {
        if let Some(pairing) = &so_far.score {
            latest = format!(
                ", {:.1}% against {}",
                100.0 * pairing.score.value,
                excerpt(&pairing.opponent)
            );
            if !args.quiet {
                let (seconds, games) =
                    (began.elapsed().as_secs_f64(), counted(so_far.games, "game"));
                meter.tell(&format!("{seconds:5.0} s {games:>17}: {}", against(pairing)));
            }
        }
        planned = so_far.planned;
        meter.plan(planned);
        meter.show(so_far.games, || format!("games{latest}"));
    })?;
    drop(meter);

    if trained.games == 0 {
        tell("Stopped before it had learned anything, so no file was written.");
        return Ok(Exit::Interrupted);
    }
    let out = write_new_file(&args.out, args.force, &trained.file)?.display().to_string();
    let games = counted(trained.games, "game");
    let wrote = printable(&format!("Wrote {out}; play it as learned:file={out}"));
    if trained.scores.is_empty() {
        // The same seed would deal the games that it has already learned from.
        let rest = trainer.from_file(&out)?.seed(seed.wrapping_add(1));
        let rest = rest.games(planned.saturating_sub(trained.games).max(1));
        let (threads, out) = (args.threads.as_typed(), format!("--out={out}"));
        let more: Vec<&str> = threads.as_deref().into_iter().chain([&*out, "--force"]).collect();
        let command = rest.command(program(), &more)?;
        tell(format_args!("Stopped after {games}. To go on:\n{command}"));
        // A closed pipe or terminal must not hide that it stopped early.
        let _ = print_lines([wrote]);
        return Ok(Exit::Interrupted);
    }
    print_lines([format!("After {games}, on deals that it never trained on, it scores")])?;
    let line =
        |it: &Pairing| format!("  {}, over {}", against(it), counted(it.games.total(), "game"));
    print_lines(trained.scores.iter().map(line).chain([wrote]))?;
    Ok(Exit::Done)
}

fn against(pairing: &Pairing) -> String {
    format!("{} against {}", pairing.score.with_interval(), excerpt(&pairing.opponent))
}
