//! Takes over the terminal, and gives it back however the game ends.

use std::io::{self, Stdout};
use std::mem::ManuallyDrop;
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::execute;
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::layout::Rect;

use crate::error::{Error, Result};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// `Terminal`'s own `drop` panics once the window has been closed, which would lose the record.
pub(super) struct FullScreen(ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>);

impl FullScreen {
    pub fn enter() -> Result<Self> {
        let screen = Self(ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?));
        // Restoring first puts a panic's message where it can be read.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        IS_TAKEN.store(true, Ordering::Relaxed);
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen)?;
        Ok(screen)
    }

    /// Returns the area drawn on.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Buffer)) -> Result<Rect> {
        // Another thread's panic has given the terminal back.
        if !IS_TAKEN.load(Ordering::Relaxed) {
            return Err(Error::io("a thread of the game died"));
        }
        Ok(self.0.draw(|frame| draw(frame.buffer_mut()))?.area)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if IS_TAKEN.swap(false, Ordering::Relaxed) {
        let _ = disable_raw_mode();
        let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
    }
}
