//! A network as it plays: in integers, so that every CPU gives the same sums in any order.

use fearless_simd::{Level, dispatch, i16x32, i32x16, prelude::*};

use super::inputs::{AMOUNTS, Inputs};
use super::line::Offsets;
use super::parameters::{Aligned, BIAS, CEILING, NARROW, OUTPUT, Parameters, WIDE};
use super::ratings::{LOG_ODDS, Rating, Ratings};
use super::standing::Standing;
use crate::cpu::accelerated;
use crate::game::View;
use crate::rules::Rules;

/// What stands for 1 in a unit's value, in an amount, and in the weights of the second layer and of the output.
const UNIT: f32 = 512.0;
const AMOUNT: f32 = 8192.0;
const WEIGHT: f32 = LOG_ODDS / UNIT;

type Row<const N: usize> = Aligned<[i16; N]>;

impl Row<WIDE> {
    #[inline(always)]
    fn add_to<S: Simd>(&self, simd: S, units: &mut [i16x32<S>; WIDE / 32]) {
        for (units, weights) in units.iter_mut().zip(self.0.as_chunks::<32>().0) {
            *units += i16x32::from_slice(simd, weights);
        }
    }
}

pub(crate) struct Network {
    offsets: Offsets,
    /// By input.
    first: Vec<Row<WIDE>>,
    /// By phase.
    second: Vec<SecondLayer>,
    rates_the_hand: bool,
    pub level: Level,
}

struct SecondLayer {
    /// By pair of units in the first layer, their two weights for each unit of this one.
    weights: [Row<{ 2 * NARROW }>; WIDE / 2],
    bias: [i32; NARROW],
    output: [i32; NARROW],
}

/// One afterstate on its way through the network.
pub(crate) struct Activations {
    /// The units of the first layer, before they are squared.
    pub roots: [f32; WIDE],
    pub second: [f32; NARROW],
    pub output: f32,
}

impl Network {
    /// The `parameters` have to fit these `rules`.
    pub fn new(parameters: &Parameters, rules: &Rules) -> Self {
        let level = Level::new();
        let mut first = vec![Aligned([0; WIDE]); parameters.first.len()];
        accelerated(
            level,
            #[inline(always)]
            || {
                for (input, (row, weights)) in first.iter_mut().zip(&parameters.first).enumerate() {
                    // Multiplying by an amount keeps only the `high_half`.
                    let scale = if input < AMOUNTS { UNIT * 65536.0 / AMOUNT } else { UNIT };
                    row.0.iter_mut().zip(&weights.0).for_each(|(to, &it)| *to = fixed(it * scale));
                }
            },
        );
        let of_phase = |Aligned(rows): &Aligned<[[f32; NARROW]; OUTPUT + 1]>| SecondLayer {
            weights: std::array::from_fn(|pair| {
                Aligned(std::array::from_fn(|at| fixed(rows[2 * pair + at % 2][at / 2] * WEIGHT)))
            }),
            bias: rows[BIAS].map(|bias| (bias * UNIT * WEIGHT) as i32),
            output: rows[OUTPUT].map(|weight| fixed(weight * WEIGHT).into()),
        };
        let second = parameters.second.iter().map(of_phase).collect();
        let rates_the_hand = parameters.rates_the_hand;
        Self { offsets: Offsets::new(rules), first, second, rates_the_hand, level }
    }

    /// Replaces the `ratings` with those of the moves of `view`.
    pub fn rate_moves(&self, view: &View, ratings: &mut Ratings) {
        let standing = if self.rates_the_hand { Standing::of(view) } else { Standing::default() };
        ratings.list(view, standing, (&self.offsets, self.level));
        dispatch!(self.level, simd => {
            for ((_, rating), inputs) in ratings.moves.iter_mut().zip(&ratings.inputs) {
                *rating = Rating(self.layers(simd, inputs).2);
                if self.rates_the_hand {
                    let log_odds = standing.log_odds(rating.log_odds(), inputs.strides_scored);
                    *rating = Rating((log_odds * LOG_ODDS) as i32);
                }
            }
        });
    }

    #[inline(always)]
    pub fn activations<S: Simd>(&self, simd: S, inputs: &Inputs) -> Activations {
        let (roots, second, output) = self.layers(simd, inputs);
        let mut found = Activations { roots: [0.0; WIDE], second: [0.0; NARROW], output: 0.0 };
        found.roots.iter_mut().zip(roots.0).for_each(|(to, it)| *to = f32::from(it) / UNIT);
        found.second.iter_mut().zip(second).for_each(|(to, it)| *to = it as f32 / UNIT);
        found.output = Rating(output).log_odds();
        found
    }

    /// The first layer before it is squared, the second, and the output.
    ///
    /// Only absurd weights overflow, and then they wrap alike everywhere.
    #[inline(always)]
    fn layers<S: Simd>(&self, simd: S, inputs: &Inputs) -> (Row<WIDE>, [i32; NARROW], i32) {
        let (mut roots, layer) = (self.first_sums(simd, inputs), &self.second[inputs.phase]);
        let (mut squares, mut pairs) = ([0; WIDE], [0; WIDE / 2]);
        for (square, root) in squares.iter_mut().zip(&mut roots.0) {
            *root = (*root).clamp(0, (CEILING * UNIT) as i16 - 1);
            // The shifts leave the square in the same fixed point.
            *square = high_half(*root << 3, *root << 4);
        }
        for (pairs, squares) in pairs.chunks_exact_mut(16).zip(squares.as_chunks::<32>().0) {
            i16x32::from_slice(simd, squares).bitcast::<i32x16<S>>().store_slice(pairs);
        }
        // Read back from memory, a pair is spread over a vector at no cost.
        let pairs = std::hint::black_box(&pairs);
        // Several running sums, so that none waits for another, but no more than fit the registers.
        let (mut sums, ways) = ([[i32x16::splat(simd, 0); 2]; 4], size_of::<S::i32s>() / 16);
        for (pairs, weights) in pairs.chunks_exact(ways).zip(layer.weights.chunks_exact(ways)) {
            for way in 0..ways {
                let pair: i16x32<S> = i32x16::splat(simd, pairs[way]).bitcast();
                for (sum, weights) in sums[way].iter_mut().zip(weights[way].0.as_chunks::<32>().0) {
                    *sum += pair.pairwise_dot_product(i16x32::from_slice(simd, weights));
                }
            }
        }
        let (mut second, mut output) = ([0; NARROW], i32x16::splat(simd, 0));
        for (half, second) in second.chunks_exact_mut(16).enumerate() {
            let bias = i32x16::from_slice(simd, &layer.bias[16 * half..][..16]);
            let sum = bias + sums[0][half] + sums[1][half] + sums[2][half] + sums[3][half];
            let units = sum.max(0) >> (WEIGHT as u32).ilog2();
            output += units * i32x16::from_slice(simd, &layer.output[16 * half..][..16]);
            units.store_slice(second);
        }
        (roots, second, output.reduce_sum())
    }

    #[inline(always)]
    fn first_sums<S: Simd>(&self, simd: S, inputs: &Inputs) -> Row<WIDE> {
        let mut row = Aligned([0_i16; WIDE]);
        // The later half are about the score, which most games go without.
        let has_later =
            inputs.amounts[AMOUNTS / 2..].iter().fold(false, |any, &it| any | (it != 0.0));
        let count = if has_later { AMOUNTS } else { AMOUNTS / 2 };
        for (weights, &amount) in self.first.iter().zip(&inputs.amounts[..count]) {
            let amount = fixed(amount * AMOUNT);
            for (sum, &weight) in row.0.iter_mut().zip(&weights.0) {
                *sum = sum.wrapping_add(high_half(weight, amount));
            }
        }
        // As vectors, which stay in the registers.
        let mut sums = [i16x32::splat(simd, 0); WIDE / 32];
        row.add_to(simd, &mut sums);
        for &input in inputs.ones() {
            self.first[usize::from(input)].add_to(simd, &mut sums);
        }
        for (units, sums) in row.0.as_chunks_mut::<32>().0.iter_mut().zip(sums) {
            *units = *sums;
        }
        row
    }
}

/// The high half of a product, which is one vector instruction.
#[inline(always)]
fn high_half(one: i16, other: i16) -> i16 {
    ((i32::from(one) * i32::from(other)) >> 16) as i16
}

/// The nearest whole number that fits. Adding 1.5 * 2^23 leaves it in the low bits, and unlike `as` that vectorises.
#[inline(always)]
fn fixed(value: f32) -> i16 {
    (value.clamp(-32767.0, 32767.0) + 12_582_912.0).to_bits() as i16
}
