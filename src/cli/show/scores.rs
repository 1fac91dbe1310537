//! Each strategy's score at each value of a fact, or in each mix of a sweep.

use console::{Alignment, measure_text_width, pad_str, style};

use super::changes::{changes, marked};
use super::names;
use super::notes::{cautions, cheat_note, games_each};
use super::text::{self, WIDTH, wrap};
use crate::text::printable;
use crate::{Estimate, Split, Summary, SweepSummary};

const WIDEST_LABEL: usize = 16;
/// That of `54.32 ±0.31`.
const NARROWEST_CELL: usize = 11;

/// A value or a mix, with each strategy's score.
type Row = (String, Vec<Option<Estimate>>);

/// A table for each fact that the run is split by.
pub(super) fn breakdown(summary: &Summary) -> Vec<String> {
    let (results, mut lines) = (summary.results(), Vec::new());
    let labels = ranked(summary);
    let row = |splits: &[Split]| {
        let own = |label: &&str| {
            splits.iter().find(|split| split.strategy == *label).map(|split| split.score)
        };
        (splits[0].value.clone(), labels.iter().map(own).collect())
    };
    for splits in results.breakdown.chunk_by(|one, next| one.fact == next.fact) {
        let rows: Vec<Row> =
            splits.chunk_by(|one, next| one.value == next.value).map(row).collect();
        lines.push(format!("By {}: score %, and the reach of its 95% interval", splits[0].fact));
        lines.extend(table(&labels, &rows));
    }
    let sides = summary.rules().sides();
    if sides > 2 && !lines.is_empty() && !summary.is_one_table() {
        let level = 100.0 / sides as f64;
        lines.push(format!("Those are the scores of single seats, so a level one is {level:.1}%."));
    }
    if let Some(featured) = gauntlet(summary).filter(|_| !lines.is_empty()).map(printable) {
        let note =
            format!("{featured}'s scores are over the field, and the others' are against it.");
        lines.extend(wrap(&note, 2));
    }
    lines
}

pub(crate) fn sweep(found: &SweepSummary) -> Vec<String> {
    let Some((_, first)) = found.runs().next() else { return Vec::new() };
    let keys: Vec<&str> = found.varied().map(|(key, _)| key).collect();
    let partial = if found.is_complete() { "" } else { " (PARTIAL: the sweep stopped early)" };
    let heading = format!(
        "By {}: {}, seed {}{partial}",
        keys.join(" and "),
        games_each(first, found.games()),
        first.seed()
    );
    let mut lines = text::heading(&heading);
    let begun = || found.runs().filter(|(_, run)| !run.results().standings.is_empty());
    let unfinished: Vec<String> = (begun())
        .filter(|(_, run)| !run.is_complete() || run.games() < found.games())
        .map(|(mix, _)| mix)
        .collect();
    if !unfinished.is_empty() {
        lines.extend([
            "A * marks figures from a tournament that is unfinished.".into(),
            String::new(),
        ]);
    }
    if let Some((_, run)) = begun().next().filter(|_| !found.is_among_equals()) {
        lines.extend(sweep_scores(found, run, &unfinished));
    }
    [lines, changes(found)].concat()
}

/// `first` is the first run that has results.
fn sweep_scores(found: &SweepSummary, first: &Summary, unfinished: &[String]) -> Vec<String> {
    let (featured, by_mix) = (gauntlet(first), found.scores());
    let what = featured
        .map_or("Score %".to_owned(), |it| format!("{}'s score % against each", printable(it)));
    let mut lines = wrap(&format!("{what}, and the reach of its 95% interval"), 2);

    let labels: Vec<&str> = by_mix[0].1.iter().map(|&(label, _)| label).collect();
    let row = |(mix, scores): &(String, Vec<(&str, Estimate)>)| {
        let score = |label: &&str| scores.iter().find(|it| it.0 == *label).map(|it| it.1);
        (marked(mix, unfinished.contains(mix)), labels.iter().map(score).collect())
    };
    lines.extend(table(&labels, &by_mix.iter().map(row).collect::<Vec<_>>()));

    let different = labels.len() + usize::from(featured.is_some());
    let mut notes = Vec::new();
    if found.runs().any(|(_, run)| run.results().standings.len() > different) {
        notes.push("Copies of a strategy are pooled.".to_owned());
    }
    if found.runs().any(|(_, run)| run.is_one_table()) {
        notes.push("At one table a level score is 100% divided by the players.".to_owned());
    }
    notes.extend(labels.into_iter().chain(featured).filter(|it| first.cheats(it)).map(cheat_note));
    if !notes.is_empty() {
        lines.extend(wrap(&notes.join(" "), 0).into_iter().chain([String::new()]));
    }
    lines
}

/// Those of each of a sweep's runs that has any.
pub(crate) fn sweep_cautions(found: &SweepSummary) -> Vec<String> {
    let notes =
        found.runs().map(|(mix, run)| (mix, cautions(run))).filter(|(_, notes)| !notes.is_empty());
    notes.flat_map(|(mix, notes)| [vec![format!("With {mix}:")], notes].concat()).collect()
}

/// The strategy that met the others, if there were several and they didn't meet each other.
fn gauntlet(summary: &Summary) -> Option<&str> {
    summary.gauntlet().filter(|_| summary.results().standings.len() > 2)
}

fn ranked(summary: &Summary) -> Vec<&str> {
    summary.results().standings.iter().map(|standing| &*standing.strategy).collect()
}

/// A large field is cut into several tables, each with as many strategies as fit.
fn table(labels: &[&str], rows: &[Row]) -> Vec<String> {
    let names = names::abridged(labels, WIDEST_LABEL);
    let cells = rows.iter().flat_map(|(_, scores)| scores).map(|&score| cell(score));
    let texts = cells.chain(names.iter().cloned());
    let width = texts.map(|text| measure_text_width(&text)).fold(NARROWEST_CELL, usize::max) + 2;
    let head = rows.iter().map(|(value, _)| value.len()).max().unwrap_or(0) + 2;
    let right = |text: &str| pad_str(text, width, Alignment::Right, None).into_owned();
    let (strategies, mut lines): (Vec<usize>, _) = ((0..labels.len()).collect(), Vec::new());
    for columns in strategies.chunks((WIDTH.saturating_sub(head) / width).max(1)) {
        let header: String = columns.iter().map(|&strategy| right(&names[strategy])).collect();
        lines.push(style(format!("{:head$}{header}", "")).dim().to_string());
        for (value, scores) in rows {
            let cells: String =
                columns.iter().map(|&strategy| right(&cell(scores[strategy]))).collect();
            lines.push(format!("{value:>head$}{cells}"));
        }
        lines.push(String::new());
    }
    lines
}

/// An interval that is lopsided is shown by its longer side.
fn cell(score: Option<Estimate>) -> String {
    let Some(score) = score else { return "-".to_owned() };
    let reach = 100.0 * score.reach();
    let places = if reach < 9.99 { 2 } else { 1 };
    format!("{:.2} ±{:.places$}", 100.0 * score.value, reach.max(0.01))
}
