use fearless_simd::{Level, Simd, dispatch};
use proptest::prelude::*;

use super::*;
use crate::game::Table;
use crate::game::seeds::{PlayerSeed, SeedSequence};
use crate::game::testing::{random_table, rules, seeded, table};
use crate::rules::testing::any_line_rules;
use crate::strategy::tests::has_a_choice;
use crate::tile::shuffle::fraction;

/// Every weight is set, so that every input matters.
pub(crate) fn random_parameters(rules: &Rules, seed: u64) -> Parameters {
    let (mut parameters, mut rng) = (Parameters::zero(rules), SeedSequence::new(seed, "").rng());
    parameters
        .layers_mut()
        .into_iter()
        .for_each(|it| it.fill_with(|| 0.3 * fraction(&mut rng) - 0.15));
    parameters
}

/// Those of each listed move.
pub(crate) fn inputs_of(table: &Table) -> Vec<Inputs> {
    let (view, offsets, mut all) =
        (table.view(PlayerSeed(0)), Offsets::new(table.rules()), Vec::new());
    Afterstates::with(&view, &offsets, |afterstates| {
        for play in view.moves() {
            let mut inputs = Inputs::default();
            afterstates.write(play, &mut inputs);
            all.push(inputs);
        }
    });
    all
}

/// The network as a textbook writes it.
fn plain_chance(parameters: &Parameters, inputs: &Inputs) -> f32 {
    let mut values = vec![0.0; parameters.first.len()];
    values[..AMOUNTS].copy_from_slice(&inputs.amounts);
    inputs.ones.iter().for_each(|&one| values[usize::from(one)] += 1.0);
    let first = |unit: usize| {
        values.iter().zip(&parameters.first).map(|(value, row)| value * row[unit]).sum::<f32>()
    };
    let first: Vec<f32> = (0..WIDE).map(|unit| first(unit).clamp(0.0, 4.0).powi(2)).collect();
    let second = |unit: usize| {
        let sum: f32 =
            first.iter().zip(&parameters.second).map(|(value, row)| value * row[unit]).sum();
        (sum + parameters.second[BIAS][unit]).max(0.0) * parameters.second[OUTPUT][unit]
    };
    1.0 / (1.0 + (-(0..NARROW).map(second).sum::<f32>()).exp())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_vector_level_gives_one_rating_and_it_is_that_of_the_floats(
        rules in any_line_rules(12),
        seed: u64,
        plays in 0..20_usize,
    ) {
        let table = random_table(&rules, seed, plays);
        if has_a_choice(&table) {
            let parameters = random_parameters(&rules, seed);
            let (network, inputs) = (Network::new(&parameters, &rules), &inputs_of(&table)[0]);
            let baseline = dispatch!(Level::baseline(), simd => network.rate(simd, inputs));
            for (name, level) in crate::simd::levels_to_test() {
                prop_assert_eq!(dispatch!(level, simd => simd.vectorize(|| network.rate(simd, inputs))), baseline, "{}", name);
            }
            prop_assert!((baseline.chance() - plain_chance(&parameters, inputs)).abs() < 0.003);
        }
    }

    #[test]
    fn no_input_depends_on_a_hidden_tile(rules in any_line_rules(12), seed: u64, plays in 0..20_usize) {
        let table = random_table(&rules, seed, plays);
        if has_a_choice(&table) {
            let other = table.view(PlayerSeed(1)).sample_positions().next().unwrap().table;
            for (one, other) in inputs_of(&table).iter().zip(&inputs_of(&other)) {
                prop_assert_eq!((&one.ones, one.amounts), (&other.ones, other.amounts));
            }
        }
    }
}

#[test]
fn swapping_two_numbers_changes_only_the_inputs_of_their_values() {
    let offsets = Offsets::new(&rules("block"));
    let after = |hands, lead| {
        let table = table("block hand=3", hands, "", lead);
        let mut ones = inputs_of(&table).swap_remove(0).ones;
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
        history::Shown::by_all(&view)[1].doubts(view.unseen());
    assert_eq!(void.to_string(), "[0|5] [1|5] [2|5] [2|6] [3|5] [3|6] [5|5] [6|6]");
    assert_eq!(spurned.to_string(), "[1|4] [2|4] [3|4] [4|4]");
    assert!(was_void.is_empty() && passed_over.is_empty());
}

#[test]
fn a_file_keeps_each_weight_to_within_half_a_step() {
    let rules = rules("partners target=100");
    let file = NetworkFile {
        rules,
        command: "a command".into(),
        parameters: random_parameters(&rules, 1),
    };
    let read = NetworkFile::read(&file.to_bytes()).unwrap();
    assert_eq!(
        (read.rules, &*read.command, &read.parameters.second),
        (rules, "a command", &file.parameters.second)
    );
    let weights = read.parameters.layers()[0].iter().zip(file.parameters.layers()[0]);
    assert!(weights.into_iter().all(|(read, written)| (read - written).abs() <= 0.15 / 253.0));
}

#[test]
fn every_line_preset_has_a_network_and_they_are_small() {
    let presets = Rules::presets().map(|(name, _)| rules(name)).filter(|it| !it.has_engine());
    let mut networks: Vec<_> = presets.map(|it| frozen::network(&it).unwrap().1).collect();
    networks.sort();
    networks.dedup();
    assert!(networks.iter().map(|it| it.len()).sum::<usize>() < 3_000_000);
}
