use std::path::PathBuf;

use crate::cli::exit::Exit;
use crate::cli::output::{complain, print_csv};
use crate::cli::show::text::shown;
use crate::error::{Result, bail};
use crate::input::name_of;
use crate::{ErrorKind, Record, parse_count};

/// Find the exact value of positions, with every tile visible
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boneyard solve positions.jsonl --count > values.csv")]
pub(super) struct Args {
    /// A file of positions (records without a winner), or - for standard input
    file: PathBuf,
    /// Also count the distinct ways to finish each hand
    #[arg(long)]
    count: bool,
    /// Give up on a position after searching this many choices
    #[arg(long, value_name = "N", default_value = "20M", value_parser = parse_count)]
    nodes: u64,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let (name, mut exit) = (name_of(&args.file), Exit::Done);
    let columns = if args.count { 4 } else { 3 };
    let mut header = Some(["line", "value", "best_move", "continuations"].map(String::from));
    for record in Record::open(&args.file)? {
        let (position, record) = match record.and_then(|record| Ok((record.position()?, record))) {
            Ok(read) => read,
            Err(error) => bail!("{name}: {error}"),
        };
        let solved = position.solve(args.nodes);
        let ways = args.count.then(|| position.count_continuations(args.nodes)).transpose();
        if let Some(error) = solved.as_ref().err().or(ways.as_ref().err()) {
            let advice =
                if error.kind() == ErrorKind::TooLarge { "; --nodes sets that budget" } else { "" };
            complain(format_args!("{name}: {record}: {error}{advice}"));
            exit = Exit::Failed;
        }
        let (value, best_move) =
            solved.map(|it| (it.value.to_string(), it.best_move.map(shown))).unwrap_or_default();
        let ways = ways.unwrap_or_default().map(|ways| ways.to_string());
        let row = [
            record.line().to_string(),
            value,
            best_move.unwrap_or_default(),
            ways.unwrap_or_default(),
        ];
        print_csv(header.take().into_iter().chain([row]).map(|row| row[..columns].to_vec()))?;
    }
    Ok(exit)
}
