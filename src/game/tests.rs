//! A worked example of each rule of a single hand.

mod encoder;
mod going_out;
mod house_rules;
mod matches;
mod properties;
mod stakes;
mod trains;
mod tree;

use super::testing::{rules, table};
use super::{Ending, PublicState, Start, Table, Written};

/// The side that won the hand, and what each side scored.
fn result(table: &Table) -> (Option<usize>, Vec<u32>) {
    let outcome = table.state().outcome().expect("the hand is over");
    (outcome.winner, outcome.scores[..table.rules().sides()].to_vec())
}

fn history(table: &Table) -> String {
    table.history().iter().map(|event| event.action().to_string()).collect::<Vec<_>>().join(", ")
}

fn listed(table: &Table) -> Vec<String> {
    table.state().moves().map(|play| play.to_string()).collect()
}

fn refusal(mut table: Table, written: &str) -> String {
    table.follow(Written::read(written, table.rules()).unwrap()).unwrap_err().to_string()
}

#[test]
fn the_ends_are_counted_for_fives() {
    let rules = rules("all-fives");
    for (moves, totals) in [
        (
            "1-4, 1-1 head, 4-4 tail, 3-4 tail, 1-2 head, 1-5 up, 5-5 up, 0-5 up, 1-3 down",
            &[5, 6, 10, 5, 5, 10, 15, 5, 8][..],
        ),
        ("6-6, 3-6 tail, 2-6 head", &[12, 15, 5]),
        ("3-5, 5-5 tail, 1-5 tail", &[8, 13, 4]),
        (
            "0-0, 0-6 tail, 0-4 head, 6-6 tail, 4-4 head, 0-5 up, 5-5 up, 0-1 down, 1-5 down",
            &[0, 6, 10, 16, 20, 25, 30, 31, 35],
        ),
    ] {
        let mut public = PublicState::new(&rules, &Start::default(), 0, rules.tiles());
        let lay = |written: &str| {
            let Ok(Written::Play(domino, end)) = Written::read(written, &rules) else {
                panic!("{written}")
            };
            public.lay(public.resolve(domino, end).unwrap(), false);
            public.layout.total()
        };
        assert_eq!(moves.split(',').map(lay).collect::<Vec<_>>(), totals, "{moves}");
    }
}

#[test]
fn a_spinner_opens_its_arms_only_once_both_sides_are_covered() {
    let after = |moves| table("all-fives hand=3", &["6-6 2-6 0-0", "3-6 1-6 4-6"], "", moves);
    assert_eq!(refusal(after("6-6, 3-6 tail"), "2-6 up"), "the `up` end is not open");
    assert_eq!(
        listed(&after("6-6, 3-6 tail, 2-6 head")),
        ["4-6 up", "4-6 down", "1-6 up", "1-6 down"]
    );
}

#[test]
fn equal_ends_list_one_move_and_accept_either() {
    let after = |moves| table("classic hand=2", &["6-6 2-6", "3-6 0-0"], "", moves);
    assert_eq!(listed(&after("6-6")), ["3-6 head"]);
    assert_eq!(after("6-6, 3-6 tail").state().describe_ends(), "head 6, tail 3");
}

#[test]
fn the_lead_goes_to_the_highest_double_or_else_the_heaviest_tile() {
    let lead = |rules, hands: [&str; 2]| {
        let table = table(rules, &hands, "", "");
        (table.leader(), listed(&table).join(" "))
    };
    assert_eq!(lead("classic hand=2", ["5-6 0-0", "1-1 0-2"]), (1, "1-1".into()));
    assert_eq!(lead("classic hand=2", ["4-5 0-1", "3-6 0-2"]), (1, "3-6".into()));
    assert_eq!(lead("classic hand=2 lead=any", ["4-5 0-1", "6-6 0-2"]), (0, "4-5 0-1".into()));
}

#[test]
fn a_player_who_cannot_play_draws_as_the_rules_say() {
    let after_lead = |keys: &str| {
        table(&format!("classic hand=2 {keys}"), &["6-6 1-2", "0-0 0-1"], "3-4 5-6", "6-6")
    };
    for (keys, happened, seat) in
        [("draw=until-playable", "6-6, draw, draw", 1), ("draw=one", "6-6, draw, pass, draw", 0)]
    {
        let table = after_lead(keys);
        assert_eq!((history(&table).as_str(), table.state().seat()), (happened, seat));
        assert_eq!(listed(&table), ["5-6 head"]);
    }
    // Blocked at once, with 3 pips against 1.
    assert_eq!(history(&after_lead("draw=none")), "6-6");
    assert_eq!(result(&after_lead("draw=none")), (Some(1), vec![0, 3]));
    // Only 3-4 may be drawn, which makes it 3 against 8.
    assert_eq!(history(&after_lead("reserve=23")), "6-6, draw, pass");
    assert_eq!(result(&after_lead("reserve=23")), (Some(0), vec![8, 0]));
}

#[test]
fn whoever_can_play_must() {
    let ready = || table("classic hand=2", &["6-6 1-2", "5-6 0-1"], "", "6-6");
    assert_eq!(refusal(ready(), "draw"), "seat 1 can't draw: it can play [5|6]");
    assert_eq!(refusal(ready(), "pass"), "seat 1 can't pass: it can play [5|6]");
}

#[test]
fn a_dead_train_is_drawn_down_to_the_reserve_before_it_blocks() {
    let hands = ["0-1 0-2 0-3 0-4 1-1", "1-2 0-0 3-4 2-2 3-3"];
    let every_blank = "0-1, 1-2 tail, 0-2 tail, 0-0 tail, 0-3 tail, 3-4 tail, 0-4 tail";
    // Seat 1 holds 10 pips, and then draws tiles of 4, 5, 5, 6 and 8.
    for (reserve, points) in [(0, 38), (2, 24), (5, 10)] {
        let rules = format!("classic set=4 hand=5 lead=any reserve={reserve}");
        let table = table(&rules, &hands, "1-3 1-4 2-3 2-4 4-4", every_blank);
        assert_eq!(result(&table), (Some(0), vec![points, 0]));
    }
}

/// Seat 0 goes out. Its partner keeps 10 pips, seat 3 keeps 3, and seat 1 keeps the tile `kept`.
fn gone_out(keys: &str, kept: &str) -> (Option<usize>, Vec<u32>) {
    let hands = ["1-2 4-5", &format!("2-3 {kept}"), "3-4 5-5", "0-0 0-3"];
    let rules = format!("partners hand=2 lead=any {keys}");
    result(&table(&rules, &hands, "", "1-2, 2-3 tail, 3-4 tail, pass, 4-5 tail"))
}

#[test]
fn the_winner_scores_by_the_points_rule() {
    assert_eq!(gone_out("points=opponents", "6-6"), (Some(0), vec![15, 0]));
    assert_eq!(gone_out("points=difference", "6-6"), (Some(0), vec![5, 0]));
    assert_eq!(gone_out("points=all", "6-6"), (Some(0), vec![25, 0]));
    assert_eq!(gone_out("points=difference", "0-2"), (Some(0), vec![0, 0]));
    assert_eq!(gone_out("points=opponents teams=false", "6-6"), (Some(0), vec![25, 0, 0, 0]));
}

#[test]
fn going_out_can_lose_when_the_lightest_wins() {
    assert_eq!(gone_out("points=opponents winner=first-out", "0-2"), (Some(0), vec![5, 0]));
    assert_eq!(gone_out("points=opponents winner=lightest", "0-2"), (Some(1), vec![0, 10]));
    assert_eq!(gone_out("points=opponents winner=lightest", "2-5"), (None, vec![0, 0]));
}

#[test]
fn a_blocked_hand_goes_to_the_lightest_side_or_player() {
    // By seat, the pips left once 1-1 is led are in each comment.
    let uneven = ["1-1 0-2", "0-3 0-4", "5-6 6-6", "2-2 2-3"]; // 2, 7, 23, 9
    let partners_level = ["1-1 0-5", "2-2 2-3", "0-2 0-3", "4-4 5-5"]; // 5, 9, 5, 18
    let rivals_level = ["1-1 0-5", "0-2 0-3", "2-2 2-3", "4-4 5-5"]; // 5, 5, 9, 18
    let sides_level = ["1-1 0-2", "0-3 0-4", "4-4 0-6", "2-2 2-3"]; // 2, 7, 14, 9
    for (blocked, hands, winner, points) in [
        ("lightest-side", uneven, Some(1), [0, 25]),
        ("lightest-player", uneven, Some(0), [16, 0]),
        ("lightest-player", partners_level, Some(0), [27, 0]),
        ("lightest-player", rivals_level, None, [0, 0]),
        ("lightest-side", sides_level, None, [0, 0]),
    ] {
        let rules = format!("partners hand=2 lead=any points=opponents blocked={blocked}");
        let table = table(&rules, &hands, "", "1-1");
        assert_eq!(table.state().outcome().unwrap().ending, Ending::Blocked);
        assert_eq!(result(&table), (winner, points.to_vec()), "{blocked}: {hands:?}");
    }
}

const FIVES: &str = "block hand=2 fives=true points=opponents";

#[test]
fn fives_rounds_the_pips_left_to_the_nearest_five() {
    for (kept, points) in [("0-2", 0), ("0-3", 5), ("3-4", 5), ("4-4", 10), ("6-6", 10)] {
        let hands = ["1-2 1-3", &format!("2-5 {kept}")];
        let table = table(FIVES, &hands, "", "1-2, 2-5 tail, 1-3 head");
        assert_eq!(result(&table), (Some(0), vec![points, 0]), "{kept}");
    }
}

#[test]
fn fives_can_give_the_game_to_the_side_that_lost_the_hand() {
    let table = table(FIVES, &["1-2 1-3", "2-4 0-2"], "", "1-2, 2-4 tail, 1-3 head");
    assert_eq!(result(&table), (Some(0), vec![0, 5]));
    assert_eq!(table.state().outcome().unwrap().game_winner(table.rules()), Some(1));
}
