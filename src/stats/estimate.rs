//! A figure with its 95% interval.

use serde::{Deserialize, Serialize};

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// What was measured.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// A figure that could be anything.
    pub(crate) const UNKNOWN: Self =
        Self { value: 0.0, low: f64::NEG_INFINITY, high: f64::INFINITY };

    pub(crate) fn is_unknown(&self) -> bool {
        *self == Self::UNKNOWN
    }

    /// The interval is widened if need be, so that it always holds the value.
    pub(crate) fn new(value: f64, low: f64, high: f64) -> Self {
        Self { value, low: low.min(value), high: high.max(value) }
    }

    /// A figure that is known, so that its interval has no width.
    pub(crate) fn exact(value: f64) -> Self {
        Self::new(value, value, value)
    }

    /// Whether `figure` lies within the interval.
    pub fn covers(&self, figure: f64) -> bool {
        (self.low..=self.high).contains(&figure)
    }

    /// How far the interval reaches from the value, on its longer side.
    pub fn reach(&self) -> f64 {
        (self.value - self.low).max(self.high - self.value)
    }

    /// The mean of independent `figures`, each of which is a mean of so many results that differ by 1 at most.
    ///
    /// If they all agree, the interval still allows for about three results that might not have.
    pub(crate) fn of_batches(figures: &[f32], results_each: usize) -> Self {
        let (count, figures) = (figures.len() as f64, figures.iter().copied().map(f64::from));
        let mean = figures.clone().sum::<f64>() / count;
        let variance = figures.map(|figure| square(figure - mean)).sum::<f64>() / (count - 1.0);
        let unseen = 2.0 / square(count * results_each as f64);
        let margin = student_t(count - 1.0) * (variance / count + unseen).sqrt();
        Self::new(mean, mean - margin, mean + margin)
    }

    /// The same estimate through an increasing function.
    pub(crate) fn map(self, function: impl Fn(f64) -> f64) -> Self {
        Self::new(function(self.value), function(self.low), function(self.high))
    }

    /// The same score from the opponent's side.
    pub(crate) fn reversed(self) -> Self {
        Self::new(1.0 - self.value, 1.0 - self.high, 1.0 - self.low)
    }

    /// An estimate of a score, which can't lie outside 0 to 1.
    pub(crate) fn as_score(self) -> Self {
        self.map(|score| score.clamp(0.0, 1.0))
    }
}

/// The 97.5% point of Student's t, by Fisher's expansion about the normal's.
pub(super) fn student_t(degrees: f64) -> f64 {
    const TERMS: [f64; 5] = [1.959_964, 2.372_272, 2.822_499, 2.555_850, 1.589_534];
    TERMS.iter().rev().fold(0.0, |sum, term| sum / degrees + term)
}

pub(super) fn square(number: f64) -> f64 {
    number * number
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn student_t_matches_the_printed_tables() {
        for (degrees, printed) in [(4.0, 2.776), (10.0, 2.228), (30.0, 2.042), (1e9, 1.960)] {
            assert!((student_t(degrees) - printed).abs() < 0.002, "{degrees}");
        }
    }
}
