//! The command that asks for a run again.

use std::collections::BTreeMap;

use super::settings::Settings;
use crate::strategy::spell_out_no_network;
use crate::text::shell_line;
use crate::tournament::{Format, Grid, Shard};

/// The line of shell with which `program` plays a run, with `more` options.
pub(crate) fn command_line(program: &str, settings: &Settings, more: &[&str]) -> String {
    let name = if settings.plan.comparison().is_some() { "compare" } else { "tournament" };
    line([program, name], settings, &Grid { games: settings.plan.games, ..Grid::default() }, more)
}

/// The line of shell for a sweep over `grid`, given the settings of any of its runs.
pub(crate) fn sweep_command_line(
    program: &str,
    grid: &Grid,
    settings: &Settings,
    more: &[&str],
) -> String {
    let mut settings = settings.clone();
    let specs = &settings.plan.strategies;
    // A run has copies of the strategy that fills its table, and has lost which was last.
    let seated = grid.seated.iter().filter_map(|label| specs.iter().find(|it| it.label == *label));
    if !grid.seated.is_empty() {
        settings.plan.strategies = seated.cloned().collect();
    }
    line([program, "sweep"], &settings, grid, more)
}

/// `start` is the program and its command.
fn line(start: [&str; 2], settings: &Settings, grid: &Grid, more: &[&str]) -> String {
    let plan = &settings.plan;
    let mut specs = plan.strategies.clone();
    specs.iter_mut().for_each(|spec| spell_out_no_network(spec, &plan.rules));
    let mut strategies: Vec<String> = specs.iter().map(|spec| spec.as_typed()).collect();
    strategies[..=plan.featured().unwrap_or(0)].rotate_right(1);
    let mut options = options(settings, grid);
    options.extend(more.iter().map(|&word| word.to_owned()));
    let words = match strategies.iter().any(|name| name.starts_with('-')) {
        true => [options, vec!["--".into()], strategies].concat(),
        false => [strategies, options].concat(),
    };
    shell_line(start.into_iter().chain(words.iter().map(String::as_str)))
}

fn options(settings: &Settings, grid: &Grid) -> Vec<String> {
    let (plan, games) = (&settings.plan, grid.games);
    let mut words = Vec::new();
    let mut option = |name: &str, value: String| match value.starts_with('-') {
        true => words.push(format!("{name}={value}")),
        false => words.extend([name.to_owned(), value]),
    };
    let bots = plan.players().filter_map(|spec| Some((spec.first_label(), spec.command.as_ref()?)));
    for (name, command) in bots.collect::<BTreeMap<_, _>>() {
        option("--bot", format!("{name}={command}"));
    }
    let is_varied = |change: &str| change.split('=').next().is_some_and(|key| grid.varies(key));
    let rules = if grid.varies_rule_sets() { Vec::new() } else { plan.rules.as_options() };
    for pair in rules.chunks(2).filter(|it| it[0] == "--rules" || !is_varied(&it[1])) {
        option(&pair[0], pair[1].clone());
    }
    grid.fixed.iter().for_each(|(key, value)| option("--rule", format!("{key}={value}")));
    grid.varied.iter().for_each(|axis| option("--vary", axis.to_string()));
    if let Format::Compare(comparison) = &plan.format {
        option("--elo0", comparison.test.elo0.to_string());
        option("--elo1", comparison.test.elo1.to_string());
        option("--max-games", games.to_string());
    } else {
        option("--games", games.to_string());
    }
    option("--seed", plan.seed.to_string());
    if plan.shard != Shard::WHOLE {
        option("--shard", plan.shard.to_string());
    }
    words.extend(plan.by.iter().map(|fact| format!("--by={fact}")));
    let flags = [
        ("--one-table", plan.format == Format::OneTable),
        ("--gauntlet", matches!(plan.format, Format::Gauntlet(_))),
        ("--unpaired", plan.unpaired),
        ("--per-game", settings.per_game),
        ("--record", settings.record),
    ];
    words.extend(flags.into_iter().filter(|&(_, is_set)| is_set).map(|(flag, _)| flag.to_owned()));
    words.extend(settings.bot_timeout.map(|seconds| format!("--bot-timeout={seconds}")));
    words.extend(settings.forfeits.then(|| "--on-fault=forfeit".to_owned()));
    words
}
