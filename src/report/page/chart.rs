//! Where scores lie on a scale. Places are percentages of its length, so any length will do.

use super::{percent, tone};
use crate::stats::Estimate;

const MAX_STEPS: u32 = 6;
/// A score of 1, in the units of a [`Scale`].
const WHOLE: u32 = 1000;

/// A range of scores between round figures, in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scale {
    from: u32,
    to: u32,
    step: u32,
}

pub(super) struct Tick {
    pub place: String,
    pub label: String,
}

/// A bar from an even score to the estimate, with whiskers for its interval.
pub(super) struct Bar {
    pub tone: &'static str,
    pub even: String,
    pub value: String,
    pub low: String,
    pub high: String,
}

impl Scale {
    pub fn covering(scores: impl Iterator<Item = Estimate>, even: f64) -> Self {
        let (low, high) = scores
            .fold((even, even), |(low, high), score| (score.low.min(low), score.high.max(high)));
        let with_step = |step: u32| {
            let steps = |score: f64| score.clamp(0.0, 1.0) * f64::from(WHOLE / step);
            let from = steps(low).floor() as u32 * step;
            Self { from, to: (steps(high).ceil() as u32 * step).max(from + step), step }
        };
        let mut scales = [1, 2, 5, 10, 20, 50, 100].into_iter().map(with_step);
        scales
            .find(|scale| scale.to - scale.from <= MAX_STEPS * scale.step)
            .unwrap_or(with_step(250))
    }

    /// `place` is [`across`](Self::across) or [`down`](Self::down).
    pub fn ticks(self, place: fn(Self, f64) -> String) -> Vec<Tick> {
        let tick = |mark: u32| {
            let score = f64::from(mark) / f64::from(WHOLE);
            let label = percent(score, usize::from(self.step < 10));
            Tick { place: place(self, score), label }
        };
        (self.from..=self.to).step_by(self.step as usize).map(tick).collect()
    }

    pub fn bar(self, score: &Estimate, even: f64) -> Bar {
        let tone = tone(score, even);
        let [even, value, low, high] =
            [even, score.value, score.low, score.high].map(|score| self.across(score));
        Bar { tone, even, value, low, high }
    }

    /// How far a score is from the left of a horizontal scale.
    pub fn across(self, score: f64) -> String {
        percent(self.share(score), 2)
    }

    /// How far a score is from the top of a vertical scale.
    pub fn down(self, score: f64) -> String {
        percent(1.0 - self.share(score), 2)
    }

    fn share(self, score: f64) -> f64 {
        (score * f64::from(WHOLE) - f64::from(self.from)) / f64::from(self.to - self.from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_has_round_ticks_around_its_scores_and_an_even_one() {
        let labels = |low, high| {
            let ticks = Scale::covering([Estimate::new(low, low, high)].into_iter(), 0.5)
                .ticks(Scale::across);
            ticks.into_iter().map(|tick| tick.label).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(labels(0.531, 0.579), "50% 52% 54% 56% 58%");
        assert_eq!(labels(0.0, 1.0), "0% 25% 50% 75% 100%");
        assert_eq!(labels(0.5, 0.5), "50.0% 50.1%");
    }

    #[test]
    fn a_bar_runs_from_even_to_its_score() {
        let bar = Scale { from: 400, to: 600, step: 50 }.bar(&Estimate::new(0.45, 0.44, 0.46), 0.5);
        assert_eq!(
            [bar.even, bar.value, bar.low, bar.high],
            ["50.00%", "25.00%", "20.00%", "30.00%"]
        );
    }
}
