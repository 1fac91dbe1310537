//! `advise` from the table as it lies.

use crate::sandbox::Sandbox;

#[test]
fn an_endgame_gets_the_same_advice_from_the_table_as_from_the_moves() {
    let sandbox = Sandbox::new();
    let advise = "advise --csv --rules block --hand 0-1,1-4,2-3,3-3";
    let told =
        sandbox.ok(&format!("{advise} --moves '5-5, 5-6 R, 4-6 R, 0-4 R, pass, 2-5 L, 2-2 L'"));
    let table = "--table '2-2 0-4 5-5 4-6 2-5 5-6' --ends 2,0";
    assert_eq!(sandbox.ok(&format!("{advise} {table} --lacks next=5,0")), told);
    assert_ne!(sandbox.ok(&format!("{advise} {table}")), told);
}

#[test]
fn the_table_is_shown_as_it_was_understood() {
    let table = "--table 6-6,5-6,3-5,3-6 --ends 6,6 --sizes 6,7,5 --lacks partner=3,6";
    let out = Sandbox::new()
        .ok(&format!("advise --rules partners --hand '0-5 0-6 2-2 2-3 3-3 4-6' {table}"));
    let position = "\
Table:      4 tiles
Ends:       head 6, tail 6
You:        6 tiles
Next:       6 tiles
Partner:    7 tiles, lacks 3 6
Previous:   5 tiles
";
    assert!(out.starts_with(&format!("{position}\nmove ")), "{out}");
}

#[test]
fn trains_are_named_and_marks_and_open_doubles_decide_the_moves() {
    let sandbox = Sandbox::new();
    let moves = |table: &str| {
        let rules =
            "--rules mexican-train --rule set=6 --rule players=2 --rule hand=5 --rule length=1";
        let out = sandbox.ok(&format!("advise --csv {rules} --hand 1-5,2-4,0-6 --sizes 6 {table}"));
        let mut moves: Vec<&str> =
            out.lines().skip(1).map(|row| row.split(',').next().unwrap()).collect();
        moves.sort_unstable();
        moves.join(", ")
    };
    let table = "--table 5-6,4-6 --ends train0=5,train1=4";
    assert_eq!(moves(table), "[0|6] mexican, [1|5] train0");
    assert_eq!(
        moves(&format!("{table} --marked train1")),
        "[0|6] mexican, [1|5] train0, [2|4] train1"
    );
    assert_eq!(moves("--table 6-6,5-6,4-6,4-4 --ends 'train0 5, train1 4'"), "[2|4] train1");
}

#[test]
fn a_position_that_no_game_could_reach_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    let block = "--rules block --hand 0-1,1-4,2-6,3-3,4-4";
    let real = format!("{block} --table 5-5,5-6,4-6,0-4");
    let partners = "--rules partners --hand 0-0,0-1,0-2,0-3,0-4,1-1,1-2";
    let trains = "--rules mexican-train --rule hand=3 --hand 0-1,2-3 --sizes 3,3,3 --table 5-12";
    for (position, message) in [
        (format!("{block} --table 5-5,4-4 --ends 5,4"), "[4|4] can't be both in the hand and on the table"),
        (format!("{block} --table 5-5,5-6,0-4 --ends 5,0"), "is [4|6] missing from the table?"),
        (format!("{block} --table 5-5,5-6,2-2 --ends 5,6"), "[2|2] can't be joined to the rest"),
        (format!("{real} --ends 5,0-0"), "[0|0] is at an end, but the table doesn't list it"),
        (format!("{real} --ends 5,7"), "the ends: no tile of a double-6 set shows 7"),
        (format!("{real} --ends 5"), "give the numbers at both"),
        (format!("{real} --ends 5,0,3"), "there are only 2"),
        (format!("{real} --ends 5,0 --sizes 4"), "come to 13, but 14 are dealt"),
        (format!("{real} --ends 5,0 --sizes 5,5"), "the sizes should be 1 number"),
        (format!("{real} --ends 5,0 --lacks partner=3"), "`partner` is none of the other players"),
        (format!("{real} --ends 5,0 --lacks next"), "should say who lacks what"),
        (format!("{real} --ends 5,0 --lacks 1=0,1,2,3,4"), "holds 5 tiles, and the lacks leave it only 1"),
        (format!("{real} --ends 5,0 --marked train1"), "there are no trains"),
        (format!("{real} --ends 5,0 --moves 5-5"), "cannot be used with"),
        (format!("{partners} --table 6-6,5-6 --ends 6,5"), "if nobody has passed, they are 7,6,6"),
        (format!("{partners} --table 5-5 --ends 5,5 --sizes 7,7,6"), "add --rule lead=any"),
        (format!("{partners} --table 6-6 --ends 6,6 --sizes 8,6,6"), "too few have been drawn"),
        (
            format!("{partners} --table 6-6 --ends 6,6 --sizes 7,7,6 --lacks 1=0 --lacks 2=0 --lacks 3=0"),
            "nobody can hold [0|5] [0|6]",
        ),
        (
            "--rules block --rule set=2 --rule hand=3 --hand 1-1 --table 0-0,0-1,1-2,0-2 --ends 0,0".into(),
            "the hand is over",
        ),
        (format!("{trains} --ends 5"), "name each train"),
        (format!("{trains} --ends train4=5"), "there is no `train4`"),
        (format!("{trains} --ends train0=5,train1=5"), "too few tiles on the table show 12"),
        (format!("{trains} --ends train0=5"), "so it is the next player's turn"),
        (format!("{trains} --ends train1=5 --marked train2"), "marked only after a draw"),
        (
            "--rules block --hand 0-1,1-4,2-6,3-3,4-4,2-5,1-6 --table 5-5,5-6,4-6,0-4 --ends 5,0".into(),
            "by the sizes you have passed",
        ),
        (trains.into(), "give the end of each train"),
    ] {
        sandbox.refuses(&format!("advise {position}"), message);
    }
}

/// The first move that `advise --csv` lists for a `position`, and its chance in percent.
fn best(position: &str) -> (String, f64) {
    let out = Sandbox::new().ok(&format!("advise --csv {position}"));
    let row: Vec<&str> = out.lines().nth(1).unwrap().split(',').collect();
    (row[0].into(), 100.0 * row[1].parse::<f64>().unwrap())
}

#[test]
fn an_arm_that_has_come_back_to_the_spinners_number_is_started() {
    let table = "--rules all-fives --hand 2-2,1-4,0-6,5-5 --table 0-2,0-3,2-3,3-3,3-5,3-6 \
                 --sizes 4 --scores 145,140 --ends head=6,tail=5";
    assert_eq!(best(&format!("{table},down=3")), best(&format!("{table},down=2-3")));
    assert!(best(&format!("{table},down=3")).1 < 60.0 && best(table).1 > 99.0);
    assert_eq!(best(&format!("{table},up=3-3,down=3-3")), best(table));
    let question = "`up` or `down` could have no tile, or could have come back round to 3";
    Sandbox::new().refuses(&format!("advise {table},up=3,down=3"), question);
}

#[test]
fn a_first_turn_stays_on_ones_own_train() {
    let sandbox = Sandbox::new();
    let advise = "advise --csv --rules mexican-train --rule players=2 --rule hand=3";
    let after_a_draw = |drawn: &str| {
        sandbox.ok(&format!(
            "{advise} --hand 0-1,0-8,3-7,{drawn} --table 10-12 --ends train1=10 --sizes 2"
        ))
    };
    assert!(after_a_draw("5-12").contains("train0") && !after_a_draw("5-12").contains("mexican"));
    assert!(after_a_draw("5-10").ends_with("\npass,,,\n"));

    let chain = format!("{advise} --hand 0-5,3-12 --table 10-12,5-12 --ends train0=5,train1=10");
    assert!(!sandbox.ok(&format!("{chain} --sizes 2")).contains("mexican"));
    let chain = format!("{chain} --sizes 3");
    sandbox.refuses(&chain, "say whether this is your first turn with --first-turn");
    assert!(!sandbox.ok(&format!("{chain} --first-turn yes")).contains("mexican"));
    assert!(sandbox.ok(&format!("{chain} --first-turn no")).contains("mexican"));
}

#[test]
fn points_that_were_scored_in_this_hand_count() {
    let sandbox = Sandbox::new();
    let advise = "advise --csv --rules block --rule fives=true --hand 1-2,1-6,5-6";
    let table = "--table 0-3,0-4,1-4,3-3,1-5,4-4,3-5,4-5,4-6 --ends 6,5 --sizes 2";
    sandbox.refuses(&format!("{advise} {table}"), "give them, yours first, with --scores");
    let [ahead, behind] =
        ["40,0", "0,40"].map(|it| sandbox.ok(&format!("{advise} {table} --scores {it}")));
    assert_ne!(ahead, behind);
    sandbox.refuses(&format!("{advise} {table} --scores 500,0"), "can't have scored 500 points");

    let lead = |tile: u8| {
        format!(
            "advise --rules all-fives --hand 0-1,0-2,0-3,1-2,1-3,2-3,0-4 --sizes 6 --table {tile}-{tile} --ends {tile},{tile}"
        )
    };
    sandbox.ok(&lead(4));
    sandbox.refuses(&lead(5), "with --scores");

    let table = "--hand 0-3,0-5,1-5,2-5,2-6,5-5 --table 1-1,1-2,1-3 --ends 3,2 --sizes 5";
    for rules in [
        "--rule early-bonus=100 --scores 0,5 --hand-number 0",
        "--rule target=0 --rule length=3 --scores 0,5 --hand-number 0",
        "--rule get-in=5 --scores 0,5 --hand-number 0",
        "--rule six-love=true --scores 20,5",
    ] {
        sandbox.ok(&format!("advise --rules all-fives {table} {rules}"));
    }
}

#[test]
fn a_pass_bonus_that_may_be_due_is_asked_about() {
    let tiles = (0..7).flat_map(|low| (low..7).map(move |high| format!("{low}-{high}")));
    let laid: Vec<String> = tiles.filter(|it| !"0-0 5-6 1-1 2-2 3-3".contains(it)).collect();
    let table = format!(
        "--rules dominican --hand 0-0,5-6 --ends 5,6 --sizes 1,1,1 --table {}",
        laid.join(",")
    );
    let lacks = "--lacks 1=5,6 --lacks 2=4,5,6 --lacks 3=2,5,6";
    Sandbox::new()
        .refuses(&format!("advise {table} {lacks}"), "3 if that was yours, with --passes");
    for (passes, chance) in [(0, 56.2), (3, 68.6)] {
        assert!((best(&format!("{table} {lacks} --passes {passes}")).1 - chance).abs() < 0.05);
    }
    Sandbox::new().refuses(&format!("advise {table} --passes 4"), "can't have been 4 passes");
}
