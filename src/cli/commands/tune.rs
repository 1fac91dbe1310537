use std::path::PathBuf;

use crate::cli::entrants::caution;
use crate::cli::options::{RulesArgs, Seed, ThreadsArg};
use crate::cli::output::{check_new_file, print_lines, tell, write_new_file};
use crate::cli::progress::{Meter, WITH_TIME_LEFT};
use crate::error::Result;
use crate::text::{counted, printable};
use crate::{Entrant, Tuner, parse_count};

const EXAMPLES: &str = "\
Examples:
  boneyard tune --out mine.toml --rules block --against doubles-first blocker
  boneyard tournament weighted:file=mine.toml weighted --rules block";

/// Search for weights for `weighted`, starting from zero
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The weights file to write
    #[arg(long, value_name = "FILE.toml")]
    out: PathBuf,
    #[command(flatten)]
    rules: RulesArgs,
    /// The opponents; `self` is the best weights so far
    #[arg(long, value_name = "STRATEGY", num_args = 1.., default_values = ["heaviest-first", "most-connections", "self"])]
    against: Vec<String>,
    /// Fixes the search
    #[arg(long, value_name = "N|random", default_value = "0")]
    seed: Seed,
    /// Steps of the search
    #[arg(long, value_name = "N", default_value = "40", value_parser = parse_count)]
    generations: u64,
    /// Games for each of 48 candidates a generation [default: 18,000, or fewer for slower rules]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    games: Option<u64>,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    /// Print no progress
    #[arg(long, short)]
    quiet: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let rules = args.rules.resolve()?;
    let mut tuner = Tuner::new(rules)
        .seed(args.seed.pick())
        .generations(args.generations)
        .threads(args.threads.count());
    let mut cheats = Vec::new();
    for name in &args.against {
        if name.trim().eq_ignore_ascii_case("self") {
            tuner = tuner.against_self();
            continue;
        }
        let opponent = Entrant::built_in(name, &rules)?;
        caution([&opponent], &rules);
        cheats.extend(opponent.cheats().then(|| opponent.label().to_owned()));
        tuner = tuner.against(opponent);
    }
    check_new_file(&args.out, args.force, "weighted")?;
    let mut meter = Meter::new(WITH_TIME_LEFT, 0, args.generations, args.quiet);
    let logs_lines = !args.quiet && !console::user_attended_stderr();
    let tuned = args.games.into_iter().fold(tuner, Tuner::games).run(|generation, score| {
        meter.show(generation, || format!("generations, mean score {score:.3}"));
        if logs_lines && generation % args.generations.div_ceil(10) == 0 {
            tell(format_args!(
                "generation {generation} of {}: mean score {score:.3}",
                args.generations
            ));
        }
    })?;
    drop(meter);

    let out = write_new_file(&args.out, args.force, &tuned.toml)?;
    print_lines(["Score on deals that it never tuned on, with its 95% interval:"])?;
    print_lines(tuned.scores.iter().map(|pairing| {
        let (score, games) = (pairing.score, counted(pairing.games.total(), "game"));
        let mark = if cheats.iter().any(|cheat| pairing.opponent.starts_with(cheat)) {
            " (cheats)"
        } else {
            ""
        };
        format!(
            "  {:.4} ({:.4} to {:.4}) against {}{mark}, {games}",
            score.value, score.low, score.high, pairing.opponent
        )
    }))?;
    print_lines([printable(&format!("Wrote {0}; play it as weighted:file={0}", out.display()))])
}
