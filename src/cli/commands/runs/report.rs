use std::path::PathBuf;

use crate::cli::output::{print_lines, wrote};
use crate::error::{Result, bail};
use crate::{Summary, SweepSummary};

/// Write a run's or a sweep's report.html again, from the files in its folder
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boneyard report results/run-001")]
pub(crate) struct Args {
    /// Its folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    if !args.folder.is_dir() {
        bail!("{}: is not a folder; name the one that a run wrote", args.folder.display());
    }
    let page = match args.folder.join("sweep.json").exists() {
        true => SweepSummary::load(&args.folder)?.save_report(&args.folder)?,
        false => Summary::load(&args.folder)?.save_report(&args.folder)?,
    };
    print_lines([wrote(&page)])
}
