//! Cutting a run into jobs for the threads. No result depends on where the cuts fall.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::plan::Plan;
use crate::engine::{Arena, Engine, Job, JobResult};
use crate::error::Result;
use crate::stats::Sprt;
use crate::threads::{HAS_OS, Work};

/// Long enough that handing out jobs costs nothing, and short enough for progress to show.
const JOB_TIME: Duration = Duration::from_millis(10);

/// The rest of a run, from its `first` unplayed fixture.
pub(super) struct Jobs {
    plan: Plan,
    arena: Arc<Arena>,
    first: u64,
    threads: u64,
    /// The fixtures that should take about [`JOB_TIME`], going by the latest jobs.
    wanted: AtomicU64,
}

impl Work for Jobs {
    type Job = Job;
    type Output = (Job, JobResult);

    fn jobs(&self) -> impl Iterator<Item = Job> + Send {
        let mut next = self.first;
        std::iter::from_fn(move || {
            let fixtures = next..next + self.size(next);
            next = fixtures.end;
            (!fixtures.is_empty()).then(|| self.job(fixtures))
        })
    }

    fn worker<'a>(&'a self, halt: &'a AtomicBool) -> impl FnMut(Job) -> Result<(Job, JobResult)> {
        let mut engine = Engine::new(&self.arena, halt);
        move |job| {
            let began = HAS_OS.then(Instant::now);
            let result = engine.run(&job)?;
            match began.map(|began| began.elapsed()) {
                Some(took) if took < JOB_TIME => {
                    _ = self.wanted.fetch_max(2 * job.fixtures(), Relaxed)
                }
                Some(took) if took > 4 * JOB_TIME => {
                    self.wanted.store(job.fixtures().div_ceil(4), Relaxed)
                }
                Some(_) => {}
                // With no clock, each job adds a sixteenth to what has been played.
                None => _ = self.wanted.fetch_add(job.fixtures().div_ceil(16), Relaxed),
            }
            Ok((job, result))
        }
    }
}

impl Jobs {
    pub fn new(plan: Plan, arena: Arc<Arena>, first: u64, threads: usize) -> Self {
        Self { plan, arena, first, threads: threads as u64, wanted: AtomicU64::new(1) }
    }

    /// The fixtures of the job that starts at the `first`: whole rounds or part of one, and none past a comparison's next look.
    fn size(&self, first: u64) -> u64 {
        let Self { plan, arena, .. } = self;
        // Jobs shrink towards the end, so that no thread is left with a long one.
        let share = plan.fixtures().saturating_sub(first) / (2 * self.threads - 1);
        let wanted = self.wanted.load(Relaxed).min(share).max(arena.fewest_fixtures_in_a_job());
        let most = arena.fixtures_in_a_batch().unwrap_or(wanted.min(self.most_fixtures()));
        let next_look = plan.comparison().map_or(u64::MAX, |_| Sprt::next_look(first));
        let fixtures = most.min(plan.fixtures().min(next_look).saturating_sub(first));
        let groups = arena.groups.len() as u64;
        match (first % groups, fixtures / groups) {
            (0, rounds @ 1..) => rounds * groups,
            (group, _) => fixtures.min(groups - group),
        }
    }

    /// Logs wait in memory until their turn, so jobs that keep them stay small.
    fn most_fixtures(&self) -> u64 {
        let Self { plan, arena, .. } = self;
        match (arena.setup.logs_records, arena.setup.logs_games) {
            (true, _) if plan.rules.is_match() => 16,
            (true, _) => 256,
            (false, true) => 1024,
            (false, false) => 1 << 18,
        }
    }

    fn job(&self, Range { start, end }: Range<u64>) -> Job {
        let (groups, shard) = (self.arena.groups.len() as u64, self.plan.shard);
        Job {
            first_round: shard.round(start / groups),
            stride: shard.count.into(),
            rounds: (end - start).div_ceil(groups),
            groups: (start % groups) as usize..((end - 1) % groups + 1) as usize,
        }
    }
}
