//! What `review` wraps.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use boneyard::{Error, Record, ReviewPages, Reviewer, Story};
use pyo3::prelude::*;
use pythonize::pythonize;
use serde_json::{Value, json};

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

#[pyfunction]
pub(crate) fn review(request: Request) -> PyResult<Bound<PyAny>> {
    let (caller, done, source) = (Caller::new(false), &AtomicU64::new(0), request.source()?);
    let reviewer =
        Reviewer::new().threads(size("threads", &request.threads)?).stop_on(caller.stop.clone());
    let seat = request.seat.as_ref().map(|seat| size("seat", seat)).transpose()?;
    let reviewer = seat.into_iter().fold(reviewer, Reviewer::seat);
    let show = || request.progress.call1((done.load(Relaxed), 0)).map(drop);
    let found = caller.attend(request.rules.py(), &[], show, move || match source {
        Source::One(story) => review_all(&reviewer, [Ok(*story)], done),
        Source::File(path) => review_all(&reviewer, Story::from_records(Record::open(path)?), done),
        Source::Records(text) => {
            review_all(&reviewer, Story::from_records(Record::read(text.as_bytes())), done)
        }
    })?;
    Ok(pythonize(request.rules.py(), &found)?)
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

/// The fields of Python's `Review`.
fn review_all(
    reviewer: &Reviewer,
    stories: impl IntoIterator<Item = Result<Story, Error>>,
    done: &AtomicU64,
) -> Result<Value, Error> {
    let (mut seats, mut decisions) = (Vec::new(), Vec::new());
    let (mut paragraphs, mut pages) = (Vec::new(), ReviewPages::first_only());
    for story in stories {
        let Some(review) = reviewer.run(&story?, |_, _| {})? else { break };
        let rows = review.to_rows();
        seats.extend(rows.0);
        decisions.extend(rows.1);
        paragraphs.extend(review.in_words());
        pages.add(&review);
        done.fetch_add(1, Relaxed);
    }
    let (_, html) = pages.finish().remove(0);
    let text = paragraphs.join("\n\n");
    Ok(json!({ "seats": seats, "decisions": decisions, "text": text, "html": html }))
}
