//! Teaching a network to play, by temporal-difference learning in games against itself or others.
//!
//! Each step plays a fixed number of batches with one network, and adds their gradients in order, so
//! the result is the same on any number of threads.

mod adam;
mod gradient;
mod self_play;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, PoisonError};

use self::adam::Adam;
use self::self_play::{Learner, Snapshot};
use crate::error::Result;
use crate::game::Dealer;
use crate::game::seeds::SeedSequence;
use crate::rules::Rules;
use crate::strategy::PlayerFactory;
use crate::strategy::learned::{BIAS, Network, OUTPUT, Offsets, Parameters};
use crate::threads::{Queue, Threads, go_on_unless};
use crate::tile::shuffle::fraction;

/// The batches of one step, and so the most threads that training can use.
const BATCHES: u64 = 8;
/// The highest learning rate.
const RATE: f32 = 0.003;

pub(crate) struct Training {
    pub rules: Rules,
    /// With none, it is self-play.
    pub opponents: Vec<PlayerFactory>,
    pub seed: u64,
    pub games: u64,
    pub threads: Threads,
}

impl Training {
    /// Weights drawn at random, at a size that keeps each layer's values near 1.
    pub fn untrained(&self) -> Parameters {
        let (mut parameters, mut rng) =
            (Parameters::zero(&self.rules), SeedSequence::new(self.seed, "weights").rng());
        // An input that these rules never set stays at 0, and so does no harm by others.
        let first = &mut parameters.first[Offsets::new(&self.rules).of_tiles_and_numbers()];
        for (layer, size) in
            [(first.as_flattened_mut(), 0.05), (parameters.second.as_flattened_mut(), 0.15)]
        {
            layer.fill_with(|| size * (2.0 * fraction(&mut rng) - 1.0));
        }
        parameters.second[BIAS].fill(0.1);
        parameters.second[OUTPUT].iter_mut().for_each(|weight| *weight *= 2.0);
        parameters
    }

    /// Goes on from `start`, and shows `observe` the games played and the weights after each step.
    ///
    /// It returns those two in the end, or when it is stopped.
    pub fn run(
        &self,
        start: Parameters,
        mut observe: impl FnMut(u64, &Parameters) -> Result<()>,
    ) -> Result<(u64, Parameters)> {
        let mut gradient = Parameters::zero(&self.rules);
        let steps = self.games.div_ceil(self.games_in_a_step());
        let (mut adam, mut played) = (Adam::new(start, gradient.clone(), steps), 0);
        let (queue, idle) = (self.threads.start()?, Arc::default());
        while played < self.games {
            let last = self.games.min(played + self.games_in_a_step());
            self.play_step(&queue, &adam.parameters, played..last, &idle, &mut gradient)?;
            if self.threads.is_stopped() {
                break;
            }
            adam.step(&mut gradient, self.rate(played));
            played = last;
            observe(played, &adam.mean)?;
        }
        Ok((played, adam.mean))
    }

    /// About as many hands, whether or not a game is a match.
    fn games_in_a_batch(&self) -> u64 {
        if self.rules.is_match() { 4 } else { 32 }
    }

    fn games_in_a_step(&self) -> u64 {
        BATCHES * self.games_in_a_batch()
    }

    /// It rises over the first steps, while Adam's means are rough, and then falls evenly.
    fn rate(&self, played: u64) -> f32 {
        let steps = 1 + played / self.games_in_a_step();
        RATE * (steps as f32 / 50.0).min(1.02 - played as f32 / self.games as f32)
    }

    /// Adds to `gradient` what some `games` teach. Learners wait in `idle` from one batch to the next.
    fn play_step(
        &self,
        queue: &Queue,
        parameters: &Parameters,
        games: std::ops::Range<u64>,
        idle: &Arc<Mutex<Vec<Learner>>>,
        gradient: &mut Parameters,
    ) -> Result<()> {
        let (rules, opponents, size) =
            (self.rules, self.opponents.clone(), self.games_in_a_batch());
        let now =
            Snapshot { network: Network::new(parameters, &rules), parameters: parameters.clone() };
        let (dealer, waiting) = (Dealer::new(rules, self.seed).apart("training"), Arc::clone(idle));
        let play_batch = move |batch: u64, halt: &_| {
            let learner = waiting.lock().unwrap_or_else(PoisonError::into_inner).pop();
            let mut learner = learner.unwrap_or_else(|| Learner::new(&rules, &opponents));
            for number in games.clone().skip((batch * size) as usize).take(size as usize) {
                go_on_unless(halt)?;
                learner.play_game(&now, &dealer, number)?;
            }
            Ok(learner)
        };
        queue.each(BATCHES, play_batch, |mut learner| {
            for (sums, terms) in
                gradient.layers_mut().into_iter().zip(learner.gradient.layers_mut())
            {
                sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += std::mem::take(term));
            }
            idle.lock().unwrap_or_else(PoisonError::into_inner).push(learner);
            true
        })
    }
}
