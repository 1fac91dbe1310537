//! A sweep's page: the scores against the key with the most values, for each mix of the other keys.

use askama::Template;
use indexmap::IndexSet;

use super::changes::marked;
use super::finding::{self, Warning};
use super::pairings::Play;
use super::plot::{Column, Plots, Score, scale_of};
use super::{Frame, name, sweep_finding};
use crate::store::{Along, MixResult, along_each_key, sweep_command_line, with_results};
use crate::text::{counted, group_by_key, printable};
use crate::tournament::Grid;

#[derive(Template)]
#[template(path = "sweep.html", config = "src/report/templates/askama.toml")]
struct SweepPage<'a> {
    frame: Frame,
    key: String,
    /// In a gauntlet, the strategy whose scores are drawn.
    featured: Option<String>,
    /// The plots for each mix of the other keys.
    panels: Vec<(String, Plots)>,
    rows: Vec<Row>,
    changes: Vec<Along<'a>>,
    /// Whether the scores say nothing.
    is_among_equals: bool,
    has_copies: bool,
}

struct Row {
    folder: String,
    mix: String,
    /// In a gauntlet, the best of the opponents.
    best: String,
    /// What stands under that name.
    remark: String,
    play: Play,
}

impl Row {
    fn new(&MixResult { mix, manifest, results, character }: &MixResult) -> Self {
        let plan = &manifest.settings.plan;
        let best = results.pooled_scores(plan).first().copied();
        let remark = match (plan.gauntlet().map(|label| name(plan, label)), best) {
            (Some(featured), Some((_, score))) if score.low > 0.5 => format!("loses to {featured}"),
            (Some(featured), Some((_, score))) if score.high < 0.5 => format!("beats {featured}"),
            (None, Some(_)) if results.pooled[0].clear_of_next => String::new(),
            _ => "too close to call".to_owned(),
        };
        Self {
            folder: mix.to_string(),
            mix: marked(&mix.in_words(), &character),
            best: best.map(|(label, _)| name(plan, label)).unwrap_or_default(),
            remark,
            play: Play::new(plan, results),
        }
    }
}

/// `all` are the grid's runs in order, and there is at least one.
pub(crate) fn sweep_html(grid: &Grid, all: &[MixResult]) -> String {
    let runs = with_results(grid, all);
    let rows: Vec<Row> = runs.iter().map(Row::new).collect();
    let axis = (0..grid.varied.len())
        .rev()
        .max_by_key(|&axis| grid.varied[axis].values.len())
        .unwrap_or(0);
    let key = grid.varied[axis].key.clone();
    let plan = &all[0].manifest.settings.plan;
    let (frame, panels) = (frame(grid, all, &runs), panels(&runs, axis, &key));
    let featured = plan.gauntlet().map(|label| name(plan, label));
    let mut changes = along_each_key(grid, all);
    changes.retain(|along| !along.values.is_empty());
    let (is_among_equals, has_copies) =
        (plan.is_among_equals(), runs.iter().any(|run| run.manifest.settings.plan.has_copies()));
    SweepPage { frame, key, featured, panels, rows, changes, is_among_equals, has_copies }
        .to_string()
        + "\n"
}

fn panels(runs: &[MixResult], axis: usize, key: &str) -> Vec<(String, Plots)> {
    let Some(MixResult { manifest, results: first, .. }) = runs.first() else { return Vec::new() };
    let plan = &manifest.settings.plan;
    let labels: Vec<&str> = first.pooled_scores(plan).iter().map(|&(label, _)| label).collect();
    let column = |MixResult { mix, manifest, results, character }: &MixResult| {
        let scores = results.pooled_scores(&manifest.settings.plan);
        let own = |label: &&str| {
            let found = scores.iter().find(|(strategy, _)| strategy == label);
            found.map(|&(_, estimate)| Score { estimate, is_drawn: true })
        };
        let column = Column {
            value: marked(&mix.name_on(axis), character),
            level: manifest.settings.plan.level(),
            scores: labels.iter().map(own).collect(),
        };
        (mix.without(axis).in_words(), column)
    };
    let panels = group_by_key(runs.iter().map(column));
    let scale = scale_of(panels.iter().flat_map(|(_, columns)| columns));
    let names: Vec<String> = labels.iter().map(|label| name(plan, label)).collect();
    let plots =
        |(others, columns): (_, Vec<_>)| (others, Plots::new(key, names.clone(), &columns, scale));
    panels.into_iter().map(plots).collect()
}

/// `shown` are those of the `runs` that have results.
fn frame(grid: &Grid, runs: &[MixResult], shown: &[MixResult]) -> Frame {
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
    let untrained = runs.iter().flat_map(|run| run.manifest.settings.plan.untrained_notes());
    let untrained: IndexSet<String> = untrained.map(|note| printable(&note)).collect();
    warnings.extend(untrained.into_iter().map(|text| Warning { title: finding::UNTRAINED, text }));
    let (complete, planned) =
        (runs.iter().filter(|run| !run.character.is_partial).count(), grid.mixes().len());
    if complete < planned {
        let mut text =
            format!("It stopped early, with {complete} of its {planned} tournaments complete.");
        if shown.iter().any(|run| run.character.is_partial) {
            text += " A * marks figures from one that is unfinished.";
        }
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
        finding: sweep_finding::sentence(grid, shown, complete == planned),
        facts,
        warnings,
        rules,
        command: first.command.and(Some(command)),
        files: "sweep.csv",
        ..first
    }
}
