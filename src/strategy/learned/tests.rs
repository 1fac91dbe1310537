use fearless_simd::{Level, dispatch};
use proptest::prelude::*;

use super::*;
use crate::game::Table;
use crate::game::seeds::{PlayerSeed, SeedSequence};
use crate::game::testing::{random_table, rules, seeded, table};
use crate::rules::testing::any_rules;
use crate::strategy::tests::has_a_choice;
use crate::tile::shuffle::fraction;

/// Every weight is set, so that every input matters.
pub(crate) fn random_parameters(rules: &Rules, seed: u64) -> Parameters {
    let (mut parameters, mut rng) = (Parameters::zero(rules), SeedSequence::new(seed, "").rng());
    parameters.runs_mut().for_each(|it| it.fill_with(|| 0.3 * fraction(&mut rng) - 0.15));
    parameters
}

pub(crate) fn ratings_of(network: &Network, table: &Table) -> Ratings {
    let mut ratings = Ratings::default();
    network.rate_moves(&table.view(PlayerSeed(0)), &mut ratings);
    ratings
}

/// Those of each listed move.
fn inputs_of(table: &Table) -> Vec<Inputs> {
    ratings_of(&Network::new(&Parameters::zero(table.rules()), table.rules()), table).inputs
}

/// The network as a textbook writes it.
pub(crate) fn plain_output(parameters: &Parameters, inputs: &Inputs) -> f32 {
    let ones = inputs.ones().iter().map(|&one| (usize::from(one), 1.0));
    let values: Vec<(usize, f32)> = inputs.amounts.into_iter().enumerate().chain(ones).collect();
    let first = |unit: usize| {
        values.iter().map(|&(input, value)| value * parameters.first[input].0[unit]).sum::<f32>()
    };
    let first: Vec<f32> = (0..WIDE).map(|unit| first(unit).clamp(0.0, 4.0).powi(2)).collect();
    let rows = &parameters.second[inputs.phase].0;
    let second = |unit: usize| {
        let sum: f32 = first.iter().zip(rows).map(|(value, row)| value * row[unit]).sum();
        (sum + rows[BIAS][unit]).max(0.0) * rows[OUTPUT][unit]
    };
    (0..NARROW).map(second).sum()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_vector_level_gives_one_rating_and_it_is_that_of_the_floats(
        rules in any_rules(12),
        seed: u64,
        plays in 0..20_usize,
    ) {
        let table = random_table(&rules, seed, plays);
        if has_a_choice(&table) {
            let parameters = random_parameters(&rules, seed);
            let mut network = Network::new(&parameters, &rules);
            network.level = Level::baseline();
            let baseline = ratings_of(&network, &table);
            for (name, level) in crate::simd::levels_to_test() {
                network.level = level;
                prop_assert_eq!(&ratings_of(&network, &table).moves, &baseline.moves, "{}", name);
            }
            let inputs = &baseline.inputs[0];
            let output = dispatch!(network.level, simd => network.activations(simd, inputs)).output;
            prop_assert!((logistic(output) - logistic(plain_output(&parameters, inputs))).abs() < 0.005);
        }
    }

    #[test]
    fn no_input_depends_on_a_hidden_tile(rules in any_rules(12), seed: u64, plays in 0..20_usize) {
        let table = random_table(&rules, seed, plays);
        if has_a_choice(&table) {
            let other = table.view(PlayerSeed(1)).sample_positions().next().unwrap().table;
            for (one, other) in inputs_of(&table).iter().zip(&inputs_of(&other)) {
                prop_assert_eq!((one.ones(), one.amounts), (other.ones(), other.amounts));
            }
        }
    }
}

#[test]
fn what_is_remembered_from_other_decisions_changes_no_rating() {
    let all = ["classic", "draw lead=lowest-double", "all-fives", "block"].map(rules);
    let (network, mut kept) =
        (Network::new(&random_parameters(&all[0], 1), &all[0]), Ratings::default());
    for (rules, seed) in (0..10).flat_map(|seed| all.map(|rules| (rules, seed))) {
        for table in [0, 1, 2, 5, 6, 3, 9].map(|plays| random_table(&rules, seed, plays)) {
            if has_a_choice(&table) {
                network.rate_moves(&table.view(PlayerSeed(0)), &mut kept);
                assert_eq!(kept.moves, ratings_of(&network, &table).moves);
            }
        }
    }
}

#[test]
fn swapping_two_numbers_changes_only_the_inputs_of_their_values() {
    let offsets = line::Offsets::new(&rules("block"));
    let after = |hands, lead| {
        let table = table("block hand=3", hands, "", lead);
        let mut ones = inputs_of(&table).swap_remove(0).ones().to_vec();
        // Which tiles are heavier than the one that was led differs too.
        let doubts = offsets.tiles + 28..offsets.pasts;
        ones.retain(|one| {
            ![offsets.values..offsets.ends, doubts.clone()]
                .iter()
                .any(|it| it.contains(&usize::from(*one)))
        });
        ones.sort();
        ones
    };
    let ones = after(&["2-2 0-0 5-5", "2-6 6-6 3-6"], "2-2");
    assert_eq!(ones, after(&["6-6 0-0 5-5", "2-6 2-2 2-3"], "6-6"));
    assert_ne!(ones, after(&["2-2 0-0 5-5", "2-6 3-3 3-6"], "2-2"));
}

#[test]
fn a_seat_shows_what_it_lacks_and_what_it_passed_over() {
    let hands = ["5-6 4-5 4-6 0-6 1-6", "0-4 0-0 1-1 2-2 3-3"];
    let table = table("block hand=5", &hands, "", "5-6, pass, 4-5 head, 0-4 head");
    let view = table.view(PlayerSeed(0));
    let [void, was_void, spurned, passed_over] =
        line::history::History::default().shown(&view)[1].doubts(view.unseen());
    assert_eq!(void.to_string(), "[0|5] [1|5] [2|5] [2|6] [3|5] [3|6] [5|5] [6|6]");
    assert_eq!(spurned.to_string(), "[1|4] [2|4] [3|4] [4|4]");
    assert!(was_void.is_empty() && passed_over.is_empty());
}

#[test]
fn a_file_keeps_each_weight_to_within_half_a_step() {
    let rules = rules("partners target=100");
    let file = NetworkFile {
        family: rules.into(),
        command: "a command".into(),
        parameters: random_parameters(&rules, 1),
    };
    let read = NetworkFile::read(&file.to_bytes()).unwrap();
    assert_eq!(
        (read.family.rules, &*read.command, &read.parameters.second),
        (rules, "a command", &file.parameters.second)
    );
    let weights = read.parameters.runs().flatten().zip(file.parameters.runs().flatten());
    assert!(weights.into_iter().all(|(read, written)| (read - written).abs() <= 0.15 / 253.0));
}

#[test]
fn a_hand_counts_for_less_the_more_of_a_match_is_left() {
    let standing = |text| Standing::of(&random_table(&rules(text), 1, 0).view(PlayerSeed(0)));
    let scales = ["block", "block target=50", "block target=500"].map(|text| standing(text).scale);
    // A random walk's steps count by the square root of how many there are.
    assert!(scales[0] == 1.0 && (scales[1] / scales[2] - 10_f32.sqrt()).abs() < 0.3, "{scales:?}");
    for (text, even) in
        [("dominican", 0.5), ("block players=3", 1.0 / 3.0), ("mexican-train", 0.25)]
    {
        assert!((logistic(standing(text).baseline) - even).abs() < 0.01, "{text}");
    }
}
