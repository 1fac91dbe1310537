//! The game as a full-screen table.

mod bars;
mod board;
mod controls;
mod face;
mod hands;
mod layout;
mod page;
mod panel;
mod snake;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod trains;
mod tree;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{self, KeyCode, KeyModifiers};

use self::controls::Controls;
use self::terminal::FullScreen;
use self::theme::Theme;
use super::Session;
use super::background::Feed;
use super::plain::{review_game, say};
use crate::error::Result;
use crate::{NoteKind, Stage};

/// How long each step stays on the screen before the next, so that the eye can follow.
const PAUSE: Duration = Duration::from_millis(650);
const PAUSE_AFTER_DRAW: Duration = Duration::from_millis(300);

/// Plays a `session` until the person leaves or `interrupt` is set. Ctrl-C sets it.
pub(crate) fn play(session: &mut Session, interrupt: &AtomicBool) -> Result<()> {
    run(session, interrupt)?;
    // The table has gone with the full screen, so the result is left behind in words.
    let scene = session.scene();
    let result = scene.game.game_in_words().filter(|_| scene.stage == Stage::GameOver);
    say(result.map(|result| format!("{result} {}.", scene.score())), 0)?;
    review_game(session, interrupt)?;
    say([String::new(), session.scene().farewell()], 0)
}

fn run(session: &mut Session, interrupt: &AtomicBool) -> Result<()> {
    let mut screen = FullScreen::enter()?;
    let (events, mut controls) = (Feed::new(event::read), Controls::new(Theme::from_environment()));
    let (mut is_stale, mut is_in_view, mut last_step) = (true, true, Instant::now());
    while !interrupt.load(Ordering::Relaxed) {
        if is_stale {
            is_in_view =
                page::fits(screen.draw(|buffer| page::draw(buffer, &session.scene(), &controls))?);
        }
        let (was_waiting, event) = (is_waiting(session), events.poll()?.transpose()?);
        is_stale = event.is_some();
        if let Some(key) = event.and_then(|event| event.as_key_press_event()) {
            match (lower_case(key.code), key.modifiers.contains(KeyModifiers::CONTROL)) {
                (KeyCode::Char('c'), true) => interrupt.store(true, Ordering::Relaxed),
                (KeyCode::Char('q'), false) | (KeyCode::Char('d'), true) => break,
                (code, false) if is_in_view => controls.press(code, session)?,
                _ => {}
            }
        }
        is_stale |= controls.hear_coach(session)?;
        // Play goes on only while the person can watch it.
        if !was_waiting || !is_in_view || controls.is_reading() {
            last_step = Instant::now();
        } else if last_step.elapsed() >= pause(session) && session.step()? {
            (is_stale, last_step) = (true, Instant::now());
        }
    }
    Ok(())
}

fn is_waiting(session: &Session) -> bool {
    matches!(session.game.stage(), Stage::Waiting(_))
}

fn pause(session: &Session) -> Duration {
    match session.game.log().last().map(|note| note.kind) {
        Some(NoteKind::Draw { .. }) => PAUSE_AFTER_DRAW,
        _ => PAUSE,
    }
}

fn lower_case(key: KeyCode) -> KeyCode {
    key.as_char().map_or(key, |letter| KeyCode::Char(letter.to_ascii_lowercase()))
}
