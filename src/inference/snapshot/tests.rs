use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use proptest::prelude::*;

use super::Snapshot;
use crate::error::{Remedy, Result};
use crate::game::seeds::PlayerSeed;
use crate::game::testing::{any_rules, play_randomly, random_table, rules, seeded};
use crate::game::{Action, Dealer, End, Move, Scoresheet, Table, View};
use crate::inference::MatchState;
use crate::rules::Rules;
use crate::strategy::solve_endgame;
use crate::tile::{Dashed, Domino};

/// The end as the player of `view` names it, from seat 0.
fn renamed(view: &View, end: End) -> End {
    let later = |owner| End::train_of(view.rules().turns_between(view.seat(), owner));
    end.owner().and_then(later).unwrap_or(end)
}

/// The ends as the manual has them written, or if they are `in_full`, each as its tile.
fn ends_of(view: &View, lists_all: bool, in_full: bool) -> String {
    let plays = || {
        view.history().iter().filter_map(|event| match event.action() {
            Action::Play(play) => Some(play),
            _ => None,
        })
    };
    if view.rules().has_tree() {
        let owed = view
            .foot()
            .map_or(String::new(), |it| format!("{0}-{0},", it.number).repeat(it.owed.into()));
        return view.ends().map(|(_, number)| format!("{number},")).chain([owed]).collect();
    }
    let mut ends: Vec<(End, u8)> = view.ends().collect();
    ends.sort_by_key(|&(end, _)| {
        plays().enumerate().filter(|it| it.1.end == end).last().map(|it| it.0)
    });
    let write = |(end, number): (End, u8)| {
        let tiles = view.tiles_to(end);
        let (last, is_started) = (tiles[tiles.len() - 1], end <= End::Tail || tiles.len() > 1);
        let shown = match in_full || is_started && last.is_double() {
            true => Dashed(last).to_string(),
            false => number.to_string(),
        };
        (is_started || lists_all).then(|| format!("{}={shown}", renamed(view, end)))
    };
    let spinner = plays().map(Move::domino).find(Domino::is_double);
    let spinner = spinner.filter(|_| in_full && view.rules().spinner);
    let written = ends.into_iter().filter_map(write);
    written.chain(spinner.map(|it| format!("spinner={}", it.top()))).collect::<Vec<_>>().join(",")
}

/// What the player of `view` would type, with true answers for the options that have been `asked` for.
fn told(view: &View, lists_all: bool, asked: &[&str]) -> Result<Snapshot> {
    let (rules, seat) = (view.rules(), view.seat());
    let marked = view.ends().filter(|it| view.is_marked(it.0));
    let marks: String = marked.map(|it| format!("{} ", renamed(view, it.0))).collect();
    let (hand, laid) = (view.hand().to_string(), view.laid().to_string());
    let seats = || (0..rules.players()).map(|turns| rules.seat_later(seat, turns));
    let sizes: Vec<u32> = seats().skip(1).map(|seat| view.hand_size(seat) as u32).collect();
    let ends = ends_of(view, lists_all, asked.contains(&"ends"));
    let mut builder = Snapshot::builder(*rules, &hand, &laid, &ends).sizes(&sizes).marked(&marks);
    for (turns, seat) in seats().enumerate().skip(1) {
        for number in (0..=rules.set).filter(|&number| view.lacks(seat, number)) {
            builder = builder.lacks(&turns.to_string(), &[number.into()]);
        }
    }
    if asked.contains(&"passes") {
        let since = view.history().iter().rev().map(|event| event.action());
        let since = since.take_while(|action| !matches!(action, Action::Play(_)));
        builder = builder.passes(since.filter(|&it| it == Action::Pass).count() as u32);
    }
    if asked.contains(&"first-turn") {
        builder = builder.first_turn(view.layout().is_opening(seat));
    }
    let scores: Vec<u32> =
        seats().take(rules.sides()).map(|seat| view.scores()[rules.side_of(seat)]).collect();
    let has_points = rules.is_match() && scores.iter().any(|&score| score > 0);
    let gives_scores = asked.contains(&"scores") || has_points || view.hand_number() > 0;
    let state = MatchState {
        scores: gives_scores.then_some(scores),
        hand_number: asked.contains(&"hand-number").then_some(view.hand_number()),
        carried: view.carried(),
    };
    builder.in_match(&state).build()
}

/// The same, after answering each question. None may come twice.
fn snapshot_of(view: &View, lists_all: bool) -> Snapshot {
    let mut asked = Vec::new();
    loop {
        let error = match told(view, lists_all, &asked) {
            Ok(snapshot) => return snapshot,
            Err(error) => error,
        };
        match error.remedy() {
            Some(&Remedy::Tell(option)) if !asked.contains(&option) => asked.push(option),
            _ => panic!("{error}, after {asked:?} in {}: {view:?}", view.rules().title()),
        }
    }
}

/// Whether the table and the lacks are all that the moves have shown of the hidden tiles.
fn history_adds_nothing(view: &View) -> bool {
    let is_all_known = view.rules().players() == 2 && view.boneyard_size() == 0;
    let has_none_drawn = view.boneyard_size() == view.rules().boneyard_size();
    !view.layout().awaits_lead() && (is_all_known || has_none_drawn)
}

/// Under `six-love` a lead is taken as forced just when nobody has points, and no option can say otherwise.
fn can_be_told(view: &View) -> bool {
    let is_love = view.scores().iter().all(|&score| score == 0);
    let is_plain = view.start().leader.is_none() == (is_love || view.carried() > 0);
    !view.rules().six_love || view.hand_number() == 0 || is_plain
}

/// Holds the snapshot of a `real` view to it, and tells whether that included solved advice.
fn compare(real: &View, lists_all: bool) -> bool {
    let snapshot = snapshot_of(real, lists_all);
    let view = snapshot.view();
    let context = || format!("{}: {real:?}", real.rules().title());
    assert_eq!((view.unseen(), view.boneyard_size()), (real.unseen(), real.boneyard_size()));
    let moves = |view: &View| -> Vec<_> {
        let facts = |it: Move| (it.tile, renamed(view, it.end), it.covered, view.points_for(it));
        view.moves().map(facts).collect()
    };
    assert_eq!(moves(&view), moves(real), "{}", context());
    let held: usize = (0..real.rules().players()).map(|seat| real.hand_size(seat)).sum();
    let is_quick = held + real.drawable() <= 8 && real.unseen().len() <= 10;
    let solved = (is_quick && history_adds_nothing(real))
        .then(|| solve_endgame(real).zip(solve_endgame(&view)));
    let Some((by_history, by_table)) = solved.flatten() else { return false };
    for (one, other) in by_history.iter().zip(&by_table) {
        assert!((one - other).abs() < 1e-6, "{by_history:?} and {by_table:?} in {}", context());
    }
    true
}

#[test]
fn at_every_turn_the_table_gets_what_its_history_does_or_asks() {
    let solved = AtomicU32::new(0);
    let rules = prop_oneof![4 => any_rules(4), 1 => any_rules(12)];
    proptest!(seeded(6000), |(rules in rules, seed: u64, lists_all: bool)| {
        let (dealer, mut sheet) = (Dealer::new(rules, seed), Scoresheet::default());
        while let Some(start) = sheet.next_hand().filter(|start| start.hand_number < 3) {
            let mut table = Table::new(&rules, &dealer.deal(0, start.hand_number), start);
            while table.skip_to_play() {
                let view = table.view(PlayerSeed(0));
                solved.fetch_add((can_be_told(&view) && compare(&view, lists_all)).into(), Relaxed);
                play_randomly(&mut table, seed, 1);
            }
            sheet.enter(table.state(), table.leader());
        }
    });
    let solved = solved.into_inner();
    assert!(solved > 2000, "{solved}");
}

#[test]
fn an_endgame_gets_the_advice_that_its_history_does() {
    let mut compared = 0;
    for (text, plays) in [
        ("block", 7),
        ("block", 9),
        ("block", 11),
        ("partners", 19),
        ("block lead=highest-double", 9),
    ] {
        for table in (0..15).map(|seed| random_table(&rules(text), seed, plays)) {
            let real = table.view(PlayerSeed(0));
            let told = if table.state().is_over() { Vec::new() } else { real.advice() };
            if told.is_empty() || told[0].score.low < told[0].score.high {
                continue;
            }
            let found = snapshot_of(&real, false).view().advice();
            assert_eq!(found.len(), told.len());
            for told in told {
                let found = found.iter().find(|it| it.play == told.play).unwrap();
                assert!((found.score.value - told.score.value).abs() < 1e-9, "{text}: {real:?}");
            }
            compared += 1;
        }
    }
    assert!(compared > 35, "{compared}");
}

/// The ends of every way to lay all of `tiles` after a row that has these `ends`.
fn ways_to_lay(tiles: &[(u8, u8)], (head, tail): (u8, u8), found: &mut Vec<(u8, u8)>) {
    found.extend(tiles.is_empty().then_some((head, tail)));
    for (place, &(one, other)) in
        tiles.iter().enumerate().filter(|(_, it)| it.0 == tail || it.1 == tail)
    {
        ways_to_lay(
            &[&tiles[..place], &tiles[place + 1..]].concat(),
            (head, one + other - tail),
            found,
        );
    }
}

#[test]
fn just_the_lines_that_can_be_laid_are_believed() {
    let set: Vec<(u8, u8)> = (0..4).flat_map(|low| (low..4).map(move |high| (low, high))).collect();
    let rules = rules("classic hand=6 lead=any");
    for chosen in 1..1_u32 << set.len() {
        let tiles: Vec<_> =
            (0..set.len()).filter(|it| chosen >> it & 1 == 1).map(|it| set[it]).collect();
        let (mut possible, table) = (Vec::new(), format!("{tiles:?}"));
        (0..4).for_each(|head| ways_to_lay(&tiles, (head, head), &mut possible));
        for (head, tail) in (0..4).flat_map(|head| (0..4).map(move |tail| (head, tail))) {
            let builder = Snapshot::builder(
                rules,
                "4-4 4-5 4-6 5-5 5-6 6-6",
                &table,
                &format!("{head},{tail}"),
            );
            let is_believed = builder.sizes(&[6]).build().is_ok();
            assert_eq!(
                is_believed,
                possible.contains(&(head, tail)),
                "{table} from {head} to {tail}"
            );
        }
    }
}

#[test]
fn a_double_counts_where_it_is_named_or_can_lie_nowhere_else() {
    let total = |table: &str, ends: &str| {
        let builder = Snapshot::builder(
            Rules::preset("all-fives")?,
            "0-0 0-1 0-2 0-3 0-4 0-6 1-1",
            table,
            ends,
        );
        builder
            .sizes(&[7])
            .in_match(&MatchState { scores: Some(vec![0, 0]), hand_number: Some(1), carried: 0 })
            .build()
            .map(|it| it.view().end_total().unwrap())
    };
    assert_eq!(total("5-5", "5,5"), Ok(10));
    assert_eq!(total("5-5 3-5", "5,3"), Ok(13));
    assert_eq!(total("5-5 3-5 2-5", "2,3"), Ok(5));
    assert_eq!(total("5-5 3-5 2-5 4-5", "2,3,4,5"), Ok(9));
    assert_eq!(total("5-5 3-5 2-5 3-3", "2,3,spinner=5"), Ok(8));
    assert_eq!(total("5-5 3-5 2-5 2-3 4-5", "4,5"), Ok(9));
    assert_eq!(total("5-5 3-5 2-5 2-3 4-5", "4,5-5"), Ok(14));
    let unclear = total("5-5 3-5 2-5 3-3", "2,3").unwrap_err().to_string();
    assert!(unclear.starts_with("any of [3|3] [5|5] could be the spinner"), "{unclear}");
}
