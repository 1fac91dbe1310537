use std::path::PathBuf;

use super::Exit;
use super::advise::shown;
use super::output::{complain, print_lines};
use crate::error::{Error, Result};
use crate::game::{Records, Table};
use crate::solver::{Goal, Solver, continuations};
use crate::store::input::{name_of, open};
use crate::text::{counted, parse_count};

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
    let name = name_of(&args.file);
    let (mut solver, mut exit) = (Solver::default(), Exit::Done);
    let mut header =
        Some(format!("line,value,best_move{}", if args.count { ",continuations" } else { "" }));
    for entry in Records::new(open(&args.file)?) {
        let entry = entry.map_err(|error| error.at(&name))?;
        let table = entry.table().map_err(|error| Error::input(error).at(&name))?;
        let (cells, failure) = solve(&mut solver, &table, args);
        if let Some(reason) = failure {
            complain(&Error::failure(reason).at(entry.place).at(&name));
            exit = Exit::Failed;
        }
        print_lines(header.take().into_iter().chain([format!(
            "{},{}",
            entry.place.line,
            cells.join(",")
        )]))?;
    }
    Ok(exit)
}

/// A position's cells, and why any is left blank.
fn solve(solver: &mut Solver, table: &Table, args: &Args) -> (Vec<String>, Option<String>) {
    let too_large = |job| {
        format!(
            "too large to {job} within {}; --nodes sets that budget",
            counted(args.nodes, "node")
        )
    };
    let (mut cells, mut failure) =
        match (solver.solve(table, Goal::Points, args.nodes), table.rules().sides()) {
            (Some((value, best)), _) => {
                (vec![value.to_string(), best.map(shown).unwrap_or_default()], None)
            }
            (None, 2) => (vec![String::new(); 2], Some(too_large("solve"))),
            (None, sides) => (
                vec![String::new(); 2],
                Some(format!("has {sides} sides, and only a game of two has a value")),
            ),
        };
    if args.count {
        let ways = continuations(table, args.nodes);
        failure = failure.or_else(|| ways.is_none().then(|| too_large("count")));
        cells.push(ways.map(|ways| ways.to_string()).unwrap_or_default());
    }
    (cells, failure)
}
