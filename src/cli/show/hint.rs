//! The answer of `advise`, and of a hint in plain lines.

use super::text::{shown, wrap};
use crate::text::chance_in_percent;
use crate::{Advice, Hint, Rules};

/// Each of its paragraphs, under a blank line.
pub(crate) fn in_words(hint: &Hint) -> Vec<String> {
    hint.in_words().iter().flat_map(|it| [vec![String::new()], wrap(it, 2)].concat()).collect()
}

/// The chance after each move, and how it was found.
pub(crate) fn table(advice: &[Advice], rules: &Rules) -> Vec<String> {
    let is_match = rules.is_match();
    let is_exact = advice.iter().all(|advice| advice.score.low == advice.score.high);
    let places = advice.iter().map(|it| it.score.percent_decimals(1)).max();
    // Decimals that only part a figure from 0 or 100 would claim more than the rollouts show.
    let is_extreme = advice.iter().any(|it| !(0.001..0.999).contains(&it.score.value));
    let percent = |chance| chance_in_percent(chance, places.filter(|_| !is_extreme).unwrap_or(1));
    let width = advice.iter().map(|it| shown(it.play).len()).fold(14, usize::max);
    let row = |Advice { play, score, .. }: &Advice| {
        let remark = match score.value {
            1.0 => "wins however the tiles lie".to_owned(),
            _ if !is_exact => format!("{} to {}", percent(score.low), percent(score.high)),
            0.0 => "loses however the tiles lie".to_owned(),
            _ if is_match => "this hand solved".to_owned(),
            _ => "exact".to_owned(),
        };
        format!("{:width$}{:>6}%  {remark}", shown(*play), percent(score.value))
    };
    let tie = match rules.sides() {
        2 => "half".to_owned(),
        sides => format!("1/{sides} of"),
    };
    let method = match is_exact {
        true if is_match => {
            "This hand is solved for every deal that fits; later hands are estimated."
        }
        true => "Solved for every deal that fits, with best play from here by both sides.",
        false => &format!("Estimated by playing out deals that fit; a tie counts as {tie} a win."),
    };
    let header =
        format!("{:width$}{:>7}  {}", "move", "chance", if is_exact { "" } else { "95% interval" });
    [header.trim_end().to_owned()]
        .into_iter()
        .chain(advice.iter().map(row))
        .chain([String::new(), method.to_owned()])
        .collect()
}
