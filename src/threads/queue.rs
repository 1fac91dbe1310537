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

    /// Each job is asked for only when a thread is free to start it.
    fn jobs(&self) -> impl Iterator<Item = Self::Job> + Send;

    /// What one thread does with each job that it gets. `halt` is set once no result is wanted.
    fn worker<'a>(&'a self, halt: &'a AtomicBool) -> impl FnMut(Self::Job) -> Result<Self::Output>;
}

/// Where one job's result will arrive.
type Place<T> = Receiver<Result<T>>;

pub(crate) struct Queue {
    /// With none, the caller's thread does the work.
    pub(super) pool: Option<ThreadPool>,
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

    /// Does the `work` on each of some `items` that are all at hand, and waits for it.
    #[cfg(feature = "cli")]
    pub fn map<T: Send, U: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> U + Send + Sync,
    ) -> Vec<U> {
        use rayon::iter::IntoParallelIterator;
        match self.pool.as_ref().filter(|pool| pool.current_num_threads() > 1) {
            Some(pool) => pool.install(|| items.into_par_iter().map(work).collect()),
            None => items.into_iter().map(work).collect(),
        }
    }

    /// Shows `goes_on` the result of each job in order, on this thread, until it says no.
    ///
    /// After a stop or an error it doesn't wait for the pool, since a bot may keep a thread for seconds.
    pub fn in_order<W: Work>(
        &self,
        work: W,
        mut goes_on: impl FnMut(W::Output) -> Result<bool>,
    ) -> Result<()> {
        let Some(pool) = &self.pool else { return self.on_this_thread(&work, goes_on) };
        let (places, queue) = sync_channel(JOBS_AHEAD * pool.current_num_threads());
        let halt = HaltOnDrop(Arc::default());
        let shared_halt = Arc::clone(&halt.0);
        pool.spawn(move || share_out(&work, &places, &shared_halt));
        while let Some(result) = self.next_result(&queue, &halt.0)? {
            if !goes_on(result)? {
                drop(halt);
                // The queue closes once every thread has dismissed its players.
                while self.wait_for(&queue, &AtomicBool::new(false))?.is_some() {}
                break;
            }
        }
        Ok(())
    }

    fn on_this_thread<W: Work>(
        &self,
        work: &W,
        mut goes_on: impl FnMut(W::Output) -> Result<bool>,
    ) -> Result<()> {
        let never_halted = AtomicBool::new(false);
        let mut worker = work.worker(&never_halted);
        for job in work.jobs() {
            if self.stop.load(Relaxed) || !goes_on(worker(job)?)? {
                break;
            }
        }
        Ok(())
    }

    /// `None` after the last, or once the job is stopped.
    fn next_result<T>(&self, queue: &Receiver<Place<T>>, halt: &AtomicBool) -> Result<Option<T>> {
        let Some(place) = self.wait_for(queue, halt)? else { return Ok(None) };
        self.wait_for(&place, halt)?.transpose()
    }

    /// `None` if the channel closes first, or the job is stopped. While results are wanted, only a panic sets `halt`.
    fn wait_for<T>(&self, channel: &Receiver<T>, halt: &AtomicBool) -> Result<Option<T>> {
        while !self.stop.load(Relaxed) {
            match channel.recv_timeout(LOOK_EVERY) {
                _ if halt.load(Relaxed) => bail!(Player, "a strategy panicked"),
                Err(RecvTimeoutError::Timeout) => {}
                received => return Ok(received.ok()),
            }
        }
        Ok(None)
    }
}

/// Runs the jobs in parallel. Each first takes a place in the queue, and a panic sets `halt`.
fn share_out<W: Work>(work: &W, places: &SyncSender<Place<W::Output>>, halt: &AtomicBool) {
    let take_place = |job| {
        let (delivery, place) = sync_channel(1);
        (!halt.load(Relaxed) && places.send(place).is_ok()).then_some((job, delivery))
    };
    let run_all = || {
        work.jobs().map_while(take_place).par_bridge().try_for_each_init(
            || unless_it_panics(halt, || work.worker(halt)),
            |worker, (job, delivery)| {
                let result = unless_it_panics(halt, || Some(worker.as_mut()?(job)))??;
                let has_failed = result.is_err();
                delivery.send(result).ok().filter(|()| !has_failed)
            },
        )
    };
    unless_it_panics(halt, run_all);
}

/// Rayon would pass a panic on only after every other thread's job, which may be stuck.
fn unless_it_panics<T>(halt: &AtomicBool, work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).inspect_err(|_| halt.store(true, Relaxed)).ok()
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
