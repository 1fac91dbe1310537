//! The weights of `weighted-1` and the networks of `learned-1`, and which of them plays by which rules.
//!
//! Scores against these players are cited, so nothing here may change. Better weights and networks go
//! with `weighted` and `learned`. The first comes here where it has nothing newer.

use super::shipped::{Shipped, shipped};
use crate::rules::{Blocked, Points, Rules};

macro_rules! weights {
    ($preset:literal) => {
        include_str!(concat!("weights/", $preset, ".toml"))
    };
}

/// Each is named for the preset that it was trained by.
pub(super) static NETWORKS: [Shipped; 14] = shipped![
    "frozen":
    "classic",
    "block",
    "draw",
    "partners",
    "cuban",
    "all-fives",
    "openspiel-block",
    "openspiel-team",
    "international",
    "dominican",
    "fives-and-threes",
    "brazilian",
    "puerto-rican",
    "kozel"
];

/// The weights file that `boneyard tune` wrote for the preset most like `rules`.
pub(super) fn weights(rules: &Rules) -> String {
    let text = match (rules.fives, rules.teams, rules.drawable()) {
        _ if rules.has_engine() => weights!("mexican-train"),
        _ if rules.fives_and_threes => weights!("fives-and-threes"),
        (true, ..) => weights!("all-fives"),
        (_, true, _) if rules.boneyard_size() > 0 => weights!("cuban"),
        (_, true, _) if rules.rewards_rarer_ways_out() => match rules.points {
            Points::Hand => weights!("brazilian"),
            _ => weights!("puerto-rican"),
        },
        (_, true, _) if rules.get_in > 0 => weights!("kozel"),
        (_, true, _) if rules.blocked == Blocked::BlockerOrNext => weights!("dominican"),
        (_, true, _) if rules.points == Points::Hand => weights!("jamaican"),
        (_, true, _) => weights!("partners"),
        (.., 0) => weights!("block"),
        _ if rules.reserve > 0 => weights!("draw"),
        _ => weights!("classic"),
    };
    // None of those presets counts the double blank. In four games, 1 did as well as 0.1 or 0.3, or better.
    text.to_owned() + if rules.double_blank > 0 { "double-blank = 1\n" } else { "" }
}

/// The network for the preset most like `rules`, if any is the same kind of game.
pub(super) fn network(rules: &Rules) -> Option<&'static Shipped> {
    // A network that was trained to chase extras is only for rules that have some.
    let has_extras = |it: &Rules| it.rewards_rarer_ways_out() || it.has_stakes() || it.get_in > 0;
    let suits =
        |preset: &Rules| kind(preset) == kind(rules) && (has_extras(rules) || !has_extras(preset));
    // A network that was trained on single hands knows nothing of a score.
    let races = |rules: &Rules| rules.is_match() && rules.stride() > 1.0;
    let distance =
        |preset: &Rules| (races(preset) != races(rules), rules.changes_from(preset).len());
    let preset = |it: &Shipped| Rules::preset(it.name.strip_prefix("frozen/")?).ok();
    let all = NETWORKS.iter().filter_map(|it| Some((preset(it)?, it)));
    all.filter(|(preset, _)| suits(preset))
        .min_by_key(|(preset, _)| distance(preset))
        .map(|it| it.1)
}

/// What a network's play doesn't carry across.
fn kind(rules: &Rules) -> impl PartialEq {
    let table =
        (rules.layout, rules.set, rules.players, rules.teams, rules.drawable() > 0, rules.spinner);
    (table, rules.fives, rules.fives_and_threes, rules.exact, rules.lowest_wins(), rules.winner)
}
