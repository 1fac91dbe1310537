use super::field::FieldArgs;
use super::options::RunArgs;
use crate::cli::exit::Exit;
use crate::error::{Result, bail};
use crate::tournament::Shard;

const EXAMPLES: &str = "\
Examples:
  boneyard tournament most-connections heaviest-first --games 1M
  boneyard tournament expert weighted blocker --gauntlet --games 500
  boneyard tournament weighted+random blocker --rules partners
  boneyard tournament weighted blocker random --one-table --rule players=3
  boneyard tournament weighted blocker --by doubles seat
  boneyard tournament --rules partners --rule target=100 --games 1e4 --out long
  boneyard tournament --out long --resume --games 1e5";

/// Play every strategy against every other, and write the win rates
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    field: FieldArgs,
    /// Play the Ith of N parts of the run, for `boneyard merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    run: RunArgs,
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let earlier = args.run.earlier()?;
    if earlier.as_ref().is_some_and(|earlier| earlier.comparison().is_some()) {
        bail!("that folder holds a comparison; resume it with `boneyard compare`");
    }
    let names = args.field.names(&args.run, earlier.is_some());
    let tournament =
        args.field.arrange(&args.run, args.run.tournament(&names, earlier.as_ref())?)?;
    let tournament =
        args.shard.into_iter().fold(tournament, |it, shard| it.shard(shard.index, shard.count));
    args.run.see_through(tournament, args.field.games, earlier.as_ref())
}
