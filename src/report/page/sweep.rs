//! A sweep's page: the scores against the key with the most values, for each mix of the other keys.

use askama::Template;

use super::changes::Changes;
use super::finding::{self, Warning};
use super::pairings::Play;
use super::plot::{Column, Plots, Score, scale_of};
use super::{Frame, name};
use crate::store::{MixResult, along_each_key, sweep_command_line};
use crate::text::{counted, printable};
use crate::tournament::Grid;

#[derive(Template)]
#[template(path = "sweep.html", config = "src/report/templates/askama.toml")]
struct SweepPage {
    frame: Frame,
    key: String,
    /// In a gauntlet, the strategy whose scores are drawn.
    featured: Option<String>,
    /// With the values of the other keys.
    panels: Vec<(String, Plots)>,
    rows: Vec<Row>,
    changes: Vec<Changes>,
    /// Whether the scores say nothing.
    is_among_equals: bool,
}

struct Row {
    mix: String,
    best: String,
    is_clear: bool,
    play: Play,
}

/// `all` are the grid's runs in order, and there is at least one.
pub(crate) fn sweep_html(grid: &Grid, all: &[MixResult]) -> String {
    let runs: Vec<MixResult> =
        all.iter().copied().filter(|run| !run.results.standings.is_empty()).collect();
    let row = |&MixResult { mix, manifest, results, .. }: &MixResult| Row {
        mix: mix.to_string(),
        best: name(&manifest.settings.plan, &results.standings[0].strategy),
        is_clear: results.standings[0].clear_of_next,
        play: Play::new(&manifest.settings.plan, results),
    };
    let rows: Vec<Row> = runs.iter().map(row).collect();
    let axis = (0..grid.varied.len())
        .rev()
        .max_by_key(|&axis| grid.varied[axis].values.len())
        .unwrap_or(0);
    let key = grid.varied[axis].key.clone();
    let plan = &all[0].manifest.settings.plan;
    let (frame, panels) = (frame(grid, all, &rows), panels(&runs, axis, &key));
    let featured = plan.gauntlet().map(|label| name(plan, label));
    let changes = along_each_key(grid, all).into_iter().map(Changes::new).collect();
    let is_among_equals = plan.is_among_equals();
    SweepPage { frame, key, featured, panels, rows, changes, is_among_equals }.to_string() + "\n"
}

fn panels(runs: &[MixResult], axis: usize, key: &str) -> Vec<(String, Plots)> {
    let Some(MixResult { manifest, results: first, .. }) = runs.first() else { return Vec::new() };
    let (plan, mut panels) = (&manifest.settings.plan, Vec::<(String, Vec<Column>)>::new());
    // A larger table has more copies of the strategy that fills it.
    let is_in_all = |label: &&String| runs.iter().all(|run| run.results.standing(label).is_some());
    let labels = || {
        first
            .like_scores(plan)
            .into_iter()
            .map(|(standing, _)| &standing.strategy)
            .filter(is_in_all)
    };
    for &MixResult { mix, manifest, results, .. } in runs {
        let (mut others, value, scores) =
            (mix.clone(), mix.name_on(axis), results.like_scores(plan));
        others.0.remove(axis);
        let own = |label: &String| {
            let found = scores.iter().find(|(standing, _)| standing.strategy == *label);
            found.map(|&(_, estimate)| Score { estimate, is_drawn: true })
        };
        let column = Column {
            value,
            level: manifest.settings.plan.level(),
            scores: labels().map(own).collect(),
        };
        let others = others.to_string().replace(',', ", ");
        match panels.iter_mut().find(|panel| panel.0 == others) {
            Some((_, columns)) => columns.push(column),
            None => panels.push((others, vec![column])),
        }
    }
    let scale = scale_of(panels.iter().flat_map(|(_, columns)| columns));
    let names: Vec<String> = labels().map(|label| name(plan, label)).collect();
    let plots =
        |(others, columns): (_, Vec<_>)| (others, Plots::new(key, names.clone(), &columns, scale));
    panels.into_iter().map(plots).collect()
}

fn frame(grid: &Grid, runs: &[MixResult], rows: &[Row]) -> Frame {
    let MixResult { mix: first_mix, manifest, results, .. } = runs[0];
    let (plan, first) = (&manifest.settings.plan, Frame::new(manifest, results));
    let games = runs.iter().map(|run| run.manifest.games_played).sum();
    let mut facts: Vec<String> = grid
        .varied
        .iter()
        .map(|axis| format!("{} values of {}", axis.values.len(), axis.key))
        .collect();
    facts.extend([finding::format(plan).to_owned(), counted(games, "game")]);
    facts.extend(finding::deals(plan));

    let mut warnings: Vec<Warning> =
        first.warnings.into_iter().filter(|it| it.title == finding::CHEATING).collect();
    let (complete, planned) =
        (runs.iter().filter(|run| run.manifest.has_played(grid.games)).count(), grid.mixes().len());
    if complete < planned {
        let text =
            format!("It stopped early, with {complete} of its {planned} tournaments complete.");
        warnings.push(Warning { title: "Partial sweep", text });
    }
    if runs.iter().flat_map(|run| &run.results.standings).any(|standing| standing.forfeits > 0) {
        let text = "Some games were forfeited; each tournament's report says whose.".to_owned();
        warnings.push(Warning { title: "Forfeits", text });
    }
    let command = printable(&sweep_command_line("boneyard", grid, &manifest.settings, &[]));
    let mut rules = vec![format!("These are the rules of the first tournament, with {first_mix}.")];
    rules.extend(first.rules);
    Frame {
        finding: match plan.is_among_equals() && !rows.is_empty() {
            true => format!(
                "How the game changes with {}",
                grid.keys().collect::<Vec<_>>().join(" and ")
            ),
            false => sentence(rows),
        },
        facts,
        warnings,
        rules,
        command: first.command.and(Some(command)),
        files: "sweep.csv",
        ..first
    }
}

/// Who is clearly the best most often.
fn sentence(rows: &[Row]) -> String {
    let wins = |best: &str| rows.iter().filter(|row| row.is_clear && row.best == best).count();
    let Some(best) = rows.iter().rev().map(|row| &row.best).max_by_key(|best| wins(best)) else {
        return "No whole round has been played, so there are no results.".to_owned();
    };
    let (all, close) =
        (counted(rows.len() as u64, "tournament"), rows.iter().filter(|row| !row.is_clear).count());
    match wins(best) {
        0 => format!("No strategy is clearly the strongest in any of {all}."),
        wins if close == 0 => format!("{best} is the strongest in {wins} of {all}."),
        wins => {
            format!("{best} is the strongest in {wins} of {all}, with {close} too close to call.")
        }
    }
}
