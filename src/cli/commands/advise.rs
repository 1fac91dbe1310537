use clap::builder::BoolishValueParser;

use crate::cli::exit::Exit;
use crate::cli::output::{cells, print_csv, print_lines, tell};
use crate::cli::show::position;
use crate::cli::show::text::{bracketed, chance_in_percent, open_ends, shown, wrap};
use crate::cli::told::{Told, ToldArgs, numbers};
use crate::error::{Result, bail};
use crate::text::{counted, excerpt};
use crate::{Action, Advice, Position, Rules, Snapshot, SnapshotBuilder, TileSet, View};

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
    let advice = view.advice();
    let understood = match args.as_it_lies.table {
        Some(_) => position::as_it_lies(view),
        None => position::with_its_history(view),
    };
    if args.csv {
        understood.iter().chain(&chain_in_words(view)).for_each(tell);
        print_csv([["move", "score", "score_low", "score_high"]])?;
        print_csv(advice.iter().map(|it| (shown(it.play), cells(it.score))))?;
        print_csv(forced.map(|action| (action.to_string(), [""; 3])))?;
        return Ok(Exit::Done);
    }
    let stuck = |action| {
        vec![format!("No tile of yours fits ({}), so you have to {action}.", open_ends(view))]
    };
    let lines = forced.map_or_else(|| in_words(&advice, view.rules()), stuck);
    print_lines([understood, vec![String::new()], lines, chain_in_words(view)].concat())?;
    Ok(Exit::Done)
}

/// With trains, a blank line and then the longest chain.
fn chain_in_words(view: &View) -> Vec<String> {
    if !view.rules().has_trains() {
        return Vec::new();
    }
    let (chain, own) = (view.chain(), format!("your train, train{}", view.seat()));
    let spare = view.hand() - TileSet::from_dominoes(chain.iter().copied()).unwrap_or_default();
    let tiles: Vec<String> = chain.into_iter().map(bracketed).collect();
    let mut lines = vec![String::new()];
    if tiles.is_empty() {
        lines.push(format!("No tile of yours fits {own}."));
        return lines;
    }
    lines.push(format!("The longest chain for {own}:"));
    lines.extend(wrap(&format!("  {}", tiles.join(" ")), 2));
    lines.extend(match counted(view.rules().pips_left(spare).into(), "pip") {
        _ if spare.is_empty() => vec!["That is your whole hand.".to_owned()],
        pips => wrap(&format!("It leaves {spare} ({pips})."), 2),
    });
    lines
}

fn in_words(advice: &[Advice], rules: &Rules) -> Vec<String> {
    let is_match = rules.is_match();
    let is_exact = advice.iter().all(|advice| advice.score.low == advice.score.high);
    let places = advice.iter().map(|it| it.score.percent_decimals(1)).max();
    // Decimals that only part a figure from 0 or 100 would claim more than the rollouts show.
    let is_extreme = advice.iter().any(|it| !(0.001..0.999).contains(&it.score.value));
    let percent = |chance| chance_in_percent(chance, places.filter(|_| !is_extreme).unwrap_or(1));
    let width = advice.iter().map(|it| shown(it.play).len()).fold(14, usize::max);
    let row = |Advice { play, score, .. }: &Advice| {
        let remark = match score.value {
            1.0 => "wins however the tiles lie".to_owned(),
            _ if !is_exact => format!("{} to {}", percent(score.low), percent(score.high)),
            0.0 => "loses however the tiles lie".to_owned(),
            _ if is_match => "this hand solved".to_owned(),
            _ => "exact".to_owned(),
        };
        format!("{:width$}{:>6}%  {remark}", shown(*play), percent(score.value))
    };
    let tie = match rules.sides() {
        2 => "half".to_owned(),
        sides => format!("1/{sides} of"),
    };
    let method = match is_exact {
        true if is_match => {
            "This hand is solved for every deal that fits; later hands are estimated."
        }
        true => "Solved for every deal that fits, with best play from here by both sides.",
        false => &format!("Estimated by playing out deals that fit; a tie counts as {tie} a win."),
    };
    let header =
        format!("{:width$}{:>7}  {}", "move", "chance", if is_exact { "" } else { "95% interval" });
    [header.trim_end().to_owned()]
        .into_iter()
        .chain(advice.iter().map(row))
        .chain([String::new(), method.to_owned()])
        .collect()
}
