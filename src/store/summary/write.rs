//! The columns of each file.

use super::mix::MixResult;
use super::table::Cell::{self, Blank, Count, Figure, Flag, Setting, Text};
use super::table::Table;
use crate::stats::Estimate;
use crate::store::manifest::{Manifest, Status};
use crate::tournament::{Games, Grid, Results, Shard, Standing};

pub(crate) fn pairings_table(manifest: &Manifest, results: &Results) -> Table {
    let (mut table, rows) = (Table::default(), &results.pairings);
    table.add("strategy", rows, |it| Text(it.strategy.clone()));
    table.add("opponent", rows, |it| Text(it.opponent.clone()));
    table.add_games(rows, |it| it.games);
    table.add("win_rate", rows, |it| Cell::figure(it.games.win_rate()));
    table.add_score("score", rows, |it| Some(it.score));
    table.add("points_per_game", rows, |it| Cell::figure(it.points_per_game));
    table.add("opponent_points_per_game", rows, |it| Cell::figure(it.opponent_points_per_game));
    table.add("blocked_rate", rows, |it| Cell::figure(it.blocked_rate));
    table.add("tiles_per_game", rows, |it| Cell::figure(it.tiles_per_game));
    table.add("score_leading", rows, |it| Cell::figure(it.score_leading));
    table.add("score_following", rows, |it| Cell::figure(it.score_following));
    table.add("forfeits", rows, |it| Count(it.forfeits));
    table.add("opponent_forfeits", rows, |it| Count(it.opponent_forfeits));
    let is_partial = manifest.status == Status::Partial;
    table.add("note", rows, |it| note(manifest, &[&it.strategy, &it.opponent], is_partial));
    table
}

pub(crate) fn standings_table(manifest: &Manifest, results: &Results) -> Table {
    let (mut table, is_partial) = (Table::default(), manifest.status == Status::Partial);
    table.add_standings(&(1..).zip(&results.standings).collect::<Vec<_>>());
    table.add("note", &results.standings, |it| note(manifest, &[&it.strategy], is_partial));
    table
}

pub(crate) fn breakdown_table(results: &Results) -> Table {
    let (mut table, rows) = (Table::default(), &results.breakdown);
    table.add("fact", rows, |it| Text(it.fact.to_string()));
    table.add("value", rows, |it| Text(it.value.clone()));
    table.add("strategy", rows, |it| Text(it.strategy.clone()));
    table.add_games(rows, |it| it.games);
    table.add_score("score", rows, |it| Some(it.score));
    table
}

/// The standings of each run, between its mix and how its games went.
pub(crate) fn sweep_table(grid: &Grid, runs: &[MixResult]) -> Table {
    let ranked: Vec<_> = runs.iter().flat_map(|run| (1..).zip(&run.results.standings)).collect();
    let rows =
        runs.iter().flat_map(|run| run.results.standings.iter().map(move |it| (run, &it.strategy)));
    let (mut table, rows) = (Table::default(), &rows.collect::<Vec<_>>());
    for (place, key) in grid.keys().enumerate() {
        table.add(key, rows, |(run, _)| Setting(run.mix.names().swap_remove(place).1));
    }
    table.add_standings(&ranked);
    table.add("note", rows, |(run, label)| note(run.manifest, &[label], run.character.is_partial));
    table.add_score("leader_score", rows, |(run, _)| Some(run.results.leader_score));
    let games: &Vec<_> = &rows.iter().map(|(run, _)| run.character).collect();
    table.add("blocked_rate", games, |it| Cell::figure(it.blocked_rate));
    table.add("tiles_per_game", games, |it| Cell::figure(it.tiles_per_game));
    table.add("hands_per_game", games, |it| Cell::figure(it.hands_per_game));
    table.add("tie_rate", games, |it| Cell::figure(it.tie_rate));
    table.add("choices_per_turn", games, |it| Cell::figure(it.choices_per_turn));
    table.add("comeback_rate", games, |it| Cell::figure(it.comeback_rate));

    let mut plans = runs.iter().map(|run| &run.manifest.settings.plan);
    if plans.any(|plan| plan.has_copies() && !plan.is_among_equals()) {
        let pools = rows.iter().map(|&(run, label)| {
            let is_it =
                |&place: &usize| run.manifest.settings.plan.strategies[place].label == *label;
            run.results.pooled.iter().find(|pool| pool.copies.iter().any(is_it))
        });
        let pools = &pools.collect::<Vec<_>>();
        table.add_score("pooled_score", pools, |pool| pool.map(|it| it.score));
        table.add("pooled_clear_of_next", pools, |pool| {
            pool.map_or(Blank, |it| Flag(it.clear_of_next))
        });
    }
    table
}

impl Table {
    /// Each of the `rows` is a rank and who has it.
    fn add_standings(&mut self, rows: &[(u64, &Standing)]) {
        self.add("rank", rows, |&(rank, _)| Count(rank));
        self.add("strategy", rows, |(_, it)| Text(it.strategy.clone()));
        self.add_games(rows, |(_, it)| it.games);
        self.add("win_rate", rows, |(_, it)| Cell::figure(it.games.win_rate()));
        self.add_score("score", rows, |(_, it)| Some(it.score));
        let bound = |elo: Estimate, bound| match elo.is_unknown() || elo.value.is_infinite() {
            true => Blank,
            false => Figure(bound, 2),
        };
        self.add(
            "elo",
            rows,
            |(_, it)| if it.elo.is_unknown() { Blank } else { Figure(it.elo.value, 2) },
        );
        self.add("elo_low", rows, |(_, it)| bound(it.elo, it.elo.low));
        self.add("elo_high", rows, |(_, it)| bound(it.elo, it.elo.high));
        self.add("clear_of_next", rows, |(_, it)| Flag(it.clear_of_next));
    }

    fn add_games<T>(&mut self, rows: &[T], games: impl Fn(&T) -> Games) {
        self.add("games", rows, |it| Count(games(it).total()));
        self.add("wins", rows, |it| Count(games(it).wins));
        self.add("losses", rows, |it| Count(games(it).losses));
        self.add("ties", rows, |it| Count(games(it).ties));
    }

    /// Adds a score, and the two ends of its interval.
    fn add_score<T>(&mut self, name: &str, rows: &[T], score: impl Fn(&T) -> Option<Estimate>) {
        self.add(name, rows, |row| Cell::figure(score(row).map(|it| it.value)));
        self.add(&format!("{name}_low"), rows, |row| Cell::figure(score(row).map(|it| it.low)));
        self.add(&format!("{name}_high"), rows, |row| Cell::figure(score(row).map(|it| it.high)));
    }
}

/// What a reader of this row alone must know.
fn note(manifest: &Manifest, labels: &[&String], is_partial: bool) -> Cell {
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
    Text(notes.join(" and "))
}
