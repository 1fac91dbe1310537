//! The rayon pools that every job runs on.
//!
//! Results are seen in the order of their work, so none depends on how many threads there are.

mod pool;
mod queue;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

pub(crate) use self::pool::Pool;
pub(crate) use self::queue::{Queue, Work};
use crate::error::{Error, Result};

/// Whether there are threads and a clock. Without them, as in a browser, the caller's thread does the work.
pub(crate) const HAS_OS: bool = !cfg!(target_family = "wasm");

const MAX_THREADS: usize = if HAS_OS { 1024 } else { 1 };

/// How many threads a job has, and the means to stop it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Threads {
    /// 0 for one on each core.
    pub count: usize,
    /// Set this to stop early.
    pub stop: Arc<AtomicBool>,
}

impl Threads {
    pub fn count(&self) -> usize {
        match self.count {
            0 => cores(),
            count => count.min(MAX_THREADS),
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// Starts a pool, which lasts as long as its queue.
    pub fn start(&self) -> Result<Queue> {
        let pool = HAS_OS.then(|| rayon_pool(self.count())).transpose()?;
        Ok(Queue { pool, stop: Arc::clone(&self.stop) })
    }
}

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Rayon's global pool wouldn't do: its size is fixed, and a slow bot would hold up other users of it.
fn rayon_pool(threads: usize) -> Result<ThreadPool> {
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    let named = builder.thread_name(|number| format!("rayon-{number}"));
    named.build().map_err(|error| Error::io(error).at("can't start the threads"))
}

/// Lets long work give up once it is no longer wanted.
#[inline]
pub(crate) fn go_on_unless(halt: &AtomicBool) -> Result<()> {
    if halt.load(Relaxed) { Err(Error::player("the run was stopped")) } else { Ok(()) }
}
