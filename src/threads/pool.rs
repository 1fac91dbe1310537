//! Threads that stay, for work that comes in pieces too short to start threads for.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{mem, process, thread};

use rayon::ThreadPool;

use super::rayon_pool;
use crate::error::Result;

/// Waking a thread takes about as long as a piece, so one that is idle stays awake for this long.
const AWAKE_FOR: Duration = Duration::from_micros(200);

#[derive(Default)]
pub(crate) struct Pool {
    /// With the process that started them, since a fork leaves them behind.
    helpers: Option<(ThreadPool, u32)>,
    /// How often work has been handed out.
    rounds: Arc<AtomicUsize>,
}

impl Pool {
    /// Does the `work` on each of some `pieces`, on so many `threads` with this one, and fails as the first of them that does.
    pub fn each<T: Send>(
        &mut self,
        threads: usize,
        pieces: Vec<T>,
        work: impl Fn(T) -> Result<()> + Sync,
    ) -> Result<()> {
        if threads == 1 {
            return pieces.into_iter().try_for_each(work);
        }
        let (mut results, working) = (vec![Ok(()); pieces.len()], AtomicUsize::new(threads));
        let left = Mutex::new(pieces.into_iter().zip(&mut results));
        // This thread and its helpers start from opposite ends, so that most pieces stay in one cache.
        let work_from = |take: fn(&mut _) -> Option<_>| {
            while let Some((piece, result)) = left.lock().ok().and_then(|mut it| take(&mut *it)) {
                let result: &mut Result<()> = result;
                *result = work(piece);
            }
            working.fetch_sub(1, Relaxed);
        };
        let rounds = Arc::clone(&self.rounds);
        let helpers = self.helpers(threads - 1)?;
        helpers.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| work_from(DoubleEndedIterator::next_back));
            rounds.fetch_add(1, Relaxed);
            work_from(Iterator::next);
            stay_awake_until(|| working.load(Relaxed) == 0);
        });
        let round = rounds.load(Relaxed);
        helpers.spawn_broadcast(move |_| stay_awake_until(|| rounds.load(Relaxed) != round));
        results.into_iter().collect()
    }

    fn helpers(&mut self, count: usize) -> Result<&ThreadPool> {
        self.leave_if_forked();
        let pool = match self.helpers.take().filter(|it| it.0.current_num_threads() == count) {
            Some((pool, _)) => pool,
            None => rayon_pool(count)?,
        };
        Ok(&self.helpers.insert((pool, process::id())).0)
    }

    /// In a forked process, to drop the helpers would wait on locks that no thread will let go of.
    fn leave_if_forked(&mut self) {
        mem::forget(self.helpers.take_if(|(_, owner)| *owner != process::id()));
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.leave_if_forked();
    }
}

fn stay_awake_until(is_ready: impl Fn() -> bool) {
    let began = Instant::now();
    while !is_ready() && began.elapsed() < AWAKE_FOR {
        thread::yield_now();
    }
}
