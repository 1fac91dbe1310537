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
use crate::{Record, ReviewPages, ReviewTotals, Reviewer, Story};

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
    /// Also write a page, or linked pages, with a chart and the table at each move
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
    let name = args.html.as_ref().map(|it| it.file_name().unwrap_or_default().to_string_lossy());
    let (mut pages, mut earlier) = (name.map(|name| ReviewPages::linked(&name)), Vec::new());
    if let Some((path, pages)) = args.html.as_ref().zip(pages.as_ref()) {
        let later = (2..).map(|place| path.with_file_name(pages.file(place)));
        earlier.extend(later.take_while(|it| it.exists()));
        [path].into_iter().chain(&earlier).try_for_each(|it| check_may_write(it))?;
    }
    let stories: Stories = match (&args.file, &args.hand) {
        (Some(file), _) => stories_in(file, &args.pick)?,
        (None, hand) => {
            let hand = hand.as_deref().unwrap_or_default();
            let read = |it: Told| Story::from_moves(it.rules, it.state, hand, it.moves);
            Box::new([args.told.read(read)].into_iter())
        }
    };
    let mut totals = ReviewTotals::default();
    let reviewed = review_all(stories, args, &mut totals, &mut pages);
    // The games before a wrong record still get their pages.
    if let Some((path, pages)) = args.html.as_ref().zip(pages).filter(|_| totals.games() > 0) {
        let mut files = pages.finish().into_iter();
        files.next().map_or(Ok(()), |(_, first)| write_whole(path, first))?;
        let last = files.next().map(|last| write_beside(path, last)).transpose()?;
        // What is left of a longer review would lead into this one.
        let is_last = |it: &PathBuf| last.as_ref().is_some_and(|last| it.ends_with(last));
        let kept = earlier.iter().position(is_last).map_or(usize::MAX, |place| place + 1);
        earlier
            .iter()
            .skip(if last.is_some() { kept } else { 0 })
            .try_for_each(std::fs::remove_file)?;
        let others = last.map(|last| format!(", and the pages that it links to, up to {last}"));
        tell(wrote(path) + &others.unwrap_or_default());
    }
    reviewed
}

fn review_all(
    stories: Stories,
    args: &Args,
    totals: &mut ReviewTotals,
    pages: &mut Option<ReviewPages>,
) -> Result<()> {
    let reviewer = Reviewer::new().threads(args.threads.count());
    let reviewer = args.seat.into_iter().fold(reviewer, Reviewer::seat);
    let (mut meter, mut printed) = (Meter::new(READING, 0, 0, false), Ok(()));
    for (story, done) in stories.zip(0..) {
        let story = story?;
        let show = |judged, all| {
            meter.show(done, || format!("line {} at {}%", story.line(), 100 * judged / all))
        };
        // Ctrl-C ends the process, which loses nothing that has been printed.
        let review = reviewer.run(&story, show)?.expect("nothing stops it");
        let lines = match args.csv {
            true => review.to_csv().lines().skip((done > 0).into()).map(String::from).collect(),
            false => in_lines(&review, done == 0),
        };
        totals.add(&review);
        printed = printed.and_then(|()| meter.aside(|| print_lines(lines)));
        match args.html.as_ref().zip(pages.as_mut()) {
            Some((path, pages)) => {
                _ = pages.add(&review).map(|it| write_beside(path, it)).transpose()?
            }
            // A closed pipe ends the command, unless there are pages to write.
            None if printed.is_err() => break,
            None => {}
        }
    }
    drop(meter);
    printed.and_then(|()| print_lines(if args.csv { Vec::new() } else { totals_in_lines(totals) }))
}

/// Writes a later page in the folder of the `first`, and gives its name.
fn write_beside(first: &Path, (name, html): (String, String)) -> Result<String> {
    let path = first.with_file_name(&name);
    check_may_write(&path)?;
    write_whole(&path, html).map(|()| name)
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
