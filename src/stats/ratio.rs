//! An amount for each unit, such as a loss for each hand, from independent groups of units.

use super::estimate::{Estimate, square, student_t};

/// Sums over the groups.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ratio {
    groups: f64,
    amount: f64,
    units: f64,
    squared_amounts: f64,
    products: f64,
    squared_units: f64,
}

impl Ratio {
    pub fn add(&mut self, amount: f64, units: f64) {
        self.groups += 1.0;
        self.amount += amount;
        self.units += units;
        self.squared_amounts += square(amount);
        self.products += amount * units;
        self.squared_units += square(units);
    }

    /// The usual ratio estimator, with Student's t. One group has no spread to go by, so its interval has no ends.
    pub fn estimate(&self) -> Estimate {
        let (mean, degrees) = (self.amount / self.units, self.groups - 1.0);
        if degrees < 1.0 {
            return Estimate { value: mean, ..Estimate::UNKNOWN };
        }
        let squares =
            self.squared_amounts - 2.0 * mean * self.products + square(mean) * self.squared_units;
        let margin =
            student_t(degrees) * (squares.max(0.0) * self.groups / degrees).sqrt() / self.units;
        Estimate::new(mean, mean - margin, mean + margin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_of_one_size_get_the_textbook_interval() {
        let mut ratio = Ratio::default();
        [2.0, 4.0, 6.0, 8.0, 10.0].into_iter().for_each(|amount| ratio.add(amount, 2.0));
        // The mean of 1 to 5 is 3, with a standard error of 0.7071, and t is 2.776.
        let Estimate { value, high, .. } = ratio.estimate();
        assert!(value == 3.0 && (high - 4.963).abs() < 0.002, "{high}");
    }
}
