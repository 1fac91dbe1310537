use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::sandbox::{Ran, Sandbox};

/// Plays the first listed move every time.
fn play(sandbox: &Sandbox, options: &str) -> Ran {
    sandbox.run_with_input(&format!("--play {options}"), "1\n".repeat(500))
}

#[track_caller]
fn assert_says(ran: &Ran, code: i32, phrases: &[&str]) {
    assert_eq!(ran.code, Some(code), "{ran:?}");
    let said = format!("{}{}", ran.out, ran.err);
    for phrase in phrases {
        assert!(said.contains(phrase), "expected `{phrase}` in:\n{said}");
    }
}

/// Plays a classic game, whose record must pass `replay --check` and name `winner`.
fn classic(seed: u64, winner: u64) -> Ran {
    let sandbox = Sandbox::new();
    let ran =
        play(&sandbox, &format!("--opponent heaviest-first --seed {seed} --record game.jsonl"));
    sandbox.ok("replay game.jsonl --check");
    assert_eq!(sandbox.records("game.jsonl")[0]["winner"], winner);
    ran
}

#[test]
fn a_win() {
    assert_says(
        &classic(4, 0),
        0,
        &[
            "You go out for 17 points.",
            "[2|2] [2|4] [2|5] (17 pips)",
            "You 17, Computer 0",
            "You win the game!",
            "Review",
        ],
    );
}

#[test]
fn a_loss() {
    assert_says(
        &classic(2, 1),
        0,
        &["[1|3] [3|6] [4|4] [4|6] (31 pips)", "You 0, Computer 31", "Computer wins the game."],
    );
}

#[test]
fn a_blocked_game() {
    assert_says(
        &classic(20, 1),
        0,
        &[
            "Play is blocked. Computer takes 25 points.",
            "[1|1] [1|5] [2|5] [5|5] (25 pips)",
            "[0|0] [1|2] [4|4] (11 pips)",
        ],
    );
}

#[test]
fn a_hand_that_is_won_for_nothing_names_no_points() {
    // These are the tiles of the blocked game above, and only going out scores.
    let ran = play(&Sandbox::new(), "--opponent heaviest-first --seed 20 --rule points=out");
    assert_says(&ran, 0, &["Play is blocked. Computer wins the hand."]);
    assert!(!ran.out.contains("0 points"), "{ran:?}");
}

#[test]
fn the_end_is_asked_for_only_when_it_matters() {
    let input = "5/2\n3-2\nright\n";
    let ran = Sandbox::new().run_with_input("--play --opponent heaviest-first --seed 1", input);
    assert_says(&ran, 0, &["[2|5] [5|5] [5|3]", "Ends:      head 2, tail 3"]);
    assert_says(&ran, 0, &["Which end for [2|3]> right\nYou play [2|3] at the tail end."]);
    assert_eq!(ran.out.matches("Which end").count(), 1);
}

#[test]
fn a_match_is_recorded_hand_by_hand() {
    let sandbox = Sandbox::new();
    let rules = "--rules all-fives --rule set=3 --rule hand=2 --rule players=4 --rule teams=true --rule target=25";
    let ran = play(&sandbox, &format!("{rules} --opponent random --seed 1 --record match.jsonl"));
    assert_says(&ran, 0, &["Hand 2", "Partner", " the match"]);
    let hands = sandbox.records("match.jsonl");
    assert_eq!(hands.len(), ran.out.matches("\nHand ").count());
    assert_eq!(hands[1]["scores"], hands[0]["points"]);
    sandbox.ok("replay match.jsonl --check");
}

#[test]
fn help_hints_and_wrong_entries_leave_the_move_to_be_made() {
    let input = b"\xef\xbb\xbfhelp\r\nrules\nhint\n9-9\n\xff\x1b[2J\nquit\n1\n";
    let ran = Sandbox::new().run_with_input("--play --rules block --seed 1", input);
    let answers = ["either way round", "double-6 set, with 7", "Chance of winning", "%"];
    assert_says(&ran, 0, &answers);
    assert_says(&ran, 0, &["against expert", "[9|9] is not in a double-6 set", "is not a tile"]);
    assert!(!ran.out.contains("You lead") && !ran.out.contains('\x1b'), "{}", ran.out);
}

#[test]
fn each_hand_is_reviewed_and_so_is_a_match_that_is_left() {
    let options = "--play --rules block --rule target=500 --opponent random --seed 1";
    let out = Sandbox::new().run_with_input(options, "1\n".repeat(16)).out;
    let hands = out.matches("\nHand ").count();
    assert!(hands > 2 && out.matches("Review of the hand").count() == hands - 1, "{out}");
    assert!(
        out.split_once("Review of the match").unwrap().1.contains("when the moves stop"),
        "{out}"
    );
}

#[test]
fn a_move_is_taken_back_and_the_record_says_so() {
    let sandbox = Sandbox::new();
    let moves = |name: &str, input: &str| {
        let options = format!("--play --rules block --opponent blocker --seed 1 --record {name}");
        let ran = sandbox.run_with_input(&options, input.to_owned() + &"1\n".repeat(7));
        (sandbox.records(name).swap_remove(0), ran)
    };
    let ((straight, _), (again, ran)) = (moves("a.jsonl", ""), moves("b.jsonl", "undo\n3\nundo\n"));
    assert_says(&ran, 0, &["You have made no choice in this hand.", "Back to move 1.", "Review"]);
    assert_eq!((&again["moves"], &again["taken_back"]), (&straight["moves"], &1.into()));
    assert!(straight.get("taken_back").is_none());
    for command in ["replay", "review --seat 0"] {
        assert!(sandbox.ok(&format!("{command} b.jsonl")).contains("with 1 take-back"));
    }
}

#[test]
fn a_fresh_seed_is_shown_and_deals_the_same_tiles_again() {
    let sandbox = Sandbox::new();
    let first = sandbox.ok("--play --rules block");
    let seed = first.trim_end_matches(['.', '\n']).rsplit(' ').next().unwrap();
    assert_eq!(sandbox.ok(&format!("--play --rules block --seed {seed}")), first);
}

#[test]
fn the_end_of_input_leaves_a_position_on_record() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run_with_input(
        "--play --rules block --opponent random --record left.jsonl --seed 1",
        "1\n",
    );
    assert_says(&ran, 0, &["You lead"]);
    let position = &sandbox.records("left.jsonl")[0];
    assert!(position["moves"].as_array().unwrap().len() >= 2 && position.get("winner").is_none());
}

#[test]
fn bad_options_are_refused_before_any_play() {
    let sandbox = Sandbox::new();
    sandbox.write("old.jsonl", "precious");
    sandbox.refuses("--play --record old.jsonl", "old.jsonl already exists");
    assert_eq!(sandbox.read("old.jsonl"), "precious");
    sandbox.refuses("--play --record nowhere/game.jsonl", "can't record to nowhere/game.jsonl");
    sandbox.refuses("--play --record -", "needs a file's name");
    sandbox.refuses("--play --opponent expart --record new.jsonl", "did you mean expert");
    assert!(!sandbox.path("new.jsonl").exists());
    sandbox.refuses("--play --opponent random --bot mine=true", "one opponent");
}

#[test]
fn an_endless_line_is_refused() {
    let ran = Sandbox::new().run_with_input("--play --rules block", "1".repeat(2 << 20));
    assert_says(&ran, 2, &["a line is longer"]);
}

#[test]
fn a_cheat_is_marked() {
    assert!(
        Sandbox::new().ok("--play --rules block --opponent oracle").contains("oracle (cheats)")
    );
}

#[cfg(unix)]
#[test]
fn a_bot_that_fails_ends_the_game_and_the_record_is_kept() {
    let sandbox = Sandbox::new();
    let ran = play(&sandbox, "--bot mute=false --seed 1 --record cut.jsonl");
    assert_says(&ran, 1, &["against mute", "error: mute "]);
    assert_eq!(sandbox.records("cut.jsonl")[0]["players"][1], "mute");
}

#[cfg(unix)]
#[test]
fn ctrl_c_exits_130_and_the_record_is_kept() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("--play --rules block --record cut.jsonl");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (_input, mut out) = (child.stdin.take(), BufReader::new(child.stdout.take().unwrap()));
    out.read_until(b'>', &mut Vec::new()).unwrap();
    let interrupt = format!("kill -INT {}", child.id());
    std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(sandbox.records("cut.jsonl").len(), 1);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let sandbox = Sandbox::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = sandbox.command("--play").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
