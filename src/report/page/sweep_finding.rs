//! The top of a sweep's page: who is the strongest, and whether that changes with the rules.

use super::name;
use crate::store::MixResult;
use crate::text::{counted, group_by_key, listed};
use crate::tournament::{Grid, Plan};

/// More names or clauses than this are counted, not listed.
const MAX_LISTED: usize = 3;

/// `runs` are those with results, in order.
pub(super) fn sentence(grid: &Grid, runs: &[MixResult], is_complete: bool) -> String {
    let Some(plan) = runs.first().map(|run| &run.manifest.settings.plan) else {
        return "No whole round has been played, so there are no results.".to_owned();
    };
    let all = counted(runs.len() as u64, "tournament") + if is_complete { "" } else { " so far" };
    match plan.gauntlet() {
        _ if plan.is_among_equals() => {
            format!("How the game changes with {}", grid.keys().collect::<Vec<_>>().join(" and "))
        }
        Some(featured) => format!("Of {all}, {} {}.", name(plan, featured), record(plan, runs)),
        None => strongest(plan, runs, &all),
    }
}

fn strongest(plan: &Plan, runs: &[MixResult], all: &str) -> String {
    let clear = runs.iter().filter_map(|run| {
        let best = run.results.pooled.first().filter(|best| best.clear_of_next)?;
        Some((name(plan, &best.strategy), run))
    });
    let mut winners = group_by_key(clear);
    let close = match runs.len() - winners.iter().map(|(_, won)| won.len()).sum::<usize>() {
        0 => String::new(),
        close => format!(", with {close} too close to call"),
    };
    let spans: Option<Vec<String>> =
        winners.iter().map(|(best, won)| Some(format!("{best} at {}", span(runs, won)?))).collect();
    winners.sort_by_key(|(_, won)| std::cmp::Reverse(won.len()));
    match (&winners[..], spans) {
        ([], _) => format!("No strategy is clearly the strongest in any of {all}."),
        ([(best, won)], _) => format!("{best} is the strongest in {} of {all}{close}.", won.len()),
        (_, Some(spans)) => {
            format!("The strongest changes with {}: {}{close}.", runs[0].mix.0[0].0, listed(spans))
        }
        (_, None) => {
            let counts = winners.iter().map(|(best, won)| format!("{best} in {}", won.len()));
            format!("The strongest changes over {all}: {}{close}.", listed(counts.collect()))
        }
    }
}

/// Such as `3 to 6`, if one number alone is varied, and the runs that were `won` are next to each other.
fn span(runs: &[MixResult], won: &[&MixResult]) -> Option<String> {
    let number = |run: &MixResult| match &run.mix.0[..] {
        [(_, value)] => value.parse::<u64>().ok(),
        _ => None,
    };
    let numbers: Vec<u64> = runs.iter().map(number).collect::<Option<_>>()?;
    let (first, last) = (number(won.first()?)?, number(won.last()?)?);
    let within = numbers.iter().filter(|it| (first..=last).contains(it)).count();
    (within == won.len())
        .then(|| if first == last { first.to_string() } else { format!("{first} to {last}") })
}

/// In how many tournaments of a gauntlet its first strategy beats each opponent, and loses to it.
fn record(plan: &Plan, runs: &[MixResult]) -> String {
    let scores = runs.iter().flat_map(|run| run.results.pooled_scores(plan));
    let records = group_by_key(scores).into_iter().map(|(opponent, scores)| {
        let won = scores.iter().filter(|score| score.low > 0.5).count();
        ([won, scores.iter().filter(|score| score.high < 0.5).count()], name(plan, opponent))
    });
    let alike = group_by_key(records);
    if alike.len() > MAX_LISTED {
        let total = |side: usize| alike.iter().map(|it| it.0[side] * it.1.len()).sum::<usize>();
        let pairings = runs.len() * alike.iter().map(|it| it.1.len()).sum::<usize>();
        return format!("wins {} of its {pairings} pairings and loses {}", total(0), total(1));
    }
    let clause = |(record, names): ([usize; 2], Vec<String>)| {
        let them = match names.len() {
            ..=MAX_LISTED => listed(names),
            many => format!("{many} opponents"),
        };
        match record {
            [0, 0] => format!("is too close to {them} to call"),
            [won, 0] => format!("beats {them} in {won}"),
            [0, lost] => format!("loses to {them} in {lost}"),
            [won, lost] => format!("beats {them} in {won} but loses in {lost}"),
        }
    };
    listed(alike.into_iter().map(clause).collect())
}
