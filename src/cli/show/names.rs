//! Long labels, cut to fit a column and still told apart.

use console::{measure_text_width, truncate_str};

use crate::text::printable;

/// Each label within `width` columns. Labels that differ stay different.
pub(super) fn abridged(labels: &[&str], width: usize) -> Vec<String> {
    let labels: Vec<String> = labels.iter().map(|label| printable(label)).collect();
    let cut = |label: &String| {
        let is_twin = |other: &&String| *other != label && ends(other, width) == ends(label, width);
        let shared = labels.iter().filter(is_twin).map(|twin| shared_start(label, twin)).max();
        match shared {
            Some(shared) if measure_text_width(label) > width => middle(label, shared, width),
            _ => ends(label, width),
        }
    };
    let names: Vec<String> = labels.iter().map(cut).collect();
    let numbered = |(name, label): (&String, &String)| {
        if names.iter().zip(&labels).all(|(other, whole)| other != name || whole == label) {
            return name.clone();
        }
        let number = format!(" ({})", 1 + labels.iter().filter(|other| *other < label).count());
        ends(name, width - number.len()) + &number
    };
    names.iter().zip(&labels).map(numbered).collect()
}

/// Cuts from the middle, since labels that start alike differ in their options.
fn ends(label: &str, width: usize) -> String {
    if measure_text_width(label) <= width {
        return label.to_owned();
    }
    let backwards: String = label.chars().rev().collect();
    let end: String = truncate_str(&backwards, width / 2, "").chars().rev().collect();
    format!("{}…{end}", truncate_str(label, width - width / 2 - 1, ""))
}

/// Keeps the start, and the option in which the first `shared` bytes end.
fn middle(label: &str, shared: usize, width: usize) -> String {
    let start = truncate_str(label, width / 4, "");
    let room = width - measure_text_width(&start) - 1;
    let option = label[..shared].rfind([':', ',']).map_or(0, |mark| mark + 1);
    let fits = |&from: &usize| {
        label.is_char_boundary(from) && measure_text_width(&label[from..shared]) + 4 <= room
    };
    // No letter takes more than four bytes, so a start further back than this seldom fits.
    let from = (option.max(shared.saturating_sub(4 * room))..shared).find(fits).unwrap_or(shared);
    format!("{start}…{}", truncate_str(&label[from..], room, "…"))
}

/// How many bytes two labels start with alike.
fn shared_start(one: &str, other: &str) -> usize {
    let alike = one.chars().zip(other.chars()).take_while(|(one, other)| one == other);
    alike.map(|(letter, _)| letter.len_utf8()).sum()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn labels_that_differ_in_the_middle_show_where() {
        let labels = [
            "weighted:pips=1,double=3,suits=0.25",
            "weighted:pips=1,double=4,suits=0.25",
            "random",
        ];
        assert_eq!(
            abridged(&labels, 23),
            ["weigh…double=3,suits=0…", "weigh…double=4,suits=0…", "random"]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn different_labels_stay_different_and_fit(
            middles in prop::collection::btree_set("[a,]{0,3}x{0,20}[b骨]{0,3}", 1..30),
            width in 14_usize..40,
        ) {
            let labels: Vec<String> =
                middles.iter().map(|middle| format!("weighted:pips=1{middle},double=0.125")).collect();
            let names = abridged(&labels.iter().map(String::as_str).collect::<Vec<_>>(), width);
            prop_assert!(names.iter().all(|name| measure_text_width(name) <= width));
            prop_assert_eq!(names.iter().collect::<BTreeSet<_>>().len(), labels.len());
        }
    }
}
