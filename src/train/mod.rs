//! Teaching a network to play, by temporal-difference learning in games against itself or others.
//!
//! Each step plays a fixed number of batches with one network, and adds their gradients in order, so
//! the result is the same on any number of threads.

mod adam;
mod gradient;
mod self_play;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use self::adam::Adam;
use self::gradient::Snapshot;
use self::self_play::Learner;
use crate::error::Result;
use crate::game::Dealer;
use crate::game::seeds::SeedSequence;
use crate::rules::{RuleFamily, Rules};
use crate::strategy::PlayerFactory;
use crate::strategy::learned::{Aligned, BIAS, OUTPUT, Parameters};
use crate::threads::{Queue, Threads, go_on_unless};
use crate::tile::shuffle::fraction;

/// The batches of one step, and so the most threads that training can use.
const BATCHES: u64 = 8;
/// The highest learning rate: from random weights, and from a network that has something to lose.
const RATES: [f32; 2] = [0.003, 0.0012];
/// A batch that is played for points is scaled down to this size, or rules with huge bonuses would drown out the rest.
const LARGEST_BATCH: f32 = 2.5;

pub(crate) struct Training {
    pub family: RuleFamily,
    /// With none, it is self-play.
    pub opponents: Vec<PlayerFactory>,
    pub seed: u64,
    pub games: u64,
    pub threads: Threads,
}

impl Training {
    /// Weights drawn at random, at a size that keeps each layer's values near 1.
    fn untrained(&self) -> Parameters {
        let (rules, mut rng) = (&self.family.rules, SeedSequence::new(self.seed, "weights").rng());
        let (mut parameters, mut second) = (Parameters::zero(rules), [[0.0; _]; _]);
        // An input that these rules never set stays at 0, and so does no harm by others.
        for row in &mut parameters.first[Parameters::usual_inputs(rules)] {
            row.0.fill_with(|| 0.1 * fraction(&mut rng) - 0.05);
        }
        second.as_flattened_mut().fill_with(|| 0.3 * fraction(&mut rng) - 0.15);
        second[BIAS].fill(0.1);
        second[OUTPUT].iter_mut().for_each(|weight| *weight *= 2.0);
        parameters.second.fill(Aligned(second));
        parameters
    }

    /// Goes on from any `start`, and shows `observe` the games played and the weights after each step.
    ///
    /// It returns those two in the end, or when it is stopped.
    pub fn run(
        &self,
        start: Option<Parameters>,
        mut observe: impl FnMut(u64, &Parameters) -> Result<()>,
    ) -> Result<(u64, Parameters)> {
        let mut gradient = Parameters::zero(&self.family.rules);
        let usual_step = (0..8).map(|step| self.batches(step, 0, u64::MAX).1).sum::<u64>() / 8;
        let rate = RATES[usize::from(start.is_some())];
        let start =
            Parameters { rates_the_hand: true, ..start.unwrap_or_else(|| self.untrained()) };
        let mut adam = Adam::new(start, gradient.clone(), self.games.div_ceil(usual_step));
        let (queue, idle, mut played, mut step) = (self.threads.start()?, Arc::default(), 0, 0);
        while played < self.games {
            let (batches, last) = self.batches(step, played, self.games);
            self.play_step(&queue, &adam.parameters, batches, &idle, &mut gradient)?;
            if self.threads.is_stopped() {
                break;
            }
            step += 1;
            // The rate rises over the first steps, while Adam's means are rough, and then falls evenly.
            let share = (step as f32 / 50.0).min(1.02 - played as f32 / self.games as f32);
            adam.step(&mut gradient, rate * share);
            played = last;
            observe(played, &adam.mean)?;
        }
        Ok((played, adam.mean))
    }

    /// The rules and the games of each batch of a `step`, from the game `first` as far as `end`; and the game after them.
    fn batches(&self, step: u64, mut first: u64, end: u64) -> (Vec<(Rules, Range<u64>)>, u64) {
        let mut rng = SeedSequence::new(self.seed, "rules").number(step).rng();
        let batch = |_| {
            let rules = self.family.sample(&mut rng);
            // About as many hands, whether or not a game is a match.
            let games = first..end.min(first + if rules.has_many_hands() { 4 } else { 32 });
            first = games.end;
            (rules, games)
        };
        ((0..BATCHES).map(batch).collect(), first)
    }

    /// Adds to `gradient` what some `batches` teach. Learners wait in `idle` from one batch to the next.
    fn play_step(
        &self,
        queue: &Queue,
        parameters: &Parameters,
        batches: Vec<(Rules, Range<u64>)>,
        idle: &Arc<Mutex<Vec<Learner>>>,
        gradient: &mut Parameters,
    ) -> Result<()> {
        let (now, seed) = (Snapshot::new(parameters, &self.family.rules), self.seed);
        let (opponents, waiting) = (self.opponents.clone(), Arc::clone(idle));
        let play_batch = move |batch: u64, halt: &_| {
            let (rules, games) = batches[batch as usize].clone();
            let learner = waiting.lock().unwrap_or_else(PoisonError::into_inner).pop();
            let mut learner = learner.unwrap_or_else(|| Learner::new(&rules, &opponents));
            let dealer = Dealer::new(rules, seed).apart("training");
            for number in games {
                go_on_unless(halt)?;
                learner.play_game(&now, &dealer, number)?;
            }
            let size = std::mem::take(&mut learner.squares).sqrt();
            let share =
                if rules.is_won_by_the_hand() { 1.0 } else { (LARGEST_BATCH / size).min(1.0) };
            Ok((learner, share))
        };
        queue.each(BATCHES, play_batch, |(mut learner, share)| {
            for (sums, terms) in gradient.runs_mut().zip(learner.gradient.runs_mut()) {
                sums.iter_mut()
                    .zip(terms)
                    .for_each(|(sum, term)| *sum += share * std::mem::take(term));
            }
            idle.lock().unwrap_or_else(PoisonError::into_inner).push(learner);
            true
        })
    }
}
