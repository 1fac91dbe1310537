//! The pages of a run, a sweep and a review, each of which needs no other file and no script.
//!
//! The templates lay out the results, and each module here works out what one of them needs.

mod breakdown;
mod changes;
mod chart;
mod comparison;
mod finding;
mod heat_map;
mod pairings;
mod plot;
mod review;
mod standings;
mod sweep;
mod sweep_finding;

use std::collections::BTreeSet;

use askama::Template;
pub use review::ReviewPages;
pub(crate) use sweep::sweep_html;

use crate::rules::Rules;
use crate::stats::{Estimate, Sample};
use crate::store::{Manifest, command_line};
use crate::strategy::Spec;
use crate::text::printable;
use crate::tournament::{Plan, Results};

/// In a comparison whose tallies are at hand, `challenger` has its rounds.
pub(crate) fn html(manifest: &Manifest, results: &Results, challenger: Option<&Sample>) -> String {
    let plan = &manifest.settings.plan;
    let page = Page {
        frame: Frame::new(manifest, results),
        plan,
        results,
        test: comparison::Test::new(manifest, results, challenger),
        standings: standings::Standings::new(plan, results),
        heat_map: heat_map::HeatMap::new(plan, results),
        play: pairings::Play::new(plan, results),
    };
    page.to_string() + "\n"
}

#[derive(Template)]
#[template(path = "page.html", config = "src/report/templates/askama.toml")]
struct Page<'a> {
    frame: Frame,
    plan: &'a Plan,
    results: &'a Results,
    test: Option<comparison::Test>,
    standings: standings::Standings<'a>,
    heat_map: heat_map::HeatMap<'a>,
    play: pairings::Play,
}

/// What every page has above and below its figures.
struct Frame {
    rules_title: String,
    finding: String,
    facts: Vec<String>,
    warnings: Vec<finding::Warning>,
    /// Each priority list and each label of the user's own, with what it stands for.
    definitions: BTreeSet<(String, String)>,
    rules: Vec<String>,
    command: Option<String>,
    program: String,
    /// Where else the figures are.
    files: &'static str,
}

impl Frame {
    fn new(manifest: &Manifest, results: &Results) -> Self {
        let plan = &manifest.settings.plan;
        Self {
            rules_title: plan.rules.title(),
            finding: finding::sentence(manifest, results),
            facts: finding::facts(manifest, results),
            warnings: finding::warnings(manifest, results),
            definitions: plan
                .strategies
                .iter()
                .chain(plan.players())
                .filter_map(|spec| definition(spec, &plan.rules))
                .collect(),
            rules: plan.rules.in_words(),
            command: (plan.strategies.iter().all(|spec| spec.can_be_typed()))
                .then(|| printable(&command_line("boneyard", &manifest.settings, &[]))),
            program: printable(&manifest.program),
            files: match plan.by.is_empty() {
                true => "standings.csv, pairings.csv and run.json",
                false => "standings.csv, pairings.csv, breakdown.csv and run.json",
            },
        }
    }
}

fn definition(spec: &Spec, rules: &Rules) -> Option<(String, String)> {
    let lines = if spec.lines.is_empty() { spec.stands_for.as_slice() } else { &spec.lines };
    let network = spec.trained_for(rules).map(|rules| format!("a network trained for {rules}"));
    let lines: Vec<String> = lines.iter().chain(&network).map(|line| printable(line)).collect();
    (!lines.is_empty()).then(|| (printable(&spec.label), lines.join("\n")))
}

/// A strategy's label as the page shows it.
fn name(plan: &Plan, label: &str) -> String {
    printable(label) + if plan.cheats(label) { " (cheats)" } else { "" }
}

/// A `clause` that starts with a word of our own, to stand by itself.
fn as_sentence(clause: &str) -> String {
    printable(&format!("{}{}.", clause[..1].to_uppercase(), &clause[1..]))
}

/// A rating and its interval.
fn elo_text(elo: &Estimate) -> [String; 2] {
    elo.elo_text().map(|text| text.replace('-', "−").replace("inf", "∞"))
}

fn percent(fraction: f64, places: usize) -> String {
    format!("{:.places$}%", 100.0 * fraction)
}

/// Which side of an even score something is on, as a class of the style sheet.
fn tone(score: &Estimate, even: f64) -> &'static str {
    match score {
        _ if score.covers(even) => "close",
        _ if score.value > even => "ahead",
        _ => "behind",
    }
}
