//! What `expert` asks of a network: how a strong player would play, and how far its ratings can be trusted.

use rustc_hash::FxHashMap;

use crate::game::seeds::{PlayerSeed, SeedSequence};
use crate::game::{Action, Move, Table, View};
use crate::strategy::learned::{Network, Ratings};
use crate::strategy::search::past_decision::PastDecision;
use crate::tile::TileSet;

/// Strong players differ from the network by about this in the log-odds of a move, times the [`progress`].
const TEMPERATURE: f32 = 0.45;
/// The deals that its rating counts for at the end of a hand. Earlier, its error is smaller beside a rollout's.
const WORTH_AT_THE_END: f32 = 3.0;
/// It always keeps a share, since no number of rollouts mends a wrong guess at how the others play.
const WORTH_A_DEAL: f32 = 0.12;

/// The share of the tiles in play that will have been laid after this turn.
///
/// The network's error grows with it: there is ever more to infer from the plays, and to work out exactly.
pub(super) fn progress(view: &View) -> f32 {
    let rules = view.rules();
    let in_play = rules.players() * usize::from(rules.hand) + rules.drawable();
    (view.layout().len() + 1) as f32 / in_play as f32
}

/// How many deals the network's rating counts for, beside the rollouts on so many `deals`.
pub(crate) fn worth_in_deals(view: &View, deals: usize) -> f32 {
    WORTH_AT_THE_END / (progress(view) * progress(view)) + WORTH_A_DEAL * deals as f32
}

/// A network for the search of one decision. Guesses often share a hand, so it keeps its answers.
pub(crate) struct Critic<'a> {
    network: &'a Network,
    view: &'a View<'a>,
    /// By the hand of the seat to move, and a hash of what has happened since the view.
    choices: FxHashMap<(TileSet, SeedSequence), Move>,
    /// By the hand of the seat that played, and the tiles laid by then.
    likelihoods: FxHashMap<(TileSet, usize), f32>,
    ratings: Ratings,
}

impl<'a> Critic<'a> {
    pub fn new(network: &'a Network, view: &'a View<'a>) -> Self {
        let (choices, likelihoods, ratings) = Default::default();
        Self { network, view, choices, likelihoods, ratings }
    }

    /// The chance that a strong player who held `hand` would have made the move of a `past` decision.
    ///
    /// It is a softmax of the ratings, since such a player is like the network but not the same.
    pub fn likelihood(&mut self, past: &mut PastDecision, hand: TileSet) -> f32 {
        *self.likelihoods.entry((hand, past.laid())).or_insert_with(|| {
            let (played, view) = (past.played, past.table(hand).view(PlayerSeed::default()));
            let temperature = TEMPERATURE * progress(&view);
            self.network.rate_moves(&view, &mut self.ratings);
            let (top, mut own, mut all) = (self.ratings.best().1.log_odds(), 0.0, 0.0);
            for &(play, rating) in &self.ratings.moves {
                let weight = libm::expf((rating.log_odds() - top) / temperature);
                own +=
                    weight * f32::from((play.tile, play.covered) == (played.tile, played.covered));
                all += weight;
            }
            own / all
        })
    }

    /// The network's move at a `table` that has been played on from a guess at the view's.
    pub fn choice(&mut self, table: &Table) -> Move {
        let view = table.view(PlayerSeed::default());
        let since = table.history()[self.view.history().len()..].iter();
        let path = since.fold(SeedSequence::new(0, ""), |path, event| {
            path.number(match event.action() {
                Action::Play(play) => (play.tile.rank() as u64 + 1) << 8 | play.end as u64,
                stuck => (stuck == Action::Draw).into(),
            })
        });
        *self.choices.entry((view.hand(), path)).or_insert_with(|| {
            self.network.rate_moves(&view, &mut self.ratings);
            self.ratings.best().0
        })
    }
}
