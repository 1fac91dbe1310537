//! What holds under any valid rules, and for any damage to a file.

use proptest::prelude::*;
use proptest::sample::Index;

use crate::game::testing::{any_rules, play_randomly, random_table, seeded};
use crate::game::{Action, Dealer, Outcome, Record, RecordChecker, Scoresheet, Table};
use crate::rules::Rules;
use crate::tile::{Domino, MAX_TILES, Pile};

/// Every hand of a game between random players.
fn game(rules: &Rules, seed: u64) -> (Vec<Table>, Scoresheet) {
    let (dealer, mut sheet, mut hands) = (Dealer::new(*rules, seed), Scoresheet::default(), vec![]);
    while let Some(start) = sheet.next_hand() {
        let mut table = Table::new(rules, &dealer.deal(0, sheet.result().hands), start);
        play_randomly(&mut table, seed, MAX_TILES);
        assert!(table.state().is_over(), "a hand outlasted its tiles");
        sheet.enter(table.state(), table.leader());
        hands.push(table);
    }
    (hands, sheet)
}

fn written(table: &Table) -> String {
    let players = vec!["someone"; table.rules().players()];
    crate::game::write_record(table, &players, Some((0, 0)), 0) + "\n"
}

fn without_draws_and_passes(line: &str) -> String {
    let mut record: serde_json::Value = serde_json::from_str(line).unwrap();
    record["moves"].as_array_mut().unwrap().retain(|entry| entry != "draw" && entry != "pass");
    format!("{record}\n")
}

/// The tiles laid, held and not yet drawn, and any engine, in order.
fn every_tile(table: &Table) -> Vec<Domino> {
    let state = table.state();
    let laid = table.history().iter().filter_map(|event| match event.action() {
        Action::Play(play) => Some(play.domino()),
        _ => None,
    });
    let held = (0..table.rules().players()).flat_map(|seat| state.hands[seat].iter());
    let undrawn = table.deal().boneyard()[state.drawn()..].iter().map(|tile| tile.domino());
    let engine = table.rules().starting_double(table.start().hand_number).map(|tile| tile.domino());
    let mut tiles: Vec<Domino> = laid.chain(engine).chain(held).chain(undrawn).collect();
    tiles.sort();
    tiles
}

/// Where to damage a text, how many bytes to take out, and what to put in.
fn damage() -> impl Strategy<Value = Vec<(Index, usize, Vec<u8>)>> {
    let words = vec!["\"", "\n", "[", "]", "{", "}", ",", "-", "null", "4294967295", "1e999", "İ"];
    let filling = prop_oneof![
        4 => (b'0'..=b'9').prop_map(|digit| vec![digit]),
        2 => prop::sample::select(words).prop_map(Vec::from),
        1 => prop::collection::vec(any::<u8>(), 0..3),
    ];
    let removed = prop_oneof![4 => Just(1), 1 => 0..12_usize];
    prop::collection::vec((any::<Index>(), removed, filling), 1..3)
}

fn damaged(text: String, damage: Vec<(Index, usize, Vec<u8>)>) -> Vec<u8> {
    let mut bytes = text.into_bytes();
    for (place, removed, filling) in damage {
        let start = place.index(bytes.len());
        bytes.splice(start..bytes.len().min(start + removed), filling);
    }
    bytes
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn tiles_are_conserved(rules in any_rules(12), seed: u64, plays in 0..MAX_TILES) {
        let mut set = Pile::default();
        set.new_stack(rules.highest_number());
        let mut set: Vec<Domino> = set.iter().copied().collect();
        set.sort();
        let table = random_table(&rules, seed, plays);
        prop_assert_eq!(every_tile(&table), set);
        prop_assert!(table.deal().boneyard().len() - table.state().drawn() >= rules.reserve.into());
    }

    #[test]
    fn the_moves_are_the_same_however_they_are_gone_through(rules in any_rules(12), seed: u64, plays in 0..20_usize) {
        let table = random_table(&rules, seed, plays);
        let (state, mut moves) = (table.state(), table.state().moves());
        let listed: Vec<_> = std::iter::from_fn(|| moves.next()).collect();
        prop_assert_eq!(listed.len(), state.layout.move_count(state.playable()));
        prop_assert_eq!(state.only_move(), listed.first().copied().filter(|_| listed.len() == 1));
        for skipped in 0..listed.len() {
            let mut folded = Vec::new();
            state.moves().skip(skipped).for_each(|play| folded.push(play));
            prop_assert_eq!(&folded, &listed[skipped..]);
        }
    }

    #[test]
    fn every_game_ends(rules in any_rules(12), seed: u64) {
        let (hands, sheet) = game(&rules, seed);
        let result = sheet.result();
        let scores = &result.scores[..rules.sides()];
        let reached: Vec<usize> = (0..scores.len()).filter(|&side| scores[side] >= rules.target).collect();
        match (rules.target(), result.winner()) {
            (None, _) => prop_assert_eq!(hands.len() as u32, rules.length().unwrap_or(1)),
            _ if reached.is_empty() => prop_assert_eq!((hands.len(), result.winner()), (1000, None)),
            (_, winner) if rules.lowest_wins() => {
                prop_assert!(winner.is_none_or(|side| scores.iter().min() == Some(&scores[side])));
            }
            (_, winner) => prop_assert_eq!(reached, Vec::from_iter(winner)),
        }
        prop_assert!(!rules.exact || scores.iter().all(|&score| score <= rules.target));
    }

    #[test]
    fn every_record_replays_to_the_same_result(rules in any_rules(12), seed: u64) {
        let (hands, _) = game(&rules, seed);
        let file: String = hands.iter().map(written).collect();
        let terse = file.lines().map(without_draws_and_passes).collect();
        for file in [file, terse] {
            let mut checker = RecordChecker::default();
            let replayed: Vec<Table> = Record::read(file.as_bytes())
                .map(|entry| { let record = entry.unwrap(); checker.check(&record).unwrap(); record.position().unwrap().table })
                .collect();
            prop_assert_eq!(replayed.len(), hands.len());
            for (replayed, played) in replayed.iter().zip(&hands) {
                prop_assert_eq!(replayed.history(), played.history());
                // A record says which hand it is only where the rules care.
                let result = |table: &Table| table.state().outcome().map(|outcome| {
                    Outcome { hand_number: outcome.hand_number * u32::from(rules.numbers_hands()), ..outcome }
                });
                prop_assert_eq!(result(replayed), result(played));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn no_damaged_record_panics(rules in any_rules(4), seed: u64, damage in damage()) {
        let file = game(&rules, seed).0.iter().take(2).map(written).collect();
        let mut checker = RecordChecker::default();
        for entry in Record::read(&damaged(file, damage)[..]) {
            if let Err(error) = entry.and_then(|entry| checker.check(&entry)) {
                prop_assert!(error.to_string().starts_with("line "), "{error}");
            }
        }
    }

    #[test]
    fn no_damaged_rules_file_panics(rules in any_rules(12), seed: u64, damage in damage()) {
        match Rules::from_toml(&String::from_utf8_lossy(&damaged(rules.to_toml(), damage))) {
            Ok(rules) => prop_assert!(random_table(&rules, seed, MAX_TILES).state().is_over()),
            Err(error) => prop_assert!(error.to_string().starts_with("line "), "{error}"),
        }
    }
}
