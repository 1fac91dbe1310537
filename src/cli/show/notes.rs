//! The words that stand beside a run's tables.

use std::collections::BTreeSet;

use super::text::wrap;
use crate::text::{counted, grouped, printable};
use crate::{Forfeit, Standing, Summary, SweepSummary};

pub(super) fn cheat_note(label: &str) -> String {
    format!("{} cheats: it sees every tile.", printable(label))
}

/// Which network each player has, if any, as lines.
pub(super) fn network_notes(summary: &Summary) -> Vec<String> {
    let note = |(label, rules)| printable(&format!("{label} plays a network trained for {rules}."));
    let notes: BTreeSet<String> = summary.networks().map(note).collect();
    notes.iter().flat_map(|note| wrap(note, 2)).collect()
}

/// Names each player whose network isn't the same in every mix, which could pass for an effect of the rules.
pub(crate) fn changing_networks(sweep: &SweepSummary) -> Vec<String> {
    let by_mix: Vec<BTreeSet<_>> = sweep.runs().map(|(_, run)| run.networks().collect()).collect();
    let changing = by_mix.iter().flatten().filter(|it| !by_mix.iter().all(|mix| mix.contains(it)));
    let labels: BTreeSet<&str> = changing.map(|&(label, _)| label).collect();
    let note = |label| {
        format!("{label} doesn't have the same network in every mix, which moves its score too.")
    };
    labels.into_iter().flat_map(|label| wrap(&printable(&note(label)), 2)).collect()
}

/// `500 games a pairing`.
pub(crate) fn games_each(summary: &Summary, games: u64) -> String {
    counted(games, "game") + if summary.is_one_table() { " at one table" } else { " a pairing" }
}

/// What even a quiet run has to say: of networks that play by strange rules, and of forfeits.
pub(crate) fn cautions(summary: &Summary) -> Vec<String> {
    let untrained = summary.untrained_notes().into_iter().flat_map(|it| wrap(&printable(&it), 2));
    untrained.chain(forfeit_notes(summary)).collect()
}

/// How many games each entrant forfeited, and why, as lines.
fn forfeit_notes(summary: &Summary) -> Vec<String> {
    let (results, known) = (summary.results(), summary.forfeits());
    let note = |&Standing { ref strategy, games, forfeits, .. }: &Standing| {
        let known = known.iter().filter(|forfeit| forfeit.label() == *strategy);
        let earlier = forfeits.saturating_sub(known.clone().map(Forfeit::games).sum());
        let cause = |forfeit: &Forfeit| {
            let how =
                if forfeit.is_unplayed() { "unplayed, given up on since" } else { "in which" };
            format!("{} {how} it {}", grouped(forfeit.games()), forfeit.cause())
        };
        let mut causes: Vec<String> = known.map(cause).collect();
        if earlier > 0 && !causes.is_empty() {
            causes.push(format!("{} before the run was resumed", grouped(earlier)));
        }
        let (lost, all) = (counted(forfeits, "game"), grouped(games.total()));
        let why =
            if causes.is_empty() { String::new() } else { format!(": {}", causes.join("; ")) };
        (forfeits > 0).then(|| printable(&format!("{strategy} forfeited {lost} of {all}{why}.")))
    };
    results.standings.iter().filter_map(note).flat_map(|note| wrap(&note, 2)).collect()
}
