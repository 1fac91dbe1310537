//! `expert` with a network: hundreds of the network's own rollouts, spent where its ratings are least sure.

use std::sync::Arc;

use super::critic::{Critic, progress, worth_in_deals};
use super::opponent_model::{OpponentModel, Particles};
use super::prior::Prior;
use super::race::Race;
use crate::game::{Move, View};
use crate::rules::Rules;
use crate::strategy::Strategy;
use crate::strategy::learned::{Network, Ratings};
use crate::strategy::search::rollout::Rollouts;

/// A move isn't searched if the network rates its chance lower than the best by this, times the [`progress`].
const WIDEST_GAP: f32 = 0.45;
/// There is no search if the rating would outweigh all its guesses by more than this.
const MOST_OUTWEIGHED: f32 = 3.0;
/// Hopeless moves are dropped after a fifth of the guesses, and again after three fifths.
const PARTS: usize = 5;
/// Fewer particles than this can't explain the plays of several seats.
const SMALLEST_BATCH: usize = 32;

/// A budget that takes up to about 10 ms a hand by each preset on a line, and 30 ms by the others.
pub(super) fn usual_samples(rules: &Rules) -> u32 {
    match rules.players() {
        _ if rules.has_trains() => 370,
        _ if rules.has_tree() => 1200,
        _ if rules.set > 6 => 180,
        3.. if rules.is_match() => 500,
        3.. => 700,
        _ if rules.counts_ends() => 1300,
        _ if rules.reserve > 0 || rules.is_match() => 2400,
        _ => 4000,
    }
}

pub(super) struct Guided {
    pub samples: usize,
    pub trust: u32,
    pub prior: Prior,
    pub particles: Particles,
    pub rollouts: Rollouts,
    pub network: Arc<Network>,
}

impl Strategy for Guided {
    fn choose(&mut self, view: &View) -> Move {
        let mut ratings = Ratings::default();
        self.network.rate_moves(view, &mut ratings);
        let ((mut leader, top), progress) = (ratings.best(), progress(view));
        // Early rollouts are long and find little that the network hasn't, so the budget is full only from mid-hand.
        let samples = (self.samples as f32 * progress / (1.0 - progress).max(progress)) as usize;
        if (samples as f32) < worth_in_deals(view, self.trust, 0) / MOST_OUTWEIGHED {
            return leader;
        }
        let mut critic = Critic::new(&self.network, view);
        let gaps =
            ratings.moves.iter().map(|&(play, rating)| (play, top.chance() - rating.chance()));
        let mut race =
            Race::new(gaps.filter(|&(_, gap)| gap <= WIDEST_GAP * progress * critic.swing));
        let mut model = OpponentModel::new(view, self.prior, &mut self.particles);
        while race.trials.len() > 1 && race.played < samples {
            let count = race.next_batch(samples, PARTS, SMALLEST_BATCH);
            model.roll_out_with(&mut critic, &mut self.rollouts, count, &mut race.trials);
            race.played += count;
            leader = race.drop_hopeless(worth_in_deals(view, self.trust, race.played), 0.0);
        }
        leader
    }
}
