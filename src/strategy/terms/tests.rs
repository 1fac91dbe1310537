use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::game::seeds::PlayerSeed;
use crate::game::testing::{any_rules, random_table, rules, seeded, table};
use crate::game::{Move, Table};
use crate::strategy::evaluator::probe::Probe;
use crate::strategy::evaluator::scalar::Known;

fn value(term: Term, table: &Table, play: Move) -> f32 {
    term.value(&Known::of(&table.view(PlayerSeed(0))).candidate(play)).0
}

/// Rules, hands, the moves so far, a move, and its terms. `~` marks an exact chance, which a term only comes near.
type Case = (&'static str, &'static [&'static str], &'static str, &'static str, &'static str);

const SIXES: &[&str] = &["5-6 4-5 4-6 0-6 1-6", "0-1 0-0 1-1 2-2 3-3"];
const TINY: &[&str] = &["0-0 0-2 1-1", "0-1 1-2 2-2"];
const FOUR: &[&str] = &["5-6 4-5 0-3", "0-0 0-1 3-3", "1-6 2-2 4-4", "0-2 3-4 0-4"];
const PAIRS: &[&str] =
    &["5-6 4-5 0-3 1-4", "0-5 0-1 3-3 2-3", "0-6 2-2 4-6 1-5", "0-2 3-4 0-4 2-6"];
const TRAINS: &str = "mexican-train set=6 players=2 hand=4 opening=one";
const TREE: &str = "chicken-foot set=6 players=2 hand=6 arms=2";
const TWIGS: &[&str] = &["5-6 5-5 3-5 0-5 1-3 0-0", "3-6 1-5 2-5 2-3 0-1 1-1"];
const RAILS: &[&str] = &["3-4 3-3 2-3 1-1", "4-6 1-6 5-5 0-5"];

#[rustfmt::skip]
const CASES: &[Case] = &[
    // The ends become 3 and 4. Of 21 unseen tiles, with 118 pips, 1-3, 2-3, 3-4, 0-4, 2-4 and 4-4 fit, so
    // five of them hold none with chance C(15,5) / C(21,5). They weigh 28.1 to this hand's 33.
    ("block hand=6", &["3-5 0-0 0-1 0-2 1-6 6-6", "3-6 4-5 3-3 0-3 4-6 1-4"], "3-5", "4-5 tail",
     "double=0 pips=9 late-pips=0.75 playable=5 stuck=0 answers=2 suits=1 covered-suit=0 opened-suit=2 \
      covered-unseen=5 unseen=6 unseen-doubles=1 equal-ends=0 control=0 lone-doubles=0 ready-double=1 \
      next-passes=~0.1476 next-draws=0 long-draw=0 stops-finish=~0.0295 partner-passes=0 \
      previous-passes=~0.1476 opens-theirs=0 opens-ours=0 covers-theirs=1 covers-ours=0 lock=0 \
      squeeze=~-0.0724 points=0 reply-points=0 high-half=5 longest-suit=0 next-may-fit=6 next-lacks=0 \
      hand-size=6 hand-pips=42 hand-doubles=1 next-hand-size=5 partner-hand-size=0 fewest-tiles=5 \
      boneyard-size=0 laid=1 score-lead=0"),
    // The pass rules out 2-6, 3-6, 6-6 and the fives, and leaves five fours.
    ("block hand=5", SIXES, "5-6, pass", "4-5 head", "unseen=8 next-may-fit=5 next-lacks=1 laid=1"),
    ("block hand=5", SIXES, "5-6, pass", "4-6 tail", "covers-ours=1 covered-suit=2 longest-suit=0 high-half=6"),
    ("block hand=5", SIXES, "5-6, pass, 4-5 head, pass", "4-6 head",
     "next-lacks=2 next-may-fit=0 next-passes=1 equal-ends=1 longest-suit=1 high-half=6"),
    ("block set=2 hand=3", TINY, "0-0, 0-1 tail", "1-1 tail", "double=1 control=1 suits=1 answers=1 longest-suit=0"),
    ("block set=2 hand=3", TINY, "0-0, 0-1 tail, 1-1 tail", "1-2 tail", "lone-doubles=1 longest-suit=1"),
    // Every blank is then on the table, and the 2-2 that is left has four pips.
    ("block set=2 hand=3", TINY, "0-0, 0-1 tail, 1-1 tail, 1-2 tail", "0-2 tail",
     "lock=0.4 squeeze=0.4 stuck=1 opens-ours=1 longest-suit=0 laid=4"),
    ("block set=2 hand=3", TINY, "0-0, 0-1 tail, 1-1 tail, 1-2 tail", "0-2 head", "opens-theirs=1 lock=0"),
    // Eleven of 24 unseen tiles fit 4 or 1, so two of them hold none with chance C(13,2) / C(24,2).
    ("classic hand=3 lead=any", &["5-6 4-5 0-0", "1-6 2-2 3-3"], "5-6, 1-6 tail", "4-5 head",
     "next-passes=0 next-draws=~0.2826 long-draw=~0.518 boneyard-size=22"),
    ("partners hand=3 lead=any", FOUR, "5-6, pass, 1-6 tail, pass", "4-5 head",
     "partner-passes=~0.2826 partner-hand-size=2 next-hand-size=3 fewest-tiles=3 boneyard-size=0"),
    ("block players=4 hand=3", FOUR, "5-6, pass, 1-6 tail, pass", "4-5 head",
     "partner-passes=0 partner-hand-size=0 fewest-tiles=2"),
    // The two arms leave 5 and 3 open. A toe leaves only the foot's number to play on, until the last.
    (TREE, TWIGS, "5-6, 3-6", "5-5 on 5", "starts-foot=1 toes-held=2 playable=2 opens-own-double=0"),
    (TREE, TWIGS, "5-6, 3-6", "0-5 on 5", "starts-foot=0 toes-held=0 opens-own-double=1 opens-own-blank=1 opens-unseen-blank=0"),
    (TREE, TWIGS, "5-6, 3-6, 5-5", "1-5 on 5", "opens-own-double=1 opens-own-blank=0 playable=1"),
    (TREE, TWIGS, "5-6, 3-6, 1-3", "0-1 on 1", "opens-unseen-blank=1 opens-own-blank=0"),
    // A lead leaves both its numbers open, and is no lead until it is laid.
    ("partners hand=4 lead=any", PAIRS, "", "5-6", "i-led=1 partner-led=0 opens-lead=0 covers-lead=0 opened-number=6 covered-number=5"),
    ("partners hand=4 lead=any", PAIRS, "5-6, 0-5 head", "0-6 head",
     "opens-partners=1 covers-partners=0 opens-lead=1 covers-lead=0 opened-number=6 covered-number=0 i-led=0 partner-led=1"),
    ("partners hand=4 lead=any", PAIRS, "1-4, 0-1 head", "4-6 tail", "opens-partners=0 covers-partners=1 opens-lead=0 covers-lead=1"),
    ("partners hand=4 lead=any", PAIRS, "1-4, 0-1 head, 0-6 head, 3-4 tail", "5-6 head", "covers-partners=1 covers-lead=0 i-led=1"),
    ("partners hand=4 lead=any", PAIRS, "4-5, 0-5 tail, 4-6 head, 2-6 head, 0-3 tail, 2-3 tail, 2-2 head", "0-2 head", "opens-partners=1 partner-led=0"),
    ("block players=4 hand=4", PAIRS, "5-6, 0-5 head", "0-6 head", "opens-partners=0 partner-led=0 opens-lead=1"),
    // Seat 1 passed on 5 and 6.
    ("partners hand=3 lead=any", FOUR, "5-6, pass, 1-6 tail, pass, 4-5 head, 0-1 tail, 4-4 head", "0-2 tail", "partner-lacks=0"),
    ("partners hand=2 lead=any", &["5-6 0-0", "1-1 2-2", "4-6 3-3", "3-4 1-2"], "5-6, pass, 4-6 tail", "3-4 tail", "partner-lacks=1 next-lacks=0"),
    // The lead scored 10. Of 24 unseen tiles only 0-0 would score in reply, and the leader holds two.
    ("all-fives hand=3 lead=any", &["5-5 0-0 1-2", "0-5 1-3 2-4"], "5-5", "0-5 head",
     "points=10 reply-points=0.83333 score-lead=-10 points-needed=150 reaches-target=0"),
    ("fives-and-threes hand=2 target=4", &["6-6 0-1", "2-3 4-5"], "", "6-6", "points=4 reaches-target=1"),
    // The passes rule out the numbers left open, so the other seat will pass again.
    ("block hand=3 pass-bonus=10", &["1-1 1-2 2-3", "0-0 4-4 5-5"], "1-2, pass", "1-1 head", "bonus=10"),
    ("block hand=4 capicu=25", &["1-3 2-3 3-3 1-2", "0-0 4-4 5-5 6-6"], "1-2, pass, 1-3 head, pass", "3-3 head", "bonus=25"),
    // A hand usually scores 15, and 0.15 of each bonus. After 1-2 the last tile fits 2 and 3; after 0-0 it is a double.
    ("block hand=3 capicu=20 double-out=20", &["1-3 1-2 2-3", "0-0 4-4 5-5"], "1-3, pass", "1-2 head", "going-out=0.95238"),
    ("block hand=3 double-out=20 double-blank=25", &["0-3 0-0 3-3", "1-1 4-4 5-5"], "0-3, pass", "0-0 head", "going-out=1.11111 double-blank=25"),
    // Seat 0 had no six, drew 0-0 and was marked. With 3-4 on its train, 3-3 and 2-3 could follow.
    (TRAINS, RAILS, "draw, pass, 4-6 train0", "3-4 train0",
     "own-train=1 mexican-train=0 unmarks=1 chain-length=2 spare-pips=2 bare-double=0 covers-lead=0"),
    (TRAINS, RAILS, "draw, pass, 1-6 mexican", "1-1 mexican",
     "own-train=0 mexican-train=1 unmarks=0 chain-length=0 spare-pips=18 bare-double=1"),
];

#[test]
fn each_term_has_its_value_in_positions_worked_out_by_hand() {
    let mut seen = BTreeSet::new();
    for &(rules, hands, moves, play, values) in CASES {
        let table = table(rules, hands, "", moves);
        let tried = table.state().moves().find(|it| it.to_string() == play).unwrap();
        for (name, expected) in values.split_whitespace().map(|it| it.split_once('=').unwrap()) {
            let term = *Term::ALL.iter().find(|term| term.name() == name).unwrap();
            let slack = if expected.starts_with('~') { 0.1 } else { 1e-5 };
            let (found, expected) = (
                value(term, &table, tried),
                expected.trim_start_matches('~').parse::<f32>().unwrap(),
            );
            assert!(
                (found - expected).abs() <= slack * expected.abs(),
                "{name} of {play} after {moves}: {found}"
            );
            seen.extend((expected != 0.0).then_some(name));
        }
    }
    assert_eq!(seen, Term::ALL.iter().map(|term| term.name()).collect());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn terms_are_of_the_kind_that_they_claim(rules in any_rules(12), seed: u64, plays in 0..30_usize) {
        let table = random_table(&rules, seed, plays);
        for &term in Term::ALL.iter().filter(|_| !table.state().is_over()) {
            let values: Vec<f32> = table.state().moves().map(|play| value(term, &table, play)).collect();
            let TermInfo { name, is_about_move, is_yes_or_no, .. } = term.info();
            prop_assert!(values.iter().all(|value| value.is_finite()), "{name}");
            prop_assert!(!is_yes_or_no || values.iter().all(|value| [0.0, 1.0].contains(value)), "{name}");
            prop_assert!(is_about_move || values.iter().all(|&value| value == values[0]), "{name}");
        }
    }
}

#[test]
fn only_terms_about_passes_opened_suits_and_the_score_read_history() {
    let reads = |term: Term| Probe::reads_history(&rules("partners"), |play| term.value(play));
    assert_eq!([Term::Pips, Term::Playable, Term::NextHandSize].map(reads), [false; 3]);
    assert_eq!([Term::NextMayFit, Term::NextLacks, Term::ScoreLead].map(reads), [true; 3]);
}
