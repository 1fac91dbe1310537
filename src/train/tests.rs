use super::gradient::{CONTRAST, Snapshot, weight};
use crate::game::testing::{random_table, rules};
use crate::strategy::learned::tests::{plain_output, random_parameters, ratings_of};
use crate::strategy::learned::{Parameters, logistic};

#[test]
fn the_gradient_is_that_of_finite_differences() {
    const STEP: f32 = 0.003;
    let (rules, targets) = (rules("all-fives lead=any"), [0.9, 0.2]);
    let (mut parameters, mut gradient) = (random_parameters(&rules, 1), Parameters::zero(&rules));
    let now = Snapshot::new(&parameters, &rules);
    let ratings = ratings_of(&now.network, &random_table(&rules, 1, 0));
    let (moves, standing) = ([0, 1].map(|it| ratings.inputs[it].clone()), ratings.standing);
    now.learn((&moves, standing), targets, &mut gradient);

    let loss = |parameters: &Parameters| {
        let [one, other] = [0, 1].map(|it| {
            let output = plain_output(parameters, &moves[it]);
            logistic(standing.log_odds(output, moves[it].strides_scored)) - targets[it]
        });
        weight(standing) * ((one + other).powi(2) + CONTRAST * (one - other).powi(2)) / 4.0
    };
    let mut layers = [(0.0, 0.0, 0); 2];
    for (run, slopes) in gradient.runs().enumerate() {
        let (error, size, checked) = &mut layers[usize::from(run >= gradient.first.len())];
        for (place, &slope) in slopes.iter().enumerate().step_by(29) {
            let weight = parameters.runs().nth(run).unwrap()[place];
            let [below, above, _] = [-STEP, STEP, 0.0].map(|change| {
                parameters.runs_mut().nth(run).unwrap()[place] = weight + change;
                loss(&parameters)
            });
            *error += ((above - below) / (2.0 * STEP) - slope).abs();
            *size += slope.abs();
            *checked += usize::from(slope != 0.0);
        }
    }
    assert!(
        layers.iter().all(|&(error, size, count)| error < 0.05 * size && count > 25),
        "{layers:?}"
    );
}
