use clap_complete::Shell;

use crate::cli::output::print_lines;
use crate::error::Result;

/// Print shell completions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(boneyard completions bash)")]
pub(super) struct Args {
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn run(args: &Args, mut command: clap::Command) -> Result<()> {
    // Into memory first, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "boneyard", &mut script);
    print_lines(String::from_utf8_lossy(&script).lines())
}
