//! Estimates in print, with enough decimals that none seems to sit on the edge of its interval.

use super::estimate::Estimate;

impl Estimate {
    /// The fewest decimals, from `least` to two more, that tell this score from the ends of its
    /// interval when all three are printed as percentages.
    pub fn percent_decimals(&self, least: u8) -> usize {
        self.map(|score| 100.0 * score).decimals(least.into())
    }

    /// This score as a percentage, with as many decimals as [its interval](Self::interval_text).
    pub(crate) fn percent_text(&self) -> String {
        format!("{:.*}%", self.percent_decimals(2), 100.0 * self.value)
    }

    /// This score's interval in percent, such as `54.21 to 54.83`.
    pub(crate) fn interval_text(&self) -> String {
        let places = self.percent_decimals(2);
        format!("{:.places$} to {:.places$}", 100.0 * self.low, 100.0 * self.high)
    }

    /// Both, such as `54.32% (54.01 to 54.63)`.
    pub(crate) fn with_interval(&self) -> String {
        format!("{} ({})", self.percent_text(), self.interval_text())
    }

    /// This rating and its interval as text, such as `+55.6` and `+42 to +69`.
    ///
    /// A rating that isn't finite is `+inf`, `-inf` or `none`, and has no interval.
    pub fn elo_text(&self) -> [String; 2] {
        let places = self.decimals(1);
        let signed = |elo: f64, places: usize| match format!("{elo:+.places$}") {
            text if text.parse() == Ok(0.0) => text[1..].to_owned(),
            text => text,
        };
        let is_wide = (self.high - self.value).min(self.value - self.low) >= 10.0;
        let [low, high] =
            [self.low, self.high].map(|end| signed(end, if is_wide { 0 } else { places }));
        match signed(self.value, places) {
            _ if self.is_unknown() => ["none".to_owned(), String::new()],
            value if self.value.is_infinite() => [value, String::new()],
            value => [value, format!("{low} to {high}")],
        }
    }

    fn decimals(&self, least: usize) -> usize {
        let are_apart = |&places: &usize| {
            let print = |figure: f64| format!("{figure:.places$}");
            [self.low, self.high]
                .into_iter()
                .all(|end| end == self.value || print(end) != print(self.value))
        };
        (least..least + 2).find(are_apart).unwrap_or(least + 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_is_printed_inside_its_interval() {
        let print = |value, low, high| Estimate::new(value, low, high).elo_text();
        assert_eq!(print(55.62, 41.7, 69.4), ["+55.6", "+42 to +69"]);
        assert_eq!(print(720.2, 445.0, 720.4), ["+720.2", "+445.0 to +720.4"]);
        assert_eq!(print(-0.01, -0.04, 0.02), ["-0.01", "-0.04 to +0.02"]);
        assert_eq!(print(-0.01, -0.5, 0.5), ["0.0", "-0.5 to +0.5"]);
        assert_eq!(Estimate::new(0.547_12, 0.547_09, 0.547_15).percent_decimals(2), 3);
    }
}
