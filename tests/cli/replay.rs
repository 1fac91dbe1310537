use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// Seat 0 leads 2-2 and goes out, leaving seat 1 with 1-1.
const HAND: &str = r#"{"version":1,"rules":{"set":2,"hand":2,"next-lead":"winner"},"players":["ann","bo"],"hands":[["2-2","0-1"],["1-1","0-0"]],"boneyard":["1-2","0-2"],"moves":["2-2","draw","1-2 tail","0-1 tail"],"winner":0,"points":[2,0]}"#;

const SHOWN: &str = "\
Seat 0 (ann): [0|1] [2|2]
Seat 1 (bo): [0|0] [1|1]
Boneyard: [1|2] [0|2]

  1  seat 0  plays [2|2]         head 2, tail 2
  2  seat 1  draws [1|2]
  3  seat 1  plays [1|2] tail    head 2, tail 1
  4  seat 0  plays [0|1] tail    head 2, tail 0

Train: [2|2] [2|1] [1|0]
Seat 1 holds [0|0] [1|1] (2 pips)
Seat 0 goes out. Seat 0 wins the hand. Points: 2, 0.
";

/// The output of a replay of one record, without its heading.
fn shown(input: impl Into<Vec<u8>>) -> String {
    let ran = Sandbox::new().run_with_input("replay -", input);
    assert_eq!(ran.code, Some(0), "{ran:?}");
    ran.out.split_once('\n').unwrap().1.to_owned()
}

fn changed(from: &str, to: &str) -> String {
    assert!(HAND.contains(from), "{from}");
    HAND.replace(from, to)
}

/// A sandbox whose `run/games.jsonl` holds a few matches, and its records.
fn matches() -> (Sandbox, Vec<Value>) {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament random blocker --rules all-fives --games 6 --record --out run");
    let records = sandbox.records("run/games.jsonl");
    (sandbox, records)
}

#[test]
fn a_hand_is_shown_move_by_move() {
    assert_eq!(shown(HAND), SHOWN);
}

#[test]
fn a_record_reads_alike_however_it_was_saved_or_typed() {
    let pretty = format!("{:#}", serde_json::from_str::<Value>(HAND).unwrap());
    for text in [
        format!("\u{feff}\r\n\r\n{HAND}\r\n\r\n"),
        format!("[\n{pretty}\n]"),
        pretty.replace('\n', "\r\n"),
        HAND.to_uppercase().replace("ANN", "ann").replace("BO\"", "bo\""),
        changed("next-lead", "Next_Lead"),
        changed(r#""draw","1-2 tail","0-1 tail""#, r#""[2 | 1] right","1:0""#),
        changed(r#"["2-2","0-1"]"#, "[\"\u{1F041}\",\"1/0\"]"),
        changed(r#"["2-2","0-1"]"#, r#"[[2,2],"01"]"#),
        changed(r#"["2-2","0-1"]"#, r#""(2,2)<1:0>""#),
        changed(
            r#""2-2","draw","1-2 tail","0-1 tail""#,
            r#"[2,2],"draws [2|1]","R 12","0 1 on 1""#,
        ),
        changed(r#"["2-2","draw","1-2 tail","0-1 tail"]"#, r#""22 draw 1 12 tail 01""#),
        changed(
            r#"["2-2","draw","1-2 tail","0-1 tail"]"#,
            &json!(SHOWN.split("\n\n").nth(1)).to_string(),
        ),
        changed(r#""winner":0"#, r#""note":{"by":["\"}{"]},"winner":0.0"#),
    ] {
        assert_eq!(shown(text.as_str()), SHOWN, "{text}");
    }
    let utf16 = format!("\u{feff}{HAND}\r\n");
    assert_eq!(shown(utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), SHOWN);
}

#[test]
fn a_move_that_reads_but_did_not_happen_is_a_fault() {
    for (draw, message) in [
        ("draws 0-2", "move 2: seat 1 draws [1|2], not [0|2]"),
        ("9-9 head", "move 2: [9|9] is not in a double-2 set"),
        ("draw 2", "move 2: seat 1 draws 1 tile here, not 2"),
    ] {
        let ran = Sandbox::new().run_with_input("replay - --check", changed("draw", draw));
        assert!(ran.code == Some(1) && (ran.out + &ran.err).contains(message), "{draw}");
    }
}

/// The one fault of a record, if any.
fn fault(record: &str) -> String {
    let ran = Sandbox::new().run_with_input("replay - --check", record);
    assert_eq!(ran.code, Some(i32::from(!ran.err.is_empty())), "{ran:?}");
    ran.err.trim_start_matches("error: standard input: line 1: ").trim_end().to_owned()
}

#[test]
fn names_are_checked_though_passes_are_left_out() {
    // After 3-3, seats 1 and 2 have to pass.
    let record = |moves: &str| {
        let deal = r#""rules":{"base":"block","set":3,"hand":2,"players":3},"hands":["3-3 1-3","0-0 0-1","1-1 2-2"]"#;
        format!(r#"{{{deal},"players":["ann","bo","cy"],"moves":{moves}}}"#)
    };
    for (moves, found) in [
        (r#""Ann plays 3-3, Ann plays 1-3""#, ""),
        (r#""You lead [3|3]. East passes. You play [1|3].""#, ""),
        (r#"["1. Ann: 3-3","2. Cy: pass","3. Ann: 1-3"]"#, ""),
        (r#"["Bo: 3-3"]"#, "move 1: it is seat 0's turn, not Bo's"),
        (r#""seat 1 plays 3-3""#, "move 1: it is seat 0's turn, not seat 1's"),
        (r#""Juan: 3-3, Eva: pass, Eva: 1-3""#, "move 3: it is Juan's turn, not Eva's"),
    ] {
        assert_eq!(fault(&record(moves)).split(';').next().unwrap(), found, "{moves}");
    }
}

#[test]
fn a_blocked_hand_may_end_with_up_to_a_round_of_passes() {
    let record = |end: &str| {
        let deal = r#""rules":"openspiel-block","hands":["0-3 0-4 1-1 1-2 3-3 3-4 3-6","0-2 0-6 2-2 2-3 3-5 4-4 4-5"]"#;
        let moves = "3-6, 2-3 on 3, 1-2 on 2, 0-6 on 6, 1-1 on 1, 0-2 on 0, pass, 2-2 on 2";
        format!(r#"{{{deal},"moves":"{moves}, {end}","winner":0}}"#)
    };
    for end in ["pass", "pass, pass", "seat 0 passes, seat 1 passes", "seat 1 passes"] {
        assert_eq!(shown(record(end)), shown(record("")), "{end}");
    }
    for (end, number) in
        [("pass, pass, pass", 11), ("pass, 3-3", 10), ("draw", 9), ("seat 1 passes, pass", 10)]
    {
        assert_eq!(fault(&record(end)), format!("move {number}: the hand is already over"));
    }
}

#[test]
fn the_boneyard_may_be_left_out_unless_a_tile_is_drawn() {
    let run = |command, record: &str| Sandbox::new().run_with_input(command, record);
    let undrawn = r#"{"rules":{"set":2,"hand":2},"hands":["2-2 0-1","1-2 0-0"],"moves":"2-2 1-2 0-1","winner":0}"#;
    assert!(shown(undrawn).contains("Boneyard, in an unknown order: [1|1] [0|2]\n"));
    assert_eq!(run("replay - --check", undrawn).code, Some(0));
    let unfinished = undrawn.replace(r#" 1-2 0-1","winner":0"#, "\"");
    let drawn = changed(r#""boneyard":["1-2","0-2"],"#, "");
    for (command, record) in [("replay - --check", &drawn), ("solve -", &unfinished)] {
        let ran = run(command, record);
        assert!(ran.code != Some(0) && (ran.out + &ran.err).contains("needs its `boneyard`"));
    }
}

#[test]
fn a_position_has_no_result() {
    let position = changed(r#","0-1 tail"],"winner":0,"points":[2,0]"#, "]");
    assert!(shown(position).ends_with("Unfinished: it is seat 0's turn.\n"));
}

#[test]
fn control_characters_in_a_name_never_reach_the_terminal() {
    let out = shown(changed("ann", r"\u001b[2J\n\u009b\u202e"));
    assert!(out.starts_with("Seat 0 (\u{fffd}[2J\u{fffd}\u{fffd}\u{fffd}): "), "{out}");
}

#[test]
fn a_check_names_every_fault_and_exits_1() {
    let faults = [
        (r#""winner":0"#, r#""winner":1"#, "after move 4: `winner` is 1, but side 0 won"),
        (r#""winner":0"#, r#""winner":null"#, "after move 4: `winner` is null, but side 0 won"),
        ("[2,0]", "[2,-1]", "after move 4: `points` is [2, -1], but the sides scored [2, 0]"),
        ("0-1 tail", "0-1 head", "move 4: [0|1] doesn't fit at the head"),
        (r#""2-2","draw""#, r#""0-1","draw""#, "move 1: [2|2] has to be led, not [0|1]"),
        ("0-1 tail\"", "0-1 tail\",\"pass\"", "move 5: the hand is already over"),
        (r#","0-1 tail""#, "", "has a result, but the hand isn't over after move 3"),
        (r#""0-2""#, r#""2-1""#, "[2|1] is dealt twice"),
        (r#","0-2""#, "", "missing from the deal: [0|2]"),
        (r#","bo""#, "", "`players` has 1 name for 2 seats"),
        (r#""winner":0"#, r#""leader":0"#, "`leader` and `scores` are for a match"),
    ];
    let sandbox = Sandbox::new();
    let lines: String = faults.iter().map(|(from, to, _)| changed(from, to) + "\n").collect();
    sandbox.write("faulty.jsonl", format!("{HAND}\n{lines}"));
    let ran = sandbox.run("replay faulty.jsonl --check");
    assert_eq!((ran.code, ran.out.as_str()), (Some(1), "Checked 12 records: 11 faults.\n"));
    for (line, (.., cause)) in (2..).zip(faults) {
        assert!(ran.err.contains(&format!("faulty.jsonl: line {line}: {cause}")), "{ran:?}");
    }
}

#[test]
fn unreadable_input_is_refused_with_its_line_and_cause() {
    let sandbox = Sandbox::new();
    let cut_in_list = &HAND[..HAND.find("\"draw\"").unwrap()];
    for (second_line, cause) in [
        (HAND[..100].to_owned(), "the record is cut off"),
        (format!("{}\n{HAND}", &HAND[..5]), "the record is cut off"),
        (format!("{cut_in_list}\n{HAND}\n{HAND}"), "the record is cut off"),
        (format!("[{HAND},"), "the array of records is cut off"),
        (changed("[2,0]", "[2,,0]"), "not valid JSON"),
        (changed("\"version\":1", "\"version\":2"), "has version 2"),
        (changed("\"set\"", "\"sett\""), "`rules`: unknown rule key `sett`; did you mean set?"),
        (changed("\"moves\"", "\"plays\""), "missing field `moves`"),
        (changed("\"winner\":0", "\"winner\":0,\"Winner\":1"), "duplicate field `winner`"),
        (changed("1-2 tail", "1-2 middle"), "`moves`: move 3: `middle` is not an end"),
        (changed("ann", &"a".repeat(1 << 20)), "the record is larger than the limit of 1 MiB"),
        (changed("\"ann\"", &"[".repeat(100_000)), "the record is nested deeper than the limit"),
        ("hands,moves".to_owned(), "a record is JSON that starts with `{`"),
    ] {
        sandbox.write("bad.jsonl", format!("{HAND}\r\n{second_line}"));
        sandbox.refuses("replay bad.jsonl --check", &format!("bad.jsonl: line 2: {cause}"));
    }
    sandbox.refuses("replay - --check", "standard input: holds no records");
    sandbox.refuses("replay absent.jsonl", "absent.jsonl");
}

#[test]
fn a_long_file_has_its_faults_named_in_order_on_any_threads() {
    let (sandbox, mut lines) = (Sandbox::new(), vec![HAND.to_owned(); 5000]);
    for line in [1, 2500, 2501, 4000] {
        lines[line - 1] = changed("\"winner\":0", "\"winner\":1");
    }
    lines[2999] = changed("[2,0]", "[2,,0]");
    sandbox.write("long.jsonl", lines.join("\n"));
    for threads in [1, 3] {
        let ran = sandbox.run(&format!("replay long.jsonl --check --threads {threads}"));
        let places = Vec::from_iter(ran.err.lines().filter_map(|it| it.split(": ").nth(2)));
        assert_eq!(places, ["line 1", "line 2500", "line 2501", "line 3000"]);
        assert_eq!(ran.code, Some(2));
    }
}

#[test]
fn a_check_follows_the_chain_of_a_match() {
    let (sandbox, records) = matches();
    let check = |edit: &dyn Fn(&mut Vec<Value>)| {
        let mut records = records.clone();
        edit(&mut records);
        let file: String = records.iter().map(|record| format!("{record}\n")).collect();
        let ran = sandbox.run_with_input("replay - --check", file);
        assert_eq!(ran.code, Some(i32::from(!ran.err.is_empty())), "{ran:?}");
        ran.err
    };
    let second_game = records.iter().position(|record| record["game"] == 1).unwrap();
    let other_seat = 1 - records[1]["leader"].as_u64().unwrap();
    assert_eq!(check(&|_| {}), "");
    assert_eq!(check(&|records| drop(records.remove(0))), "");
    assert!(check(&|records| records[1]["scores"] = json!([1, 1])).contains("line 2: `scores`"));
    assert!(
        check(&|records| records[1]["leader"] = json!(other_seat)).contains("line 2: `leader`")
    );
    assert!(check(&|records| drop(records.remove(1))).contains("the hand before, on line 1"));
    assert!(check(&|records| drop(records.remove(second_game))).contains("follows another game"));
    assert!(
        check(&|records| drop(records.drain(1..second_game)))
            .contains("the match on line 1 is not over")
    );
    assert!(check(&|records| records[1]["players"] = json!(["a", "b"])).contains("players differ"));
    let repeat_last_hand = |records: &mut Vec<Value>| records.push(records.last().unwrap().clone());
    assert!(check(&repeat_last_hand).contains("the game ended with the hand before"));
}

#[test]
fn one_game_is_picked_out_of_a_file() {
    let (sandbox, records) = matches();
    let lines_shown = |options: &str| -> Vec<usize> {
        let out = sandbox.ok(&format!("replay run/games.jsonl {options}"));
        let headings = out.lines().filter_map(|line| line.strip_prefix("line ")?.split_once(':'));
        headings.map(|(line, _)| line.parse().unwrap()).collect()
    };
    let wanted = (1..).zip(&records).filter(|(_, hand)| hand["round"] == 1 && hand["game"] == 0);
    let wanted: Vec<usize> = wanted.map(|(line, _)| line).collect();
    assert_eq!(lines_shown("--round 1 --game 0"), wanted);
    assert_eq!(lines_shown("--line 7"), [7]);
    assert_eq!(lines_shown("--nth 8"), [8]);
    sandbox.refuses("replay run/games.jsonl --round 3", "no record matches --round 3");
}

#[test]
fn records_are_the_same_bytes_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let [one, three] = [1, 3].map(|threads| {
        sandbox.ok(&format!("tournament --games 600 --record --threads {threads} --out {threads}"));
        sandbox.read(&format!("{threads}/games.jsonl"))
    });
    assert!(one == three);
    assert_eq!(sandbox.ok("replay 1/games.jsonl --check"), "Checked 9,000 records: no faults.\n");
}

#[test]
fn a_closed_pipe_ends_a_replay_quietly() {
    let (sandbox, _) = matches();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = sandbox.command("replay run/games.jsonl").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn decisions_skip_forced_moves_and_wrong_records_and_leave_the_unknown_null() {
    let sandbox = Sandbox::new();
    // Seat 1 could have played 1-2, and seat 0 then has one move. In the second record 0-0 doesn't fit.
    let record = |moves: &str| {
        format!(
            r#"{{"rules":{{"set":2,"hand":3}},"hands":["2-2 0-1 1-1","1-2 0-2 0-0"],"moves":"{moves}"}}"#
        )
    };
    let ran = sandbox.run_with_input(
        "replay - --decisions",
        record("2-2, 0-2 tail, 0-1") + "\n" + &record("2-2, 0-0"),
    );
    assert!(ran.code == Some(1) && ran.err.contains("line 2: move 2"), "{ran:?}");
    let decision: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert!(decision["seat"] == 1 && decision["legal"][0] == decision["move"], "{decision}");
    for field in ["player", "round", "game", "winner", "points", "game_winner", "game_points"] {
        assert!(decision.get(field).unwrap().is_null());
    }
}

#[test]
fn each_decision_tells_who_won_its_match_unless_the_file_stops_short() {
    let sandbox = Sandbox::new();
    sandbox
        .ok("tournament blocker random --rules all-fives --games 6 --record --per-game --out run");
    let decisions = |options: &str| {
        sandbox.write("decisions.jsonl", sandbox.ok(&format!("replay {options} --decisions")));
        sandbox.records("decisions.jsonl")
    };
    let (all, games) = (decisions("run/games.jsonl"), sandbox.read("run/games.csv"));
    for decision in &all {
        let place = format!("{},{},blocker,", decision["round"], decision["game"]);
        let row = games.lines().find(|row| row.starts_with(&place)).unwrap();
        let [.., seat, _, result, points, _, _, _, _, _] = row.split(',').collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        let seat: usize = seat.parse().unwrap();
        assert_eq!(decision["game_winner"] == seat, result == "win");
        assert_eq!(decision["game_points"][seat].to_string(), points);
    }
    assert!(all.iter().any(|it| it["winner"] != it["game_winner"]));

    let first_hand = decisions("run/games.jsonl --nth 1");
    assert!(!first_hand.is_empty() && all.starts_with(&first_hand));
    sandbox.write("cut.jsonl", sandbox.read("run/games.jsonl").lines().next().unwrap());
    let cut = decisions("cut.jsonl");
    assert!(cut.len() == first_hand.len() && cut.iter().all(|it| it["game_points"].is_null()));
}
