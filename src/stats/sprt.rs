//! A generalised sequential probability ratio test on whole rounds.

use serde::{Deserialize, Serialize};

use super::elo::score_of;
use super::{Evidence, Sample};
use crate::error::{Result, bail};

/// Between near-identical players few rounds are decisive, and the first few mislead.
const FEWEST_ROUNDS: u64 = 500;

/// Tests whether a lead is `elo1` rather than `elo0`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

/// What a sequential test says of a lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// H1 holds: the challenger leads by `elo1` rather than by `elo0`.
    Accepted,
    /// H0 holds: the challenger leads by `elo0` rather than by `elo1`.
    Rejected,
    /// The games so far don't tell.
    Undecided,
}

impl Sprt {
    /// The log-likelihood ratio that decides from the first look on: ln 19, for errors of one in twenty.
    pub const THRESHOLD: f64 = 2.944_438_979_166_440_3;

    pub fn new(elo0: f64, elo1: f64) -> Result<Self> {
        if !(elo0.abs() <= 1000.0 && elo1.abs() <= 1000.0 && elo0 < elo1) {
            bail!(
                "elo0 must be less than elo1, and both between -1000 and 1000; they are {elo0} and {elo1}"
            );
        }
        Ok(Self { elo0, elo1 })
    }

    /// The log-likelihood ratio at which the test accepts after `rounds`. At minus this, it rejects.
    ///
    /// Before the first look, the odds that are asked for are squared: 361 to 1, not 19 to 1.
    pub fn threshold(rounds: u64) -> f64 {
        Self::THRESHOLD * if rounds < FEWEST_ROUNDS { 2.0 } else { 1.0 }
    }

    /// The first count of rounds after `rounds` at which the test looks at the evidence.
    ///
    /// A fixed schedule keeps the stopping point the same on any number of threads.
    pub fn next_look(rounds: u64) -> u64 {
        let step = (rounds.next_power_of_two() / 128).max(32);
        if rounds < FEWEST_ROUNDS { FEWEST_ROUNDS } else { (rounds + 1).next_multiple_of(step) }
    }

    /// Whether a test of at most so many `rounds` looks only at its end, and so is of fixed size.
    pub fn has_one_look(rounds: u64) -> bool {
        rounds <= FEWEST_ROUNDS
    }

    /// The test also looks when the sample `is_final`.
    pub fn verdict(&self, sample: &Sample, is_final: bool) -> Verdict {
        let rounds = sample.rounds();
        if rounds == 0 || !is_final && Self::next_look(rounds - 1) != rounds {
            return Verdict::Undecided;
        }
        match self.log_likelihood_ratio(sample) {
            ratio if ratio >= Self::threshold(rounds) => Verdict::Accepted,
            ratio if ratio <= -Self::threshold(rounds) => Verdict::Rejected,
            _ => Verdict::Undecided,
        }
    }

    /// About how many rounds in all would decide an undecided test.
    ///
    /// The ratio gets to a threshold by drifting as it has so far, or by wandering there if that is sooner.
    pub fn rounds_to_decide(&self, sample: &Sample) -> u64 {
        let (rounds, ratio) = (sample.rounds() as f64, self.log_likelihood_ratio(sample).abs());
        let gap = score_of(self.elo1) - score_of(self.elo0);
        let step_variance = gap * gap / Evidence::new(sample).variance_of_a_round();
        let to_reach = |threshold: f64| {
            let wandering = rounds + (threshold * threshold - ratio * ratio) / step_variance;
            (rounds * threshold / ratio).min(wandering).min(1e12).ceil() as u64
        };
        let (early, usual) = (to_reach(2.0 * Self::THRESHOLD), to_reach(Self::THRESHOLD));
        early.min(usual.max(FEWEST_ROUNDS)).max(sample.rounds() + 1)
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
        let verdict = |counts| DEFAULT.verdict(&Sample::of_counts(counts), false);
        assert_eq!(verdict(&[0, 0, 0, 0, 499]), Verdict::Undecided);
        assert_eq!(verdict(&[0, 0, 0, 0, 500]), Verdict::Accepted);
        assert_eq!(verdict(&[500, 0, 0, 0, 0]), Verdict::Rejected);
        assert_eq!(verdict(&[0, 0, 500, 0, 0]), Verdict::Rejected);
    }

    #[test]
    fn an_early_last_round_decides_on_odds_of_361_to_1() {
        // A round won outright is 0.75 / 0.5 times as likely at 191 Elo, and 1.5^14 < 361 < 1.5^15.
        let test = Sprt { elo0: 0.0, elo1: 190.85 };
        let sweeps = |rounds| Sample::of_counts(&[0, 0, 0, 0, rounds]);
        assert_eq!(test.verdict(&sweeps(14), true), Verdict::Undecided);
        assert_eq!(test.verdict(&sweeps(15), true), Verdict::Accepted);
        assert_eq!(test.rounds_to_decide(&sweeps(14)), 15);
    }

    /// The share of wrong verdicts when the lead is each bound, and the rounds that don't split are `decisive`.
    fn error_rates(test: Sprt, decisive: f64, most_rounds: u64) -> [f64; 2] {
        const TESTS: u32 = 3000;
        let mut rng = rand_pcg::Pcg64Mcg::new(7);
        [(test.elo0, Verdict::Accepted), (test.elo1, Verdict::Rejected)].map(|(elo, wrong)| {
            let sweeps = decisive / 2.0 + (score_of(elo) - 0.5);
            let mut run = || {
                let (mut sample, mut rounds) = (Sample::new(2), 0);
                loop {
                    for round in rounds..Sprt::next_look(rounds).min(most_rounds) {
                        let luck: f64 = rng.random();
                        let [won, either] = [sweeps, decisive].map(|share| u32::from(luck < share));
                        sample.add(round, 2 + 4 * won - 2 * either);
                    }
                    rounds = sample.rounds();
                    match test.verdict(&sample, rounds == most_rounds) {
                        Verdict::Undecided if rounds < most_rounds => {}
                        verdict => return verdict,
                    }
                }
            };
            (0..TESTS).filter(|_| run() == wrong).count() as f64 / f64::from(TESTS)
        })
    }

    #[test]
    fn each_error_rate_is_at_most_six_percent() {
        for decisive in [0.03, 0.1, 0.4] {
            let rates = error_rates(DEFAULT, decisive, u64::MAX);
            println!("{decisive} decisive: {rates:.4?} wrong");
            assert!(rates.iter().all(|&rate| rate <= 0.06));
        }
    }

    #[test]
    fn deciding_at_the_last_round_keeps_the_error_rates() {
        for (elo1, decisive) in [(5.0, 0.03), (20.0, 0.1), (20.0, 0.4), (100.0, 0.4), (300.0, 0.8)]
        {
            for most_rounds in [5, 20, 100, 400, 499, 510, 2000] {
                let rates = error_rates(Sprt { elo0: 0.0, elo1 }, decisive, most_rounds);
                println!(
                    "{elo1} Elo, {decisive} decisive, {most_rounds} rounds: {rates:.4?} wrong"
                );
                let most = if most_rounds < FEWEST_ROUNDS { 0.01 } else { 0.05 };
                assert!(rates.iter().all(|&rate| rate <= most));
            }
        }
    }
}
