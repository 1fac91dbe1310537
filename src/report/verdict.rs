//! What a comparison found, in plain words.

use super::terminal::wrap;
use crate::arena::{Comparison, Plan, Progress, Results};
use crate::stats::{Sprt, Verdict, elo_of};
use crate::text::counted;

/// How near the test is to a verdict, for a progress line.
pub(crate) fn evidence(comparison: &Comparison, plan: &Plan, progress: &Progress) -> String {
    let ratio = comparison.test.log_likelihood_ratio(&progress.challenger_sample(plan));
    format!("log-likelihood ratio {ratio:+.2} (decides at ±{:.2})", Sprt::threshold())
}

/// The figures behind the verdict, as lines.
pub(crate) fn figures(
    comparison: &Comparison,
    plan: &Plan,
    progress: &Progress,
    results: &Results,
) -> Vec<String> {
    let Some(pairing) =
        results.pairings.iter().find(|pairing| pairing.strategy == comparison.challenger)
    else {
        return Vec::new();
    };
    let least = 0.25 / pairing.games.total() as f64;
    let lead = pairing.score.map(|score| elo_of(score.clamp(least, 1.0 - least)));
    let (name, evidence) = (&pairing.strategy, evidence(comparison, plan, progress));
    wrap(
        &format!(
            "Lead of {name}: {:+.1} Elo ({:+.1} to {:+.1}); {evidence}.",
            lead.value, lead.low, lead.high
        ),
        2,
    )
}

/// One line that starts `accepted`, `rejected` or `undecided`.
pub(crate) fn sentence(comparison: &Comparison, plan: &Plan, progress: &Progress) -> String {
    in_words(comparison, plan, progress.verdict(plan), progress.games(plan))
}

pub(super) fn in_words(
    comparison: &Comparison,
    plan: &Plan,
    verdict: Verdict,
    games: u64,
) -> String {
    let Comparison { challenger, test: Sprt { elo0, elo1 } } = comparison;
    let other = &plan.strategies[usize::from(plan.featured() == Some(0))].label;
    let games = counted(games, "game");
    let asks_if_stronger = *elo0 >= 0.0;
    match verdict {
        Verdict::Accepted if asks_if_stronger => format!(
            "accepted: {challenger} is stronger than {other}, by more than {elo0} Elo ({games})"
        ),
        Verdict::Accepted => format!(
            "accepted: {challenger} is less than {} Elo behind {other}, if at all ({games})",
            -elo0
        ),
        Verdict::Rejected if *elo1 <= 0.0 => format!(
            "rejected: {challenger} is weaker than {other}, by more than {} Elo ({games})",
            elo1.abs()
        ),
        Verdict::Rejected => format!(
            "rejected: {challenger} does not lead {other} by as much as {elo1} Elo ({games})"
        ),
        Verdict::Undecided => format!(
            "undecided: {games} can't tell whether {challenger} is {elo0:+} or {elo1:+} Elo against {other}"
        ),
    }
}
