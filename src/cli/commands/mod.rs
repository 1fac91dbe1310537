//! One file a command, each of which parses, calls the library and prints.

mod advise;
mod completions;
mod explain;
mod exploit;
mod play;
mod replay;
mod review;
mod rules;
mod runs;
mod solve;
mod strategies;
mod train;
mod tune;

use clap::{CommandFactory, Parser, Subcommand};

use self::runs::{compare, merge, report, sweep, tournament};
use crate::cli::exit::Exit;
use crate::error::Result;

const EXAMPLES: &str = "\
Examples:
  boneyard                                   the default tournament
  boneyard --play                            one game against the computer
  boneyard tournament weighted blocker --rules partners --games 1M
  boneyard compare most-suits doubles-first  is the first one better?
  boneyard sweep weighted blocker --vary hand=4..9
  boneyard explain 'priority:prefer double; most playable'
  boneyard exploit blocker --rules block     how badly can it be beaten?
  boneyard review game.jsonl                 where did a game go wrong?
  boneyard advise --hand 1-2,2-6,3-6 --moves 6-6 --rule hand=3";

/// A dominoes simulator and strategy benchmark. With no command, it runs the default tournament.
#[derive(Parser)]
#[command(name = "boneyard", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum Command {
    Tournament(tournament::Args),
    Compare(compare::Args),
    Sweep(sweep::Args),
    Explain(explain::Args),
    Exploit(exploit::Args),
    Merge(merge::Args),
    Report(report::Args),
    Replay(replay::Args),
    Solve(solve::Args),
    Advise(advise::Args),
    Review(review::Args),
    Train(train::Args),
    Tune(tune::Args),
    Rules(rules::Args),
    /// List the strategies, their options, and the terms of priority lists
    Strategies,
    Completions(completions::Args),
}

pub(crate) fn run(cli: Cli) -> Result<Exit> {
    let Some(command) = cli.command else { return play::run(&cli.play) };
    let done = |()| Exit::Done;
    match command {
        Command::Tournament(args) => tournament::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Sweep(args) => sweep::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Exploit(args) => exploit::run(&args),
        Command::Merge(args) => merge::run(&args).map(done),
        Command::Report(args) => report::run(&args).map(done),
        Command::Replay(args) => replay::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Advise(args) => advise::run(&args),
        Command::Review(args) => review::run(&args).map(done),
        Command::Train(args) => train::run(&args),
        Command::Tune(args) => tune::run(&args).map(done),
        Command::Rules(args) => rules::run(&args).map(done),
        Command::Strategies => strategies::run().map(done),
        Command::Completions(args) => completions::run(&args, Cli::command()).map(done),
    }
}
