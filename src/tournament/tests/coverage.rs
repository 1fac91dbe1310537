//! How often each kind of interval holds its true value, in invented games whose odds are known.
//!
//! One star meets equal rivals. A game goes to a seat in proportion to its player's strength, and one
//! game in fifty is a tie. Half of the deals are lucky for the star or unlucky, in every game on them.

use std::collections::BTreeMap;

use rand::RngExt;

use super::*;
use crate::engine::Fact;
use crate::stats::{Estimate, Evidence, blend, elo_of};

const TIES: f64 = 0.02;
/// What a deal multiplies the star's strength by, each as likely as the others.
const LUCK: [f64; 4] = [1.0 / 3.0, 1.0, 1.0, 3.0];

/// Who meets whom, at a table of how many.
#[derive(Clone, Copy, Debug)]
enum Field {
    Duel { seats: usize },
    Pairs,
    RoundRobin { entrants: usize },
    Gauntlet { entrants: usize },
    OneTable { seats: usize },
}

impl Field {
    /// The star is entrant 0.
    fn runner(self) -> Runner {
        let solo = |seats| format!("block set=9 hand=5 players={seats}");
        let (text, format, entrants) = match self {
            Self::Duel { seats } => (solo(seats), Format::RoundRobin, 2),
            Self::Pairs => ("partners".into(), Format::RoundRobin, 2),
            Self::RoundRobin { entrants } => (solo(2), Format::RoundRobin, entrants),
            Self::Gauntlet { entrants } => (solo(2), Format::Gauntlet("0".into()), entrants),
            Self::OneTable { seats } => (solo(seats), Format::OneTable, seats),
        };
        let plan = Plan { format, by: vec![Fact::Seat], ..Plan::new(rules(&text)) };
        let names: Vec<String> = (0..entrants).map(|label| format!("{label}=random")).collect();
        let mut entrants = factories(&names, &plan.rules);
        if let Self::Pairs = self {
            entrants[0] = PlayerFactory::pair("0", [entrants[1].clone(), entrants[1].clone()]);
        }
        Runner::new(plan, entrants, Setup::default()).unwrap()
    }
}

/// The true values for a star of some strength.
struct Truth {
    strength: f64,
    /// The star's score in the standings, and then a rival's.
    scores: [f64; 2],
    /// The star's score in a pairing.
    pairing: f64,
    /// The star's score in the breakdown, which counts a game once for each of its seats.
    by_seat: f64,
}

impl Truth {
    fn new(plan: &Plan, strength: f64) -> Self {
        let (sides, rivals) = (plan.rules.sides() as f64, plan.strategies.len() as f64 - 1.0);
        // The star's score, and that of each of its seats, when it holds so many sides.
        let holding = |own: f64| {
            let wins =
                LUCK.map(|luck| own * luck * strength / (own * luck * strength + sides - own));
            (1.0 - TIES) * wins.iter().sum::<f64>() / LUCK.len() as f64
        };
        let (alone, crowd) = (holding(1.0), holding(sides - 1.0));
        if plan.shares_a_table() {
            let star = alone + TIES / sides;
            let rival = (1.0 - star) / rivals;
            return Self {
                strength,
                scores: [star, rival],
                pairing: 0.5 + (star - rival) / 2.0,
                by_seat: star,
            };
        }
        let star = f64::midpoint(alone, crowd) + TIES / 2.0;
        let others = if plan.gauntlet().is_some() { 0.0 } else { rivals - 1.0 };
        let rival = (1.0 - star + others / 2.0) / (1.0 + others);
        Self {
            strength,
            scores: [star, rival],
            pairing: star,
            by_seat: (alone + crowd + TIES) / sides,
        }
    }

    /// With the strength at which the star's standing is `score`, or as near as ties allow.
    fn scoring(plan: &Plan, score: f64) -> Self {
        let (mut low, mut high) = (0.1_f64, 1e4_f64);
        for _ in 0..50 {
            let middle = (low * high).sqrt();
            *(if Self::new(plan, middle).scores[0] < score { &mut low } else { &mut high }) =
                middle;
        }
        Self::new(plan, low)
    }
}

fn invent_run(
    Runner { plan, arena, .. }: &Runner,
    strength: f64,
    rounds: u64,
    seed: u64,
) -> Progress {
    let mut rng = crate::game::seeds::SeedSequence::new(seed, "invented").rng();
    let luck: Vec<f64> = (0..rounds).map(|_| LUCK[rng.random_range(0..LUCK.len())]).collect();
    let job = Job { first_round: 0, stride: 1, rounds, groups: 0..plan.group_count() };
    let result = arena.pretend(&job, |round, seated| {
        let star = strength * luck[round as usize];
        let weights =
            seated[..plan.rules.sides()].iter().map(|&it| if it == 0 { star } else { 1.0 });
        let mut left = rng.random::<f64>() * weights.clone().sum::<f64>() / (1.0 - TIES);
        weights.into_iter().position(|weight| {
            left -= weight;
            left < 0.0
        })
    });
    let mut progress = Progress::new(plan);
    progress.advance(&job, &result);
    progress
}

/// Each interval of one run, by its kind, with the value that it should hold.
fn intervals(
    plan: &Plan,
    progress: &Progress,
    truth: &Truth,
) -> Vec<(&'static str, Estimate, f64)> {
    let results = Results::new(plan, progress);
    let [star, rival] = ["0", "1"].map(|label| results.standing(label).unwrap());
    let mut all = vec![
        ("a pairing", results.pairing("0", "1").unwrap().score, truth.pairing),
        ("the star's standing", star.score, truth.scores[0]),
        ("a rival's standing", rival.score, truth.scores[1]),
        ("the leader", results.leader_score, 1.0 / plan.rules.sides() as f64),
    ];
    // Rivals that are pooled meet only the star, unless all share a table.
    let mut copies = plan.clone();
    for (spec, copy) in copies.strategies[1..].iter_mut().zip(1..) {
        spec.label = format!("1#{copy}");
    }
    let pooled = Results::new(&copies, progress).pooled;
    let rivals = pooled.iter().find(|pool| pool.copies[0] == 1).unwrap();
    let share = if plan.shares_a_table() { truth.scores[1] } else { 1.0 - truth.pairing };
    all.push(("pooled copies", rivals.score, share));
    // The first seat is in every breakdown.
    all.extend(results.breakdown.first().map(|split| ("a breakdown", split.score, truth.by_seat)));

    // Zero is the mean of those that have a finite rating.
    let is_rated =
        |standing: &&Standing| standing.elo.low.is_finite() || standing.elo.high.is_finite();
    let rated = results.standings.iter().filter(is_rated).count().max(1) as f64;
    let lead = if is_rated(&star) { elo_of(truth.pairing) } else { 0.0 };
    all.push(("the star's Elo", star.elo, lead - lead / rated));
    all.push(("a rival's Elo", rival.elo, -lead / rated));

    // `explain` takes one pairing of a gauntlet from another. Here they are a star's and a level one's.
    if !plan.shares_a_table() && plan.gauntlet().is_none() && plan.strategies.len() > 2 {
        let with_1 =
            [0, plan.strategies.len() - 1].map(|it| Evidence::new(&progress.tallies[it].first));
        all.push(("a gain", blend(&with_1, &[1.0, -1.0]), truth.pairing - 0.5));
    }
    all
}

/// Prints, and checks, the worst coverage of each kind of interval in each of the `fields`.
fn assert_intervals_hold(fields: &[Field], scores: &[f64], all_rounds: &[u64], runs: u64) {
    let mut worst = BTreeMap::new();
    for (field, runner) in fields.iter().map(|field| (field, field.runner())) {
        let (plan, family) = (&runner.plan, format!("{field:?}"));
        let family = family.split(' ').next().unwrap().to_owned();
        for (&score, &rounds) in
            scores.iter().flat_map(|it| all_rounds.iter().map(move |n| (it, n)))
        {
            let truth = Truth::scoring(plan, score.max(plan.level()));
            let mut held = BTreeMap::<&str, f64>::new();
            for seed in 0..runs {
                let progress = invent_run(&runner, truth.strength, rounds, seed);
                for (kind, interval, value) in intervals(plan, &progress, &truth) {
                    *held.entry(kind).or_default() +=
                        f64::from(interval.covers(value)) / runs as f64;
                }
            }
            for (kind, share) in held {
                let case = (share, format!("{field:?} at {:.2}, {rounds} rounds", truth.scores[0]));
                let least = worst.entry((kind, family.clone())).or_insert(case.clone());
                if share < least.0 {
                    *least = case;
                }
            }
        }
    }
    for ((kind, _), (share, case)) in &worst {
        println!("{kind}: {:.1}%, in {case}", 100.0 * share);
    }
    assert!(worst.values().all(|&(share, _)| share >= 0.93));
}

#[test]
fn intervals_hold_a_strong_players_figures_in_short_runs() {
    let fields = [
        Field::Duel { seats: 3 },
        Field::Pairs,
        Field::RoundRobin { entrants: 4 },
        Field::Gauntlet { entrants: 5 },
        Field::OneTable { seats: 5 },
    ];
    assert_intervals_hold(&fields, &[0.95], &[1, 20], 400);
}

/// Gives the figures in `docs/statistics.md`.
#[test]
#[ignore = "it takes some minutes"]
fn intervals_hold_at_every_score_size_and_table() {
    let mut fields = vec![Field::Pairs];
    fields.extend((2..=8).map(|seats| Field::Duel { seats }));
    fields.extend((3..=8).map(|seats| Field::OneTable { seats }));
    fields.extend([3, 6].map(|entrants| Field::RoundRobin { entrants }));
    fields.extend([3, 6].map(|entrants| Field::Gauntlet { entrants }));
    assert_intervals_hold(&fields, &[0.0, 0.7, 0.85, 0.95], &[1, 2, 4, 10, 42, 150], 2000);
}
