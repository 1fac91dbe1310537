//! The game in plain lines, for pipes, screen readers and `--plain`.

mod command;
mod lines;

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use self::command::Command;
use super::Session;
use super::background::Feed;
use super::coach::{Answer, Topic};
use crate::cli::output::print_lines;
use crate::cli::show::hint;
use crate::cli::show::review::wrapped;
use crate::cli::show::text::{bracketed, wrap};
use crate::error::{Result, bail};
use crate::text::excerpt;
use crate::{CoachedGame, NoteKind, Review, Stage};

const LONGEST_LINE: usize = 1 << 20;

/// Plays a `session` over standard input and output, until it ends or `interrupt` is set.
pub(crate) fn play(session: &mut Session, interrupt: &AtomicBool) -> Result<()> {
    let mut dialogue = Dialogue { session, interrupt, input: Feed::new(read_line), notes_told: 0 };
    dialogue.run()?;
    // A game of one hand has had its review when it ended.
    if session.game.stage() != Stage::GameOver || session.scene().hand_title().is_some() {
        review_game(session, interrupt)?;
    }
    say_apart([session.scene().farewell()], 0)
}

/// Prints the review of the game so far, if the person had a choice in it.
pub(super) fn review_game(session: &mut Session, interrupt: &AtomicBool) -> Result<()> {
    let title =
        if session.scene().hand_title().is_some() { "Review of the match" } else { "Review" };
    let review = wait_for_review(session, Topic::Game, interrupt)?;
    review
        .filter(|it| !it.seats()[0].decisions.is_empty())
        .map_or(Ok(()), |it| print_review(title, &it))
}

struct Dialogue<'a> {
    session: &'a mut Session,
    interrupt: &'a AtomicBool,
    input: Feed<Result<Option<String>>>,
    notes_told: usize,
}

impl Dialogue<'_> {
    fn run(&mut self) -> Result<()> {
        say(lines::welcome(&self.session.scene()), 0)?;
        self.open_hand()?;
        let mut goes_on = true;
        while goes_on && !self.interrupt.load(Ordering::Relaxed) {
            self.tell_news()?;
            goes_on = match self.session.game.stage() {
                Stage::Waiting(_) => self.session.step().map(|_| true)?,
                Stage::YourMove => self.take_turn()?,
                Stage::HandOver | Stage::GameOver => self.close_hand()?,
            };
        }
        Ok(())
    }

    fn open_hand(&mut self) -> Result<()> {
        self.notes_told = 0;
        self.session.scene().hand_title().map_or(Ok(()), |title| say_apart([title], 0))
    }

    /// Tells what has happened since it was last called, but not a run of draws that may go on.
    fn tell_news(&mut self) -> Result<()> {
        let (stage, log) = (self.session.game.stage(), self.session.game.log());
        let is_drawing = matches!(stage, Stage::Waiting(_))
            && log.last().is_some_and(|note| matches!(note.kind, NoteKind::Draw { .. }));
        let news = &log[self.notes_told..log.len() - usize::from(is_drawing)];
        self.notes_told += news.len();
        say(news.iter().map(ToString::to_string), 2)
    }

    /// Tells whether the game goes on.
    fn take_turn(&mut self) -> Result<bool> {
        let scene = self.session.scene();
        let (mut listed, mut prompt) = (scene.view.choices(), "Your move".to_owned());
        say_apart(lines::table(&scene), lines::INDENT)?;
        say(lines::numbered(&scene, &listed), 0)?;
        while let Some(text) = self.read(&prompt)? {
            let scene = self.session.scene();
            match Command::parse(&text, &scene.view, &listed) {
                Ok(Command::Moves(ways)) if ways.len() == 1 => {
                    return self.session.change(|game| game.play(ways[0])).map(|()| true);
                }
                Ok(Command::Moves(ways)) => {
                    prompt = format!("Which end for {}", bracketed(ways[0].domino()));
                    say(lines::numbered(&scene, &ways), 0)?;
                    listed = ways;
                }
                Ok(Command::Hint) => self.hint()?,
                Ok(command @ (Command::Undo | Command::Retry)) => {
                    if self.go_back(&command)? {
                        return Ok(true);
                    }
                }
                Ok(Command::Rules) => say(scene.view.rules().in_words(), 2)?,
                Ok(Command::Help) => say(lines::help(&scene), 0)?,
                Ok(Command::Quit) => break,
                Err(error) => say([format!("Sorry, {error}.")], 2)?,
            }
        }
        Ok(false)
    }

    /// Shows the result and the review. It tells whether the game goes on.
    fn close_hand(&mut self) -> Result<bool> {
        let scene = self.session.scene();
        let (is_last, is_a_match) = (scene.stage == Stage::GameOver, scene.hand_title().is_some());
        say_apart(lines::hand_over(&scene), lines::INDENT)?;
        let Some(review) = wait_for_review(self.session, Topic::Hand, self.interrupt)? else {
            return Ok(false);
        };
        print_review(if is_a_match { "Review of the hand" } else { "Review" }, &review)?;
        // A script's lines are all meant as moves, so only a person is asked.
        if io::stdin().is_terminal() && !review.seats()[0].mistakes().is_empty() {
            say_apart(
                ["Type `retry` to play on from your worst mistake, or just press Enter.".into()],
                0,
            )?;
            loop {
                let Some(text) = self.read("")? else { return Ok(false) };
                match Command::parse(&text, &self.session.game.view(), &[]) {
                    _ if text.trim().is_empty() => break,
                    Ok(Command::Quit) => return Ok(false),
                    Ok(command @ (Command::Undo | Command::Retry)) => {
                        return self.go_back(&command);
                    }
                    _ => say(["Sorry, type `retry`, `undo` or `quit`, or press Enter.".into()], 2)?,
                }
            }
        }
        if !is_last {
            self.session.change(CoachedGame::next_hand)?;
            self.open_hand()?;
        }
        Ok(!is_last)
    }

    /// Tells whether there was a move to go back to.
    fn go_back(&mut self, command: &Command) -> Result<bool> {
        let (has_gone, sought) = match command {
            Command::Retry => {
                let review = wait_for_review(self.session, Topic::Hand, self.interrupt)?;
                (review.is_some_and(|it| self.session.retry(&it)), "clear mistake")
            }
            _ => (self.session.change(CoachedGame::take_back), "choice"),
        };
        self.notes_told = self.session.game.log().len();
        match has_gone {
            true => {
                say([format!("Back to move {}.", self.session.game.view().history().len() + 1)], 0)?
            }
            false => say([format!("You have made no {sought} in this hand.")], 0)?,
        }
        Ok(has_gone)
    }

    fn hint(&mut self) -> Result<()> {
        let answer = wait_for(self.interrupt, || self.session.ask(Topic::Move))?;
        let Some(Answer::Hint(hint)) = answer else { return Ok(()) };
        say(["Chance of winning, on what you can see:".to_owned()], 0)?;
        print_lines(
            [hint::table(hint.advice(), self.session.game.view().rules()), hint::in_words(&hint)]
                .concat(),
        )
    }

    /// `None` at the end of input, or on an interrupt.
    fn read(&self, prompt: &str) -> Result<Option<String>> {
        let mut out = io::stdout();
        write!(out, "{prompt}> ")?;
        out.flush()?;
        let line = wait_for(self.interrupt, || self.input.poll())?.transpose()?.flatten();
        // A terminal has shown the line already; without one, this keeps the output readable.
        if line.is_none() || !io::stdin().is_terminal() {
            writeln!(out, "{}", excerpt(line.as_deref().unwrap_or_default()))?;
        }
        Ok(line)
    }
}

/// `None` on an interrupt.
fn wait_for_review(
    session: &mut Session,
    topic: Topic,
    interrupt: &AtomicBool,
) -> Result<Option<Review>> {
    Ok(match wait_for(interrupt, || session.ask(topic))? {
        Some(Answer::Review(review)) => Some(review),
        _ => None,
    })
}

fn print_review(title: &str, review: &Review) -> Result<()> {
    say_apart([title.to_owned()], 0)?;
    print_lines(wrapped(review))
}

/// Polls until there is something to return, or `interrupt` is set.
fn wait_for<T>(
    interrupt: &AtomicBool,
    mut poll: impl FnMut() -> Result<Option<T>>,
) -> Result<Option<T>> {
    while !interrupt.load(Ordering::Relaxed) {
        if let Some(ready) = poll()? {
            return Ok(Some(ready));
        }
    }
    Ok(None)
}

fn read_line() -> Result<Option<String>> {
    let mut bytes = Vec::new();
    match io::stdin().lock().take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes)? {
        0 => Ok(None),
        LONGEST_LINE => bail!("standard input: a line is longer than the limit of 1 MiB"),
        _ => Ok(Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())),
    }
}

/// Prints paragraphs, wrapped with `indent`.
pub(super) fn say(paragraphs: impl IntoIterator<Item = String>, indent: usize) -> Result<()> {
    let mut out = io::stdout().lock();
    let mut lines = paragraphs.into_iter().flat_map(|paragraph| wrap(&paragraph, indent));
    Ok(lines.try_for_each(|line| writeln!(out, "{line}"))?)
}

fn say_apart(paragraphs: impl IntoIterator<Item = String>, indent: usize) -> Result<()> {
    say(std::iter::once(String::new()).chain(paragraphs), indent)
}
