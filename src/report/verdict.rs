//! What a comparison found, in plain words.

use crate::stats::{Estimate, Sample, Sprt, Verdict, elo_of};
use crate::text::{counted, grouped};
use crate::tournament::{Challenge, Plan, Results};

/// How many times the reach of its interval a score must be from level to show who is stronger.
///
/// A test stops when its figures look convincing, so this asks for odds of 361 to 1, as an early look does.
/// A test with one look can't choose when to stop, so its ordinary interval holds.
const CLEAR_BY: f64 = 1.75;

/// The clauses of a line that starts `accepted`, `rejected` or `undecided`, unless the run is no comparison.
///
/// `verdict` is `None` for a run that stopped early. With the challenger's `sample`, an undecided
/// test says how many games it needs.
pub(crate) fn clauses(
    plan: &Plan,
    verdict: Option<Verdict>,
    results: &Results,
    sample: Option<&Sample>,
) -> Option<Vec<String>> {
    let Challenge { challenger, test: test @ Sprt { elo0, elo1 } } = plan.comparison()?;
    let other = &plan.strategies[usize::from(plan.featured() == Some(0))].label;
    let played = results.pairings.first().map_or(0, |pairing| pairing.games.total());
    let games = counted(played, "game");
    let forfeits: String = (results.pairings.iter().filter(|pairing| pairing.forfeits > 0))
        .map(|pairing| format!(", {} forfeited by {}", grouped(pairing.forfeits), pairing.strategy))
        .collect();
    // The test chooses between its bounds, and the score may say more than that.
    let score = results.pairing(challenger, other).map(|pairing| pairing.score);
    let clear = |word: &str, score: Estimate| {
        let [value, low, high] = [score.value, score.low, score.high].map(|it| 100.0 * it);
        format!(
            "{challenger} is {word} than {other}, with a score of {value:.1}% ({low:.1} to {high:.1})"
        )
    };
    let clear_by = if Sprt::has_one_look(plan.fixtures()) { 1.0 } else { CLEAR_BY };
    let is_clear = |gap: f64, reach: f64| gap > clear_by * reach;
    let stronger = score.filter(|it| is_clear(it.value - 0.5, it.value - it.low));
    let weaker = score.filter(|it| is_clear(0.5 - it.value, it.high - it.value));
    let stronger = stronger.map(|score| clear("stronger", score));
    let weaker = weaker.map(|score| clear("weaker", score));
    let found = match verdict {
        Some(Verdict::Accepted) if *elo0 >= 0.0 => {
            format!("accepted: {challenger} is stronger than {other}, by more than {elo0} Elo")
        }
        Some(Verdict::Accepted) => match (stronger, weaker) {
            (Some(stronger), _) => format!("accepted: {stronger}"),
            (_, Some(weaker)) => format!("accepted: {weaker}, but by less than {} Elo", -elo0),
            _ => format!(
                "accepted: {challenger} is less than {} Elo behind {other}, if at all",
                -elo0
            ),
        },
        Some(Verdict::Rejected) if *elo1 <= 0.0 => {
            format!(
                "rejected: {challenger} is weaker than {other}, by more than {} Elo",
                elo1.abs()
            )
        }
        Some(Verdict::Rejected) => match (stronger, weaker) {
            (Some(stronger), _) => format!("rejected: {stronger}, but by less than {elo1} Elo"),
            (_, Some(weaker)) => format!("rejected: {weaker}"),
            _ => format!("rejected: {challenger} does not lead {other} by as much as {elo1} Elo"),
        },
        Some(Verdict::Undecided) => {
            let forfeits =
                forfeits.strip_prefix(", ").map_or_else(String::new, |all| format!(" ({all})"));
            let words = match stronger.or(weaker) {
                Some(clear) => format!(
                    "{games}{forfeits} are too few to tell {elo0:+} Elo from {elo1:+}, though {clear}"
                ),
                None => format!(
                    "{games}{forfeits} give no verdict on whether {challenger} is {elo0:+} or {elo1:+} Elo against {other}"
                ),
            };
            let rounds = played / plan.games_per_round() as u64;
            let clauses = [
                Some(format!("undecided: {words}")),
                score.map(|score| what_can_show(score, rounds, clear_by)),
                sample.map(|sample| what_would_decide(test, sample, plan)),
            ];
            return Some(clauses.into_iter().flatten().collect());
        }
        None => {
            return Some(vec![format!(
                "undecided: {games} played{forfeits}, and then the run stopped"
            )]);
        }
    };
    Some(vec![format!("{found} ({games}{forfeits})")])
}

/// The least lead that would be called clear after so many `rounds`.
fn what_can_show(score: Estimate, rounds: u64, clear_by: f64) -> String {
    // A lopsided score varies less than a close one, so the spread is taken about a level score.
    let lead = (score.value - 0.5).abs();
    let least = clear_by * libm::hypot(score.reach(), 1.96 * lead / (rounds as f64).sqrt());
    let least = if lead > clear_by * score.reach() { least.min(lead) } else { least };
    if least >= 0.5 {
        return "so few games can show hardly any lead".to_owned();
    }
    let (elo, percent) = (elo_of(0.5 + least), 100.0 * (0.5 + least));
    let places = usize::from(elo < 10.0);
    format!(
        "that many games can show a lead of roughly {elo:.places$} Elo or more, a score of {percent:.*}%",
        places + 1
    )
}

fn what_would_decide(test: &Sprt, sample: &Sample, plan: &Plan) -> String {
    let games_in = |rounds: u64| rounds * plan.games_per_round() as u64;
    let why = match test.log_likelihood_ratio(sample) {
        ratio if ratio.abs() < Sprt::THRESHOLD => String::new(),
        ratio => format!(
            "the evidence favours {:+}, but under {} games it has to be overwhelming, and ",
            if ratio > 0.0 { test.elo1 } else { test.elo0 },
            grouped(games_in(Sprt::next_look(0)))
        ),
    };
    let games = games_in(test.rounds_to_decide(sample));
    let step = 10_u64.pow(games.ilog10().saturating_sub(1));
    format!("{why}about {} games should decide", grouped(games.next_multiple_of(step)))
}
