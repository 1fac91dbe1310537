//! Every bot process of a run, so that all can be ended whatever the threads are doing.

use std::cell::LazyCell;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use super::Bot;
use super::group::Group;
use super::process::Process;
use crate::error::{Result, bail};

/// How long bots have to exit once their input is closed.
const GRACE: Duration = Duration::from_secs(2);

/// Dropping it ends every process: at once if it is still seated, and else after a short grace.
pub(crate) struct ProcessPool {
    pub(super) registry: Arc<Registry>,
    /// How long a bot may take over a move.
    pub(super) timeout: Duration,
}

#[derive(Default)]
pub(super) struct Registry(Mutex<Processes>);

#[derive(Default)]
struct Processes {
    started: Vec<Weak<Group>>,
    /// The processes whose input has been closed.
    dismissed: Vec<Process>,
    is_closed: bool,
}

impl ProcessPool {
    /// Its bots have so many `seconds` for a move, or by default 10.
    pub fn new(seconds: Option<f64>) -> Result<Self> {
        let seconds = seconds.unwrap_or(10.0);
        if !(0.001..=1e6).contains(&seconds) {
            bail!("a bot's time-out must be from 0.001 to 1,000,000 seconds, not {seconds:?}");
        }
        Ok(Self { registry: Arc::default(), timeout: Duration::from_secs_f64(seconds) })
    }

    /// Ends every process with no grace, and lets no more start.
    pub fn kill(&self) {
        let mut processes = self.registry.lock();
        processes.is_closed = true;
        processes.started.iter().filter_map(Weak::upgrade).for_each(|group| group.kill());
        processes.dismissed.clear();
    }
}

impl Drop for ProcessPool {
    fn drop(&mut self) {
        // Only a bot needs the clock, which WebAssembly lacks.
        let deadline = LazyCell::new(|| Instant::now() + GRACE);
        for process in &self.registry.lock().dismissed {
            process.group().wait_until(*deadline);
        }
        self.kill();
    }
}

impl Registry {
    pub fn start(&self, bot: &Bot) -> io::Result<Process> {
        let mut processes = self.lock();
        if processes.is_closed {
            return Err(io::Error::other("the run is over"));
        }
        let process = Process::start(bot)?;
        processes.started.retain(|group| group.strong_count() > 0);
        processes.started.push(Arc::downgrade(process.group()));
        Ok(process)
    }

    /// Closes a process's input without waiting for it, so that all bots share one grace.
    pub fn dismiss(&self, mut process: Process) {
        process.close_input();
        let dismissed = &mut self.lock().dismissed;
        dismissed.retain(|earlier| earlier.group().wait_until(Instant::now()).is_none());
        dismissed.push(process);
    }

    fn lock(&self) -> MutexGuard<'_, Processes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
