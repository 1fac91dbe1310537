//! Each strategy against all its opponents, and the side that led against the rest.

use super::one_table::OneTable;
use super::plan::Plan;
use super::progress::Progress;
use super::results::{Games, Pairing, Pooled, Standing};
use crate::engine::{Tally, Totals};
use crate::stats::{Estimate, Evidence, Meeting, Sample, blend, ratings};

/// Each entrant by itself, and then with copies pooled. Both are best first.
pub(super) fn standings(
    plan: &Plan,
    progress: &Progress,
    pairings: &[Pairing],
) -> (Vec<Standing>, Vec<Pooled>) {
    let tallies = &progress.tallies;
    let evidence: Vec<Evidence> = tallies.iter().map(|tally| Evidence::new(&tally.first)).collect();
    let elo = elo(plan, tallies, &evidence);
    let table = OneTable::new(plan, progress, pairings);
    let ranked = |pools: &[Vec<usize>]| rank(plan, pools, tallies, &evidence, table.as_ref());
    let standing = |Pooled { copies, strategy, score, clear_of_next }| Standing {
        games: table
            .as_ref()
            .map_or_else(|| games_of(&strategy, pairings), |it| it.games(copies[0])),
        elo: elo[copies[0]],
        forfeits: forfeits_of(plan, &strategy, pairings),
        strategy,
        score,
        clear_of_next,
    };
    let alone = ranked(&(0..plan.strategies.len()).map(|place| vec![place]).collect::<Vec<_>>());
    let pooled = match plan.pools() {
        pools if pools.len() == 1 => Vec::new(),
        pools if pools.len() == alone.len() => alone.clone(),
        pools => ranked(&pools),
    };
    (alone.into_iter().map(standing).collect(), pooled)
}

/// Puts two or more `pools` of strategies in order, each as one entrant.
fn rank(
    plan: &Plan,
    pools: &[Vec<usize>],
    tallies: &[Tally],
    evidence: &[Evidence],
    table: Option<&OneTable>,
) -> Vec<Pooled> {
    let pool_of = |place| pools.iter().position(|pool| pool.contains(&place)).unwrap_or_default();
    let pairs: Vec<[usize; 2]> = plan.pairings().iter().map(|pair| pair.map(pool_of)).collect();
    let signs = |pool: usize| {
        pairs.iter().map(move |pair| f64::from(pair[0] == pool) - f64::from(pair[1] == pool))
    };
    // An opponent counts once, however many copies it has.
    let rounds = pairs.iter().zip(tallies).map(|(pair, tally)| {
        tally.first.rounds() as f64 / (pools[pair[0]].len() * pools[pair[1]].len()) as f64
    });
    let own_shares = |pool| shares(signs(pool).zip(rounds.clone()).map(|(sign, it)| sign * it));
    // In a gauntlet only scores against the featured strategy compare, and it is level with itself.
    let weights_of = |pool: usize| match plan.featured().map(pool_of) {
        Some(featured) if featured == pool => vec![0.0; pairs.len()],
        _ => own_shares(pool),
    };
    let is_clear = |ahead: usize, behind: usize| {
        let gaps = weights_of(ahead).into_iter().zip(weights_of(behind)).zip(&pairs);
        // At one table, their own pairings are the whole of the gap between two.
        let counts =
            |pair: &[usize; 2]| table.is_none() || pair.contains(&ahead) && pair.contains(&behind);
        let weights = gaps.map(|((ours, theirs), pair)| (ours - theirs) * f64::from(counts(pair)));
        blend(evidence, &weights.collect::<Vec<_>>()).low > 0.0
    };
    let mut order: Vec<usize> = (0..pools.len()).collect();
    order.sort_by_cached_key(|&pool| {
        let merit = match table {
            Some(table) => table.share(&pools[pool]),
            None => blend(evidence, &weights_of(pool)).value,
        };
        (merit * -1e13).round() as i64
    });
    let pooled = |(rank, &pool): (usize, &usize)| Pooled {
        copies: pools[pool].clone(),
        strategy: plan.strategies[pools[pool][0]].label.clone(),
        score: match table {
            Some(table) => table.score(&pools[pool], evidence, &signs(pool).collect::<Vec<_>>()),
            None => blended_score(evidence, &own_shares(pool)),
        },
        clear_of_next: order.get(rank + 1).is_none_or(|&next| is_clear(pool, next)),
    };
    order.iter().enumerate().map(pooled).collect()
}

/// Where the tallies are lost, the first copy of a strategy stands for them all.
pub(crate) fn pooled_without_tallies(plan: &Plan, standings: &[Standing]) -> Vec<Pooled> {
    let pools = plan.pools();
    let first_copy = |standing: &Standing| {
        let Standing { strategy, score, clear_of_next, .. } = standing.clone();
        let copies = pools.iter().find(|pool| plan.strategies[pool[0]].label == strategy)?.clone();
        (pools.len() > 1).then_some(Pooled { copies, strategy, score, clear_of_next })
    };
    let mut pooled: Vec<Pooled> = standings.iter().filter_map(first_copy).collect();
    if plan.has_copies() {
        for rank in 0..pooled.len() {
            let is_clear = |next: &Pooled| pooled[rank].score.low > next.score.high;
            pooled[rank].clear_of_next = pooled.get(rank + 1).is_none_or(is_clear);
        }
    }
    pooled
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
