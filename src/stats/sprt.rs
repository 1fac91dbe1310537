//! A generalised sequential probability ratio test on whole rounds.

use serde::{Deserialize, Serialize};

use super::Sample;
use super::elo::score_of;
use crate::error::{Result, refuse};

/// The chance of each wrong verdict, when the lead is exactly one of the bounds.
const ERROR_RATE: f64 = 0.05;
/// Between near-identical players few rounds are decisive, and the first few mislead.
const FEWEST_ROUNDS: u64 = 500;

/// Tests whether a lead is `elo1` rather than `elo0`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Accepted,
    Rejected,
    Undecided,
}

impl Sprt {
    pub fn new(elo0: f64, elo1: f64) -> Result<Self> {
        if !(elo0.abs() <= 1000.0 && elo1.abs() <= 1000.0 && elo0 < elo1) {
            refuse!(
                "elo0 must be less than elo1, and both between -1000 and 1000; they are {elo0} and {elo1}"
            );
        }
        Ok(Self { elo0, elo1 })
    }

    /// The log-likelihood ratio at which the test accepts. At minus this, it rejects.
    pub fn threshold() -> f64 {
        libm::log((1.0 - ERROR_RATE) / ERROR_RATE)
    }

    /// The first count of rounds after `rounds` at which the test looks at the evidence.
    ///
    /// A fixed schedule keeps the stopping point the same on any number of threads.
    pub fn next_look(rounds: u64) -> u64 {
        let step = (rounds.next_power_of_two() / 128).max(32);
        if rounds < FEWEST_ROUNDS { FEWEST_ROUNDS } else { (rounds + 1).next_multiple_of(step) }
    }

    pub fn verdict(&self, sample: &Sample) -> Verdict {
        let rounds = sample.rounds();
        if rounds == 0 || Self::next_look(rounds - 1) != rounds {
            return Verdict::Undecided;
        }
        match self.log_likelihood_ratio(sample) {
            ratio if ratio >= Self::threshold() => Verdict::Accepted,
            ratio if ratio <= -Self::threshold() => Verdict::Rejected,
            _ => Verdict::Undecided,
        }
    }

    pub fn log_likelihood_ratio(&self, sample: &Sample) -> f64 {
        log_likelihood(sample, score_of(self.elo1)) - log_likelihood(sample, score_of(self.elo0))
    }
}

/// The log-likelihood, less a constant, of the likeliest distribution of rounds with this `mean`.
///
/// That distribution is the observed one with each share divided by `1 + tilt * (score - mean)`.
fn log_likelihood(sample: &Sample, mean: f64) -> f64 {
    // A trace of every result keeps all means within reach.
    let gaps = || sample.scores().map(|(score, count)| (score - mean, count.max(0.001)));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let tilt = f64::midpoint(low, high);
        let excess: f64 = gaps().map(|(gap, count)| count * gap / (1.0 + tilt * gap)).sum();
        *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
    }
    let tilt = f64::midpoint(low, high);
    -gaps().map(|(gap, count)| count * libm::log1p(tilt * gap)).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    const DEFAULT: Sprt = Sprt { elo0: 0.0, elo1: 5.0 };

    #[test]
    fn the_ratio_agrees_with_fastchess() {
        let sample = Sample::of_counts(&[223, 9863, 21279, 10037, 246]);
        let ratio = Sprt::new(0.5, 2.5).unwrap().log_likelihood_ratio(&sample);
        assert!((ratio + 3.07).abs() < 0.005, "{ratio}");
    }

    #[test]
    fn sweeps_and_identical_players_are_decided_at_the_first_look() {
        assert_eq!(DEFAULT.verdict(&Sample::of_counts(&[0, 0, 0, 0, 499])), Verdict::Undecided);
        assert_eq!(DEFAULT.verdict(&Sample::of_counts(&[0, 0, 0, 0, 500])), Verdict::Accepted);
        assert_eq!(DEFAULT.verdict(&Sample::of_counts(&[500, 0, 0, 0, 0])), Verdict::Rejected);
        assert_eq!(DEFAULT.verdict(&Sample::of_counts(&[0, 0, 500, 0, 0])), Verdict::Rejected);
    }

    #[test]
    fn each_error_rate_is_at_most_six_percent() {
        const TESTS: u32 = 3000;
        let mut rng = rand_pcg::Pcg64Mcg::new(7);
        for decisive in [0.03, 0.1, 0.4] {
            for (elo, wrong) in [(0.0, Verdict::Accepted), (5.0, Verdict::Rejected)] {
                let sweeps = decisive / 2.0 + (score_of(elo) - 0.5);
                let mut run = || {
                    let (mut sample, mut rounds) = (Sample::new(2), 0);
                    while DEFAULT.verdict(&sample) == Verdict::Undecided {
                        for round in rounds..Sprt::next_look(rounds) {
                            let luck: f64 = rng.random();
                            sample.add(
                                round,
                                2 + 4 * u32::from(luck < sweeps) - 2 * u32::from(luck < decisive),
                            );
                        }
                        rounds = sample.rounds();
                    }
                    DEFAULT.verdict(&sample)
                };
                let rate = (0..TESTS).filter(|_| run() == wrong).count() as f64 / f64::from(TESTS);
                println!("{decisive} decisive, true lead {elo}: {rate:.4} wrong");
                assert!(rate <= 0.06);
            }
        }
    }
}
