//! Elo ratings, by maximum likelihood in the Bradley-Terry model. They average zero.

use std::f64::consts::LN_10;

use super::estimate::{Estimate, Evidence, reach};

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// The lead in Elo that gives `score`.
pub(crate) fn elo_of(score: f64) -> f64 {
    ELO_PER_LOGIT * libm::log(score / (1.0 - score))
}

/// The score that a lead of `elo` gives.
pub(super) fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-elo / ELO_PER_LOGIT))
}

/// Rates `players`, where `evidence[p]` is the score of `pairs[p][0]` against `pairs[p][1]`.
///
/// Each end of an interval is a fresh fit, to scores moved as far as their errors plausibly go in
/// that player's favour or against it. With one pairing, that is just the score's interval in Elo.
pub(crate) fn ratings(
    players: usize,
    pairs: &[[usize; 2]],
    evidence: &[Evidence],
) -> Vec<Estimate> {
    let field = Field { players, pairs };
    // A clean sweep has no finite rating, so it counts as if a quarter of a game had been dropped.
    let fit = |score: &dyn Fn(usize) -> f64| {
        let finite = |(pair, pairing): (usize, &Evidence)| {
            score(pair).clamp(0.25 / pairing.games, 1.0 - 0.25 / pairing.games)
        };
        field.fit(&evidence.iter().enumerate().map(finite).collect::<Vec<_>>())
    };
    let (measured, centres) =
        (fit(&|pair| evidence[pair].score), fit(&|pair| evidence[pair].centre));
    let rate = |player: usize| {
        let push =
            (0..players).map(|other| f64::from(other == player) - 1.0 / players as f64).collect();
        let response = field.respond(&centres, push);
        let sensitivities: Vec<f64> =
            pairs.iter().map(|&[first, second]| response[first] - response[second]).collect();
        let reach = reach(evidence, &sensitivities);
        let [low, high] =
            [-1.0, 1.0].map(|sign| fit(&|pair| evidence[pair].centre + sign * reach[pair])[player]);
        Estimate::new(measured[player], low, high)
    };
    (0..players).map(rate).collect()
}

/// Who met whom. Everyone must be linked to everyone else by some chain of pairs.
struct Field<'a> {
    players: usize,
    pairs: &'a [[usize; 2]],
}

impl Field<'_> {
    /// The ratings at which each player's expected total is its real one, by Newton's method.
    fn fit(&self, scores: &[f64]) -> Vec<f64> {
        const LONGEST_STEP: f64 = 200.0;
        let mut ratings = vec![0.0; self.players];
        for _ in 0..200 {
            let mut surplus = vec![0.0; self.players];
            for (&[first, second], score) in self.pairs.iter().zip(scores) {
                let unexpected = score - score_of(ratings[first] - ratings[second]);
                surplus[first] += unexpected;
                surplus[second] -= unexpected;
            }
            let steps = self.respond(&ratings, surplus);
            let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
            ratings
                .iter_mut()
                .zip(steps)
                .for_each(|(rating, step)| *rating += step * (LONGEST_STEP / longest).min(1.0));
            if longest < 1e-6 {
                break;
            }
        }
        ratings
    }

    /// The change in `ratings`, of sum zero, that changes each player's expected total by `push`.
    fn respond(&self, ratings: &[f64], push: Vec<f64>) -> Vec<f64> {
        // The constant in every cell pins the sum of the changes to zero.
        let mut slopes =
            vec![vec![1.0 / ELO_PER_LOGIT / self.players as f64; self.players]; self.players];
        for &[first, second] in self.pairs {
            let expected = score_of(ratings[first] - ratings[second]);
            let slope = expected * (1.0 - expected) / ELO_PER_LOGIT;
            for (one, other) in [(first, second), (second, first)] {
                slopes[one][one] += slope;
                slopes[one][other] -= slope;
            }
        }
        solve(slopes, push)
    }
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut matrix: Vec<Vec<f64>>, mut values: Vec<f64>) -> Vec<f64> {
    for pivot in 0..values.len() {
        let pivot_row = matrix[pivot].clone();
        for row in (0..values.len()).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            matrix[row]
                .iter_mut()
                .zip(&pivot_row)
                .for_each(|(cell, above)| *cell -= factor * above);
            values[row] -= factor * values[pivot];
        }
    }
    values.iter().enumerate().map(|(row, value)| value / matrix[row][row]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Sample;

    fn evidence(counts: &[u64]) -> Evidence {
        Evidence::new(&Sample::of_counts(counts))
    }

    #[test]
    fn one_pairing_agrees_with_fastchess() {
        // fastchess gives 55.6, give or take 27.7, for these counts. Each of two players gets half.
        let [first, second] = ratings(2, &[[0, 1]], &[evidence(&[34, 54, 63, 64, 75])])[..] else {
            panic!()
        };
        assert!((first.value - second.value - 55.6).abs() < 0.05);
        assert!((first.high - first.low - 27.7).abs() < 0.2, "{first:?}");
        assert!((first.low + second.high).abs() < 1e-6);
    }

    #[test]
    fn consistent_odds_are_recovered() {
        // Odds of 3 to 1, 3 to 1 and 9 to 1: steps of 400 log10(3) = 190.85 Elo.
        let (three, nine) = (evidence(&[100, 0, 0, 0, 300]), evidence(&[40, 0, 0, 0, 360]));
        let found = ratings(3, &[[0, 1], [0, 2], [1, 2]], &[three.clone(), nine, three]);
        for (rating, expected) in found.iter().zip([190.85, 0.0, -190.85]) {
            assert!((rating.value - expected).abs() < 0.01, "{rating:?}");
        }
    }

    #[test]
    fn clean_sweeps_stay_finite_and_ordered() {
        for rounds in [1, 5, 100_000] {
            let sweep = evidence(&[0, 0, 0, 0, rounds]);
            let found =
                ratings(3, &[[0, 1], [0, 2], [1, 2]], &[sweep.clone(), sweep.clone(), sweep]);
            assert!(
                found.iter().all(|rating| rating.low.is_finite() && rating.high < 5000.0),
                "{found:?}"
            );
            assert!(found[0].value > 100.0 && found[1].covers(0.0) && found[2].value < -100.0);
        }
    }
}
