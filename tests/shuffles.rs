//! Shuffles and deals are uniform, by a chi-square test that a biased shuffle fails.

use std::collections::HashMap;
use std::hash::Hash;

use boneyard::{Domino, Pile};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

/// Whether `observations` spread evenly over `cells`: their chi-square is within four standard deviations.
fn is_uniform<T: Hash + Eq>(observations: impl Iterator<Item = T>, cells: usize) -> bool {
    let mut counts = HashMap::new();
    observations.for_each(|cell| *counts.entry(cell).or_insert(0.0) += 1.0);
    let total: f64 = counts.values().sum();
    let chi_square =
        counts.values().map(|count| count * count).sum::<f64>() * cells as f64 / total - total;
    let degrees = cells as f64 - 1.0;
    (chi_square - degrees).abs() < 4.0 * (2.0 * degrees).sqrt()
}

/// Whether all 720 orders of six tiles are equally likely, and then every place for each of 28.
fn passes(shuffle: impl Fn(&mut Pile, &mut Pcg64Mcg)) -> [bool; 2] {
    let mut rng = Pcg64Mcg::new(2024);
    let mut shuffled = |highest| {
        let mut pile = Pile::default();
        pile.new_stack(highest);
        shuffle(&mut pile, &mut rng);
        pile
    };
    let orders = is_uniform((0..60_000).map(|_| shuffled(2).to_vec()), 720);
    // One place from each shuffle, so that the observations are independent.
    let places =
        is_uniform((0..84_000).map(|count| (count % 28, shuffled(6)[count % 28])), 28 * 28);
    [orders, places]
}

#[test]
fn all_three_shuffles_are_uniform() {
    assert_eq!(passes(Pile::shuffle), [true; 2]);
    assert_eq!(passes(Pile::shuffle_by_drawing), [true; 2]);
    assert_eq!(passes(Pile::shuffle_by_swapping), [true; 2]);
}

#[test]
fn swapping_each_tile_with_any_other_fails() {
    let biased = |pile: &mut Pile, rng: &mut Pcg64Mcg| {
        let mut tiles: Vec<Domino> = pile.to_vec();
        (0..pile.len()).for_each(|place| tiles.swap(place, rng.random_range(0..pile.len())));
        *pile = tiles.into_iter().collect();
    };
    assert_eq!(passes(biased), [false; 2]);
}

#[cfg(feature = "cli")]
#[test]
fn deals_are_uniform_within_and_across_rounds() {
    let folder = tempfile::tempdir().unwrap();
    let arguments =
        ["tournament", "random", "random", "--games", "56000", "--record", "--force", "--out"];
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_boneyard"))
        .args(arguments)
        .arg(folder.path())
        .assert()
        .success();
    let text = std::fs::read_to_string(folder.path().join("games.jsonl")).unwrap();
    let deals: Vec<serde_json::Value> =
        text.lines().step_by(2).map(|line| serde_json::from_str(line).unwrap()).collect();
    let undealt = |round: usize, place: usize| deals[round]["boneyard"][place].as_str().unwrap();
    let rounds = || 0..deals.len();

    assert!(is_uniform(rounds().map(|round| (round % 16, undealt(round, round % 16))), 16 * 28));
    assert!(is_uniform(rounds().map(|round| (undealt(round, 0), undealt(round, 1))), 28 * 27));
    assert!(is_uniform(
        rounds().step_by(2).map(|round| (undealt(round, 15), undealt(round + 1, 15))),
        28 * 28
    ));
    let held = |round: usize| deals[round]["hands"][round % 2][round / 2 % 6].as_str().unwrap();
    assert!(is_uniform(rounds().map(|round| (round % 2, held(round))), 2 * 28));
}
