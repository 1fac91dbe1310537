//! Playing a plan's games, and adding them up.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::jobs::Jobs;
use super::plan::{Format, Plan};
use super::progress::Progress;
use super::results::Results;
use crate::engine::{Arena, Engine, Job, JobResult, Setup, Tally};
use crate::error::Result;
use crate::rules::Rules;
use crate::strategy::PlayerFactory;
use crate::threads::Threads;

/// A checked plan with its players.
#[derive(Clone)]
pub(crate) struct Runner {
    pub plan: Plan,
    pub arena: Arc<Arena>,
    pub threads: Threads,
}

impl Runner {
    pub fn new(mut plan: Plan, mut entrants: Vec<PlayerFactory>, setup: Setup) -> Result<Self> {
        plan.enter(&mut entrants)?;
        let deals = (plan.rules, plan.seed, plan.unpaired);
        let arena = Arena::new(deals, entrants, plan.groups(), plan.by.clone(), setup);
        Ok(Self { plan, arena: Arc::new(arena), threads: Threads::default() })
    }

    /// So many `games` of `featured` against each of the `rivals`.
    pub fn gauntlet(
        rules: Rules,
        featured: PlayerFactory,
        rivals: impl IntoIterator<Item = PlayerFactory>,
        games: u64,
        seed: u64,
    ) -> Result<Self> {
        let format = Format::Gauntlet(featured.spec.label.clone());
        let plan = Plan { format, games, seed, ..Plan::new(rules) };
        Self::new(plan, [featured].into_iter().chain(rivals).collect(), Setup::default())
    }

    /// Plays the whole run in memory.
    pub fn results(&self) -> Result<Results> {
        let mut progress = Progress::new(&self.plan);
        self.run(&mut progress, |_, _| Ok(()))?;
        Ok(Results::new(&self.plan, &progress))
    }

    /// Plays the whole run on the calling thread, for the score of its featured or first strategy.
    pub fn featured_score(&self, halt: &AtomicBool) -> Result<f64> {
        let (pairings, rounds) =
            (&self.arena.groups, self.plan.games / self.plan.games_per_round() as u64);
        let job = Job { first_round: 0, stride: 1, rounds, groups: 0..pairings.len() };
        let result = Engine::new(&self.arena, halt).run(&job)?;
        let score = |(tally, pair): (&Tally, &Vec<usize>)| {
            let first = tally.totals.half_points as f64 / (2 * self.plan.games) as f64;
            if self.plan.featured() == Some(pair[1]) { 1.0 - first } else { first }
        };
        Ok(result.tallies.iter().zip(pairings).map(score).sum::<f64>() / pairings.len() as f64)
    }

    /// Plays on from `progress`, and shows `observe` each job once all earlier ones are in.
    ///
    /// However this returns, `progress` counts exactly the jobs that `observe` was shown.
    pub fn run(
        &self,
        progress: &mut Progress,
        mut observe: impl FnMut(&Progress, &JobResult) -> Result<()>,
    ) -> Result<()> {
        if progress.is_complete(&self.plan) {
            return Ok(());
        }
        let jobs = Jobs::new(
            self.plan.clone(),
            self.arena.clone(),
            progress.fixtures,
            self.threads.count(),
        );
        self.threads.start()?.in_order(jobs, |(job, result)| {
            progress.advance(&job, &result);
            observe(progress, &result)?;
            Ok(!progress.is_complete(&self.plan))
        })
    }
}
