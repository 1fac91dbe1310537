//! Chicken Foot.

use crate::game::seeds::PlayerSeed;
use crate::game::testing::{follow, play_randomly, random_table, rules, table};
use crate::game::{Encoder, Ending, Table, Transcript};
use crate::tile::TileSet;

const SMALL: &str = "chicken-foot set=6 players=2 hand=6 arms=2 length=1";
const HANDS: [&str; 2] = ["5-6 5-5 3-5 0-5 1-3 0-0", "3-6 1-5 2-5 2-3 4-4 1-1"];

fn listed(table: &Table) -> String {
    table.state().moves().map(|play| play.to_string()).collect::<Vec<_>>().join(", ")
}

fn ends(table: &Table) -> Vec<u8> {
    table.view(PlayerSeed(0)).ends().map(|(_, number)| number).collect()
}

fn refusal(table: &Table, text: &str) -> String {
    let written = Transcript::read(text, table.rules()).unwrap().moves[0];
    table.clone().follow(written).unwrap_err().to_string()
}

#[test]
fn the_engine_gets_its_arms_and_each_double_its_toes_before_any_other_play() {
    let mut table = table(SMALL, &HANDS, "", "5-6");
    assert_eq!((listed(&table), ends(&table)), ("3-6 on 6".into(), vec![5]));
    assert_eq!(refusal(&table, "1-5"), "[1|5] doesn't fit: the 6s need one more arm");

    follow(&mut table, "3-6");
    assert_eq!(listed(&table), "5-5 on 5, 3-5 on 5, 3-5 on 3, 0-5 on 5, 1-3 on 3");
    follow(&mut table, "5-5, 1-5");
    assert_eq!((listed(&table), ends(&table)), ("3-5 on 5, 0-5 on 5".into(), vec![1, 3]));
    assert!(refusal(&table, "1-3 on 3").ends_with("on a 3: the 5s need two more toes"));

    follow(&mut table, "3-5, 2-5");
    assert_eq!((listed(&table), ends(&table)), ("1-3 on 3, 1-3 on 1".into(), vec![1, 2, 3, 3]));
    let rows = table.view(PlayerSeed(0)).branches();
    let rows: Vec<String> =
        rows.iter().map(|row| row.iter().map(|it| format!("{it} ")).collect()).collect();
    assert_eq!(rows, ["6/6 6/5 5/5 ", "6/6 6/3 ", "5/5 5/1 ", "5/5 5/3 ", "5/5 5/2 "]);
}

#[test]
fn with_no_toes_a_double_leaves_its_end_open() {
    let table = table(&format!("{SMALL} toes=0"), &HANDS, "", "5-6, 3-6, 5-5");
    assert_eq!((ends(&table), table.view(PlayerSeed(0)).foot()), (vec![3, 5], None));
}

#[test]
fn a_foot_that_cannot_be_finished_blocks_the_hand() {
    let hands = ["5-6 5-5 1-3", "3-6 1-5 2-3"];
    let table = table(
        "chicken-foot set=6 players=2 hand=3 arms=2 draw=none",
        &hands,
        "",
        "5-6, 3-6, 5-5, 1-5",
    );
    assert_eq!(table.state().ending, Some(Ending::Blocked));
}

#[test]
fn a_pass_at_a_foot_rules_out_only_its_number() {
    let hands = ["5-6 5-5 1-5 0-0", "3-6 2-3 3-4 1-1"];
    let table = table(
        "chicken-foot set=6 players=2 hand=4 arms=2 draw=none",
        &hands,
        "",
        "5-6, 3-6, 5-5, pass",
    );
    let view = table.view(PlayerSeed(0));
    assert_eq!((0..=6).filter(|&it| view.lacks(1, it)).collect::<Vec<_>>(), [5]);
}

#[test]
fn an_observation_counts_the_ends_and_the_toes_owed() {
    let table = table(SMALL, &HANDS, "", "5-6, 3-6, 5-5, 1-5, 3-5");
    let (view, encoder) = (table.view(PlayerSeed(0)), Encoder::new(table.rules()));
    let mut observation = vec![0.0; encoder.observation_size()];
    encoder.observe(&view, &mut observation);
    let part = |name| &observation[encoder.layout().find(|it| it.0 == name).unwrap().1];
    assert_eq!(part("ends"), [0.0, 1.0, 0.0, 2.0, 0.0, 0.0, 0.0]);
    assert_eq!(part("foot"), [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
    // 2-5 is tile 17, and covers its higher number.
    let actions: Vec<usize> = view.moves().map(|play| encoder.to_action(&view, play)).collect();
    assert_eq!((encoder.action_count(), actions), (56, vec![35]));
}

#[test]
fn what_a_move_would_leave_open_is_what_laying_it_does() {
    for (text, seed) in ["chicken-foot", "chicken-foot toes=0", "chicken-foot toes=1 arms=1"]
        .into_iter()
        .cycle()
        .zip(0..60)
    {
        let mut table = random_table(&rules(text), seed, 0);
        while table.skip_to_play() {
            let view = table.view(PlayerSeed(0));
            for play in view.moves() {
                let open: TileSet = view.layout().after(play).open() & table.rules().tiles();
                assert_eq!(view.open_after(play), open);
            }
            play_randomly(&mut table, seed, 1);
        }
    }
}
