//! How the game changes along one key of a sweep: a small bar chart for each figure.

use super::percent;
use crate::store::Along;
use crate::tournament::{Character, Figure};

impl Along<'_> {
    /// Each figure that any value of the key has, with its greatest size.
    pub(super) fn charts(&self) -> Vec<(&'static Figure, f64)> {
        let chart = |figure: &'static Figure| {
            let sizes = self.values.iter().filter_map(|(_, character)| (figure.of)(character));
            Some((figure, sizes.map(f64::abs).reduce(f64::max)?.max(f64::MIN_POSITIVE)))
        };
        Character::FIGURES.iter().filter_map(chart).collect()
    }
}

impl Figure {
    /// The length of its bar beside the `longest`, and whether it is negative.
    pub(super) fn bar(&self, character: &Character, longest: &f64) -> (String, bool) {
        let size = (self.of)(character).unwrap_or(0.0);
        (percent(size.abs() / longest, 0), size < 0.0)
    }
}

/// A value or a mix, with a star if its figures are from an unfinished tournament.
pub(super) fn marked(label: &str, character: &Character) -> String {
    format!("{label}{}", if character.is_partial { "*" } else { "" })
}
