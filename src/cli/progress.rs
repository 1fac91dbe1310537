//! The progress bar of a long job.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Jobs that are over sooner never show a bar.
const PATIENCE: Duration = Duration::from_millis(300);
const REDRAW_EVERY: Duration = Duration::from_millis(100);

/// For a job whose end is known.
pub(crate) const WITH_TIME_LEFT: &str = "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left";
/// For a job that may end at any time.
pub(crate) const OPEN_ENDED: &str = "{spinner} {human_pos} games, {msg}";

/// For a file of unknown length.
pub(crate) const READING: &str = "{spinner} {human_pos} reviewed, {msg}";

/// Draws on standard error if that is a terminal, and clears itself when dropped.
pub(crate) struct Meter {
    bar: ProgressBar,
    next_draw: Instant,
}

impl Meter {
    pub fn new(template: &str, done: u64, total: u64, quiet: bool) -> Self {
        let target =
            if quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
        let style = ProgressStyle::with_template(template).expect("the templates above are valid");
        let bar = ProgressBar::with_draw_target(Some(total), target)
            .with_style(style)
            .with_position(done);
        bar.reset_eta();
        Self { bar, next_draw: Instant::now() + PATIENCE }
    }

    /// Changes the total, for a job that finds out how long it is as it goes.
    pub fn plan(&self, total: u64) {
        if Instant::now() >= self.next_draw {
            self.bar.set_length(total);
        }
    }

    pub fn show(&mut self, done: u64, message: impl FnOnce() -> String) {
        if Instant::now() >= self.next_draw && !self.bar.is_hidden() {
            self.next_draw = Instant::now() + REDRAW_EVERY;
            self.bar.set_message(message());
            self.bar.set_position(done);
        }
    }

    /// Lets `print` write to the terminal without tearing the bar.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    /// Writes a line of standard error without tearing the bar.
    pub fn tell(&self, message: &str) {
        self.aside(|| crate::cli::output::tell(message));
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
