//! A worked example of each rule of Mexican Train. The engine is 6-6 unless a test says otherwise.

use super::{history, listed, refusal, result};
use crate::game::seeds::PlayerSeed;
use crate::game::testing::{play_randomly, random_table, rules, table};
use crate::game::{Dealer, End, Ending, Table};

const ONE_TILE_FIRST: &str = "mexican-train set=6 players=2 hand=3 opening=one";
const CHAIN_FIRST: &str = "mexican-train set=6 players=2 hand=4";

fn marked(table: &Table) -> Vec<End> {
    End::ALL.into_iter().filter(|&end| table.view(PlayerSeed(0)).is_marked(end)).collect()
}

#[test]
fn each_hand_starts_from_the_next_lower_double_which_nobody_is_dealt() {
    let rules = rules("mexican-train length=15");
    for (hand, number) in [(0, 12), (1, 11), (12, 0), (13, 12), (14, 11)] {
        let engine = rules.starting_double(hand).unwrap();
        assert_eq!((engine.low(), engine.high()), (number, number));
        let deal = Dealer::new(rules, 1).deal(0, hand);
        assert!(!deal.hands.iter().any(|hand| hand.has(engine)));
        assert_eq!((deal.boneyard().len(), deal.boneyard().contains(&engine)), (30, false));
    }
}

#[test]
fn another_seats_train_is_open_only_while_it_is_marked() {
    let after = |moves| table(ONE_TILE_FIRST, &["5-6 4-6 0-1", "0-0 2-2 1-2"], "3-3 0-2", moves);
    assert_eq!(listed(&after("")), ["5-6 train0", "5-6 mexican", "4-6 train0", "4-6 mexican"]);
    assert_eq!(
        refusal(after(""), "5-6 train1"),
        "train1 isn't open to seat 0: it is another player's, and has no mark"
    );
    let stuck = after("5-6 train0");
    assert_eq!(history(&stuck), "5-6 train0, draw, pass");
    assert_eq!(marked(&stuck), [End::Train1]);
    assert_eq!(listed(&stuck), ["4-6 mexican", "4-6 train1"]);
}

#[test]
fn a_mark_comes_off_only_when_the_owner_plays_on_that_train() {
    let after = |moves: &str| {
        let hands = ["5-6 4-6 0-5 0-3", "0-0 2-2 1-5 2-4"];
        let moves = format!("4-6 train0, draw, pass, {moves}");
        table(&format!("{ONE_TILE_FIRST} hand=4"), &hands, "3-3 3-6", &moves)
    };
    assert_eq!(marked(&after("5-6 mexican, 1-5 mexican")), [End::Train1]);
    assert_eq!(marked(&after("5-6 train1")), [End::Train1]);
    assert_eq!(marked(&after("5-6 train1, 1-5 train1")), []);
}

#[test]
fn a_double_earns_another_move_which_has_to_cover_it() {
    let after = |moves: &str| {
        let hands = ["5-6 5-5 1-5 4-6", "3-6 0-0 0-1 2-6"];
        let moves = format!("5-6 train0, 3-6 train1, 5-5 train0, {moves}");
        table(&format!("{ONE_TILE_FIRST} hand=4"), &hands, "", moves.trim_end_matches(", "))
    };
    assert_eq!((after("").state().seat(), listed(&after(""))), (0, vec!["1-5 train0".into()]));
    assert_eq!(
        refusal(after(""), "4-6 mexican"),
        "mexican isn't open to seat 0: the double on train0 has to be covered first"
    );
    assert_eq!(after("1-5 train0").state().seat(), 1);
}

#[test]
fn an_open_double_binds_everyone_and_marks_those_who_cannot_cover_it() {
    let hands = ["5-6 5-5 4-6", "3-6 0-3 2-6"];
    let table =
        table(ONE_TILE_FIRST, &hands, "0-0 1-1 2-5", "5-6 mexican, 3-6 train1, 5-5 mexican");
    assert!(history(&table).ends_with("5-5 mexican, draw, pass, draw, pass, draw"));
    assert_eq!(marked(&table), [End::Train0, End::Train1]);
    assert_eq!(listed(&table), ["2-5 mexican"]);
}

#[test]
fn a_double_that_no_tile_is_left_to_cover_is_not_open() {
    // The engine is 3-3, and 1-1 is the last of its suit.
    let (rules, hands) =
        (format!("{ONE_TILE_FIRST} set=3 hand=4"), ["2-3 1-2 1-1 2-2", "1-3 0-1 0-0 0-2"]);
    let table =
        table(&rules, &hands, "", "2-3 train0, 1-3 mexican, 1-2 train0, 0-1 mexican, 1-1 train0");
    assert_eq!(table.view(PlayerSeed(0)).open_double(), None);
    assert_eq!(listed(&table), ["0-2 mexican", "0-0 mexican"]);
}

#[test]
fn an_opening_chain_runs_on_its_own_train_until_no_tile_fits() {
    let after =
        |moves| table(CHAIN_FIRST, &["5-6 4-5 4-4 0-1", "3-6 2-6 2-4 0-0"], "1-1 1-2", moves);
    assert_eq!(listed(&after("")), ["5-6 train0"]);
    assert!(
        refusal(after(""), "5-6 mexican").ends_with("its first turn is on its own train, train0")
    );
    assert_eq!(listed(&after("5-6 train0")), ["4-5 train0"]);
    // It ends on a double with no draw or mark, and the next chain pays that double no heed.
    let ended = after("5-6 train0, 4-5 train0, 4-4 train0");
    assert_eq!((ended.history().len(), marked(&ended)), (3, vec![]));
    assert_eq!(listed(&ended), ["3-6 train1", "2-6 train1"]);
    let later = after("5-6 train0, 4-5 train0, 4-4 train0, 3-6 train1");
    assert!(history(&later).ends_with("3-6 train1, draw, pass"));
    assert_eq!(listed(&later), ["2-4 train0"]);
}

#[test]
fn a_drawn_tile_starts_a_chain_but_a_pass_forfeits_it() {
    let hands = ["4-5 3-4 0-1 0-0", "2-6 1-1 3-3 5-5"];
    assert_eq!(listed(&table(CHAIN_FIRST, &hands, "5-6", "draw, 5-6 train0")), ["4-5 train0"]);
    let late =
        table(CHAIN_FIRST, &hands, "0-3 5-6 2-4", "draw, pass, 2-6 train1, draw, 5-6 train0");
    assert_eq!((late.state().seat(), listed(&late)), (1, vec!["2-4 train1".into()]));
}

#[test]
fn going_out_on_a_double_ends_the_hand_and_the_others_are_charged_their_pips() {
    let rules = "mexican-train set=6 players=3 hand=2";
    let table = table(rules, &["5-6 5-5", "0-1 3-4", "4-6 0-0"], "", "5-6 train0, 5-5 train0");
    assert_eq!(result(&table), (Some(0), vec![0, 8, 10]));
}

#[test]
fn a_hand_is_blocked_only_when_no_tile_fits_any_train() {
    // The engine is 3-3. After a tile each, all that fit are for other seats' trains.
    let rules = format!("{ONE_TILE_FIRST} set=3 players=3");
    let hands = ["0-3 1-1 1-2", "1-3 0-2 2-2", "2-3 0-0 0-1"];
    let stuck = table(&rules, &hands, "", "0-3 train0, 1-3 train1, 2-3 train2");
    assert_eq!((stuck.state().ending, listed(&stuck)), (None, vec!["0-2 train0".into()]));

    let (rules, hands) =
        (format!("{ONE_TILE_FIRST} set=3 hand=4"), ["1-3 0-1 0-3 1-1", "2-3 2-2 0-2 1-2"]);
    let moves =
        "1-3 train0, 2-3 train1, 0-1 train0, 2-2 train1, 0-2 train1, 0-3 train0, draw, 0-0 train1";
    let blocked = table(&rules, &hands, "", moves);
    assert_eq!(
        (blocked.state().ending, result(&blocked)),
        (Some(Ending::Blocked), (Some(0), vec![2, 3]))
    );
}

#[test]
fn what_a_move_would_leave_open_is_what_laying_it_does() {
    for (text, seed) in
        [ONE_TILE_FIRST, "mexican-train players=8 hand=9"].into_iter().cycle().zip(0..60)
    {
        let mut table = random_table(&rules(text), seed, 0);
        while table.skip_to_play() {
            let trains = table.state().layout;
            for (play, seat) in table
                .state()
                .moves()
                .flat_map(|play| (0..table.rules().players()).map(move |seat| (play, seat)))
            {
                assert_eq!(trains.open_after(play, seat), trains.after(play).open_to(seat));
            }
            play_randomly(&mut table, seed, 1);
        }
    }
}
