//! A player that answers many games at once, as a neural network does best.

use std::sync::Arc;

use super::{Fault, SeatedPlayer};
use crate::error::{Cause, Error, Result, bail};
use crate::game::seeds::PlayerSeed;
use crate::game::{Encoder, Move, Table, View};
use crate::text::counted;
use crate::tile::TileSet;

/// The most hands that it is asked about in one call, for a best reply.
const MOST_HANDS: usize = 2048;

type Answering = dyn Fn(&[View]) -> Result<Vec<usize>, Cause> + Send + Sync;

/// Its label, and the function from views to action numbers.
#[derive(Clone)]
pub(crate) struct Policy(pub Arc<str>, pub Arc<Answering>);

impl Policy {
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.1, &other.1)
    }

    /// Its move for each of some `views`. An illegal one is a fault in that game alone.
    pub fn decide_all(&self, views: &[View]) -> Result<Vec<Result<Move, Fault>>> {
        let (Self(label, answer), encoder) = (self, Encoder::new(views[0].rules()));
        let failed = |cause| Error::player(format_args!("{label} failed: {cause}")).because(cause);
        let actions = answer(views).map_err(failed)?;
        if actions.len() != views.len() {
            let (given, asked) = (actions.len() as u64, views.len() as u64);
            bail!(
                Player,
                "{label} gave {} for {}",
                counted(given, "action"),
                counted(asked, "game")
            );
        }
        let to_move = |(view, action)| {
            encoder.to_move(view, action).ok_or_else(|| {
                Fault::illegal(format_args!(
                    "action {action}, where it had {}",
                    listed(&encoder, view)
                ))
            })
        };
        Ok(views.iter().zip(actions).map(to_move).collect())
    }

    /// The same, where any illegal move is an error.
    fn legal_moves(&self, views: &[View]) -> Result<Vec<Move>> {
        let answers = if views.is_empty() { Vec::new() } else { self.decide_all(views)? };
        let failed = |fault| Error::player(format_args!("{} {fault}", self.0));
        answers.into_iter().map(|play| play.map_err(failed)).collect()
    }
}

/// The legal actions of a `view`, for a message.
pub(crate) fn listed(encoder: &Encoder, view: &View) -> String {
    let named = view.moves().map(|play| format!("{} ({play})", encoder.to_action(view, play)));
    named.collect::<Vec<_>>().join(", ")
}

impl SeatedPlayer for Policy {
    fn decide_with_each(
        &mut self,
        table: &mut Table,
        hands: &[TileSet],
        choices: &mut [Option<Move>],
    ) -> Result<()> {
        for (hands, choices) in hands.chunks(MOST_HANDS).zip(choices.chunks_mut(MOST_HANDS)) {
            let mut asked = Vec::new();
            for (&hand, choice) in hands.iter().zip(choices) {
                table.suppose(table.state().seat(), hand);
                match table.view(PlayerSeed::default()).move_count() {
                    0 | 1 => *choice = table.state().moves().next(),
                    _ => asked.push((table.clone(), choice)),
                }
            }
            let views: Vec<View> =
                asked.iter().map(|it| it.0.view(PlayerSeed::default())).collect();
            let moves = self.legal_moves(&views)?;
            // A reply to random moves would be told how each came out, and score too well.
            if table.history().len() <= 1 && self.legal_moves(&views)? != moves {
                bail!(Player, "{} gave two different actions for one observation", self.0);
            }
            asked.into_iter().zip(moves).for_each(|((_, choice), play)| *choice = Some(play));
        }
        Ok(())
    }

    /// Outside a tournament or an `Env`, it is asked about one game at a time.
    fn decide(&mut self, table: &Table, player_seed: PlayerSeed) -> Result<Move, Fault> {
        let answers = self.decide_all(&[table.view(player_seed)]);
        answers.map_err(|error| Fault::new("failed", format_args!("stopped: {error}")))?.remove(0)
    }
}
