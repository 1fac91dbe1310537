//! The columns of each file.

use super::mix::MixResult;
use crate::stats::Estimate;
use crate::store::manifest::{Manifest, Status};
use crate::text::spreadsheet::{as_text, decimal, fraction, to_csv};
use crate::tournament::{Games, Grid, Results, Shard};

const GAME_COLUMNS: [&str; 8] =
    ["games", "wins", "losses", "ties", "win_rate", "score", "score_low", "score_high"];
const PAIRING_COLUMNS: [&str; 9] = [
    "points_per_game",
    "opponent_points_per_game",
    "blocked_rate",
    "tiles_per_game",
    "score_leading",
    "score_following",
    "forfeits",
    "opponent_forfeits",
    "note",
];
const STANDING_COLUMNS: [&str; 5] = ["elo", "elo_low", "elo_high", "clear_of_next", "note"];
const BREAKDOWN_COLUMNS: [&str; 10] = [
    "fact",
    "value",
    "strategy",
    "games",
    "wins",
    "losses",
    "ties",
    "score",
    "score_low",
    "score_high",
];
const SWEEP_COLUMNS: [&str; 9] = [
    "leader_score",
    "leader_score_low",
    "leader_score_high",
    "blocked_rate",
    "tiles_per_game",
    "hands_per_game",
    "tie_rate",
    "choices_per_turn",
    "comeback_rate",
];
/// These follow where any strategy has copies.
const POOLED_COLUMNS: [&str; 4] =
    ["pooled_score", "pooled_score_low", "pooled_score_high", "pooled_clear_of_next"];

pub(crate) fn pairings_csv(manifest: &Manifest, results: &Results) -> String {
    let rows = results.pairings.iter().map(|pairing| {
        let mut row = vec![as_text(&pairing.strategy), as_text(&pairing.opponent)];
        row.extend(game_cells(pairing.games, pairing.score));
        let means = [
            pairing.points_per_game,
            pairing.opponent_points_per_game,
            pairing.blocked_rate,
            pairing.tiles_per_game,
        ];
        row.extend(means.map(fraction));
        row.extend(
            [pairing.score_leading, pairing.score_following]
                .map(|score| score.map(fraction).unwrap_or_default()),
        );
        row.extend([pairing.forfeits, pairing.opponent_forfeits].map(|count| count.to_string()));
        row.push(note(
            manifest,
            &[&pairing.strategy, &pairing.opponent],
            manifest.status == Status::Partial,
        ));
        row
    });
    to_csv(&[&["strategy", "opponent"][..], &GAME_COLUMNS, &PAIRING_COLUMNS].concat(), rows)
}

pub(crate) fn standings_csv(manifest: &Manifest, results: &Results) -> String {
    to_csv(
        &standings_header(),
        standings_rows(manifest, results, manifest.status == Status::Partial),
    )
}

fn standings_header() -> Vec<&'static str> {
    [&["rank", "strategy"][..], &GAME_COLUMNS, &STANDING_COLUMNS].concat()
}

fn standings_rows(
    manifest: &Manifest,
    results: &Results,
    is_partial: bool,
) -> impl Iterator<Item = Vec<String>> {
    results.standings.iter().zip(1_u32..).map(move |(standing, rank)| {
        let mut row = vec![rank.to_string(), as_text(&standing.strategy)];
        row.extend(game_cells(standing.games, standing.score));
        row.extend(elo_cells(standing.elo));
        row.push(yes_or_no(standing.clear_of_next));
        row.push(note(manifest, &[&standing.strategy], is_partial));
        row
    })
}

pub(crate) fn breakdown_csv(results: &Results) -> String {
    let rows = results.breakdown.iter().map(|split| {
        let names = [split.fact.to_string(), split.value.clone(), as_text(&split.strategy)];
        [&names[..], &count_cells(split.games), &score_cells(split.score)].concat()
    });
    to_csv(&BREAKDOWN_COLUMNS, rows)
}

/// The standings of each run, between its mix and how its games went.
pub(crate) fn sweep_csv(grid: &Grid, runs: &[MixResult]) -> String {
    let has_pools = runs.iter().any(|run| {
        let plan = &run.manifest.settings.plan;
        plan.has_copies() && !plan.is_among_equals()
    });
    let added = if has_pools { POOLED_COLUMNS.len() } else { 0 };
    let rows = runs.iter().flat_map(|&MixResult { mix, manifest, results, character: it }| {
        let values: Vec<String> = mix.names().iter().map(|(_, value)| as_text(value)).collect();
        let leader = score_cells(results.leader_score);
        let means = [
            Some(it.blocked_rate),
            Some(it.tiles_per_game),
            it.hands_per_game,
            Some(it.tie_rate),
            it.choices_per_turn,
            it.comeback_rate,
        ];
        let means = means.map(|mean| mean.map(fraction).unwrap_or_default());
        let pooled =
            results.standings.iter().map(|it| pooled_cells(manifest, results, &it.strategy));
        (standings_rows(manifest, results, it.is_partial).zip(pooled)).map(move |(row, pooled)| {
            [&values[..], &row, &leader, &means, &pooled[..added]].concat()
        })
    });
    let keys: Vec<&str> = grid.keys().collect();
    to_csv(
        &[&keys[..], &standings_header(), &SWEEP_COLUMNS, &POOLED_COLUMNS[..added]].concat(),
        rows,
    )
}

fn pooled_cells(manifest: &Manifest, results: &Results, label: &str) -> [String; 4] {
    let is_it = |&place: &usize| manifest.settings.plan.strategies[place].label == label;
    let pool = results.pooled.iter().find(|pool| pool.copies.iter().any(is_it));
    pool.map_or_else(Default::default, |pool| {
        let [score, low, high] = score_cells(pool.score);
        [score, low, high, yes_or_no(pool.clear_of_next)]
    })
}

fn yes_or_no(flag: bool) -> String {
    if flag { "yes" } else { "no" }.to_owned()
}

fn game_cells(games: Games, score: Estimate) -> Vec<String> {
    [&count_cells(games)[..], &[fraction(games.win_rate())], &score_cells(score)].concat()
}

fn count_cells(games: Games) -> [String; 4] {
    [games.total(), games.wins, games.losses, games.ties].map(|count| count.to_string())
}

fn score_cells(score: Estimate) -> [String; 3] {
    [score.value, score.low, score.high].map(fraction)
}

fn elo_cells(elo: Estimate) -> [String; 3] {
    match [elo.value, elo.low, elo.high].map(|elo| decimal(elo, 2)) {
        _ if elo.is_unknown() => Default::default(),
        [value, ..] if elo.value.is_infinite() => [value, String::new(), String::new()],
        cells => cells,
    }
}

/// What a reader of this row alone must know.
fn note(manifest: &Manifest, labels: &[&String], is_partial: bool) -> String {
    let plan = &manifest.settings.plan;
    let named = plan.strategies.iter().filter(|spec| labels.contains(&&spec.label));
    let cheats = named.flat_map(|spec| spec.players()).filter(|player| player.cheats);
    let mut notes: Vec<String> = cheats.map(|spec| format!("{} cheats", spec.name)).collect();
    notes.dedup();
    notes.extend(is_partial.then(|| "partial run".to_owned()));
    notes.extend(
        (plan.shard != Shard::WHOLE)
            .then(|| format!("shard {} of {}", plan.shard.index, plan.shard.count)),
    );
    notes.join(" and ")
}
