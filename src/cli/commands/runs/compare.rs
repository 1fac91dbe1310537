use super::options::RunArgs;
use crate::cli::exit::Exit;
use crate::error::{Result, bail};
use crate::parse_count;

const DEFAULT_BOUNDS: [f64; 2] = [0.0, 5.0];

const EXAMPLES: &str = "\
Examples:
  boneyard compare most-suits doubles-first --rules partners
  boneyard compare new old --bot 'new=python3 new.py' --bot 'old=python3 old.py'
  boneyard compare weighted:file=mine.toml weighted --elo0=-5 --elo1 0";

/// Play A against B until a sequential test decides whether A is better
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The strategy or bot under test, then the one to beat
    #[arg(value_names = ["A", "B"], num_args = 0..=2)]
    strategies: Vec<String>,
    /// The lead in Elo that should be rejected [default: 0]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    elo0: Option<f64>,
    /// The lead in Elo that should be accepted [default: 5]
    #[arg(long, value_name = "Y", allow_negative_numbers = true)]
    elo1: Option<f64>,
    /// Give up after this many games [default: 10M]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    max_games: Option<u64>,
    #[command(flatten)]
    run: RunArgs,
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let earlier = args.run.earlier()?;
    let resumed = earlier.as_ref().map(|earlier| earlier.comparison());
    if resumed == Some(None) {
        bail!(
            "that folder holds no comparison to go on with; if it is a tournament, resume it with `boneyard tournament`"
        );
    }
    let (tournament, entrants) = args.run.tournament(&args.strategies, earlier.as_ref())?;
    let inherited = resumed.flatten().filter(|_| entrants.is_empty());
    if inherited.is_none() && entrants.len() != 2 {
        bail!("`compare` takes two strategies or bots, not {}", entrants.len());
    }
    let [elo0, elo1] = inherited.map_or(DEFAULT_BOUNDS, |comparison| comparison.bounds);
    let tournament = tournament.compare(args.elo0.unwrap_or(elo0), args.elo1.unwrap_or(elo1));
    args.run.see_through(tournament, args.max_games, earlier.as_ref())
}
