//! The command line: one file a command, each of which parses, calls the library and prints.

mod advise;
mod compare;
mod completions;
mod lineup;
mod merge;
mod options;
mod output;
mod play;
mod progress;
mod replay;
mod report;
mod rules;
mod run_args;
mod session;
mod solve;
mod strategies;
mod tournament;
mod tune;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::{ErrorKind, Result};

const EXAMPLES: &str = "\
Examples:
  boneyard                                   the default tournament
  boneyard --play                            one game against the computer
  boneyard tournament weighted blocker --rules partners --games 1M
  boneyard compare most-suits doubles-first  is the first one better?
  boneyard advise --hand 1-2,2-6,3-6 --moves 6-6 --rule hand=3";

/// A dominoes simulator and strategy benchmark. With no command, it runs the default tournament.
#[derive(Parser)]
#[command(name = "boneyard", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum Command {
    Tournament(tournament::Args),
    Compare(compare::Args),
    Merge(merge::Args),
    Report(report::Args),
    Replay(replay::Args),
    Solve(solve::Args),
    Advise(advise::Args),
    Tune(tune::Args),
    Rules(rules::Args),
    /// List the strategies and their options
    Strategies,
    Completions(completions::Args),
}

/// How a command that didn't fail with an error ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Done = 0,
    /// A run or a check failed.
    Failed = 1,
    /// Bad usage or unreadable input.
    Refused = 2,
    Interrupted = 130,
}

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    let exit = run(Cli::parse_from(arguments())).unwrap_or_else(|error| {
        let exit = match error.kind() {
            ErrorKind::ClosedPipe => return Exit::Done,
            ErrorKind::Failure => Exit::Failed,
            ErrorKind::Input => Exit::Refused,
        };
        output::complain(&error);
        exit
    });
    ExitCode::from(exit as u8)
}

/// With no command and no `--play`, the arguments are a tournament's.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let is_any = |word: &OsString, flags: &[&str]| {
        flags.iter().any(|&flag| word.to_string_lossy().split('=').next() == Some(flag))
    };
    let has_command = |first: &OsString| {
        !first.to_string_lossy().starts_with('-')
            || is_any(first, &["--help", "-h", "--version", "-V"])
    };
    let is_for_play =
        arguments.iter().any(|word| is_any(word, &["--play", "--opponent", "--plain"]));
    if !arguments.is_empty() && !arguments.get(1).is_some_and(has_command) && !is_for_play {
        arguments.insert(1, "tournament".into());
    }
    arguments
}

fn run(cli: Cli) -> Result<Exit> {
    match cli.command {
        None => play::run(&cli.play),
        Some(Command::Tournament(args)) => tournament::run(&args),
        Some(Command::Compare(args)) => compare::run(&args),
        Some(Command::Merge(args)) => merge::run(&args),
        Some(Command::Report(args)) => report::run(&args),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Advise(args)) => advise::run(&args),
        Some(Command::Tune(args)) => tune::run(&args),
        Some(Command::Rules(args)) => rules::run(&args),
        Some(Command::Strategies) => strategies::run(),
        Some(Command::Completions(args)) => completions::run(&args),
    }
}
