//! A network's weights as floats, the form in which it is trained.

use super::inputs::PHASES;
use super::line::Offsets;
use super::trains_and_trees;
use crate::rules::Rules;

/// The units of the first layer.
pub(crate) const WIDE: usize = 128;
/// The units of the second.
pub(crate) const NARROW: usize = 32;

/// A unit of the first layer is the square of its sum, once that is kept between 0 and this.
pub(crate) const CEILING: f32 = 4.0;

/// Weights that start a cache line, so that no vector of them lies across two.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(crate) struct Aligned<T>(pub T);

/// A layer of squared rectified units, one of plain ones, and then one output: the log-odds of winning.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Parameters {
    /// By input, what it adds to each unit of the first layer. Some input is always 1, so there is no bias.
    pub first: Vec<Aligned<[f32; WIDE]>>,
    /// By phase and then unit of the first layer, what it adds to each of the second; then their [`BIAS`] and [`OUTPUT`] weights.
    pub second: Vec<Aligned<[[f32; NARROW]; OUTPUT + 1]>>,
    /// Whether the output is [for the hand](super::Standing). In format version 1 it is for the whole game.
    pub rates_the_hand: bool,
}

/// The last rows of a second layer.
pub(crate) const BIAS: usize = WIDE;
pub(crate) const OUTPUT: usize = WIDE + 1;

impl Parameters {
    /// For the layout of these `rules`, and on a line for their set and seats.
    pub fn zero(rules: &Rules) -> Self {
        let inputs =
            if rules.has_engine() { trains_and_trees::COUNT } else { Offsets::new(rules).count };
        let second = vec![Aligned([[0.0; NARROW]; OUTPUT + 1]); PHASES];
        Self { first: vec![Aligned([0.0; WIDE]); inputs], second, rates_the_hand: true }
    }

    /// The inputs that play a part by any `rules` with this layout.
    pub fn usual_inputs(rules: &Rules) -> std::ops::Range<usize> {
        match rules.has_engine() {
            true => 0..trains_and_trees::COUNT,
            false => Offsets::new(rules).of_tiles_and_numbers(),
        }
    }

    /// All the weights: each row of the first layer, and then each second layer.
    #[inline(always)]
    pub fn runs(&self) -> impl Iterator<Item = &[f32]> {
        let first = self.first.iter().map(|row| &row.0[..]);
        first.chain(self.second.iter().map(|layer| layer.0.as_flattened()))
    }

    #[inline(always)]
    pub fn runs_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let first = self.first.iter_mut().map(|row| &mut row.0[..]);
        first.chain(self.second.iter_mut().map(|layer| layer.0.as_flattened_mut()))
    }
}
