use crate::sandbox::Sandbox;

#[test]
fn a_forced_win_and_a_forced_loss_are_exact() {
    // Every tile is dealt, so the other hand is 0-0 and 1-1, and the ends are 0 and 2. After 0-2 on
    // the 0 they must pass, and 2-2 goes out. After 0-2 on the 2, their 0-0 blocks the train with 2
    // pips against 4.
    let out = Sandbox::new().ok(
        "advise --rules block --rule set=2 --rule hand=3 --hand '0-2 2-2' --moves 0-1,1-2 --csv",
    );
    let rows: Vec<&str> = out.lines().collect();
    assert_eq!(rows[0], "move,score,score_low,score_high");
    assert!(rows.contains(&"[0|2] head,1.000000,1.000000,1.000000"), "{out}");
    assert_eq!(rows[3], "[0|2] tail,0.000000,0.000000,0.000000");
}

#[test]
fn any_spelling_gets_the_same_advice_best_first() {
    let sandbox = Sandbox::new();
    let out = sandbox.ok("advise --hand 0-1,1-4,2-6,3-3,3-6 --moves '5-5,5-6 tail,1-5 head' --csv");
    assert_eq!(
        sandbox
            .ok("advise --hand '[1|0] 4:1 6/2 3-3 6-3' --moves '5/5, [6 | 5] T, 5-1 LEFT,' --csv"),
        out
    );
    let scores: Vec<f64> =
        out.lines().skip(1).map(|row| row.split(',').nth(1).unwrap().parse().unwrap()).collect();
    assert!(scores.len() == 4 && scores.is_sorted_by(|one, next| one >= next), "{out}");
}

#[test]
fn the_match_score_changes_the_chances() {
    let sandbox = Sandbox::new();
    let best = |scores: &str| {
        let out = sandbox.ok(&format!("advise --rules draw --rule target=100 --scores {scores} --hand 0-1,1-4,2-6,3-3,3-6,4-5,5-5 --moves 1-2 --csv"));
        out.lines().nth(1).unwrap().split(',').nth(1).unwrap().parse::<f64>().unwrap()
    };
    assert!(best("95,5") > 0.9 && best("5,95") < 0.1);
}

#[test]
fn a_hand_with_no_move_is_told_to_draw() {
    assert!(
        Sandbox::new()
            .ok("advise --hand 0-1,0-2,0-3,0-4,0-5,1-2 --moves 6-6")
            .contains("you have to draw")
    );
}

#[test]
fn impossible_stories_are_explained() {
    let sandbox = Sandbox::new();
    for (story, message) in [
        (
            "--hand 6-6,0-1,0-2,0-3,0-4,0-5 --moves 6-6",
            "move 1: [6|6] is both in the hand and on the table",
        ),
        ("--hand 0-1,0-2,0-3,0-4,0-5 --moves 6-6,5-6,1-2", "move 3: [1|2] doesn't fit"),
        ("--hand 0-1,0-2 --moves 6-6", "holds 6 tiles, but the hand lists 2"),
        ("--hand 0-1,0-2,0-3,0-4,0-5,6-6 --moves 5-5", "move 1: no deal allows [5|5] to be led"),
        (
            "--hand 0-1,0-2,0-3,0-4,0-5 --moves 6-6,pass",
            "move 2: a player who can't play has to draw",
        ),
        ("--hand 0-1,0-2,0-3,0-4,0-7,0-5 --moves 6-6", "[0|7] is not in a double-6 set"),
        ("--hand 0-1,1-0", "[1|0] is listed twice"),
        ("--hand 0-1 --scores 10,20", "these rules have no match"),
        (
            "--rules partners --hand 0-0,0-1,0-2,0-3,0-4,0-5 --moves 6-6,pass,pass,pass",
            "move 4: no deal allows this pass",
        ),
        (
            "--rules block --hand 0-0,0-1,0-2,0-3,0-4,0-5,0-6 --moves 6-6,pass,5-6",
            "move 2: no deal allows this pass: you must",
        ),
    ] {
        sandbox.refuses(&format!("advise {story}"), message);
    }
}

#[test]
fn a_lead_that_only_a_later_hand_allows_points_to_the_scores() {
    let sandbox = Sandbox::new();
    let story = "advise --hand 0-1,0-2,0-3,0-4,0-5,5-6,6-6 --moves 5-5";
    for rules in ["all-fives", "jamaican", "dominican"] {
        sandbox.refuses(
            &format!("{story} --rules {rules}"),
            "the match, give the totals so far with --scores",
        );
    }
    sandbox.ok(&format!("{story} --rules all-fives --scores 10,0"));
    sandbox.refuses(&format!("{story} --rules partners"), "add --rule lead=any");
    assert!(!sandbox.run(&format!("{story},1-2 --rules all-fives")).err.contains("--scores"));
}

#[test]
fn the_examples_in_the_help_work() {
    let sandbox = Sandbox::new();
    let help = sandbox.ok("--help") + &sandbox.ok("advise --help");
    let examples: Vec<&str> = help
        .split("  boneyard advise")
        .skip(1)
        .map(|rest| rest.split("\n\n").next().unwrap())
        .collect();
    assert_eq!(examples.len(), 5);
    for example in examples {
        let arguments = example.split("\nRate").next().unwrap().replace('\n', " ");
        assert!(sandbox.ok(&format!("advise {arguments}")).contains('%'));
    }
}

#[test]
fn hands_and_histories_are_read_as_people_write_them() {
    let sandbox = Sandbox::new();
    let advise =
        |hand: &str, moves: &str| sandbox.run(&format!("advise --hand '{hand}' --moves '{moves}'"));
    let plain = advise("0-1,1-4,2-4,3-3,3-4", "6-6,3-6 tail,draw,draw,2-6 head");
    assert_eq!(plain.code, Some(0), "{plain:?}");
    for (hand, moves) in [
        ("(0,1)(1,4)(2,4)(3,3)(3,4)", "(6,6); R (6,3); draw 2; (2,6) on 6"),
        ("01 14 24 33 34", "66 63 t draws draws 5-5 62"),
        (
            "0 1, 1 4\n2 4; <3:3> [3,4]",
            "Computer leads [6|6].\nYou play [3|6] at the tail end.\nComputer draws 2 tiles.\nComputer plays [2|6] at the head end.",
        ),
    ] {
        assert_eq!(advise(hand, moves).out, plain.out, "{hand} after {moves}");
    }
    for (moves, message) in [
        ("6-6, 3-6 tail, draw 12, 2-6", "move 3: `draw 12` could be a count or a tile"),
        ("6-6, 3-6 tail, draws 0-1, draw, 2-6", "another player drew [0|1], but the hand lists it"),
        ("6-6, 3-6 tail, draws 3-6, draw, 2-6", "move 3: [3|6] can't be drawn"),
    ] {
        let ran = advise("0-1,1-4,2-4,3-3,3-4", moves);
        assert!(ran.code == Some(2) && ran.err.contains(message), "{ran:?}");
    }
}

const PARTNERS: &str = "advise --rules partners --hand '0-5 0-6 2-2 2-3 3-3 4-6'";

/// A round and a move of partners by these `names`, where `-` leaves a turn out.
fn told_by(names: &str) -> String {
    let moves = ["6-6", "5-6 head", "3-5 head", "pass", "3-6 head"];
    let told = names.split(' ').zip(moves).filter(|(name, _)| *name != "-");
    let told: Vec<String> =
        told.map(|(name, it)| format!("{}: {it}", name.replace('_', " "))).collect();
    format!("{PARTNERS} --moves '{}'", told.join(", "))
}

#[test]
fn the_position_is_shown_as_it_was_understood() {
    let sandbox = Sandbox::new();
    let advise = |pass| format!("{PARTNERS} --moves '6-6, 5-6 head, 3-5 head, {pass} 3-6 head'");
    let position = "\
Led:        Previous, [6|6]
Laid last:  Previous, [3|6] head
Ends:       head 6, tail 6
You:        6 tiles
Next:       6 tiles
Partner:    7 tiles, lacks 3 6
Previous:   5 tiles
";
    let out = sandbox.ok(&advise("pass,"));
    assert!(out.starts_with(&format!("{position}\nmove ")), "{out}");
    let csv = sandbox.run(&(advise("pass,") + " --csv"));
    assert!(csv.out.starts_with("move,") && csv.err.starts_with(position), "{csv:?}");
    let forgotten = sandbox.ok(&advise(""));
    assert!(
        forgotten.starts_with("Led:        You, ") && !forgotten.contains("lacks"),
        "{forgotten}"
    );
}

#[test]
fn a_tie_is_said_to_be_shared_among_the_sides() {
    let out = Sandbox::new()
        .ok("advise --rules block --rule players=3 --rule hand=2 --rule lead=any --hand 0-1,2-3");
    assert!(out.contains("a tie counts as 1/3 of a win"), "{out}");
}

#[test]
fn names_that_go_round_the_table_change_nothing() {
    let sandbox = Sandbox::new();
    let plain =
        sandbox.ok(&format!("{PARTNERS} --moves '6-6, 5-6 head, 3-5 head, pass, 3-6 head'"));
    for names in [
        "East You West Partner East",
        "Juan Eva Ana Luis JUAN",
        "seat_2 seat_3 seat_0 seat_1 seat_2",
    ] {
        assert_eq!(sandbox.ok(&told_by(names)), plain, "{names}");
    }
}

#[test]
fn names_that_show_a_missing_turn_say_whose_it_is() {
    let sandbox = Sandbox::new();
    for (names, message) in [
        ("West East", "move 2: it is Partner's turn, not East's"),
        ("East You West - East", "move 4: it is Partner's turn, not East's"),
        ("East West", "move 2: it is your turn, not West's"),
        ("East You West North", "after these moves: it is East's turn, not yours"),
        ("Juan Eva Ana - Juan", "move 4: it is the turn of the player after Ana, not Juan's"),
        ("Juan Eva Ana Juan Luis", "move 4: it is Luis's turn, not Juan's"),
        ("Juan Eva Ana Luis Eva", "move 5: it is Juan's turn, not Eva's"),
        ("Juan Eva Ana Luis Pepe", "move 5: it is Juan's turn, not Pepe's"),
        ("seat_2 seat_3 seat_0 - seat_2", "move 4: it is seat 1's turn, not seat 2's"),
    ] {
        sandbox.refuses(&told_by(names), message);
    }
}

#[test]
fn a_name_tells_where_an_opening_chain_stopped() {
    let rules = "--rules mexican-train --rule set=5 --rule hand=5 --rule players=2 --rule length=1";
    let moves = "You play 3-5 train0, Ana plays 4-5 train1";
    let out =
        Sandbox::new().ok(&format!("advise {rules} --hand 0-0,0-5,2-5,4-4 --moves '{moves}'"));
    assert!(out.contains("[2|5] mexican"), "{out}");
}

#[test]
fn passes_after_a_block_leave_the_hand_over() {
    // Every 0 is on the table, and both ends show one.
    let advise = |end: &str| {
        let rules = "--rules block --rule set=2 --rule hand=3 --rule lead=any";
        format!("advise {rules} --hand 1-1 --moves '0-0, 0-1 R, 1-2 R, 0-2 R{end}'")
    };
    let sandbox = Sandbox::new();
    for end in ["", ", pass", ", pass, pass", ", You pass"] {
        sandbox.refuses(&advise(end), "the hand is over after these moves");
    }
    for end in [", pass, pass, pass", ", pass, pass, 2-2"] {
        sandbox.refuses(&advise(end), "move 7: the hand is already over");
    }
}

#[test]
fn a_chance_that_is_only_sampled_is_never_shown_as_certain() {
    // Whatever is led, this side is all but sure to win, though not on the spot.
    let advise = "advise --rules all-fives --rule target=20000 --scores 19900,0 --hand '5-5 0-1 0-2 0-3 1-2 1-3 2-4'";
    let sandbox = Sandbox::new();
    let out = sandbox.ok(advise);
    assert!(out.contains(">99.9%") && !out.contains("100"), "{out}");
    assert!(!sandbox.ok(&format!("{advise} --csv")).contains("1.000000"));
}

#[test]
fn the_names_that_advise_prints_have_their_places() {
    let sandbox = Sandbox::new();
    let advise = |moves: &str| {
        sandbox.run(&format!(
            "advise --rules partners --hand 0-5,0-6,2-2,2-3,3-3,4-6 --moves '{moves}'"
        ))
    };
    for moves in [
        "Previous: 6-6, 5-6 head, Next: 3-5 head, 3-6 head",
        "Juan: 6-6, Me: 5-6 head, Ana: 3-5 head, Luis: 3-6 head",
    ] {
        assert!(advise(moves).err.contains("is a move missing?"), "{moves}");
    }
    assert_eq!(advise("Previous: 6-6, Me: 5-6 head, Next: 3-5 head, pass, 3-6 head").code, Some(0));
}

#[test]
fn with_trains_the_longest_chain_is_printed_in_order() {
    // The loop through 1 and 2 has to come before the dead end at 5.
    let rules = "--rules mexican-train --rule set=9 --rule hand=6 --rule length=1";
    let out = Sandbox::new().ok(&format!("advise {rules} --hand '5-9 1-9 1-2 2-9 2-2 7-8'"));
    let chain = "your train is [9|1] [1|2] [2|2] [2|9] [9|5]. It leaves [7|8] (15 pips). The best move starts it.";
    assert!(out.split_whitespace().collect::<Vec<_>>().join(" ").ends_with(chain), "{out}");
}

#[test]
fn a_chain_that_cannot_go_on_is_not_the_players_turn() {
    let told = "--rule hand=4 --rule players=2 --hand '12-6 1-2 3-3' --moves '12-5 train0, seat 0'";
    Sandbox::new()
        .refuses(&format!("advise --rules mexican-train {told}"), "the next player's turn");
}

#[test]
fn a_move_that_wins_the_match_on_the_spot_is_first_and_certain() {
    let sandbox = Sandbox::new();
    let told = "--rules all-fives --scores 145,120 --hand '0-5 5-6 1-5 2-3 3-4 6-6 1-1'";
    let out = sandbox.ok(&format!("advise --csv {told} --moves 5-5"));
    let rows: Vec<&str> = out.lines().skip(1).collect();
    assert!(rows[..2].iter().all(|row| row.starts_with("[0|5]") && row.contains(",1.000000,")));
    assert!(rows[2..].iter().all(|row| row.split(',').nth(1) < Some("0.9999")), "{out}");
    let review = sandbox.ok(&format!("review --csv {told} --moves '5-5, 1-5 head'"));
    assert!(review.contains("[1|5] head,[0|5] head,"), "{review}");
}

#[test]
fn the_longest_chain_of_a_large_hand_is_the_longest() {
    let hand = "0-0 0-6 0-8 0-10 2-3 2-8 2-11 3-5 3-8 4-5 4-10 4-11 4-12 5-10 6-8 6-10 8-10 8-11 9-9 10-12";
    let rules = "--rules mexican-train --rule hand=20 --rule players=2 --rule length=1";
    let out = Sandbox::new().ok(&format!("advise {rules} --hand '{hand}'"));
    let (chain, left) = out.split_once("longest chain").unwrap().1.split_once("It leaves").unwrap();
    assert!(chain.matches('[').count() == 16 && left.contains("(45 pips)"), "{out}");
}
