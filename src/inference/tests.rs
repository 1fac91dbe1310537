use std::collections::{HashMap, HashSet};

use proptest::prelude::*;

use super::Sampler;
use super::information_set::InformationSet;
use crate::game::seeds::PlayerSeed;
use crate::game::testing::{any_rules, random_table, rules, seeded, table};
use crate::game::{Action, Deal, Name, Start, Table, Transcript, Written};
use crate::rules::MAX_SEATS;
use crate::tile::{Tile, TileSet};

/// Every deal that would have shown the seat to move the same, found by replaying them all.
pub fn consistent_tables(real: &Table) -> Vec<Table> {
    let (rules, viewer) = (real.rules(), real.state().seat());
    // A tile laid by a seat that never drew was dealt to it, which leaves fewer deals to try.
    let mut known = [TileSet::EMPTY; MAX_SEATS];
    for event in real.history().iter().filter(|_| real.state().drawn() == 0) {
        if let Action::Play(play) = event.action() {
            known[event.seat()] |= TileSet::only(play.tile);
        }
    }
    known[viewer] = real.deal().hands[viewer];
    let loose: Vec<Tile> =
        known.iter().fold(rules.stack(0), |loose, &hand| loose - hand).tiles().collect();
    let mut found = Vec::new();
    deal_every_way(real, &loose, known, &mut vec![None; rules.boneyard_size()], &mut found);
    found
}

fn deal_every_way(
    real: &Table,
    loose: &[Tile],
    hands: [TileSet; MAX_SEATS],
    boneyard: &mut [Option<Tile>],
    found: &mut Vec<Table>,
) {
    let Some((&tile, loose)) = loose.split_first() else {
        let deal = Deal::new(hands, &boneyard.iter().flatten().copied().collect::<Vec<_>>());
        let mut table = Table::new(real.rules(), &deal, Start::default());
        let followed =
            real.history().iter().all(|event| table.follow(event.action().into()).is_ok());
        let viewer = real.state().seat();
        if followed
            && table.history() == real.history()
            && table.state().seat() == viewer
            && table.state().hands[viewer] == real.state().hands[viewer]
        {
            found.push(table);
        }
        return;
    };
    for seat in
        (0..real.rules().players()).filter(|&seat| hands[seat].len() < real.rules().hand.into())
    {
        let mut hands = hands;
        hands[seat] |= TileSet::only(tile);
        deal_every_way(real, loose, hands, boneyard, found);
    }
    for place in 0..boneyard.len() {
        if boneyard[place].is_none() {
            boneyard[place] = Some(tile);
            deal_every_way(real, loose, hands, boneyard, found);
            boneyard[place] = None;
        }
    }
}

/// What matters for the rest of the hand: who holds what, and what will be drawn.
pub fn future(table: &Table) -> ([TileSet; MAX_SEATS], Vec<Tile>) {
    let position = table.state();
    (position.hands, table.deal().boneyard()[position.drawn()..][..position.drawable()].to_vec())
}

fn shares(
    tables: impl Iterator<Item = (Table, f64)>,
) -> HashMap<([TileSet; MAX_SEATS], Vec<Tile>), f64> {
    let (mut shares, mut total) = (HashMap::new(), 0.0);
    for (table, weight) in tables {
        *shares.entry(future(&table)).or_insert(0.0) += weight;
        total += weight;
    }
    shares.values_mut().for_each(|share| *share /= total);
    shares
}

#[test]
fn samples_come_as_often_as_in_full_enumeration() {
    const SAMPLES: u32 = 20_000;
    let mut uneven = 0;
    for (text, plays) in [
        ("classic set=3 hand=3", 3),
        ("classic set=3 hand=2 lead=any", 4),
        ("classic set=3 hand=3", 5),
        ("classic set=3 hand=3 lead=lowest-double", 2),
        ("classic set=3 hand=3 draw=one reserve=1", 4),
        ("classic set=3 hand=2 players=3", 3),
        ("all-fives set=3 hand=3", 4),
        ("partners set=4 hand=3", 6),
        ("partners", 19),
        ("mexican-train set=3 players=2 hand=3", 2),
        ("mexican-train set=3 players=2 hand=3", 4),
        ("mexican-train set=3 players=3 hand=2 opening=one", 3),
        ("chicken-foot set=3 players=2 hand=3 arms=2 toes=2", 3),
        ("chicken-foot set=3 players=2 hand=3 arms=1 toes=1 draw=until-playable", 4),
        ("chicken-foot set=4 players=3 hand=4 arms=2 toes=2 draw=none", 6),
    ] {
        for table in (0..40)
            .map(|seed| random_table(&rules(text), seed, plays))
            .filter(|table| !table.state().is_over())
        {
            let exact = shares(consistent_tables(&table).into_iter().map(|table| (table, 1.0)));
            uneven += usize::from(
                exact.values().any(|share| (share * exact.len() as f64 - 1.0).abs() > 0.1),
            );

            let view = table.view(PlayerSeed(4));
            let mut sampler = Sampler::new(&view);
            let listed = shares(
                sampler
                    .every_deal(10_000)
                    .unwrap()
                    .iter()
                    .map(|(deal, weight)| (view.determinize(deal), *weight)),
            );
            let sampled = shares((0..SAMPLES).map(|_| (view.determinize(&sampler.sample()), 1.0)));
            assert_eq!((sampled.len(), listed.len()), (exact.len(), exact.len()), "{text}");
            for (future, share) in &exact {
                assert!((listed[future] - share).abs() < 1e-9, "{text}");
                let deviation = (share / f64::from(SAMPLES)).sqrt();
                assert!(
                    (sampled[future] - share).abs() < 5.0 * deviation,
                    "{text}: {} for {share}",
                    sampled[future]
                );
            }
        }
    }
    assert!(uneven > 0, "some case must weigh its deals unevenly");
}

#[test]
fn a_number_once_lacked_says_nothing_of_later_draws() {
    // Seat 1 lacked sixes, drew 2-6 and laid it. Later it lacked ones and twos, and drew two more.
    let table = table(
        "classic hand=3",
        &["6-6 1-6 4-5", "0-0 0-3 3-3"],
        "2-6 5-6 1-4",
        "6-6, draw, 2-6 tail, 1-6 head, draw, draw, 1-4 head",
    );
    let view = table.view(PlayerSeed(0));
    let mut sampler = Sampler::new(&view);
    let sixes: Vec<usize> =
        (0..2000).map(|_| (sampler.sample().hands[1] & TileSet::suit(6)).len()).collect();
    assert_eq!((sixes.iter().min(), sixes.iter().max()), (Some(&0), Some(&1)));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_true_story_is_believed(rules in any_rules(12), seed: u64, plays in 0..60_usize) {
        let played = random_table(&rules, seed, plays);
        let moves: Vec<Written> = played.history().iter().map(|event| event.action().into()).collect();
        let mut real = Table::new(&rules, played.deal(), Start::default());
        for (told, &next) in moves.iter().enumerate() {
            let mut story = Transcript::from(moves[..told].to_vec());
            let seats = real.history().iter().map(|event| event.seat()).chain([real.state().seat()]);
            story.names = seats.map(Name::Seat).enumerate().collect();
            let hand = real.view(PlayerSeed(0)).hand();
            let retold = InformationSet::from_history(&rules, Start::default(), hand, &story).unwrap();
            let choices = |table: &Table| (table.state().forced(), table.state().playable());
            prop_assert_eq!(choices(&retold), choices(&real));
            real.follow(next).unwrap();
        }
    }
}

#[test]
fn samples_keep_changing_however_much_the_trains_gave_away() {
    for seed in 0..12 {
        for plays in [20, 35, 50, 65] {
            let table = random_table(&rules("mexican-train"), seed, plays);
            let view = table.view(PlayerSeed(1));
            if !table.state().is_over() {
                let mut sampler = Sampler::new(&view);
                let hands: HashSet<_> = (0..200).map(|_| sampler.sample().hands).collect();
                assert!(hands.len() > 50, "seed {seed}, {plays} plays: {} deals", hands.len());
            }
        }
    }
}
