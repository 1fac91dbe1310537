//! From tallies to results.

use super::breakdown::breakdown;
use super::plan::Plan;
use super::progress::Progress;
use super::results::{Games, Pairing, Results, ratio};
use super::standings::{leader_score, standings};
use crate::engine::Tally;
use crate::stats::Evidence;

impl Results {
    /// Empty until every pairing has played a round.
    pub(crate) fn new(plan: &Plan, progress: &Progress) -> Self {
        let (pairs, tallies) = (plan.pairings(), &progress.tallies);
        if progress.fixtures < plan.group_count() as u64 {
            return Self::default();
        }
        let both_sides = |(pair, tally)| [0, 1].map(|side| Pairing::new(plan, pair, tally, side));
        let mut pairings: Vec<Pairing> =
            pairs.iter().copied().zip(tallies).flat_map(both_sides).collect();
        pairings.sort_by(|one, other| {
            (&one.strategy, &one.opponent).cmp(&(&other.strategy, &other.opponent))
        });

        let (standings, pooled) = standings(plan, progress, &pairings);
        Self {
            leader_score: leader_score(plan, progress, &pairings),
            standings,
            pooled,
            pairings,
            breakdown: breakdown(plan, &progress.facts),
        }
    }
}

impl Pairing {
    /// The figures of the pair's first strategy (`side` 0) or its second (1).
    fn new(plan: &Plan, pair: [usize; 2], tally: &Tally, side: usize) -> Self {
        let (totals, played) =
            (&tally.totals, tally.first.rounds() * plan.games_per_round() as u64);
        let first_wins = (totals.half_points - totals.ties) / 2;
        let wins = [first_wins, played - totals.ties - first_wins];
        // At one table, one's games as leader aren't the other's as follower.
        let score = |half_points, games| {
            (games > 0 && !plan.shares_a_table()).then(|| ratio(half_points, 2 * games))
        };
        let leading = score(totals.half_points_leading, totals.games_led);
        let following =
            score(totals.half_points - totals.half_points_leading, played - totals.games_led);
        let rest = |score: Option<f64>| score.map(|score| 1.0 - score);
        let (sample, score_leading, score_following) = match side {
            0 => (&tally.first, leading, following),
            _ => (&tally.first.reversed(), rest(following), rest(leading)),
        };
        Self {
            strategy: plan.strategies[pair[side]].label.clone(),
            opponent: plan.strategies[pair[1 - side]].label.clone(),
            games: Games { wins: wins[side], losses: wins[1 - side], ties: totals.ties },
            score: Evidence::new(sample).estimate(),
            points_per_game: ratio(totals.points[side], totals.finished),
            opponent_points_per_game: ratio(totals.points[1 - side], totals.finished),
            blocked_rate: ratio(totals.blocked_hands, totals.hands),
            tiles_per_game: ratio(totals.tiles, totals.finished),
            score_leading,
            score_following,
            forfeits: totals.forfeits[side],
            opponent_forfeits: totals.forfeits[1 - side],
        }
    }
}
