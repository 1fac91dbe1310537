//! How the games went: the leader's advantage, blocks and length, in all and by pairing.

use std::collections::BTreeMap;

use super::percent;
use crate::tournament::{Pairing, Plan, Results};

pub(super) struct Play {
    pub leader_score: String,
    /// With more than two sides, where it isn't 50%.
    pub leader_par: Option<String>,
    pub leader_interval: String,
    pub leader_advantage: &'static str,
    pub blocked: Spread,
    pub tiles: Spread,
}

/// A figure's mean over the pairings, and its range unless they all show the same.
pub(super) struct Spread {
    pub mean: String,
    pub range: Option<String>,
}

impl Play {
    pub fn new(plan: &Plan, results: &Results) -> Self {
        let (leader, par) = (results.leader_score, plan.par());
        Self {
            leader_par: (plan.rules.sides() > 2).then(|| percent(par, 1)),
            leader_score: percent(leader.value, leader.percent_decimals(1)),
            leader_interval: leader.interval_text(),
            leader_advantage: match leader {
                _ if leader.covers(par) => "too close to call",
                _ if leader.value > par => "an advantage",
                _ => "a handicap",
            },
            blocked: Spread::new(results, |pairing| pairing.blocked_rate, rate),
            tiles: Spread::new(results, |pairing| pairing.tiles_per_game, length),
        }
    }
}

impl Spread {
    fn new(results: &Results, figure: fn(&Pairing) -> f64, show: fn(f64) -> String) -> Self {
        let figures = || results.pairings.iter().filter(|pairing| pairing.was_played()).map(figure);
        let [least, most] =
            [f64::min, f64::max].map(|extreme| show(figures().reduce(extreme).unwrap_or_default()));
        Self {
            mean: show(results.mean(figure)),
            range: (least != most).then(|| format!("{least} to {most}")),
        }
    }
}

/// Each pairing from the side that ranks higher, or that ran a gauntlet. At one table there are none,
/// since every pairing has the same games.
pub(super) fn rows<'a>(plan: &Plan, results: &'a Results) -> Vec<&'a Pairing> {
    if plan.shares_a_table() {
        return Vec::new();
    }
    let ranks: BTreeMap<&String, usize> =
        results.standings.iter().map(|standing| &standing.strategy).zip(0..).collect();
    let ranks_of = |pairing: &&Pairing| [ranks[&pairing.strategy], ranks[&pairing.opponent]];
    let is_shown = |pairing: &&Pairing| match plan.gauntlet() {
        Some(featured) => pairing.strategy == featured,
        None => ranks_of(pairing).is_sorted(),
    };
    let mut pairings: Vec<&Pairing> = results.pairings.iter().filter(is_shown).collect();
    pairings.sort_by_cached_key(ranks_of);
    pairings
}

impl Pairing {
    /// Its scores when leading and when not, its blocked rate and its length, each if it has one.
    pub(super) fn details(&self) -> [Option<String>; 4] {
        let blocked = self.was_played().then(|| rate(self.blocked_rate));
        let tiles = self.was_played().then(|| length(self.tiles_per_game));
        [self.score_leading.map(rate), self.score_following.map(rate), blocked, tiles]
    }
}

fn rate(fraction: f64) -> String {
    percent(fraction, 1)
}

fn length(tiles: f64) -> String {
    format!("{tiles:.1}")
}
