//! The regional presets and Mexican Train, through the commands that take any rules.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// Each with a change that makes its game short.
const PRESETS: [(&str, &str); 9] = [
    ("international", "target=9"),
    ("dominican", "target=9"),
    ("jamaican", "target=2"),
    ("brazilian", "target=2"),
    ("puerto-rican", "target=9"),
    ("kozel", "target=9"),
    ("fives-and-threes", "target=9"),
    ("mexican-train", "length=1"),
    ("chicken-foot", "length=1"),
];

#[test]
fn each_presets_records_check_and_its_run_reopens() {
    let sandbox = Sandbox::new();
    for (preset, _) in PRESETS {
        let run = format!("weighted longest-train --rules {preset} --games 8 --out {preset}");
        sandbox.ok(&format!("tournament {run} --record"));
        let checked = sandbox.ok(&format!("replay {preset}/games.jsonl --check"));
        let hands = sandbox.records(&format!("{preset}/games.jsonl")).len();
        assert!(hands >= 8 && checked.contains(&format!("{hands} records")), "{checked}");
        sandbox.ok(&format!("report {preset}"));
        assert!(sandbox.read(&format!("{preset}/report.html")).contains(preset));
    }
}

#[test]
fn a_game_of_trains_has_thirteen_numbered_hands_and_no_engine_is_dealt() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament random blocker --rules mexican-train --games 8 --record --out run");
    let records = sandbox.records("run/games.jsonl");
    assert_eq!(records.len(), 8 * 13);
    for (record, hand) in records.iter().zip((0..13).cycle()) {
        assert_eq!(record["hand_number"].as_u64().unwrap_or(0), hand);
        let engine = format!("\"{0}-{0}\"", 12 - hand);
        assert!(!record.to_string().contains(&engine), "{record}");
    }
}

/// Seat 0 has chained 1-3 and 0-1 from the engine 3-3. Seat 1 can't start, so it draws `drawn`.
fn trains(drawn: &str, then: &str) -> String {
    let rules = json!({"base": "mexican-train", "set": 3, "players": 2, "hand": 3, "length": 0});
    let mut boneyard = ["0-2", "0-3", "1-2"];
    boneyard.sort_by_key(|&tile| tile != drawn);
    json!({
        "rules": rules,
        "hands": [["1-3", "0-1", "2-3"], ["0-0", "1-1", "2-2"]],
        "boneyard": boneyard,
        "moves": format!("1-3 train0, 0-1 train0, draw, {then}"),
    })
    .to_string()
}

#[test]
fn a_marked_train_is_open_to_others_and_an_open_double_closes_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("marked.jsonl", trains("0-2", "pass, 2-3 train1"));
    let shown = sandbox.ok("replay marked.jsonl");
    assert!(shown.contains("Seat 0 goes out"), "{shown}");

    sandbox.write("closed.jsonl", trains("0-3", "0-3 train1, 0-0 train1, draw, 0-2 train0"));
    let ran = sandbox.run("replay closed.jsonl --check");
    let why = "train0 isn't open to seat 0: the double on train1 has to be covered first";
    assert!(ran.code == Some(1) && ran.err.contains(why), "{ran:?}");
}

#[test]
fn a_decision_under_trains_tells_the_ends_and_the_marks() {
    let sandbox = Sandbox::new();
    sandbox.write("hand.jsonl", trains("0-2", "pass, 2-3 train1"));
    let out = sandbox.ok("replay hand.jsonl --decisions");
    let last: Value = serde_json::from_str(out.lines().last().unwrap()).unwrap();
    assert_eq!(last["ends"], json!({"mexican": 3, "train0": 0, "train1": 3}));
    assert_eq!(last["marked"], json!(["train1"]));
    assert_eq!(last["legal"], json!(["2-3 mexican", "2-3 train1"]));
    // Seat 1 is charged for 0-0, 1-1, 2-2 and 0-2.
    assert_eq!((&last["winner"], &last["points"]), (&json!(0), &json!([0, 8])));
}

#[test]
fn advice_under_trains_starts_the_chain_that_goes_out() {
    let rules = "--rules mexican-train --rule hand=3 --rule length=0";
    let out = Sandbox::new().ok(&format!("advise {rules} --hand '5-12 9-12 5-9' --csv"));
    assert_eq!(out.lines().count(), 3, "{out}");
    let out = Sandbox::new().ok(&format!("advise {rules} --hand '5-12 9-12 5-5' --csv"));
    assert!(out.lines().nth(1).unwrap().starts_with("[5|12] train0,"), "{out}");
}

#[test]
fn a_story_says_whose_turn_it_is_where_a_chain_may_have_stopped() {
    let sandbox = Sandbox::new();
    let rules = "--rules mexican-train --rule set=5 --rule hand=5 --rule players=2 --rule length=1";
    let advise =
        |moves| format!("advise {rules} --hand 0-0,0-5,2-5,4-4 --moves '3-5 train0, {moves}'");
    sandbox.refuses(&advise("4-5 train1"), "write `seat 0` or `seat 1` after the moves");
    let advice = sandbox.ok(&advise("4-5 train1, seat 0"));
    assert!(advice.contains("[2|5] mexican"), "{advice}");
    assert_eq!(sandbox.ok(&advise("4-5 train1 seat 0")), advice);
    sandbox.refuses(&advise("4-5 train1, seat 7"), "seat 1's or seat 0's, not seat 7's");
    sandbox.refuses(&advise("2-4 train0"), "move 2: [2|4] doesn't fit on train0");
    sandbox.refuses(&advise("5-5 train1"), "[5|5] is this hand's engine");
}

#[test]
fn six_love_never_has_points_on_both_sides() {
    let advise = "advise --rules jamaican --hand 0-1,0-2,0-3,0-4,0-5,1-2,1-3 --scores 3,2";
    Sandbox::new().refuses(advise, "no hand starts with points on every side");
}

#[test]
fn a_later_hand_of_a_fixed_length_needs_its_number() {
    let advise = "advise --rules mexican-train --rule hand=2 --hand '5-11 9-11' --scores 0,9,9,9";
    Sandbox::new().refuses(advise, "give its number, from 0, with --hand-number");
    assert!(Sandbox::new().ok(&format!("{advise} --hand-number 1")).contains("[9|11] train1"));
}

#[test]
fn eight_share_one_table_of_trains() {
    let sandbox = Sandbox::new();
    let players = "longest-train random heaviest-first lightest-first doubles-first \
                   most-connections most-suits blocker";
    let rules = "--rules mexican-train --rule players=8 --rule hand=10 --rule length=2";
    sandbox.ok(&format!("tournament {players} --one-table {rules} --games 1000 --out run"));
    let rows = sandbox.rows("run/standings.csv");
    let total: f64 = rows.iter().map(|row| row["score"].parse::<f64>().unwrap()).sum();
    assert!(rows.len() == 8 && (total - 1.0).abs() < 1e-4, "{rows:?}");
    assert_eq!((&*rows[0]["strategy"], &*rows[0]["games"]), ("longest-train", "1008"));
}

#[test]
fn a_sweep_varies_a_bonus() {
    let sandbox = Sandbox::new();
    sandbox.ok("sweep blocker random --rules dominican --vary capicu=0,200 --games 2000 --out run");
    let tiles = |capicu: &str| {
        let row = sandbox.rows("run/sweep.csv").into_iter().find(|row| row["capicu"] == capicu);
        row.unwrap()["tiles_per_game"].parse::<f64>().unwrap()
    };
    assert!(tiles("200") < 0.9 * tiles("0"), "a capicu that wins the match should shorten it");
}

#[test]
fn a_person_plays_each_preset_to_its_end() {
    for (preset, rule) in PRESETS {
        let sandbox = Sandbox::new();
        let play = format!(
            "--play --rules {preset} --rule {rule} --opponent blocker --seed 1 --record game"
        );
        let ran = sandbox.run_with_input(&play, "1\n".repeat(2000));
        assert!(ran.code == Some(0) && ran.out.contains("Review"), "{preset}: {ran:?}");
        sandbox.ok("replay game --check");
    }
}

#[test]
fn records_and_requests_tell_what_is_carried_and_which_hand_it_is() {
    let sandbox = Sandbox::new();
    let rules = "--rules brazilian --rule early-bonus=2";
    sandbox.ok(&format!("tournament random blocker {rules} --games 200 --record --out run"));
    let hands = sandbox.records("run/games.jsonl");
    let number = |hand: &Value, field: &str| hand[field].as_u64().unwrap_or(0);
    for pair in hands.windows(2).filter(|pair| pair[1]["scores"].is_array()) {
        let carried = if pair[0]["winner"].is_null() { number(&pair[0], "carried") + 1 } else { 0 };
        assert_eq!(pair[1]["carried"].as_u64(), (carried > 0).then_some(carried));
        assert_eq!(number(&pair[1], "hand_number"), number(&pair[0], "hand_number") + 1);
    }
    let carried = hands.iter().find(|hand| hand["carried"] == 1).unwrap();
    sandbox.write("hand.jsonl", carried.to_string());
    for line in sandbox.ok("replay hand.jsonl --decisions").lines() {
        let request: Value = serde_json::from_str(line).unwrap();
        assert_eq!(
            (&request["carried"], &request["hand_number"]),
            (&json!(1), &carried["hand_number"])
        );
    }
}

#[test]
fn advice_takes_what_is_carried() {
    let advise =
        "advise --rules brazilian --hand 0-1,0-2,0-3,0-4,0-5,1-2,1-3 --moves 6-6,5-6,4-6 --csv";
    let sandbox = Sandbox::new();
    let chance = |more: &str| {
        let out = sandbox.ok(&format!("{advise} {more}"));
        out.lines().nth(1).unwrap().split(',').nth(1).unwrap().parse::<f64>().unwrap()
    };
    // With five carried, whoever wins this hand wins the match, so being behind counts for nothing.
    assert!(chance("--scores 0,5 --carried 5") > 2.0 * chance("--scores 0,5"));
    sandbox.refuses(&format!("{advise} --rule carry=false --scores 0,5 --carried 1"), "`carry`");
    sandbox.refuses(&format!("{advise} --scores 4,2 --carried 1 --hand-number 1"), "was tied");
    sandbox.refuses(&format!("{advise} --rule get-in=3 --scores 2,0"), "`get-in` of 3");
    let freely_led = advise.replace("6-6,5-6,4-6", "5-5");
    sandbox.refuses(&format!("{freely_led} --scores 4,2 --carried 1"), "out --carried");
}

#[test]
fn a_hand_that_is_won_for_too_little_says_so() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament random blocker --rules kozel --games 40 --record --out run");
    let hands = sandbox.records("run/games.jsonl");
    let is_short = |hand: &&Value| !hand["winner"].is_null() && hand["points"] == json!([0, 0]);
    sandbox.write("hand.jsonl", hands.iter().find(is_short).unwrap().to_string());
    let words = sandbox.ok("replay hand.jsonl").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("wins the hand, short of the 13 that gets in."), "{words}");
}
