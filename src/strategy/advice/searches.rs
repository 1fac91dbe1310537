//! Advice from several searches by `expert`'s rollouts. The guesses of one share particles, so it gives no interval.

use super::short_of_certain;
use crate::game::{Move, View};
use crate::stats::{Estimate, optimism};
use crate::strategy::Weights;
use crate::strategy::learned::{Network, Ratings};
use crate::strategy::search::expert::critic::{Critic, worth_in_deals};
use crate::strategy::search::expert::lookahead::Trial;
use crate::strategy::search::expert::network_for;
use crate::strategy::search::expert::opponent_model::{OpponentModel, Particles};
use crate::strategy::search::expert::plain::FEWEST_TO_LOOK_AHEAD;
use crate::strategy::search::expert::prior::Prior;
use crate::strategy::search::rollout::Rollouts;

pub(crate) const SEARCHES: usize = 20;
/// The guesses of each, where a network plays the rollouts: on a line, and with trains or a tree.
const GUIDED_SAMPLES: [usize; 2] = [300, 150];
/// The deals that its rating counts for late in a hand, and the most of a chance that can come from that rating.
const TRUST: u32 = 3;
const LARGEST_SHARE: f32 = 1.0 / 3.0;
/// About how many rollouts they share, by rules that the vector kernel doesn't cover.
const SCALAR_ROLLOUTS: usize = 20_000;

/// How the hidden tiles of a view are guessed, and played out.
pub(super) struct Judge {
    pub network: Option<Network>,
    pub prior: Prior,
    pub rollouts: Rollouts,
}

impl Judge {
    pub fn of(view: &View) -> Self {
        // A network leans on the history.
        let network = network_for(view.rules()).filter(|_| !view.is_snapshot());
        let prior = Prior::usual(view.rules(), network.is_some());
        let rollouts = Rollouts::new(view.rules(), Weights::built_in(view.rules()), None);
        Self { network, prior: prior.among_equals(), rollouts }
    }
}

pub(super) struct Searches {
    /// The moves that are tried. One stands for all that are alike, which could differ only by noise.
    plays: Vec<Move>,
    /// By move, its chance in each search.
    chances: Vec<Vec<f32>>,
    samples: usize,
}

impl Searches {
    pub fn new(view: &View, count: usize) -> Self {
        let (Judge { network, prior, mut rollouts }, mut particles) =
            (Judge::of(view), Particles::default());
        let mut model = OpponentModel::new(view, prior, &mut particles);
        match network {
            Some(network) => Self::by_network(&network, view, count, &mut model, &mut rollouts),
            None => Self::by_rollouts(view, count, &mut model, &mut rollouts),
        }
    }

    /// The place of the move that stands for `play`.
    pub fn place(&self, view: &View, play: Move) -> usize {
        self.plays.iter().position(|&it| view.are_alike(it, play)).expect("it is a listed move")
    }

    /// How much too high the best chance is likely to be, for being the best.
    pub fn optimism(&self) -> f64 {
        optimism(&self.chances)
    }

    /// The chance of the move at this `place` in the list.
    pub fn score(&self, place: usize) -> Estimate {
        Estimate::of_batches(&self.chances[place], self.samples).map(short_of_certain)
    }

    /// The 95% margin of the gap between two moves. They meet the same deals, so much of their luck cancels.
    pub fn margin(&self, one: usize, other: usize) -> f64 {
        let gaps = self.chances[one].iter().zip(&self.chances[other]).map(|(a, b)| a - b);
        let gap = Estimate::of_batches(&gaps.collect::<Vec<_>>(), self.samples);
        gap.high - gap.value
    }

    fn by_rollouts(
        view: &View,
        count: usize,
        model: &mut OpponentModel,
        rollouts: &mut Rollouts,
    ) -> Self {
        let looks_ahead = crate::simd::obstacle(view.rules()).is_none();
        let samples = match looks_ahead {
            true => FEWEST_TO_LOOK_AHEAD,
            false => (SCALAR_ROLLOUTS / SEARCHES / view.move_count().max(4)).max(10),
        };
        Self::of(view, count, samples, |trials| {
            model.roll_out(rollouts, samples, trials, looks_ahead)
        })
    }

    /// The rollouts of a `network`, weighed against its rating as `expert` does.
    fn by_network(
        network: &Network,
        view: &View,
        count: usize,
        model: &mut OpponentModel,
        rollouts: &mut Rollouts,
    ) -> Self {
        let samples = GUIDED_SAMPLES[usize::from(view.rules().has_engine())];
        let mut critic = Critic::new(network, view);
        let mut searches = Self::of(view, count, samples, |trials| {
            model.roll_out_with(&mut critic, rollouts, samples, trials);
        });
        let (deals, mut ratings) = (count * samples, Ratings::default());
        network.rate_moves(view, &mut ratings);
        let worth = worth_in_deals(view, TRUST, deals);
        let share = (worth / (worth + deals as f32)).min(LARGEST_SHARE);
        ratings.moves.retain(|(play, _)| searches.plays.contains(play));
        for (chances, (_, rating)) in searches.chances.iter_mut().zip(ratings.moves) {
            chances.iter_mut().for_each(|chance| *chance += share * (rating.chance() - *chance));
        }
        searches
    }

    fn of(view: &View, count: usize, samples: usize, mut search: impl FnMut(&mut [Trial])) -> Self {
        let plays = view.distinct_moves();
        let mut chances = vec![Vec::new(); plays.len()];
        for _ in 0..count {
            let mut trials: Vec<Trial> = plays.iter().copied().map(Trial::new).collect();
            search(&mut trials);
            chances
                .iter_mut()
                .zip(trials)
                .for_each(|(chances, trial)| chances.push(trial.chance()));
        }
        Self { plays, chances, samples }
    }
}
