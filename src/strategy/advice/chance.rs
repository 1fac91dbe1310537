//! A seat's chance where it has no choice to make: at the deal, on a forced turn, or when play stops.

use super::searches::Judge;
use super::short_of_certain;
use crate::game::{Table, View};
use crate::inference::Sampler;
use crate::strategy::search::expert::critic::Critic;
use crate::strategy::search::expert::opponent_model::{OpponentModel, Particles};

/// The guesses that are made at a time.
const GUESSES: usize = 500;
/// How many times that is done in mid-hand, and at the deal, whose chance is quoted. A game from an engine takes far longer to play out.
const ROUNDS: [usize; 2] = [4, 24];
const ROUNDS_FROM_AN_ENGINE: [usize; 2] = [1, 6];

impl View<'_> {
    /// The chance that this seat's side wins the game, on this view alone. At the deal, it knows who leads.
    pub(crate) fn chance(&self) -> f64 {
        self.as_told(|view| if view.is_over() { by_the_count(view) } else { by_rollouts(view) })
    }
}

/// The mean over the ways that the tiles left in other hands can lie.
fn by_the_count(view: &View) -> f64 {
    let mut sampler = Sampler::new(view);
    let outcomes =
        (0..8 * GUESSES).filter_map(|_| view.determinize(&sampler.sample()).state().outcome());
    mean(outcomes.map(|outcome| outcome.chance(view.rules(), view.side())).collect(), view)
}

fn by_rollouts(view: &View) -> f64 {
    let (rules, Judge { network, prior, mut rollouts }) = (view.rules(), Judge::of(view));
    let mut critic = network.as_ref().map(|network| Critic::new(network, view));
    let (mut particles, mut chances) = (Particles::default(), Vec::new());
    let mut model = OpponentModel::new(view, prior, &mut particles);
    let is_deal = view.history().is_empty();
    let rounds = if view.engine().is_some() { ROUNDS_FROM_AN_ENGINE } else { ROUNDS };
    for _ in 0..rounds[usize::from(is_deal)] {
        let guesses = model.guess(&mut rollouts, critic.as_mut(), GUESSES);
        for deal in guesses.into_iter().flat_map(|(_, deals)| deals) {
            // A forced lead is a tile of the real deal, so a guess has to find its own.
            let mut table = if is_deal {
                Table::new(rules, deal, *view.start())
            } else {
                view.determinize(deal)
            };
            if table.leader() == view.leader() {
                chances.push(match &mut critic {
                    Some(critic) => critic.roll_out(table, |_| None),
                    None => rollouts.finish(&mut table).chance(rules, view.side()),
                });
            }
        }
    }
    short_of_certain(mean(chances, view))
}

fn mean(chances: Vec<f32>, view: &View) -> f64 {
    match chances.len() {
        0 => view.rules().even_share().into(),
        count => chances.into_iter().map(f64::from).sum::<f64>() / count as f64,
    }
}
