use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::cli::options::ThreadsArg;
use crate::cli::output::{check_writable, print_lines, tell, wrote};
use crate::cli::pick::Pick;
use crate::cli::progress::{Meter, READING};
use crate::cli::show::review::{in_lines, totals_in_lines};
use crate::cli::told::{Told, ToldArgs};
use crate::error::{Error, Result, bail};
use crate::input::name_of;
use crate::store::write_whole;
use crate::{Record, Review, ReviewTotals, Reviewer, Story};

const EXAMPLES: &str = "\
Examples:
  boneyard review game.jsonl --seat 0 --html review.html
  boneyard review run/games.jsonl --csv > decisions.csv
  boneyard review --rules dominican --hand '0-5 0-6 2-2 2-3 3-3 4-6 5-6' \\
      --moves 'Juan 6-6, Eva 6-5, Ana 5-3, Luis passes, Juan 3-6 on 3, Eva 6-0'";

const FOR_A_HAND: [&str; 8] =
    ["hand", "moves", "moves_file", "scores", "hand_number", "carried", "rules", "rule"];

/// Go through a game, and show what each mistake cost
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A file of records, or - for standard input
    #[arg(required_unless_present = "hand", conflicts_with_all = FOR_A_HAND)]
    file: Option<PathBuf>,
    /// Review only this seat, counting from 0
    #[arg(long, value_name = "N")]
    seat: Option<usize>,
    /// Print CSV: line,turn,seat,move,best_move,score,best_score,loss
    #[arg(long)]
    csv: bool,
    /// Also write a page, with a chart and the table at each move
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadsArg,
    /// In place of a file: your own tiles, as they were dealt
    #[arg(long, value_name = "TILES", conflicts_with = "Pick", help_heading = "Your own hand")]
    hand: Option<String>,
    #[command(flatten, next_help_heading = "Your own hand")]
    told: ToldArgs,
    #[command(flatten, next_help_heading = "Some of a file")]
    pick: Pick,
}

type Stories<'a> = Box<dyn Iterator<Item = Result<Story>> + 'a>;

pub(super) fn run(args: &Args) -> Result<()> {
    args.html.as_deref().map_or(Ok(()), check_may_write)?;
    let mut stories: Stories = match (&args.file, &args.hand) {
        (Some(file), _) => stories_in(file, &args.pick)?,
        (None, hand) => {
            let hand = hand.as_deref().unwrap_or_default();
            let read = |it: Told| Story::from_moves(it.rules, it.state, hand, it.moves);
            Box::new([args.told.read(read)].into_iter())
        }
    };
    if args.html.is_some() {
        let all: Vec<Story> = stories.take(Review::MOST_ON_A_PAGE + 1).collect::<Result<_>>()?;
        if all.len() > Review::MOST_ON_A_PAGE {
            bail!(
                "a page holds {} games at most; pick one with --round and --game, or with --line",
                Review::MOST_ON_A_PAGE
            );
        }
        stories = Box::new(all.into_iter().map(Ok));
    }
    review_all(stories, args)
}

fn review_all(stories: Stories, args: &Args) -> Result<()> {
    let reviewer = Reviewer::new().threads(args.threads.count());
    let reviewer = args.seat.into_iter().fold(reviewer, Reviewer::seat);
    let (mut meter, mut totals, mut kept) =
        (Meter::new(READING, 0, 0, false), ReviewTotals::default(), Vec::new());
    // With a page nothing is printed until it is written, since a closed pipe ends the command.
    let mut unprinted = Vec::new();
    for (story, done) in stories.zip(0..) {
        let story = story?;
        let show = |judged, all| {
            meter.show(done, || format!("line {} at {}%", story.line(), 100 * judged / all))
        };
        // Ctrl-C ends the process, which loses nothing that has been reviewed.
        let review = reviewer.run(&story, show)?.expect("nothing stops it");
        let lines = match args.csv {
            true => review.to_csv().lines().skip((done > 0).into()).map(String::from).collect(),
            false => in_lines(&review, done == 0),
        };
        totals.add(&review);
        if args.html.is_some() {
            unprinted.extend(lines);
            kept.push(review);
        } else {
            meter.aside(|| print_lines(lines))?;
        }
    }
    drop(meter);
    if !args.csv {
        unprinted.extend(totals_in_lines(&totals));
    }
    let written = args.html.as_deref().map(|it| write_whole(it, Review::page(&kept)).map(|()| it));
    let printed = print_lines(unprinted);
    written.transpose()?.map(wrote).iter().for_each(tell);
    printed
}

/// The games of the records that are picked. It is an error if there are none.
fn stories_in<'a>(file: &'a Path, pick: &'a Pick) -> Result<Stories<'a>> {
    let picked = pick.among(Record::open(file)?);
    let in_file = move |error| Error::input(error).at(name_of(file));
    let mut stories = Story::from_records(picked).map(move |story| story.map_err(in_file));
    let Some(first) = stories.next() else {
        bail!("{}: no record matches{}", name_of(file), pick.as_typed())
    };
    Ok(Box::new([first].into_iter().chain(stories)))
}

/// Finds out before a long review whether its page can be written. Only an earlier page, or an empty file, is replaced.
fn check_may_write(path: &Path) -> Result<()> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)?.take(1000).read_to_end(&mut start)?;
    }
    let is_a_page = String::from_utf8_lossy(&start).contains("<title>Boneyard review");
    if path.as_os_str() == "-" || path.exists() && !path.is_file() {
        bail!("--html: {} is not a file; name one", path.display());
    } else if !start.is_empty() && !is_a_page {
        bail!("{} exists, and isn't the page of a review; name another file", path.display());
    }
    check_writable(path)
}
