//! Plays a batch of games, one at a time, in step or in vector lanes, for one kind of result.
//!
//! A *round* is one deal played from every side. A *group* is those who meet in it: a pairing, or at
//! one table all the entrants. A *fixture* is one round of one group.

mod arena;
mod count;
mod environment;
mod facts;
mod forfeits;
mod in_step;
mod job;
mod lineup;
mod play_stats;
mod scalar;
mod step;
mod tally;
mod vector;

use std::sync::atomic::AtomicBool;

pub(crate) use arena::{Arena, Kernel, OnFault, Setup};
pub(crate) use environment::{EnvSetup, SavedSlot, Slots};
pub use facts::Fact;
pub(crate) use facts::FactTallies;
pub use forfeits::Forfeit;
pub(crate) use job::{GameLog, Job, JobResult};
pub(crate) use lineup::{Seating, pairs_among};
pub(crate) use play_stats::PlayTally;
pub use step::Step;
pub(crate) use tally::{SharedForfeits, Tally, Totals};

use self::scalar::ScalarEngine;
use self::vector::VectorEngine;
use crate::error::Result;
use crate::simd::BLOCK;

/// One thread's players and working space.
pub(crate) struct Engine<'a> {
    arena: &'a Arena,
    halt: &'a AtomicBool,
    scalar: ScalarEngine<'a>,
    /// Made when it is first needed.
    vector: Option<VectorEngine<'a>>,
}

impl<'a> Engine<'a> {
    /// Once `halt` is set, a job in progress fails at its next game, or block of games.
    pub fn new(arena: &'a Arena, halt: &'a AtomicBool) -> Self {
        Self { arena, halt, scalar: ScalarEngine::new(arena, halt), vector: None }
    }

    pub fn run(&mut self, job: &Job) -> Result<JobResult> {
        let mut result = JobResult::new(job, self.arena);
        let (in_lanes, scalar): (Vec<_>, Vec<_>) =
            job.groups.clone().partition(|&group| self.arena.obstacle(group).is_none());
        let (in_step, one_by_one): (Vec<_>, Vec<_>) =
            scalar.into_iter().partition(|&group| self.arena.has_policy(group));
        for block in (0..job.rounds).step_by(BLOCK) {
            let nths = block..job.rounds.min(block + BLOCK as u64);
            let rounds: Vec<u64> = nths.map(|nth| job.first_round + nth * job.stride).collect();
            if let (Kernel::Vector(_, level), [_, ..]) = (self.arena.setup.kernel, &in_lanes[..]) {
                let vector = self
                    .vector
                    .get_or_insert_with(|| VectorEngine::new(self.arena, self.halt, level));
                vector.play(&rounds, &in_lanes, &mut result)?;
            }
            for &group in &in_step {
                self.scalar.play_batch(&rounds, group, &mut result)?;
            }
            if !one_by_one.is_empty() {
                self.scalar.play(&rounds, &one_by_one, &mut result)?;
            }
        }
        result.games.sort_unstable_by_key(|log| (log.round, log.game));
        if self.arena.setup.counts_play_stats {
            let games = job.fixtures() * self.arena.games_per_round as u64;
            result.play_stats.add_sizes(games, &result.tallies[..job.groups.len()]);
        }
        Ok(result)
    }
}
