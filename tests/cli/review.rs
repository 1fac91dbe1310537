use crate::sandbox::Sandbox;

/// Every tile is dealt. Ana's 0-2 on the 2 lets 0-0 block the game with 2 pips against 4; either other move wins.
const SMALL: &str = "--rules block --rule set=2 --rule hand=3";
const RECORD: &str = r#"{"rules":{"base":"block","set":2,"hand":3},"players":["Ana","<b>Luis"],"hands":["0-1 0-2 2-2","1-2 0-0 1-1"],"moves":"0-1 1-2 0-2 on 2 0-0"}"#;
const MOVES: &str = "Ana 0-1, Luis 1-2, Ana 0-2 on 2, Luis 0-0";

fn with_a_record() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.jsonl", format!("\n{RECORD}\n"));
    sandbox
}

#[test]
fn a_mistake_is_told_with_the_hand_the_ends_the_better_move_and_a_reason() {
    let out = Sandbox::new().ok(&format!("review {SMALL} --hand 0-1,0-2,2-2 --moves '{MOVES}'"));
    let mistake = "
Move 3, with the ends at 0 and 2, holding [0|2] [2|2]:
  Played: [0|2] on the 2, for a chance of 0.0%. It gives up the 2s, which nobody
    else can play on.
  Better: [2|2] on the 2, for a chance of 100.0%. Compared with [0|2] on the 2,
    it gets rid of a double. [0|2] on the 0 does as well.
";
    assert!(out.contains("Ana made 2 mistakes in 2 choices.") && out.ends_with(mistake), "{out}");
    // Her lead lost too, until Luis gave the game back.
    assert!(out.contains(" -200.0%  Thrown away") && out.contains(" +100.0%  Luck"), "{out}");
}

#[test]
fn the_example_in_the_help_works() {
    let sandbox = Sandbox::new();
    let help = sandbox.ok("review --help").replace("\\\n", "");
    let example =
        help.lines().find_map(|line| line.strip_prefix("  boneyard review --rules")).unwrap();
    assert!(sandbox.ok(&format!("review --rules {example}")).contains("Eva made"));
}

#[test]
fn the_csv_has_a_row_for_each_choice_and_is_the_same_from_a_hand() {
    let sandbox = with_a_record();
    let all = sandbox.ok("review game.jsonl --csv");
    let rows: Vec<&str> = all.lines().collect();
    assert_eq!(rows[0], "line,turn,seat,move,best_move,score,best_score,loss");
    assert!(
        rows[1].starts_with("2,1,0,[0|1],") && rows[2].starts_with("2,2,1,[1|2] tail,"),
        "{all}"
    );
    assert_eq!(rows[3..], ["2,3,0,[0|2] tail,[2|2] tail,0.000000,1.000000,1.000000"]);
    let own = sandbox.ok(&format!("review {SMALL} --hand 0-0,1-1,1-2 --moves '{MOVES}' --csv"));
    assert_eq!(own.replace("\n1,", "\n2,"), sandbox.ok("review game.jsonl --seat 1 --csv"));
}

#[test]
fn a_decision_is_judged_as_advise_judges_it() {
    let sandbox = Sandbox::new();
    let (told, moves) = ("--csv --rules dominican --scores 40,120", "4-4, 4-5 tail");
    let advice =
        sandbox.ok(&format!("advise {told} --hand 0-4,0-5,1-1,1-5,2-3,3-6,6-6 --moves '{moves}'"));
    let score = |row: &str| row.split(',').nth(1).unwrap().to_owned();
    let made = score(advice.lines().find(|row| row.starts_with("[0|4]")).unwrap());
    let best = score(advice.lines().nth(1).unwrap());
    let review = sandbox
        .ok(&format!("review {told} --hand 0-4,0-5,1-1,1-5,2-3,3-6,6-6 --moves '{moves}, 0-4'"));
    assert!(review.contains(&format!(",{made},{best},")), "{review}{advice}");
}

#[test]
fn many_games_are_summed_up_by_player_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament random blocker --rules block --rule set=3 --rule hand=4 --games 12 --record --out run");
    let out = sandbox.ok("review run/games.jsonl --threads 1");
    assert_eq!(sandbox.ok("review run/games.jsonl --threads 3"), out);
    let rows: Vec<Vec<&str>> =
        out.lines().rev().take(2).map(|row| row.split_whitespace().collect()).collect();
    let csv = sandbox.ok("review run/games.jsonl --csv");
    let choices: usize = rows.iter().map(|row| row[2].parse::<usize>().unwrap()).sum();
    assert_eq!(([rows[0][1], rows[1][1]], choices), (["12"; 2], csv.lines().count() - 1));
    assert!(sandbox.ok("review run/games.jsonl --round 2 --game 1").starts_with("line 6: "));
    sandbox.refuses("review run/games.jsonl --round 99", "no record matches --round 99");
}

#[test]
fn the_page_keeps_names_as_text_and_replaces_only_another_page() {
    let sandbox = with_a_record();
    for _ in 0..2 {
        sandbox.ok("review game.jsonl --html page.html");
    }
    let page = sandbox.read("page.html");
    assert!(page.contains("&#60;b&#62;Luis") && !page.contains("<b>Luis"), "{page}");
    assert!(!page.contains("<script") && !page.contains("http:") && !page.contains("https:"));
    for id in page.split("href=\"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(page.contains(&format!("id=\"{id}\"")), "{id}");
    }
    sandbox.refuses("review game.jsonl --html game.jsonl", "isn't the page of a review");
    sandbox.refuses("review game.jsonl --html nowhere/page.html", "can't write");
}

#[test]
fn many_games_get_linked_pages_as_far_as_the_first_wrong_record() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "games.jsonl",
        format!("{RECORD}\n").repeat(12) + &RECORD.replace("0-2 on 2", "1-1"),
    );
    let ran = sandbox.run("review games.jsonl --html club.html");
    assert!(ran.code == Some(2) && ran.err.contains("line 13: move 3:"), "{ran:?}");
    assert!(sandbox.read("club.html").contains("href=\"club.page-2.html#game-12-seat-1\""));
    assert!(sandbox.read("club.page-2.html").contains("id=\"game-12-seat-1\""));
    sandbox.ok("review games.jsonl --line 1 --html club.html");
    assert!(!sandbox.path("club.page-2.html").exists());
    sandbox.write("club.page-2.html", "my notes");
    let ran = sandbox.run("review games.jsonl --html club.html");
    assert!(ran.err.contains("club.page-2.html exists, and isn't the page of a review"), "{ran:?}");
    assert_eq!(sandbox.read("club.page-2.html"), "my notes");
}

#[test]
fn a_file_of_moves_is_read_as_notepad_saves_it() {
    let sandbox = Sandbox::new();
    let review = |moves: &str| sandbox.ok(&format!("review {SMALL} --hand 0-1,0-2,2-2 {moves}"));
    let text = format!("\u{feff}{}\r\n\r\n", MOVES.replace(", ", "\r\n"));
    sandbox.write("moves.txt", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(review("--moves-file moves.txt"), review(&format!("--moves '{MOVES}'")));
}

#[test]
fn a_story_that_cannot_be_true_is_refused_at_its_move() {
    let sandbox = with_a_record();
    let pairs = "--rules partners --hand 0-5,0-6,2-2,2-3,3-3,4-6,5-6 --moves";
    let classic = "--hand 0-1,0-2,0-3,1-2,1-3,2-3 --moves";
    for (story, message) in [
        (
            format!("{pairs} 'Juan 6-6, Eva 5-6, Ana 0-5'"),
            "move 3: [0|5] is in your hand, but Ana lays it",
        ),
        (
            format!("{pairs} 'Juan 6-6, Me 1-6'"),
            "move 2: it is your turn, but [1|6] isn't among your",
        ),
        (
            format!("{pairs} 'Juan 6-6, Me pass'"),
            "move 2: you can't pass while you hold [0|6] [4|6] [5|6]",
        ),
        (
            format!("{pairs} 'A: 6-6, B: 5-6, C: 3-5, A: 3-4'"),
            "move 4: it is the turn of the player after C",
        ),
        (
            format!("{pairs} '6-6, 5-6, pass, 1-5, 1-1, 0-6, 1-6'"),
            "must have held a tile that fits: [1|6], laid at move 7",
        ),
        (
            format!("{pairs} 'Juan 6-6, Eva 5-6, Ana 3-5, Luis 3-6'"),
            "say which, as in `3-6 on 3` or `3-6 on 6`",
        ),
        (format!("{pairs} 'juan 6-6'"), "start a name with a capital"),
        (
            format!("{pairs} 'Juan 6-6, Eva 5-6, Ana 0-5'"),
            "You are taken to be Eva, who lays your [5|6] at move 2.",
        ),
        (format!("{pairs} '5-5, 5-6'"), "add --rule lead=any"),
        (format!("{pairs} 6-6"), "no tile of the hand is among the moves"),
        (format!("{pairs} ''"), "there are no moves"),
        ("--rules partners --hand 0-5,0-6 --moves 6-6".into(), "give it as it was dealt"),
        (format!("{classic} '6-6, You draw, draw, 3-6'"), "move 2: name each tile that you drew"),
        (
            format!("{classic} '6-6, You draw 0-1'"),
            "move 2: [0|1] can't be drawn: it was dealt to you",
        ),
        (
            format!("{SMALL} --hand 0-1,0-2,2-2 --moves '0-1 1-2 2-2 pass 0-2 R 0-0'"),
            "move 6: the hand is already over",
        ),
        (
            format!("{SMALL} --hand 0-1,0-2,2-2 --moves '{MOVES}' --seat 1"),
            "the hand is seat 0's, not seat 1's",
        ),
        ("game.jsonl --seat 2".into(), "there is no seat 2"),
        ("game.jsonl --rules block".into(), "cannot be used with"),
    ] {
        sandbox.refuses(&format!("review {story}"), message);
    }
    sandbox.write("wrong.jsonl", RECORD.replace("0-2 on 2", "1-1"));
    sandbox.refuses("review wrong.jsonl", "wrong.jsonl: line 1: move 3:");
}

#[test]
fn a_hand_is_read_as_players_write_it() {
    let sandbox = Sandbox::new();
    let review = |told: &str| sandbox.ok(&format!("review {told}"));
    let drawn = "--hand 0-1,0-2,0-3,1-2,1-3,2-3 --moves '6-6, draws 5-6, 5-6, 4-6, draws 4-5, 4-5 on 4' --csv";
    assert!(review(drawn).contains("\n1,6,1,[4|5] "));
    let later = format!("{SMALL} --rule target=50 --hand 0-1,0-2,2-2");
    let out = review(&format!("{later} --scores 45-30 --moves '{MOVES}. Tranque.'"));
    assert_eq!(out, review(&format!("{later} --scores 45,30 --moves '{MOVES}'")));
    assert!(out.contains("of a later hand, at 45 to 30") && out.contains("undecided"), "{out}");
}

#[test]
fn the_others_in_a_persons_record_keep_their_places_at_the_table() {
    let sandbox = Sandbox::new();
    let play = "--play --rules partners --opponent blocker --seed 2 --record game.jsonl";
    sandbox.run_with_input(play, "1\n".repeat(7));
    sandbox.ok("review game.jsonl --seat 0 --html page.html");
    let page = sandbox.read("page.html");
    assert!(page.contains("are partners, against West and East.") && !page.contains("in seat"));
}

#[test]
fn the_review_after_a_game_is_that_of_its_record() {
    let sandbox = Sandbox::new();
    let play = "--play --opponent heaviest-first --seed 2 --record game.jsonl";
    let played = sandbox.run_with_input(play, "1\n".repeat(40)).out;
    let review = sandbox.ok("review game.jsonl --seat 0").replace("heaviest-first", "Computer");
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        words(&played).contains(&words(review.split_once("\n\n").unwrap().1)),
        "{played}{review}"
    );
}
