//! What `review` wraps.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use boneyard::{Decision, Error, Record, Review, Reviewer, SeatReview, Story};
use pyo3::prelude::*;

use crate::caller::Caller;
use crate::classes::Game;
use crate::convert::{OrRaise, size};
use crate::rules::to_rules;
use crate::written::{Written, match_state};

/// What is to be reviewed, as `_review.py` sets it up.
#[derive(FromPyObject)]
pub(crate) struct Request<'py> {
    /// A request has one of these three, or else a `hand` and its `moves`.
    game: Option<PyRef<'py, Game>>,
    path: Option<PathBuf>,
    records: Option<String>,
    hand: Bound<'py, PyAny>,
    moves: Bound<'py, PyAny>,
    rules: Bound<'py, PyAny>,
    scores: Option<Bound<'py, PyAny>>,
    hand_number: Option<Bound<'py, PyAny>>,
    carried: Option<Bound<'py, PyAny>>,
    seat: Option<Bound<'py, PyAny>>,
    threads: Bound<'py, PyAny>,
    /// A function that is told the games reviewed, many times a second.
    progress: Bound<'py, PyAny>,
}

enum Source {
    One(Box<Story>),
    File(PathBuf),
    Records(String),
}

#[derive(Default, IntoPyObject)]
pub(crate) struct Found {
    seats: Vec<SeatRow>,
    decisions: Vec<DecisionRow>,
    text: String,
    html: Option<String>,
}

#[derive(IntoPyObject)]
struct SeatRow {
    line: u64,
    seat: usize,
    player: Option<String>,
    hands: usize,
    at_deal: f64,
    thrown_away: f64,
    luck: f64,
    at_end: f64,
}

#[derive(IntoPyObject)]
struct DecisionRow {
    line: u64,
    turn: usize,
    seat: usize,
    #[pyo3(item("move"))]
    play: String,
    best_move: String,
    score: f64,
    best_score: f64,
    loss: f64,
    is_mistake: bool,
    reason: Option<String>,
}

#[pyfunction]
pub(crate) fn review(request: Request) -> PyResult<Found> {
    let (caller, done, source) = (Caller::new(false), &AtomicU64::new(0), request.source()?);
    let reviewer =
        Reviewer::new().threads(size("threads", &request.threads)?).stop_on(caller.stop.clone());
    let seat = request.seat.as_ref().map(|seat| size("seat", seat)).transpose()?;
    let reviewer = seat.into_iter().fold(reviewer, Reviewer::seat);
    let show = || request.progress.call1((done.load(Relaxed), 0)).map(drop);
    caller.attend(request.rules.py(), &[], show, move || match source {
        Source::One(story) => review_all(&reviewer, [Ok(*story)], done),
        Source::File(path) => review_all(&reviewer, Story::from_records(Record::open(path)?), done),
        Source::Records(text) => {
            review_all(&reviewer, Story::from_records(Record::read(text.as_bytes())), done)
        }
    })
}

impl Request<'_> {
    fn source(&self) -> PyResult<Source> {
        Ok(match (&self.game, &self.path, &self.records) {
            (Some(game), ..) => Source::One(Story::from_game(&game.0, &[]).into()),
            // To the library, `-` is standard input.
            (_, Some(path), _) => {
                Source::File(if path == Path::new("-") { "./-".into() } else { path.clone() })
            }
            (.., Some(records)) => Source::Records(records.clone()),
            _ => {
                let (Written(hand), Written(moves)) = (self.hand.extract()?, self.moves.extract()?);
                let state = match_state(
                    [&self.scores, &self.hand_number, &self.carried].map(Option::as_ref),
                )?;
                let story = Story::from_moves(to_rules(&self.rules)?, &state, &hand, &moves);
                Source::One(story.or_raise()?.into())
            }
        })
    }
}

fn review_all(
    reviewer: &Reviewer,
    stories: impl IntoIterator<Item = Result<Story, Error>>,
    done: &AtomicU64,
) -> Result<Found, Error> {
    let (mut found, mut paragraphs, mut for_the_page) = (Found::default(), Vec::new(), Vec::new());
    for story in stories {
        let Some(review) = reviewer.run(&story?, |_, _| {})? else { break };
        for seat in review.seats() {
            found.seats.push(SeatRow::new(review.story().line(), seat));
            found.decisions.extend(seat.decisions.iter().map(|it| DecisionRow::new(seat.seat, it)));
        }
        paragraphs.extend(review.in_words());
        for_the_page.extend((for_the_page.len() <= Review::MOST_ON_A_PAGE).then_some(review));
        done.fetch_add(1, Relaxed);
    }
    found.decisions.sort_by_key(|row| (row.line, row.turn));
    let html = (for_the_page.len() <= Review::MOST_ON_A_PAGE).then(|| Review::page(&for_the_page));
    Ok(Found { text: paragraphs.join("\n\n"), html, ..found })
}

impl SeatRow {
    fn new(line: u64, it: &SeatReview) -> Self {
        let &SeatReview { seat, hands, at_deal, at_end, .. } = it;
        let (player, thrown_away, luck) = (it.player.clone(), it.thrown_away(), it.luck());
        Self { line, seat, player, hands, at_deal, thrown_away, luck, at_end }
    }
}

impl DecisionRow {
    fn new(seat: usize, it: &Decision) -> Self {
        let &Decision { line, turn, score, best_score, is_mistake, .. } = it;
        let [play, best_move] = [it.play, it.best].map(|play| play.to_string());
        let (loss, reason) = (it.loss(), it.reason());
        Self { line, turn, seat, play, best_move, score, best_score, loss, is_mistake, reason }
    }
}
