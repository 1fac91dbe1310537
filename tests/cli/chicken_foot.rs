use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const SMALL: &str = "--rules chicken-foot --rule set=6 --rule players=2 --rule hand=5 --rule arms=2 --rule length=1";

/// After the engine's two arms, seat 0 lays 5-5, and seat 1 its first toe.
fn record(then: &str) -> String {
    json!({
        "rules": {"base": "chicken-foot", "set": 6, "players": 2, "hand": 5, "arms": 2, "draw": "none", "length": 0},
        "hands": [["5-6", "5-5", "3-5", "1-3", "0-0"], ["3-6", "1-5", "2-5", "4-4", "2-2"]],
        "moves": format!("5-6 on 6, 3-6 on 6, 5-5 on 5, 1-5 on 5, {then}"),
    })
    .to_string()
}

#[test]
fn a_move_that_ignores_a_foot_is_refused_with_what_is_owed() {
    let sandbox = Sandbox::new();
    sandbox.write("hand.jsonl", record("1-3 on 3"));
    let ran = sandbox.run("replay hand.jsonl --check");
    assert!(ran.code == Some(1) && ran.err.contains("the 5s need two more toes"), "{ran:?}");
}

#[test]
fn a_decision_lists_the_ends_and_the_foot() {
    let sandbox = Sandbox::new();
    sandbox.write("hand.jsonl", record("3-5 on 5, 2-5 on 5, 1-3 on 1"));
    let out = sandbox.ok("replay hand.jsonl --decisions");
    let decisions: Vec<Value> = out.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let told = |place: usize| json!([decisions[place]["ends"], decisions[place]["foot"]]);
    // The other turns had one move, and so were no decisions.
    assert_eq!(told(0), json!([[3, 5], null]));
    assert_eq!(told(1), json!([[3], {"number": 5, "owed": 3}]));
    assert_eq!(told(2), json!([[1, 2, 3, 3], null]));
    assert_eq!(decisions[2]["legal"], json!(["1-3 on 3", "1-3 on 1"]));
}

#[test]
fn advice_from_the_moves_and_from_the_table_has_the_same_moves_and_echo() {
    let sandbox = Sandbox::new();
    let advise = format!("advise {SMALL} --hand 3-5,0-5,1-3");
    for told in ["--moves 5-6,3-6,5-5,1-5", "--table 5-6,3-6,5-5,1-5 --ends 1,3,5-5,5-5 --sizes 3"]
    {
        let out = sandbox.ok(&format!("{advise} {told}"));
        for phrase in ["Ends:       1, 3", "the 5s need two more toes", "[3|5] on 5", "[0|5] on 5"]
        {
            assert!(out.contains(phrase) && !out.contains("[1|3] on"), "{out}");
        }
    }
    let too_few = format!("{advise} --table 5-6,3-6,5-5,1-5 --ends 1,3,5-5 --sizes 3");
    sandbox.refuses(&too_few, "this table has 4 ends, but 3 are given");
}

#[test]
fn a_table_that_cannot_be_is_refused_and_a_later_hand_is_pointed_out() {
    let (sandbox, advise) =
        (Sandbox::new(), "advise --rules chicken-foot --hand 0-0,0-5,2-5,4-8,6-7");
    let played_on_a_toe =
        "--table 3-9,1-9,5-9,7-9,5-5,3-5,3-4,3-6 --ends 1,7,5-5,5-5,4,6 --sizes 5,5,5";
    sandbox.refuses(&format!("{advise} {played_on_a_toe}"), "must still be at the ends");
    for told in
        ["--table 8-8,3-8,1-8,5-8,7-8 --ends 1,3,5,7 --sizes 6,6,6", "--moves 3-8,1-8,5-8,7-8"]
    {
        sandbox.refuses(&format!("{advise},1-2 {told}"), "engine is 8-8, give --hand-number 1");
    }
}

#[test]
fn a_hand_in_plain_lines_shows_what_is_owed_and_can_be_replayed_solved_and_reviewed() {
    let sandbox = Sandbox::new();
    let play = format!("--play {SMALL} --opponent weighted --seed 1 --record hand.jsonl");
    let ran = sandbox.run_with_input(&play, "1\n".repeat(100));
    assert!(
        ran.code == Some(0) && ran.out.contains("Owed:      the 6s need two more arms"),
        "{ran:?}"
    );
    assert!(sandbox.ok("replay hand.jsonl").contains("From 6-6: [6|"));
    sandbox.ok("solve hand.jsonl");
    sandbox.ok("review hand.jsonl --html review.html");
}

#[test]
fn weighted_beats_every_simple_strategy() {
    let sandbox = Sandbox::new();
    let simple = "random heaviest-first lightest-first doubles-first most-connections most-suits blocker greedy-score longest-train";
    sandbox.ok(&format!(
        "tournament weighted {simple} --gauntlet --rules chicken-foot --games 600 --out run"
    ));
    let rows = sandbox.rows("run/pairings.csv");
    let scores =
        rows.iter().filter(|row| row["strategy"] == "weighted").map(|row| &row["score_low"]);
    assert_eq!(scores.filter(|low| low.parse::<f64>().unwrap() > 0.5).count(), 9);
}
