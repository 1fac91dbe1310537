//! What a learner is shown of many games at once.

use crate::game::{Draws, Encoder, View};

/// Where every game of an [`Env`](crate::Env) stands, beside its observation. Each field has a row for each game, one after another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// By action, whether it is a listed move. At least two are.
    pub action_mask: Vec<bool>,
    /// Who is to move.
    pub seat: Vec<usize>,
    /// By seat: 0 until a game ends, and then its score less the level score, so ±0.5 between two sides.
    pub reward: Vec<f32>,
    /// Whether the game has just ended. The other fields, but for `reward`, are then of the next game.
    pub terminated: Vec<bool>,
}

/// Some games' part of a [`Step`].
pub(crate) struct Rows<'a> {
    encoder: &'a Encoder,
    observation: &'a mut [f32],
    action_mask: &'a mut [bool],
    seat: &'a mut [usize],
    reward: &'a mut [f32],
    terminated: &'a mut [bool],
}

impl Step {
    pub(crate) fn blank(encoder: &Encoder, games: usize) -> Self {
        Self {
            action_mask: vec![false; games * encoder.action_count()],
            seat: vec![0; games],
            reward: vec![0.0; games * encoder.rules().players()],
            terminated: vec![false; games],
        }
    }

    /// In pieces of so many `games`, for the threads.
    pub(crate) fn split<'a>(
        &'a mut self,
        observation: &'a mut [f32],
        encoder: &'a Encoder,
        games: usize,
    ) -> impl Iterator<Item = Rows<'a>> {
        let observations = observation.chunks_mut(games * encoder.observation_size());
        let masks = self.action_mask.chunks_mut(games * encoder.action_count());
        let rewards = self.reward.chunks_mut(games * encoder.rules().players());
        let rest = self.seat.chunks_mut(games).zip(self.terminated.chunks_mut(games));
        observations.zip(masks).zip(rewards).zip(rest).map(
            |(((observation, action_mask), reward), (seat, terminated))| Rows {
                encoder,
                observation,
                action_mask,
                seat,
                reward,
                terminated,
            },
        )
    }
}

impl Rows<'_> {
    #[inline(always)]
    pub(super) fn observe(&mut self, row: usize, view: &View, draws: &mut Draws) {
        let (size, count) = (self.encoder.observation_size(), self.encoder.action_count());
        self.encoder.observe_after(view, draws, &mut self.observation[row * size..][..size]);
        self.encoder.mask(view, &mut self.action_mask[row * count..][..count]);
        self.seat[row] = view.seat();
    }

    /// Ends a game in which each side has this `score`, from 0 to 1.
    #[inline(always)]
    pub(super) fn end(&mut self, row: usize, score: impl Fn(usize) -> f32) {
        let rules = self.encoder.rules();
        let (seats, level) = (rules.players(), 1.0 / rules.sides() as f32);
        for (seat, reward) in self.reward[row * seats..][..seats].iter_mut().enumerate() {
            *reward = score(rules.side_of(seat)) - level;
        }
        self.terminated[row] = true;
    }
}
