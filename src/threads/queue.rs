//! A bounded queue that hands a rayon pool's results back in order.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use rayon::ThreadPool;
use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::error::{Result, bail};

/// How many results may wait for each thread behind a slow one, which bounds memory.
const JOBS_AHEAD: usize = 8;
/// The longest that a stop goes unnoticed.
const LOOK_EVERY: Duration = Duration::from_millis(50);

/// Jobs to share among threads.
pub(crate) trait Work: Send + Sync + 'static {
    type Job: Send;
    type Output: Send;

    /// Each is asked for only when a thread is free to start it.
    fn jobs(&self) -> impl Iterator<Item = Self::Job> + Send;

    /// What one thread does with each job that it gets. `halt` is set once no result is wanted.
    fn worker<'a>(&'a self, halt: &'a AtomicBool) -> impl FnMut(Self::Job) -> Result<Self::Output>;
}

pub(crate) struct Queue {
    pub(super) pool: ThreadPool,
    pub(super) stop: Arc<AtomicBool>,
}

impl Queue {
    /// Does the `work` for each number below `count`, and shows `goes_on` the results in order.
    pub fn each<T: Send + 'static>(
        &self,
        count: u64,
        work: impl Fn(u64, &AtomicBool) -> Result<T> + Send + Sync + 'static,
        mut goes_on: impl FnMut(T) -> bool,
    ) -> Result<()> {
        self.in_order(Numbered { count, work }, |result| Ok(goes_on(result)))
    }

    /// Shows `goes_on` the result of each job in order, on this thread, until it says no.
    ///
    /// After a stop or an error it doesn't wait for the pool, since a bot may keep a thread for seconds.
    pub fn in_order<W: Work>(
        &self,
        work: W,
        mut goes_on: impl FnMut(W::Output) -> Result<bool>,
    ) -> Result<()> {
        let (places, queue) = sync_channel(JOBS_AHEAD * self.pool.current_num_threads());
        let halt = HaltOnDrop(Arc::default());
        let halted = Arc::clone(&halt.0);
        self.pool.spawn(move || share_out(&work, &places, &halted));
        while let Some(place) = self.wait_for(&queue) {
            match self.wait_for(&place) {
                Some(result) if !halt.0.load(Relaxed) => halt.0.store(!goes_on(result?)?, Relaxed),
                None if !halt.0.load(Relaxed) && !self.stop.load(Relaxed) => {
                    bail!(Player, "a strategy panicked")
                }
                // The queue is drained, since it closes once every thread has dismissed its players.
                _ => {}
            }
        }
        Ok(())
    }

    /// `None` if the channel closes first, or the job is stopped.
    fn wait_for<T>(&self, channel: &Receiver<T>) -> Option<T> {
        while !self.stop.load(Relaxed) {
            match channel.recv_timeout(LOOK_EVERY) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return received.ok(),
            }
        }
        None
    }
}

/// Runs the jobs in parallel. Each first takes a place in the queue, where its result will arrive.
fn share_out<W: Work>(
    work: &W,
    places: &SyncSender<Receiver<Result<W::Output>>>,
    halt: &AtomicBool,
) {
    let take_place = || {
        let (delivery, place) = sync_channel(1);
        (!halt.load(Relaxed) && places.send(place).is_ok()).then_some(delivery)
    };
    let run_all = || {
        let jobs = work.jobs().map_while(|job| Some((job, take_place()?)));
        jobs.par_bridge().try_for_each_init(
            || work.worker(halt),
            |worker, (job, delivery)| {
                let result = worker(job);
                (result.is_ok() & delivery.send(result).is_ok()).then_some(())
            },
        )
    };
    // A panic, even between jobs, leaves a place that is never filled.
    if catch_unwind(AssertUnwindSafe(run_all)).is_err() {
        take_place();
    }
}

struct Numbered<F> {
    count: u64,
    work: F,
}

impl<T: Send, F: Fn(u64, &AtomicBool) -> Result<T> + Send + Sync + 'static> Work for Numbered<F> {
    type Job = u64;
    type Output = T;

    fn jobs(&self) -> impl Iterator<Item = u64> + Send {
        0..self.count
    }

    fn worker<'a>(&'a self, halt: &'a AtomicBool) -> impl FnMut(u64) -> Result<T> {
        move |number| (self.work)(number, halt)
    }
}

/// Halts the threads however their caller returns, even by a panic.
struct HaltOnDrop(Arc<AtomicBool>);

impl Drop for HaltOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
