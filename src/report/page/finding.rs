//! The top of the page: what a run found, and what a reader must know before trusting it.

use super::{as_sentence, name, percent};
use crate::report::verdict;
use crate::store::{Manifest, Status};
use crate::text::{counted, grouped, printable};
use crate::tournament::{Format, Pairing, Plan, Results, Shard, Standing};

pub(super) const CHEATING: &str = "Cheating";
pub(super) const UNTRAINED: &str = "Untrained rules";

pub(super) struct Warning {
    pub title: &'static str,
    pub text: String,
}

pub(super) fn sentence(manifest: &Manifest, results: &Results) -> String {
    let plan = &manifest.settings.plan;
    match (&plan.format, &results.standings[..]) {
        (_, [] | [_]) => "No whole round has been played, so there are no results.".to_owned(),
        _ if !results.pairings.iter().any(Pairing::was_played) => {
            "Every game was forfeited, so this run says nothing about play.".to_owned()
        }
        (Format::Compare(_), _) => {
            let clauses = verdict::clauses(plan, manifest.verdict, results, None);
            as_sentence(&clauses.unwrap_or_default()[0])
        }
        (_, [first, second]) => duel(plan, first, second),
        (Format::Gauntlet(featured), _) => gauntlet(plan, featured, results),
        (Format::RoundRobin | Format::OneTable, _) => round_robin(plan, results),
    }
}

fn duel(plan: &Plan, first: &Standing, second: &Standing) -> String {
    let [ours, theirs] = [first, second].map(|standing| name(plan, &standing.strategy));
    let score = percent(first.score.value, 1);
    match first.score.covers(0.5) {
        true => format!("{ours} scores {score} against {theirs}, which is too close to call."),
        false => format!("{ours} beats {theirs}, with a score of {score}."),
    }
}

fn round_robin(plan: &Plan, results: &Results) -> String {
    let [first, second, ..] = &results.pooled[..] else {
        return format!("All {} entrants are copies of one strategy.", plan.strategies.len());
    };
    let [best, next] = [first, second].map(|it| name(plan, &it.strategy));
    let field = match plan.shares_a_table() {
        true => format!("{} at one table", plan.members()),
        false => format!("{} strategies", results.pooled.len()),
    };
    let score = percent(first.score.value, 1);
    let pooled = if plan.has_copies() { " Copies are pooled." } else { "" };
    match first.clear_of_next {
        true => format!("{best} is the strongest of {field}, with a score of {score}.{pooled}"),
        false => format!(
            "{best} scores the most of {field}, {score}, but its lead over {next} is too close to call.{pooled}"
        ),
    }
}

fn gauntlet(plan: &Plan, featured: &str, results: &Results) -> String {
    let own = || results.pairings.iter().filter(|pairing| pairing.strategy == featured);
    let beaten = own().filter(|pairing| pairing.score.low > 0.5).count();
    let lost_to = own().filter(|pairing| pairing.score.high < 0.5).count();
    let (name, all) = (name(plan, featured), own().count());
    let share = match beaten {
        0 => "none".to_owned(),
        _ if beaten == all => "each".to_owned(),
        _ => beaten.to_string(),
    };
    let mut sentence = format!("{name} beats {share} of its {all} opponents");
    if lost_to > 0 {
        sentence += &format!(" and loses to {lost_to}");
    }
    if beaten + lost_to < all {
        sentence += &format!(", with {} too close to call", all - beaten - lost_to);
    }
    sentence + "."
}

/// How the run was set up, in a few words each.
pub(super) fn facts(manifest: &Manifest, results: &Results) -> Vec<String> {
    let plan = &manifest.settings.plan;
    let each = results.pairings.iter().map(|pairing| pairing.games.total()).min();
    let mut facts = vec![format!("{} rules", plan.rules.title()), format(plan).to_owned()];
    facts.push(counted(manifest.games_played, "game"));
    facts.extend(each.filter(|_| plan.group_count() > 1).map(|each| grouped(each) + " a pairing"));
    facts.extend(deals(plan));
    facts
}

pub(super) fn format(plan: &Plan) -> &'static str {
    match plan.format {
        Format::RoundRobin => "round robin",
        Format::Gauntlet(_) => "gauntlet",
        Format::Compare(_) => "sequential test",
        Format::OneTable => "one table",
    }
}

pub(super) fn deals(plan: &Plan) -> [String; 2] {
    [
        format!("{} deals", if plan.unpaired { "unpaired" } else { "paired" }),
        format!("seed {}", plan.seed),
    ]
}

pub(super) fn warnings(manifest: &Manifest, results: &Results) -> Vec<Warning> {
    let plan = &manifest.settings.plan;
    let mut warnings = Vec::new();
    let mut warn = |title, text| warnings.push(Warning { title, text });
    if manifest.status == Status::Partial {
        let played = counted(manifest.games_played, "game");
        warn("Partial run", format!("It stopped early, after {played}."));
    }
    if plan.shard != Shard::WHOLE {
        let Shard { index, count } = plan.shard;
        warn(
            "One shard",
            format!("This is part {index} of {count}; merge them for the whole run."),
        );
    }
    for spec in &plan.strategies {
        let label = printable(&spec.label);
        if spec.cheats {
            warn(CHEATING, format!("{label} sees every tile, so it is no fair player."));
        }
        for note in spec.players().iter().filter_map(|it| it.untrained_note(&plan.rules)) {
            warn(UNTRAINED, printable(&note));
        }
        let forfeits = results.standing(&spec.label).map_or(0, |standing| standing.forfeits);
        if forfeits > 0 {
            let games = counted(forfeits, "game");
            warn(
                "Forfeits",
                format!(
                    "{label} forfeited {games}; a forfeit is a loss, or a tie if both sides forfeit."
                ),
            );
        }
    }
    warnings
}
