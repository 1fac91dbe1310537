//! What a player would do in each of an environment's games.

use super::Env;
use crate::engine::Slots;
use crate::error::{Error, Result};
use crate::game::View;
use crate::strategy::learned::{Network, Ratings};
use crate::strategy::{PlayerFactory, SeatedPlayer};
use crate::threads::go_on_unless;

impl Env {
    /// The action of `factory` in each game. `players` keeps one of its players for each thread.
    pub(in crate::run) fn actions_of(
        &self,
        factory: &PlayerFactory,
        players: &mut Vec<Box<dyn SeatedPlayer>>,
    ) -> Result<Vec<usize>> {
        let (views, setup, mut actions) = (self.views()?, &self.setup, vec![0; self.games]);
        players.resize_with(players.len().max(self.threads), || factory.new_player());
        let share = self.games.div_ceil(self.threads);
        let shares = views.chunks(share).zip(actions.chunks_mut(share)).zip(players).collect();
        self.pool.borrow_mut().each(self.threads, shares, |((views, actions), player)| {
            let in_one_batch = factory.policy.as_ref().map(|policy| policy.decide_all(views));
            let mut answers = in_one_batch.transpose()?.into_iter().flatten();
            for (view, action) in views.iter().zip(actions) {
                go_on_unless(&setup.stop)?;
                let play = answers
                    .next()
                    .unwrap_or_else(|| player.decide(view.table(), view.player_seed()));
                let failed = |fault| Error::player(format_args!("{} {fault}", factory.spec.label));
                *action = setup.encoder.to_action(view, play.map_err(failed)?);
            }
            Ok(())
        })?;
        Ok(actions)
    }

    /// By game and then action, the chance that `network` gives after each listed move, and NaN elsewhere.
    pub(in crate::run) fn values_of(&self, network: &Network) -> Result<Vec<f32>> {
        let (views, encoder) = (self.views()?, &self.setup.encoder);
        let (share, count) = (self.games.div_ceil(self.threads), encoder.action_count());
        let mut values = vec![f32::NAN; self.games * count];
        let shares = views.chunks(share).zip(values.chunks_mut(share * count)).collect();
        self.pool.borrow_mut().each(self.threads, shares, |(views, values)| {
            let mut ratings = Ratings::default();
            for (view, row) in views.iter().zip(values.chunks_mut(count)) {
                network.rate_moves(view, &mut ratings);
                for &(play, rating) in &ratings.moves {
                    row[encoder.to_action(view, play)] = rating.chance();
                }
            }
            Ok(())
        })?;
        Ok(values)
    }

    fn views(&self) -> Result<Vec<View<'_>>> {
        self.check_started().map(|()| self.slots.iter().flat_map(Slots::views).collect())
    }
}
