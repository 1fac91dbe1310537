use std::path::PathBuf;

use crate::cli::output::{print_lines, wrote};
use crate::cli::show::tables;
use crate::error::Result;
use crate::{IfExists, Summary};

/// Join the shards of a run into one folder
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boneyard merge part-1 part-2 --out whole")]
pub(crate) struct Args {
    /// The folder of each shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace a run that is already in --out
    #[arg(long)]
    force: bool,
    /// Print no tables
    #[arg(long, short)]
    quiet: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let if_exists = if args.force { IfExists::Replace } else { IfExists::Refuse };
    let summary = Summary::merge(&args.shards, &args.out, if_exists)?;
    let tables = if args.quiet { Vec::new() } else { tables::summary(&summary) };
    print_lines(tables.into_iter().chain([wrote(&args.out)]))
}
