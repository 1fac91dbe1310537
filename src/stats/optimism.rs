//! How much too high the best of several noisy means is.

/// The bias of the highest mean, by the jackknife. Each row has one option's figures, and a column shares its luck.
///
/// The bias goes with the variance, which is twice as much for half of the figures. So the best of
/// a half is above the best of all by about as much as that is above the truth.
pub(crate) fn optimism(rows: &[Vec<f32>]) -> f64 {
    let count = rows[0].len();
    let best_mean = |first: usize, length: usize| {
        let part = |row: &Vec<f32>| {
            row.iter().cycle().skip(first).take(length).copied().map(f64::from).sum::<f64>()
        };
        rows.iter().map(part).fold(f64::MIN, f64::max) / length as f64
    };
    let of_halves: f64 = (0..count).map(|first| best_mean(first, count / 2)).sum();
    (of_halves / count as f64 - best_mean(0, count)).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::seeds::SeedSequence;
    use crate::tile::shuffle::fraction;

    #[test]
    fn a_clear_leader_has_none() {
        assert!(optimism(&[vec![0.7, 0.9, 0.8, 0.6], vec![0.5, 0.4, 0.3, 0.2]]) < 1e-12);
    }

    #[test]
    fn a_perfect_choice_is_charged_nothing_on_average() {
        let (mut rng, mut charged, mut corrected) = (SeedSequence::new(1, "").rng(), 0.0, 0.0);
        for _ in 0..20_000 {
            // The first option is truly the best, by anything up to eight standard errors.
            let truths = [0.0, -0.5 * fraction(&mut rng), -0.5 * fraction(&mut rng)];
            let rows: [Vec<f32>; 3] =
                truths.map(|truth| (0..20).map(|_| truth + fraction(&mut rng)).collect());
            let means = rows.each_ref().map(|row| f64::from(row.iter().sum::<f32>()) / 20.0);
            let loss = means.into_iter().fold(f64::MIN, f64::max) - means[0];
            (charged, corrected) = (charged + loss, corrected + loss - optimism(&rows));
        }
        assert!(charged > 100.0 && corrected.abs() < 0.12 * charged, "{corrected} of {charged}");
    }
}
