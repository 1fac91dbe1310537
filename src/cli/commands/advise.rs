use clap::builder::BoolishValueParser;

use crate::cli::exit::Exit;
use crate::cli::output::{cells, print_csv, print_lines, tell};
use crate::cli::show::text::{open_ends, shown};
use crate::cli::show::{hint, position};
use crate::cli::told::{Told, ToldArgs, numbers};
use crate::error::{Result, bail};
use crate::text::excerpt;
use crate::{Action, Position, Snapshot, SnapshotBuilder, View};

const EXAMPLES: &str = "\
Examples:
  boneyard advise --hand 0-1,1-4,2-6,3-3,3-6,4-5 --moves 6-6
  boneyard advise --rules block --hand '0-1 1-4 2-6 3-3 3-6 4-4' --moves '5-5, pass, 5-6 tail, 4-6 tail, 0-4 tail'
  boneyard advise --rules block --hand 0-1,1-4,2-6,3-3,4-4 --table 5-5,5-6,4-6,0-4 --ends 5,0 --lacks next=0,5
  boneyard advise --rules mexican-train --rule hand=4 --hand '5-12 5-6 9-12 0-3'";

/// Rate each move for someone at a real table
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The tiles now in the hand of the player whose turn it is
    #[arg(long, value_name = "TILES")]
    hand: String,
    #[command(flatten)]
    told: ToldArgs,
    /// Print CSV: move,score,score_low,score_high
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    as_it_lies: TableArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The table as it lies, in place of --moves")]
struct TableArgs {
    /// The tiles that have been laid, in any order
    #[arg(long, value_name = "TILES", conflicts_with_all = ["moves", "moves_file"])]
    table: Option<String>,
    /// The numbers at the ends, with a double written whole (3,5-5); with trains, train0=5,mexican=12; on a tree, every end, and a double once for each tile that it is owed
    #[arg(long, value_name = "A,B", requires = "table")]
    ends: Option<String>,
    /// How many tiles the others hold, in order of play after you
    #[arg(long, value_name = "N,...", requires = "table")]
    sizes: Option<String>,
    /// Numbers that a player has shown they lack; WHO is next, partner, previous or a count of seats
    #[arg(long, value_name = "WHO=N,...", requires = "table")]
    lacks: Vec<String>,
    /// The marked trains; yours is train0, and the next player's train1
    #[arg(long, value_name = "TRAINS", requires = "table")]
    marked: Option<String>,
    /// How many players have passed since the last tile was laid
    #[arg(long, value_name = "N", requires = "table")]
    passes: Option<u32>,
    /// With trains, whether you are still laying your opening chain
    #[arg(long, value_name = "yes|no", requires = "table", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    first_turn: Option<bool>,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    if let Some(table) = &args.as_it_lies.table {
        let snapshot = read_snapshot(args, table)?;
        return advise(&snapshot.view(), snapshot.forced(), args);
    }
    let read =
        |told: Told| Position::from_history_in(told.rules, told.state, &args.hand, told.moves);
    let position = args.told.read(read)?;
    let Some(seat) = position.turn() else { bail!("the hand is over after these moves") };
    advise(&position.view(seat)?, position.forced(), args)
}

fn read_snapshot(args: &Args, table: &str) -> Result<Snapshot> {
    let TableArgs { ends, sizes, lacks, marked, passes, first_turn, .. } = &args.as_it_lies;
    let sizes = sizes.as_deref().map(|sizes| numbers("--sizes", sizes)).transpose()?;
    let lacks = lacks.iter().map(|text| match text.split_once('=') {
        Some((who, lacked)) => Ok((who, numbers("--lacks", lacked)?)),
        None => bail!("--lacks: `{}` should say who lacks what, as in next=3,5", excerpt(text)),
    });
    let lacks: Vec<_> = lacks.collect::<Result<_>>()?;
    let [ends, marked] = [ends, marked].map(|text| text.as_deref().unwrap_or_default());
    args.told.read(|told| {
        let mut known = Snapshot::builder(told.rules, &args.hand, table, ends).marked(marked);
        known = sizes.as_deref().into_iter().fold(known, SnapshotBuilder::sizes);
        known = lacks.iter().fold(known, |known, (who, lacked)| known.lacks(who, lacked));
        known = passes.iter().copied().fold(known, SnapshotBuilder::passes);
        known = first_turn.iter().copied().fold(known, SnapshotBuilder::first_turn);
        known.in_match(told.state).build()
    })
}

fn advise(view: &View, forced: Option<Action>, args: &Args) -> Result<Exit> {
    let hint = view.hint();
    let understood = match args.as_it_lies.table {
        Some(_) => position::as_it_lies(view),
        None => position::with_its_history(view),
    };
    if args.csv {
        understood.iter().chain(&hint::in_words(&hint)).for_each(tell);
        print_csv([["move", "score", "score_low", "score_high"]])?;
        print_csv(hint.advice().iter().map(|it| (shown(it.play), cells(it.score))))?;
        print_csv(forced.map(|action| (action.to_string(), [""; 3])))?;
        return Ok(Exit::Done);
    }
    let stuck = |action| {
        vec![format!("No tile of yours fits ({}), so you have to {action}.", open_ends(view))]
    };
    let lines = forced.map_or_else(|| hint::table(hint.advice(), view.rules()), stuck);
    print_lines([understood, vec![String::new()], lines, hint::in_words(&hint)].concat())?;
    Ok(Exit::Done)
}
