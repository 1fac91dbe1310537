use proptest::prelude::*;

use super::reviewer::decision;
use super::{Decision, Moment, Review, Reviewer, SeatReview, Story};
use crate::coach::{CoachedGame, Hint, Names, Stage, reasons};
use crate::game::seeds::PlayerSeed;
use crate::game::testing::{any_rules, random_table, rules, seeded, table};
use crate::game::{Action, Game, Move, Position, Record, Table, View};
use crate::inference::{MatchState, Snapshot};
use crate::stats::{Estimate, Ratio};
use crate::strategy::{Advice, Ranking, SEARCHES, rate_moves};
use crate::tile::{Dashed, TileSet};

fn review(story: &Story, seat: usize) -> Review {
    Reviewer::new().seat(seat).run(story, |_, _| {}).unwrap().unwrap()
}

fn recorded(table: &Table) -> Story {
    let record = Position::of(table.clone()).to_record(&[], None);
    Story::from_records(Record::read(record.as_bytes())).next().unwrap().unwrap()
}

/// The hand as `seat` would type it, with its own draws named.
fn typed(table: &Table, seat: usize) -> Result<Story, crate::Error> {
    let (rules, mut boneyard) = (table.rules(), table.deal().boneyard().iter());
    let told = |event: &crate::Event| {
        let name = match event.seat() {
            mover if mover == seat => "You".to_owned(),
            mover if rules.has_trains() => format!("seat {mover}"),
            mover => format!("P{mover}"),
        };
        let number = (rules.has_trains() && event.seat() == seat).then(|| format!("seat {seat} "));
        let drawn = (event.action() == Action::Draw).then(|| boneyard.next()).flatten();
        let does = match drawn.filter(|_| event.seat() == seat) {
            Some(tile) => format!("draws {}", Dashed(tile.domino())),
            None => event.action().to_string(),
        };
        format!("{}{name}: {does}", number.unwrap_or_default())
    };
    let moves: Vec<String> = table.history().iter().map(told).collect();
    Story::from_moves(
        *rules,
        &MatchState::default(),
        &table.deal().hands[seat].to_string(),
        &moves.join(", "),
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_true_hand_is_believed_from_any_seat(rules in any_rules(12), seed: u64, seat in 0..8_usize) {
        let (real, seat) = (random_table(&rules, seed, 200), seat % rules.players());
        if real.history().iter().all(|event| event.seat() != seat) {
            return Ok(());
        }
        let (story, _) = typed(&real, seat).unwrap().for_seat(Some(seat)).unwrap();
        let told = &story.hands[0].table;
        prop_assert_eq!(told.history(), real.history());
        for events in 0..=real.history().len() {
            let [told, real] = [told, &real].map(|table| table.rewound(events).state().hands[seat]);
            prop_assert_eq!(told, real);
        }
    }
}

#[test]
fn a_seat_gets_one_review_from_a_record_from_other_hidden_tiles_and_from_its_own_hand() {
    let mut decisions = 0;
    for (text, seed, seat) in [
        ("classic", 1, 0),
        ("classic", 2, 1),
        ("partners", 3, 2),
        ("dominican", 4, 1),
        ("all-fives players=3 hand=4", 5, 2),
        ("mexican-train set=6 players=2 hand=5", 6, 1),
    ] {
        let real = random_table(&rules(text), seed, 9);
        let view = View::of_seat(&real, seat, PlayerSeed(7));
        let other = view
            .sample_positions()
            .find(|it| it.table.state().hands != real.state().hands)
            .unwrap();
        let stories = [recorded(&real), recorded(&other.table), typed(&real, seat).unwrap()];
        let [first, second, third] = stories.map(|story| review(&story, seat));
        assert_eq!(
            (first.seats(), first.in_words()),
            (second.seats(), second.in_words()),
            "{text}"
        );
        assert_eq!(Review::page(std::slice::from_ref(&first)), Review::page(&[second]), "{text}");
        assert_eq!(first.to_csv(), third.to_csv(), "{text}");
        assert_eq!(first.seats()[0].chances, third.seats()[0].chances, "{text}");
        decisions += first.seats()[0].decisions.len();
    }
    assert!(decisions >= 10, "{decisions}");
}

#[test]
fn a_blocked_hand_is_counted_from_a_record_and_estimated_from_one_hand() {
    // Both ends are blanks, and the 0-3 is in the boneyard. Seat 0 is left with 2 pips, and seat 1 with 6.
    let real = table(
        "block set=3 hand=3",
        &["0-0 1-2 1-1", "0-1 0-2 3-3"],
        "",
        "0-0, 0-1 R, 1-2 R, 0-2 R",
    );
    assert_eq!(review(&recorded(&real), 0).seats()[0].at_end, 1.0);
    // Seat 1 can't tell which of four tiles seat 0 has left. 3-3 loses to all; 1-3 ties with 2-2, and beats 2-3 and 3-3.
    let told = |hand| {
        let moves = "0-0, 0-1 R, 1-2 R, 0-2 R, pass, pass";
        review(&Story::from_moves(*real.rules(), &MatchState::default(), hand, moves).unwrap(), 1)
            .seats()[0]
            .at_end
    };
    assert_eq!(told("0-1 0-2 3-3"), 0.0);
    assert!((told("0-1 0-2 1-3") - 2.5 / 4.0).abs() < 0.03);
}

#[test]
fn the_hands_of_a_match_make_one_story_that_ends_in_its_result() {
    let games = [1, 2].map(|seed| {
        let mut game = Game::new(rules("block set=3 hand=3 target=12"), seed);
        while let Some(play) = { game.moves().next() } {
            game.play(play).unwrap();
        }
        game
    });
    let records: Vec<String> =
        games.iter().flat_map(Game::hands).map(|it| it.to_record(&[], None)).collect();
    let stories: Vec<_> =
        Story::from_records(Record::read(records.join("\n").as_bytes())).collect();
    assert_eq!(stories.len(), 2);
    for (story, game) in stories.into_iter().zip(&games) {
        let review = Reviewer::new().run(&story.unwrap(), |_, _| {}).unwrap().unwrap();
        for seat in review.seats() {
            let has_won = game.result().unwrap().winner() == Some(seat.seat);
            assert!(seat.hands > 1 && seat.hands == game.hands().len());
            assert_eq!(seat.at_end, f64::from(has_won));
        }
    }
}

/// The lead of 0-0, where another lead is better by this `loss`, give or take the `margin`.
fn lead_that_loses(rules_text: &str, loss: f64, margin: f64, optimism: f64) -> Decision {
    let story =
        Story::from_moves(rules(rules_text), &MatchState::default(), "0-0 0-6", "0-0").unwrap();
    let table = story.hands[0].table.rewound(0);
    let view = table.view(PlayerSeed::default());
    let rated = |(play, score)| Advice { play, score: Estimate::exact(score), margin };
    let moves: Vec<Advice> = view.moves().zip([0.5 + loss, 0.5]).map(rated).collect();
    let (made, ranking) = (moves[1].play, Ranking { moves, optimism });
    decision(
        &story,
        Moment { hand: 0, events: 0 },
        &view,
        made,
        Hint::new(&story.names, &view, ranking),
    )
}

#[test]
fn a_mistake_is_a_loss_that_is_beyond_the_noise_and_large_enough_to_matter() {
    for (rules, loss, margin, label) in [
        ("block hand=2", 0.05, 0.03, "Better"),
        ("block hand=2", 0.05, 0.04, "Too close to call"),
        ("block hand=2", 0.01, 0.0, "A little better"),
        ("block hand=2 target=100", 0.01, 0.0, "Better"),
        ("block hand=2", 0.0, 0.0, "As good"),
    ] {
        let found = lead_that_loses(rules, loss, margin, 0.0);
        assert_eq!((found.label_of_best(), found.is_mistake), (label, label == "Better"));
        let is_close = found.hint.reason.ends_with("too close to call against [0|0] as the lead.");
        assert_eq!(is_close, label == "Too close to call", "{}", found.hint.reason);
    }
}

const PAIRS: &[&str] =
    &["5-6 4-5 0-3 1-4", "0-5 0-1 3-3 2-3", "0-6 2-2 4-6 1-5", "0-2 3-4 0-4 2-6"];
const PASSES: &[&str] =
    &["5-6 4-5 1-1 1-3", "0-0 0-1 3-3 1-2", "1-6 2-2 4-4 3-5", "0-2 1-4 0-4 1-5"];
const SIXES: &[&str] = &["5-6 4-5 4-6 0-6 1-6", "0-1 0-0 1-1 2-2 3-3"];
const RAILS: &[&str] = &["2-6 3-3 2-3 1-1", "4-6 1-6 5-5 4-5"];

/// Rules, hands, and then the moves so far, the move made, the best, the fault and the merit.
#[rustfmt::skip]
const REASONS: &[(&str, &[&str], [&str; 5])] = &[
    // The ends are 0 and 6.
    ("partners hand=4 lead=any", PAIRS, ["5-6, 0-5 head", "4-6 tail", "0-6 head",
        "covers the 6s, which the partner, seat 0, led", "opens the 6s, which the partner, seat 0, led"]),
    ("partners hand=4 lead=any", PAIRS, ["5-6, 0-5 head", "0-6 tail", "4-6 tail",
        "leaves no tile in the hand that fits", "leaves a place for 1 tile of the hand, not 0"]),
    // The ends are 5 and 1, and seat 1 has passed on 5 and 6.
    ("partners hand=4 lead=any", PASSES, ["5-6, pass, 1-6 tail", "1-5 tail", "1-4 tail",
        "opens the 5s, which the partner, seat 1, has passed on", "leaves a place for 2 tiles of the hand, not 0"]),
    // The ends are 5 and 4.
    ("partners hand=4 lead=any", PASSES, ["5-6, pass, 1-6 tail, 1-4 tail", "4-5 head", "4-5 tail",
        "covers the 5s, which seat 1 has passed on", "is sure to make seat 1 pass"]),
    ("block hand=5", SIXES, ["5-6, pass", "1-6 tail", "4-6 tail",
        "spends the last 1 in the hand", "sheds 10 pips, not 7"]),
    ("block hand=3", &["1-2 5-5 6-6", "2-2 1-3 3-4"], ["1-2", "1-3 head", "2-2 tail",
        "", "gets rid of a double"]),
    ("all-fives hand=3 lead=any", &["5-5 0-0 1-2", "0-5 1-5 0-1"], ["5-5", "1-5 head", "0-5 head",
        "", "scores 10 at once"]),
    // Seat 1 can lay 4-6, 4-5 and 5-5 on its own train, which 1-6 there would spoil.
    ("mexican-train set=6 players=2 hand=4 opening=one", RAILS, ["2-6 train0", "1-6 train1", "1-6 mexican",
        "", "keeps a chain of 3 tiles in the hand, not 0"]),
    // The ends are 0 and 2. With 0-2 on the 2 both are blanks, and no blank is left.
    ("block set=2 hand=3", &["0-0 1-2 1-1", "0-1 0-2 2-2"], ["0-0, 0-1 tail, 1-2 tail", "0-2 tail", "0-2 head",
        "blocks the game, with 4 pips left in the hand", "opens the 2s, which nobody else can play on"]),
];

#[test]
fn a_reason_is_true_of_one_move_and_not_of_the_other() {
    for &(rules, hands, [moves, made, best, fault, merit]) in REASONS {
        let table = table(rules, hands, "", moves);
        let view = table.view(PlayerSeed(0));
        let [made, best] = [made, best].map(|play| view.find_moves(play).unwrap()[0]);
        let found = reasons::between(&recorded(&table).names, &view, made, best);
        let found = [found.0, found.1].map(Option::unwrap_or_default);
        assert_eq!(found, [fault, merit], "{made} after {moves}");
    }
}

/// Whether a `reason` holds of `play` with every tile visible, or `None` for one that isn't checked here.
fn holds(reason: &str, before: &Table, play: Move) -> Option<bool> {
    let (mut after, seat) = (before.clone(), before.state().seat());
    after.play(play);
    let (state, mut words) = (*after.state(), reason.split([' ', ',']));
    let number =
        words.find_map(|it| it.trim_end_matches('s').replace("blank", "0").parse::<u8>().ok());
    let suit = TileSet::suit(number.unwrap_or_default()) & before.rules().tiles();
    let shows = state.layout.ends().any(|(_, shown)| Some(shown) == number);
    let named = reason.split("seat ").nth(1).map(|rest| usize::from(rest.as_bytes()[0] - b'0'));
    let is_so = match reason.split(' ').next()? {
        "opens" => shows,
        "covers" | "gives" => !shows,
        "spends" => !state.hands[seat].meets(suit),
        "gets" => play.domino().is_double(),
        "blocks" => {
            !after.skip_to_play() && after.laid() == before.laid() | TileSet::only(play.tile)
        }
        "is" if reason.contains("sure") => state.is_over() || state.forced().is_some(),
        _ => return None,
    };
    let is_lacked = || !state.hands[named.unwrap()].meets(suit);
    let is_mine = (suit - after.laid() - state.hands[seat]).is_empty();
    let says = |words: &str| reason.contains(words);
    Some(
        is_so
            && (!says("pass on") && !says("passed on") || is_lacked())
            && (!says("nobody else") || is_mine),
    )
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_reason_is_true_of_the_real_tiles(rules in any_rules(9), seed: u64, plays in 0..25_usize) {
        let table = random_table(&rules, seed, plays);
        let (story, view) = (recorded(&table), View::of_seat(&table, table.state().seat(), PlayerSeed(0)));
        for (made, best) in view.moves().zip(view.moves().skip(1)).flat_map(|(a, b)| [(a, b), (b, a)]) {
            let (fault, merit) = reasons::between(&story.names, &view, made, best);
            prop_assert!(fault.is_some() || merit.is_some());
            for (reason, play) in [(fault, made), (merit, best)] {
                let is_true = reason.as_ref().and_then(|reason| holds(reason, &table, play));
                prop_assert_ne!(is_true, Some(false), "{} {:?}", play, reason);
            }
        }
    }
}

#[test]
fn a_games_hint_a_told_position_and_the_review_give_one_answer() {
    for text in ["classic", "dominican", "all-fives", "mexican-train hand=6", "chicken-foot"] {
        let (mut game, mut hints) = (CoachedGame::new(rules(text), 5), Vec::new());
        while hints.len() < 2 {
            game.step(|position| Ok(position.moves().next().unwrap())).unwrap();
            if game.stage() == Stage::YourMove {
                let (view, hint) = (game.view(), game.hint());
                let moves = Vec::from_iter(
                    view.history().iter().map(|it| format!("seat {}: {}", it.seat(), it.action())),
                );
                let (hand, moves) = (view.hand().to_string(), moves.join(", "));
                let told = Position::from_history(*view.rules(), &hand, &moves, None).unwrap();
                let (told, play) =
                    (told.view(told.turn().unwrap()).unwrap(), view.moves().last().unwrap());
                assert_eq!(told.hint().advice(), hint.advice(), "{text}");
                // Only the names of the others differ.
                assert_eq!(
                    Hint::new(&Names::round_the_table(*view.rules(), 0), &view, told.ranking()),
                    hint
                );
                hints.extend((view.move_count() > 1).then_some(hint));
                game.play(play).unwrap();
            }
        }
        // A review of the record shares nothing with the game's coach.
        let players =
            Vec::from_iter((0..game.view().rules().players()).map(|seat| game.names().name(seat)));
        let record = game.records(&Vec::from_iter(players.iter().map(String::as_str)), 0).remove(0);
        let story = Story::from_records(Record::read(record.as_bytes())).next().unwrap().unwrap();
        let decisions = review(&story, 0).seats()[0].decisions.clone();
        assert_eq!(Vec::from_iter(decisions.into_iter().map(|it| it.hint)), hints, "{text}");
    }
}

#[test]
fn the_chain_says_why_the_best_move_does_not_keep_to_it() {
    // After 2-6 on its own train, seat 0 could lay 2-3 and 3-3 there.
    let rules = "mexican-train set=6 players=2 hand=4 opening=one";
    let table = table(rules, &["2-6 3-3 2-3 3-6", "4-6 1-6 5-5 4-5"], "", "2-6 train0, 4-6 train1");
    let (view, names) = (table.view(PlayerSeed(0)), recorded(&table).names);
    let chain = |best: &str, loss: f64| {
        let rated = |play: Move| {
            let score = Estimate::exact(if play.to_string() == best { 0.5 } else { 0.5 - loss });
            Advice { play, score, margin: 0.01 }
        };
        let mut moves: Vec<Advice> = view.moves().map(rated).collect();
        moves.sort_by(|a, b| b.score.value.total_cmp(&a.score.value));
        Hint::new(&names, &view, Ranking { moves, optimism: 0.0 }).chain.unwrap()
    };
    let start =
        "The longest chain for seat 0's train is [2|3] [3|3] [3|6]. That is the whole hand.";
    assert_eq!(chain("2-3 train0", 0.1), format!("{start} The best move starts it."));
    let cut = format!(
        "{start} The best move cuts it to 2 tiles. [2|3] on their own train keeps it whole"
    );
    assert!(chain("3-6 mexican", 0.1).starts_with(&format!("{cut}, for a chance of 40.0%, but ")));
    assert!(
        chain("3-6 mexican", 0.01).ends_with("49.0%, and is too close to call against the best.")
    );
}

#[test]
fn advice_that_is_kept_is_given_again_only_for_the_same_view() {
    let (rules, mut reviewer) = (rules("block set=3 hand=3"), Reviewer::new());
    for (table, ends) in [("0-1", "0,1"), ("2-3", "2,3")] {
        let snapshot = Snapshot::builder(rules, "0-2 1-3 1-2", table, ends).build().unwrap();
        let told = Position::from_history(rules, "0-2 1-3 1-2", table, None).unwrap();
        for view in [snapshot.view(), told.view(1).unwrap(), told.view(1).unwrap()] {
            assert_eq!(reviewer.advise(&view), view.advice());
        }
    }
}

#[test]
fn the_four_figures_add_up_as_they_are_printed_with_no_noise_among_the_losses() {
    let figures = |loss, optimism| {
        let (seat, player, hands, chances) = Default::default();
        let decisions = vec![lead_that_loses("block hand=2", loss, 0.0, optimism)];
        SeatReview { seat, player, at_deal: 0.5004, at_end: 0.6006, hands, decisions, chances }
            .figures()
    };
    // Rounded apart, these would be 50.0, -1.0, +11.0 and 60.1.
    assert_eq!(figures(0.0102, 0.0), ["50.0%", "-1.0%", "+11.1%", "60.1%"]);
    assert_eq!(figures(0.0102, 0.004)[1], "-0.6%");
    assert_eq!(figures(0.0, 0.004), ["50.0%", "0.0%", "+10.1%", "60.1%"]);
}

/// The mean loss a hand of a player that takes the move that a search ten times as long prefers, and so loses nothing by it.
#[test]
#[ignore = "it takes minutes"]
fn a_far_longer_search_is_charged_nothing() {
    let preset = std::env::var("RULES").unwrap_or("classic".into());
    let (rules, [mut plain, mut corrected]) = (rules(&preset), [Ratio::default(); 2]);
    let mut others = crate::Player::named("learned", &rules).unwrap();
    for seed in 20270303..20270503 {
        let (mut hand, mut sums) = (Game::new(rules, seed).position().clone(), [0.0; 2]);
        let choose = |view: &View| {
            if view.seat() != 0 {
                return others.choose(view);
            }
            let by_score = |a: &Advice, b: &Advice| a.score.value.total_cmp(&b.score.value);
            let play =
                rate_moves(view, 10 * SEARCHES).moves.into_iter().max_by(by_score).unwrap().play;
            let hint = view.hint();
            let loss = hint.advice()[0].score.value - hint.advice_for(play).unwrap().score.value;
            sums = [sums[0] + loss, sums[1] + loss - hint.ranking.optimism];
            Ok(play)
        };
        hand.play_out(choose).unwrap();
        plain.add(sums[0], 1.0);
        corrected.add(sums[1], 1.0);
    }
    let [plain, corrected] = [plain, corrected].map(|it| it.estimate());
    println!(
        "{preset}: {} without the jackknife, {} with",
        plain.with_interval(),
        corrected.with_interval()
    );
    assert!(corrected.covers(0.0));
}
