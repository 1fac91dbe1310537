//! The game in plain lines, for pipes, screen readers and `--plain`.

mod command;
mod lines;

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use self::command::Command;
use super::Session;
use super::background::Feed;
use super::coach::advice_in_words;
use super::log::Event;
use super::scene::{Stage, choices};
use crate::Move;
use crate::cli::output::print_lines;
use crate::cli::show::review::wrapped;
use crate::cli::show::text::{bracketed, wrap};
use crate::error::{Result, bail};
use crate::text::excerpt;

const LONGEST_LINE: usize = 1 << 20;

/// Plays `game` over standard input and output, until it ends or `interrupt` is set.
pub(crate) fn play(game: &mut Session, interrupt: &AtomicBool) -> Result<()> {
    let mut dialogue = Dialogue { game, interrupt, input: Feed::new(read_line), notes_told: 0 };
    dialogue.run()?;
    say_apart([game.scene().farewell()], 0)
}

struct Dialogue<'a> {
    game: &'a mut Session,
    interrupt: &'a AtomicBool,
    input: Feed<Result<Option<String>>>,
    notes_told: usize,
}

impl Dialogue<'_> {
    fn run(&mut self) -> Result<()> {
        say(lines::welcome(&self.game.scene()), 0)?;
        self.open_hand()?;
        while !self.interrupt.load(Ordering::Relaxed) {
            self.tell_news()?;
            match self.game.stage() {
                Stage::Waiting(_) => _ = self.game.step()?,
                Stage::YourMove => match self.ask_for_move()? {
                    Some(play) => self.game.play(play),
                    None => break,
                },
                Stage::HandOver => {
                    say_apart(lines::hand_over(&self.game.scene()), lines::INDENT)?;
                    self.game.deal_again();
                    self.open_hand()?;
                }
                Stage::GameOver => {
                    say_apart(lines::hand_over(&self.game.scene()), lines::INDENT)?;
                    return self.review();
                }
            }
        }
        Ok(())
    }

    fn open_hand(&mut self) -> Result<()> {
        self.notes_told = 0;
        self.game.scene().hand_title().map_or(Ok(()), |title| say_apart([title], 0))
    }

    /// Tells what has happened since it was last called, but not a run of draws that may go on.
    fn tell_news(&mut self) -> Result<()> {
        let scene = self.game.scene();
        let is_drawing = matches!(scene.stage, Stage::Waiting(_))
            && scene.log.last().is_some_and(|note| matches!(note.event, Event::Draw { .. }));
        let news = &scene.log[self.notes_told..scene.log.len() - usize::from(is_drawing)];
        self.notes_told += news.len();
        say(news.iter().map(|note| note.sentence(scene.view.rules())), 2)
    }

    /// `None` if the person leaves instead.
    fn ask_for_move(&mut self) -> Result<Option<Move>> {
        let scene = self.game.scene();
        let (mut listed, mut prompt) = (choices(&scene.view), "Your move".to_owned());
        say_apart(lines::table(&scene), lines::INDENT)?;
        say(lines::numbered(&scene, &listed), 0)?;
        while let Some(text) = self.read(&prompt)? {
            let scene = self.game.scene();
            match Command::parse(&text, &scene.view, &listed) {
                Ok(Command::Moves(ways)) if ways.len() == 1 => return Ok(Some(ways[0])),
                Ok(Command::Moves(ways)) => {
                    prompt = format!("Which end for {}", bracketed(ways[0].domino()));
                    say(lines::numbered(&scene, &ways), 0)?;
                    listed = ways;
                }
                Ok(Command::Hint) => self.hint()?,
                Ok(Command::Rules) => say(scene.view.rules().in_words(), 2)?,
                Ok(Command::Help) => say(lines::help(&scene), 0)?,
                Ok(Command::Quit) => break,
                Err(error) => say([format!("Sorry, {error}.")], 2)?,
            }
        }
        Ok(None)
    }

    fn hint(&mut self) -> Result<()> {
        let Some(rated) = wait_for(self.interrupt, || self.game.hint())? else { return Ok(()) };
        say(["Chance of winning, on what you can see:".to_owned()], 0)?;
        say(rated.iter().map(|advice| format!("  {}", advice_in_words(advice))), 0)
    }

    fn review(&mut self) -> Result<()> {
        say_apart(["Review".to_owned()], 0)?;
        let Some(review) = wait_for(self.interrupt, || self.game.review())? else { return Ok(()) };
        print_lines(wrapped(&review))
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
