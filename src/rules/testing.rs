//! Rules for the tests of the library and of the command.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Rules;

/// Rules written as `block hand=2 set=3`.
pub fn rules(text: &str) -> Rules {
    let mut words = text.split_whitespace();
    let base = Rules::preset(words.next().unwrap()).unwrap();
    base.with(words.map(|word| word.split_once('=').unwrap())).unwrap()
}

/// Property tests run the same cases every time.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Any valid rules with a set up to `largest_set`.
pub fn any_rules(largest_set: u8) -> impl Strategy<Value = Rules> {
    random_rules(
        largest_set,
        &[2, 2, 3, 3, 4, 4, 4, 5, 6, 7, 8],
        &["line", "line", "line", "line", "trains", "tree"],
    )
}

/// Any valid rules for up to four players on one line.
pub fn any_line_rules(largest_set: u8) -> impl Strategy<Value = Rules> {
    random_rules(largest_set, &[2, 3, 4], &["line"])
}

fn random_rules(
    largest_set: u8,
    players: &'static [usize],
    layouts: &'static [&'static str],
) -> impl Strategy<Value = Rules> {
    (1..=largest_set, any::<[[u8; 32]; 2]>()).prop_map(move |(set, dice)| {
        let mut dice = dice.into_iter().flatten().map(usize::from);
        let mut below = |range: usize| dice.next().unwrap() % range;
        let layout = layouts[below(layouts.len())];
        let tiles = usize::from((set + 1) * (set + 2) / 2) - usize::from(layout != "line");
        let players = players[below(players.len())].min(tiles);
        let hand = 1 + below(tiles / players);
        let arms = (layout == "tree").then(|| format!("arms={}", 1 + below(set.min(8).into())));
        let mut rules = rules(&format!(
            "classic set={set} players={players} hand={hand} layout={layout} draw=one lead=any {}",
            arms.unwrap_or_default()
        ));
        for (key, values) in [
            ("reserve", &["0", "1", "2", "3"][..]),
            ("teams", &["false", "true"]),
            ("draw", &["until-playable", "one", "none"]),
            ("lead", &["highest-double", "any", "lowest-double"]),
            ("winner", &["first-out", "lightest"]),
            ("blocked", &["lightest-side", "lightest-player", "blocker-or-next"]),
            ("points", &["opponents", "difference", "all", "hand", "out", "own", "none"]),
            ("spinner", &["false", "false", "true"]),
            ("fives", &["false", "false", "true"]),
            ("fives-and-threes", &["false", "false", "true"]),
            ("capicu", &["0", "0", "10"]),
            ("pass-bonus", &["0", "0", "5"]),
            ("opening-bonus", &["0", "0", "3"]),
            ("target", &["0", "0", "0", "3", "25"]),
            ("length", &["0", "0", "3"]),
            ("next-lead", &["rotate", "winner"]),
            ("exact", &["false", "true"]),
            ("six-love", &["false", "false", "true"]),
            ("opening", &["one", "chain"]),
            ("chuchazo", &["0", "0", "0", "7"]),
            ("cruzada", &["0", "0", "0", "4"]),
            ("double-out", &["0", "0", "0", "2"]),
            ("key-tile", &["0", "0", "0", "6"]),
            ("early-bonus", &["0", "0", "9"]),
            ("carry", &["false", "false", "true"]),
            ("get-in", &["0", "0", "0", "2", "4"]),
            ("double-blank", &["0", "0", "0", "3", "999"]),
            ("toes", &["0", "1", "2", "3", "3"]),
        ] {
            // A value that doesn't go with those before it is left out.
            rules = rules.with([(key, values[below(values.len())])]).unwrap_or(rules);
        }
        rules
    })
}
