//! Which network plays, and what is said of it.

use boneyard::{Entrant, Rules};

use crate::sandbox::Sandbox;
use crate::train::least_score;

#[test]
fn the_built_in_networks_beat_weighted_on_every_preset() {
    let sandbox = Sandbox::new();
    for (name, _) in Rules::presets() {
        let games = if Rules::preset(name).unwrap().is_match() { 2000 } else { 10_000 };
        let options = format!("--rules {name} --games {games}");
        assert!(least_score(&sandbox, "learned weighted", &options) > 0.5, "{name}");
    }
}

#[test]
fn they_hold_up_when_the_deal_changes() {
    let sandbox = Sandbox::new();
    for rules in ["block --rule hand=14", "dominican --rule hand=5", "classic --rule target=1000"] {
        let options = format!("--rules {rules} --games 600");
        assert!(least_score(&sandbox, "learned weighted", &options) > 0.47, "{rules}");
    }
}

#[test]
fn rules_by_which_they_are_weak_are_refused() {
    for rules in [
        "kozel --rule get-in=60",
        "all-fives --rule get-in=30",
        "all-fives --rule six-love=true",
        "fives-and-threes --rule key-tile=50",
        "brazilian --rule hand=2",
    ] {
        Sandbox::new().refuses(&format!("tournament learned random --rules {rules}"), "train one");
    }
}

#[test]
fn every_preset_has_a_network_that_was_trained_on_each_hand_near_its_own() {
    for (name, _) in Rules::presets() {
        let preset = Rules::preset(name).unwrap();
        let with_hand = |hand: u8| preset.with([("hand", &*hand.to_string())]).ok();
        let own = (1..20).find(|&hand| with_hand(hand) == Some(preset)).unwrap();
        for rules in (own - 3..=own + 3).filter_map(with_hand) {
            let notes = Entrant::built_in("learned", &rules).unwrap().untrained_notes(&rules);
            assert!(notes.is_empty(), "{name}: {notes:?}");
        }
    }
}

#[test]
fn a_run_says_which_network_plays() {
    let sandbox = Sandbox::new();
    let out = sandbox
        .ok("tournament learned random --rules partners --rule target=150 --games 2 --out run");
    let trained = "a network trained for dominican and related rules";
    assert!(out.contains(&format!("learned plays {trained}.")) && !out.contains("wasn't"), "{out}");
    assert!(sandbox.read("run/report.html").contains(trained));
}

#[test]
fn every_output_tells_of_rules_that_a_network_was_not_trained_on() {
    let sandbox = Sandbox::new();
    let rules = "--rules block --rule set=3";
    sandbox.ok(&format!("train {rules} --rule hand=2 --vary hand=4 --games 300 --out net"));
    sandbox.write("list.strategy", "most pips");
    for (hand, is_told) in [(3, false), (5, true)] {
        for command in [
            "tournament n=learned:file=net random --games 2 --out run --force",
            "tournament n=expert:file=net random --games 2 --csv",
            "compare n=learned:file=net random --max-games 2 --quiet",
            "sweep n=learned:file=net random --games 2 --vary lead=any --out sweep --force",
            "exploit n=learned:file=net",
            "explain list.strategy --against n=learned:file=net --games 2",
            "tune --against n=learned:file=net --games 2 --generations 1 --out w.toml --force",
            "train --against n=learned:file=net --games 2 --out reply --force",
            "--play --opponent n=learned:file=net",
        ] {
            let ran = sandbox.run(&format!("{command} {rules} --rule hand={hand}"));
            let said = format!("{}{}", ran.out, ran.err);
            assert!(!said.contains("error"), "{said}");
            let note = format!("The network of n wasn't trained on hand={hand}");
            assert_eq!(said.contains(&note), is_told, "{command}: {said}");
        }
        for page in ["run/report.html", "sweep/report.html"] {
            assert_eq!(sandbox.read(page).contains("trained on hand="), is_told, "{page}");
        }
    }
}

#[test]
fn expert_has_a_network_wherever_one_suits_and_the_run_says_so() {
    let sandbox = Sandbox::new();
    for (arguments, has_network) in [
        ("expert --rules partners", true),
        ("expert:samples=9 --rules dominican --rule hand=6", true),
        ("expert:samples=9 --rules mexican-train --rule length=1", true),
        ("expert:Learned=FALSE,trust=5 --rules partners", false),
        ("expert --rule players=3", false),
    ] {
        sandbox.ok(&format!("tournament random {arguments} --games 2 --out run --force"));
        sandbox.ok("tournament --out run --resume --games 4");
        assert_eq!(sandbox.read("run/run.json").contains(r#""learned": true"#), has_network);
    }
    for (expert, changes) in [("expert", true), ("expert:learned=false", false)] {
        let out = sandbox.ok(&format!("sweep {expert} random --games 2 --vary set=5,6"));
        assert_eq!(out.contains("doesn't have the same network"), changes, "{out}");
    }
    for (options, cause) in [
        ("learned=true --rule players=3", "has no network for"),
        ("network=no", "choose from samples, trust, learned, file"),
        ("learned=maybe", "choose from true, false"),
        ("file=missing", "missing"),
    ] {
        sandbox.refuses(&format!("tournament random expert:{options}"), cause);
    }
}

#[test]
fn expert_improves_on_a_network_from_a_file_and_a_run_keeps_that() {
    let sandbox = Sandbox::new();
    let rules = "--rules block --rule set=4 --rule hand=5";
    sandbox.ok(&format!("train {rules} --games 300 --out net"));
    let players = "expert:file=net,samples=200 learned:file=net";
    assert!(least_score(&sandbox, players, &format!("{rules} --games 600")) > 0.5);
    sandbox.ok(&format!("tournament first={players} {rules} --games 100 --out half"));
    sandbox.refuses("tournament expert:file=net random", "net: is a network for a double-4 set");
    sandbox
        .refuses(&format!("tournament expert:file=net,learned=false random {rules}"), "leave out");
    std::fs::remove_file(sandbox.path("net")).unwrap();
    sandbox.ok("tournament --out half --resume --games 600");
    sandbox.assert_same_run("half", "run");
}
