use std::path::PathBuf;

use crate::cli::exit::Exit;
use crate::cli::options::ThreadsArg;
use crate::cli::output::{complain, print_lines};
use crate::cli::pick::Pick;
use crate::cli::show::commentary::commentary;
use crate::error::{Result, bail};
use crate::input::name_of;
use crate::text::counted;
use crate::threads::Threads;
use crate::{HandResult, Position, Record, RecordChecker};

const EXAMPLES: &str = "\
Examples:
  boneyard replay run/games.jsonl --round 12 --game 1
  boneyard replay run/games.jsonl --check
  boneyard replay run/games.jsonl --decisions > decisions.jsonl";
const THREADS: &str = "Threads to check a file on [default: one a core]";

/// Show recorded games move by move, or verify them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("threads", |it| it.help(THREADS)))]
pub(super) struct Args {
    /// A file of records, or - for standard input
    file: PathBuf,
    /// Verify every move, winner, score and leader, and show only the faults
    #[arg(long)]
    check: bool,
    /// Print a line of JSON for each decision: a bot's request, the move played, and the results of the hand and the game
    #[arg(long, conflicts_with = "check")]
    decisions: bool,
    #[command(flatten)]
    pick: Pick,
    #[command(flatten)]
    threads: ThreadsArg,
}

/// Hands whose decisions wait for the result of their match.
#[derive(Default)]
struct Waiting {
    hands: Vec<Record>,
}

impl Waiting {
    /// Whether `record` is a later hand of their match.
    fn goes_on_with(&self, record: &Record) -> bool {
        let game = |record: &Record| record.round().zip(record.game());
        let is_later = |hand: Position| hand.view(0).is_ok_and(|view| view.hand_number() > 0);
        self.hands.last().and_then(game).is_some_and(|own| game(record) == Some(own))
            && record.legal_part().is_some_and(is_later)
    }

    /// Prints them if their game ends with this `hand`.
    fn follow(&mut self, hand: &Position) -> Result<()> {
        let last = hand.result().filter(HandResult::ends_game);
        if last.is_some() { self.print(last) } else { Ok(()) }
    }

    fn print(&mut self, last: Option<HandResult>) -> Result<()> {
        self.hands.drain(..).try_for_each(|hand| {
            let lines = last.map_or_else(|| hand.decisions(), |last| hand.decisions_until(last))?;
            print_lines(lines)
        })
    }
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let name = name_of(&args.file);
    let (mut checker, mut taken, mut faults) = (RecordChecker::default(), 0, 0);
    let mut waiting = Waiting::default();
    let threads = Threads { count: args.threads.count(), ..Threads::default() };
    // To read ahead in a pipe would hold back the faults that have come.
    let records: Box<dyn Iterator<Item = _>> = match args.check && args.file.is_file() {
        true => Box::new(Record::open_to_check(&args.file, threads)?),
        false => Box::new(Record::open(&args.file)?),
    };
    for (record, nth) in records.zip(1..) {
        let record = match record {
            Ok(record) => record,
            Err(_) if taken > 0 && !args.check && args.pick.is_of_one_record() => {
                break;
            }
            Err(error) => {
                waiting.print(None)?;
                bail!("{name}: {error}")
            }
        };
        let goes_on = waiting.goes_on_with(&record);
        if !goes_on {
            waiting.print(None)?;
        }
        if !args.pick.takes(&record, nth) {
            if goes_on && checker.check(&record).is_ok() {
                record.legal_part().map_or(Ok(()), |hand| waiting.follow(&hand))?;
                continue;
            }
            waiting.print(None)?;
            if args.pick.is_past(&record, nth, taken > 0) {
                break;
            }
            continue;
        }
        if !args.check && !args.decisions {
            show(&record, taken == 0)?;
        }
        taken += 1;
        let hand = || args.decisions.then(|| record.position()).transpose();
        match checker.check(&record).and_then(|()| hand()) {
            Ok(Some(hand)) => {
                waiting.hands.push(record);
                waiting.follow(&hand)?;
            }
            Ok(None) => {}
            Err(fault) => {
                waiting.print(None)?;
                complain(format_args!("{name}: {fault}"));
                faults += 1;
            }
        }
    }
    waiting.print(None)?;
    if taken == 0 {
        bail!("{name}: no record matches{}", args.pick.as_typed());
    }
    if args.check {
        let found = if faults == 0 { "no faults".to_owned() } else { counted(faults, "fault") };
        let printed = print_lines([format!("Checked {}: {found}.", counted(taken, "record"))]);
        // A closed pipe must not hide that the check failed.
        printed.or_else(|error| if faults == 0 { Err(error) } else { Ok(()) })?;
    }
    Ok(if faults == 0 { Exit::Done } else { Exit::Failed })
}

/// Shows a hand as far as it is legal. Its fault, if any, is the checker's to name.
fn show(record: &Record, is_first: bool) -> Result<()> {
    let Some(position) = record.legal_part() else { return Ok(()) };
    let gap = (!is_first).then(String::new);
    print_lines(gap.into_iter().chain(commentary(record, &position)))
}
