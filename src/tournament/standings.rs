//! Each strategy against all its opponents, and the side that led against the rest.

use super::one_table::OneTable;
use super::plan::Plan;
use super::progress::Progress;
use super::results::{Games, Pairing, Standing};
use crate::engine::{Tally, Totals};
use crate::stats::{Estimate, Evidence, Meeting, Sample, blend, ratings};

/// Best first.
pub(super) fn standings(plan: &Plan, progress: &Progress, pairings: &[Pairing]) -> Vec<Standing> {
    let (pairs, tallies) = (plan.pairings(), &progress.tallies);
    let evidence: Vec<Evidence> = tallies.iter().map(|tally| Evidence::new(&tally.first)).collect();
    let elo = elo(plan, tallies, &evidence);
    let table = OneTable::new(plan, progress, pairings);
    let own_shares = |strategy: usize| {
        let sign =
            |pair: &[usize; 2]| f64::from(pair[0] == strategy) - f64::from(pair[1] == strategy);
        shares(
            pairs.iter().zip(tallies).map(|(pair, tally)| sign(pair) * tally.first.rounds() as f64),
        )
    };
    // In a gauntlet only scores against the featured strategy compare, and it is level with itself.
    let weights_of = |strategy: usize| match plan.featured() {
        Some(featured) if featured == strategy => vec![0.0; pairs.len()],
        _ => own_shares(strategy),
    };
    let is_clear = |ahead: usize, behind: usize| {
        let gaps = weights_of(ahead).into_iter().zip(weights_of(behind)).zip(&pairs);
        // At one table, their own pairing is the whole of the gap between two players.
        let counts =
            |pair: &[usize; 2]| table.is_none() || pair.contains(&ahead) && pair.contains(&behind);
        let weights = gaps.map(|((ours, theirs), pair)| (ours - theirs) * f64::from(counts(pair)));
        blend(&evidence, &weights.collect::<Vec<_>>()).low > 0.0
    };
    let mut order: Vec<usize> = (0..plan.strategies.len()).collect();
    order.sort_by_cached_key(|&strategy| {
        let merit = match &table {
            Some(table) => table.share(strategy),
            None => blend(&evidence, &weights_of(strategy)).value,
        };
        (merit * -1e13).round() as i64
    });

    let standing = |(rank, &strategy): (usize, &usize)| {
        let (label, shares) = (&plan.strategies[strategy].label, own_shares(strategy));
        let (games, score) = match &table {
            Some(table) => (table.games(strategy), table.score(strategy, &evidence, &shares)),
            None => (games_of(label, pairings), blended_score(&evidence, &shares)),
        };
        Standing {
            strategy: label.clone(),
            games,
            score,
            elo: elo[strategy],
            forfeits: forfeits_of(plan, label, pairings),
            clear_of_next: order.get(rank + 1).is_none_or(|&next| is_clear(strategy, next)),
        }
    };
    order.iter().enumerate().map(standing).collect()
}

fn elo(plan: &Plan, tallies: &[Tally], evidence: &[Evidence]) -> Vec<Estimate> {
    let all = plan.pairings().into_iter().zip(tallies).zip(evidence);
    // Games that both sides forfeit are ties, but they say nothing of strength.
    let meetings = all.filter_map(|((pair, tally), evidence)| {
        let Totals { finished, ties, .. } = tally.totals;
        let games = tally.first.rounds() * plan.games_per_round() as u64;
        (finished > 0 || ties < games).then_some(Meeting { pair, evidence, finished })
    });
    ratings(plan.strategies.len(), &meetings.collect::<Vec<_>>())
}

/// At one table, each of a strategy's pairings has counted every forfeit.
pub(crate) fn forfeits_of(plan: &Plan, label: &str, pairings: &[Pairing]) -> u64 {
    let own = pairings.iter().filter(|pairing| pairing.strategy == label);
    own.map(|pairing| pairing.forfeits).sum::<u64>() / (plan.members() as u64 - 1)
}

fn games_of(label: &str, pairings: &[Pairing]) -> Games {
    let own = || pairings.iter().filter(|it| it.strategy == label).map(|it| it.games);
    Games {
        wins: own().map(|games| games.wins).sum(),
        losses: own().map(|games| games.losses).sum(),
        ties: own().map(|games| games.ties).sum(),
    }
}

/// Anything from 0 to 1 if every round had a forfeit.
pub(super) fn leader_score(plan: &Plan, progress: &Progress, pairings: &[Pairing]) -> Estimate {
    let (tallies, par) = (&progress.tallies[..plan.group_count()], plan.par());
    let samples: Vec<&Sample> =
        tallies.iter().map(|tally| &tally.leader).filter(|sample| sample.rounds() > 0).collect();
    if samples.is_empty() {
        return Estimate::new(par, 0.0, 1.0);
    }
    let evidence: Vec<Evidence> = samples.iter().map(|sample| Evidence::new(sample)).collect();
    let score = blended_score(&evidence, &shares(samples.iter().map(|it| it.rounds() as f64)));

    // The samples count a tie as a half, which is too much with more than two sides.
    let ties = match OneTable::new(plan, progress, pairings) {
        Some(table) => table.ties(),
        None => tallies.iter().map(|tally| tally.totals.ties).sum(),
    };
    let excess = (0.5 - par) * ties as f64 / progress.games(plan) as f64;
    score.map(|score| score - excess).as_score()
}

/// Scales signed counts of rounds so that their sizes sum to one.
fn shares(rounds: impl Iterator<Item = f64> + Clone) -> Vec<f64> {
    let total: f64 = rounds.clone().map(f64::abs).sum();
    rounds.map(|rounds| rounds / total).collect()
}

fn blended_score(evidence: &[Evidence], shares: &[f64]) -> Estimate {
    blend(evidence, shares).map(|lead| 0.5 + lead).as_score()
}
