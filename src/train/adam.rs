//! Adam with decoupled weight decay (AdamW), and a running mean of the weights that it passes through.

use fearless_simd::Level;

use crate::cpu::accelerated;
use crate::strategy::learned::Parameters;

/// How much of the running means of the gradient, and of its square, each step keeps.
const KEPT: [f32; 2] = [0.9, 0.995];
/// Weights shrink, so that what luck taught them fades: by this times the rate, over the root of the steps planned.
const DECAY: f32 = 4.0;

pub(super) struct Adam {
    pub parameters: Parameters,
    /// It has less of the last few batches' luck, so it is what is kept in the end.
    pub mean: Parameters,
    moments: [Parameters; 2],
    steps: u64,
    decay: f32,
}

impl Adam {
    /// For a run of so many steps.
    pub fn new(parameters: Parameters, zero: Parameters, planned: u64) -> Self {
        let (mean, moments) = (parameters.clone(), [zero.clone(), zero]);
        Self { mean, parameters, moments, steps: 0, decay: DECAY / (planned as f32).sqrt() }
    }

    /// Moves each weight by about `rate` against its `gradient`, and sets that back to zero.
    pub fn step(&mut self, gradient: &mut Parameters, rate: f32) {
        self.steps += 1;
        let [momentum_bias, square_bias] =
            KEPT.map(|kept| 1.0 - libm::powf(kept, self.steps as f32));
        let (decay, rate) = (1.0 - rate * self.decay, rate * square_bias.sqrt() / momentum_bias);
        // The mean is over about the last twentieth of the steps so far.
        let share = 20.0 / (self.steps as f32 + 20.0);
        let [momenta, squares] = &mut self.moments;
        let all = [&mut self.parameters, &mut self.mean, momenta, squares, gradient];
        let [weights, means, momenta, squares, slopes] = all.map(Parameters::runs_mut);
        let runs = weights.zip(means).zip(momenta.zip(squares)).zip(slopes);
        accelerated(
            Level::new(),
            #[inline(always)]
            || {
                for (((weights, means), (momenta, squares)), slopes) in runs {
                    let (weights, moments) =
                        (weights.iter_mut().zip(means), momenta.iter_mut().zip(squares));
                    for (((weight, mean), (momentum, square)), slope) in
                        weights.zip(moments).zip(slopes)
                    {
                        // The tiny terms keep unused inputs clear of subnormal numbers, which are slow.
                        *momentum = KEPT[0] * *momentum + (1.0 - KEPT[0]) * *slope + 1e-20;
                        *square = KEPT[1] * *square + (1.0 - KEPT[1]) * *slope * *slope + 1e-20;
                        *weight = decay * *weight - rate * *momentum / (square.sqrt() + 3e-4);
                        *mean += share * (*weight - *mean);
                        *slope = 0.0;
                    }
                }
            },
        )
    }
}
