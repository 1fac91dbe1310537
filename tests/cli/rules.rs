use std::collections::BTreeMap;

use serde_json::Value;

use crate::sandbox::Sandbox;

#[test]
fn every_preset_prints_as_a_file_that_reads_back() {
    let sandbox = Sandbox::new();
    let listing = sandbox.ok("rules");
    assert_eq!(listing.lines().count(), 17);
    for preset in listing.lines().filter_map(|line| line.split(' ').next()) {
        let file = sandbox.ok(&format!("rules {preset}"));
        sandbox.write("saved.toml", &file);
        assert_eq!(sandbox.ok("rules saved.toml"), file, "{preset}");
    }
}

#[test]
fn a_rules_file_from_powershell_reads_like_the_options() {
    let sandbox = Sandbox::new();
    let text = "\u{feff}Base = \"Partners\"\r\n\r\nNext_Lead = \"ROTATE\"\r\ntarget = 100\r\n";
    sandbox.write("ours.toml", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(
        sandbox.ok("rules ours.toml"),
        sandbox.ok("rules partners --rule next-lead=rotate --rule target=100")
    );
}

#[test]
fn a_bad_rules_file_is_refused_with_its_name_line_and_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("ours.toml", "hand = 5\nspiner = true\n");
    sandbox.refuses("rules ours.toml", "ours.toml: line 2: unknown rule key `spiner`");
    sandbox.write("deep.toml", format!("hand = {}", "[".repeat(100_000)));
    sandbox.refuses("rules deep.toml", "deep.toml: line 1: ");
    sandbox.write("huge.toml", "#".repeat(2 << 20));
    sandbox.refuses("rules huge.toml", "huge.toml: is larger than the limit of 1 MiB");
}

#[test]
fn an_empty_rules_file_gets_a_warning() {
    let sandbox = Sandbox::new();
    let utf16 = "\u{feff}# hand = 7\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [b"\r\n".to_vec(), b"# ours\n\n  # hand = 7\n".to_vec(), utf16] {
        sandbox.write("ours.toml", &text);
        for (file, name) in [("-", "standard input"), ("ours.toml", "ours.toml")] {
            let ran = sandbox.run_with_input(&format!("rules {file}"), text.clone());
            assert_eq!((ran.code, ran.out), (Some(0), sandbox.ok("rules classic")));
            assert_eq!(ran.err, format!("{name} is empty, so it gives the classic rules.\n"));
        }
    }
    assert_eq!(sandbox.run_with_input("rules -", "\n".repeat(100_000) + "hand = 6").err, "");
}

#[test]
fn a_deal_that_leaves_nothing_to_draw_gets_a_note_and_is_played() {
    let sandbox = Sandbox::new();
    for (rules, note) in [
        ("mexican-train --rule players=6", "no tiles to draw; the usual deal for 6 is hand=12."),
        ("classic --rule players=4 --rule hand=7", "the usual deal for 4 is hand=5."),
        ("draw --rule hand=13", "the usual deal for 2 is hand=7."),
        ("classic --rule reserve=16", "a smaller `reserve`"),
        ("classic --rule players=7 --rule hand=4", "a smaller `hand`"),
    ] {
        let ran = sandbox.run(&format!("tournament random blocker --games 2 --rules {rules}"));
        assert!(ran.code == Some(0) && ran.err.matches(note).count() == 1, "{ran:?}");
    }
    for rules in ["partners", "mexican-train --rule players=5", "draw --rule hand=12"] {
        assert_eq!(sandbox.run(&format!("rules {rules}")).err, "");
    }
}

/// By seat, the draws and passes in a record of a two-player hand.
fn times_stuck(record: &Value) -> [u32; 2] {
    let moves = record["moves"].as_array().unwrap();
    let lead = moves[0].as_str().unwrap();
    let is_lead = |tile: &Value| tile == lead || *tile == lead.chars().rev().collect::<String>();
    let mut seat = usize::from(record["hands"][1].as_array().unwrap().iter().any(is_lead));
    let mut stuck = [0; 2];
    for written in moves {
        stuck[seat] += u32::from(written == "draw" || written == "pass");
        seat ^= usize::from(written != "draw");
    }
    stuck
}

#[test]
fn blocker_makes_its_opponent_draw_or_pass_the_most() {
    let field = "blocker random heaviest-first lightest-first doubles-first most-connections \
                 most-suits";
    for rules in ["classic", "block"] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!(
            "tournament random {field} --gauntlet --rules {rules} --games 2000 --record --out run"
        ));
        let mut inflicted: BTreeMap<String, u32> = BTreeMap::new();
        for record in sandbox.records("run/games.jsonl") {
            let victim = usize::from(record["players"][1] == "random");
            let strategy = record["players"][1 - victim].as_str().unwrap();
            *inflicted.entry(strategy.to_owned()).or_default() += times_stuck(&record)[victim];
        }
        let by_blocker = inflicted.remove("blocker").unwrap();
        assert_eq!(inflicted.len(), 6);
        assert!(inflicted.values().all(|&by_other| by_blocker > by_other), "{inflicted:?}");
    }
}

#[test]
fn greedy_score_beats_heaviest_first_at_all_fives() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "tournament greedy-score heaviest-first --rules all-fives --games 400 --record --out run",
    );
    let mut winners = Vec::new();
    for record in sandbox.records("run/games.jsonl") {
        let figure = |field: &str, seat: usize| record[field][seat].as_u64().unwrap_or(0);
        let winner = (0..2).find(|&seat| figure("scores", seat) + figure("points", seat) >= 150);
        winners.extend(winner.map(|seat| record["players"][seat].clone()));
    }
    let wins = winners.iter().filter(|&winner| winner == "greedy-score").count();
    assert_eq!(winners.len(), 400);
    // A separate program, written from docs/rules.md, won 91.9% of 20,000 matches. Of 400 that is
    // 367.5, with a standard error of 5.5.
    assert!((351..=384).contains(&wins), "{wins}");
}
