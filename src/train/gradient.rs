//! The loss on one decision, and its gradient by backpropagation.
//!
//! The way forward is that of the network as it plays. Every sum on the way back is taken in the order
//! written, so vector instructions change no bit of it.

use fearless_simd::{dispatch, f32x16, prelude::*};

use crate::rules::Rules;
use crate::strategy::learned::{
    AMOUNTS, Activations, Aligned, BIAS, CEILING, Inputs, NARROW, Network, OUTPUT, Parameters,
    Standing, WIDE, logistic,
};

/// Only the gap between two moves decides the play, so an error in that counts this many times over.
pub(super) const CONTRAST: f32 = 8.0;

/// The network of one step.
pub(super) struct Snapshot {
    pub network: Network,
    /// By phase and then unit of the second layer, its weights for the first.
    second: Vec<[Aligned<[f32; WIDE]>; NARROW]>,
    /// By phase, the weights of the output.
    output: Vec<[f32; NARROW]>,
}

impl Snapshot {
    pub fn new(parameters: &Parameters, rules: &Rules) -> Self {
        let by_unit = |Aligned(rows): &Aligned<[[f32; NARROW]; OUTPUT + 1]>| {
            std::array::from_fn(|unit| Aligned(std::array::from_fn(|it| rows[it][unit])))
        };
        let second = parameters.second.iter().map(by_unit).collect();
        let output = parameters.second.iter().map(|rows| rows.0[OUTPUT]).collect();
        Self { network: Network::new(parameters, rules), second, output }
    }

    /// Adds to `gradient` that of the squared error on two `moves` of one decision, and returns the sum of the squares of their slopes.
    pub fn learn(
        &self,
        (moves, standing): (&[Inputs; 2], Standing),
        targets: [f32; 2],
        gradient: &mut Parameters,
    ) -> f32 {
        dispatch!(self.network.level, simd => self.learn_on(simd, (moves, standing), targets, gradient))
    }

    #[inline(always)]
    fn learn_on<S: Simd>(
        &self,
        simd: S,
        (moves, standing): (&[Inputs; 2], Standing),
        targets: [f32; 2],
        gradient: &mut Parameters,
    ) -> f32 {
        let passes =
            [self.network.activations(simd, &moves[0]), self.network.activations(simd, &moves[1])];
        let chances = [0, 1]
            .map(|it| logistic(standing.log_odds(passes[it].output, moves[it].strides_scored)));
        let errors = [chances[0] - targets[0], chances[1] - targets[1]];
        let (mean, gap) = ((errors[0] + errors[1]) / 2.0, (errors[0] - errors[1]) / 2.0);
        let mut squares = 0.0;
        for (it, gap) in [gap, -gap].into_iter().enumerate() {
            let rise = chances[it] * (1.0 - chances[it]) * standing.scale;
            let slope = weight(standing) * (mean + CONTRAST * gap) * rise;
            self.backward(simd, (&moves[it], &passes[it]), slope, gradient);
            squares += slope * slope;
        }
        squares
    }

    /// `slope` is that of the loss against the output.
    #[inline(always)]
    fn backward<S: Simd>(
        &self,
        simd: S,
        (inputs, pass): (&Inputs, &Activations),
        slope: f32,
        gradient: &mut Parameters,
    ) {
        let (mut second, mut first) = (self.output[inputs.phase], [0.0; WIDE]);
        for (weight, &unit) in second.iter_mut().zip(&pass.second) {
            *weight *= if unit > 0.0 { slope } else { 0.0 };
        }
        for (weights, &slope) in self.second[inputs.phase].iter().zip(&second) {
            add(simd, &mut first, &weights.0, slope);
        }
        let rows = &mut gradient.second[inputs.phase].0;
        add(simd, &mut rows[OUTPUT], &pass.second, slope);
        add(simd, &mut rows[BIAS], &second, 1.0);
        for (row, root) in rows.iter_mut().zip(&pass.roots) {
            add(simd, row, &second, root * root);
        }
        for (slope, &root) in first.iter_mut().zip(&pass.roots) {
            *slope *= if root < 0.999 * CEILING { 2.0 * root } else { 0.0 };
        }
        for &input in inputs.ones() {
            add(simd, &mut gradient.first[usize::from(input)].0, &first, 1.0);
        }
        for input in (0..AMOUNTS).filter(|&it| inputs.amounts[it] != 0.0) {
            add(simd, &mut gradient.first[input].0, &first, inputs.amounts[input]);
        }
    }
}

/// What a decision's error is multiplied by, so that a hand teaches about as much wherever it comes in a match.
#[inline(always)]
pub(super) fn weight(Standing { baseline, scale }: Standing) -> f32 {
    let chance = logistic(baseline);
    1.0 / (scale * scale * (4.0 * chance * (1.0 - chance)).max(0.25))
}

#[inline(always)]
fn add<S: Simd, const N: usize>(simd: S, sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for (sums, terms) in sums.as_chunks_mut::<16>().0.iter_mut().zip(terms.as_chunks::<16>().0) {
        *sums = *(f32x16::from_slice(simd, sums) + f32x16::from_slice(simd, terms) * factor);
    }
}
