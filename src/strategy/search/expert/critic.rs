//! What `expert` asks of a network: how a strong player would play, and how far its ratings can be trusted.

use rustc_hash::FxHashMap;

use crate::game::seeds::{PlayerSeed, SeedSequence};
use crate::game::{Move, Table, View};
use crate::rules::Rules;
use crate::strategy::learned::{Network, Ratings, Standing};
use crate::strategy::search::past_decision::PastDecision;
use crate::tile::TileSet;

/// Strong players differ from the network by about this in the log-odds of a move, times the [`progress`].
const TEMPERATURE: f32 = 0.45;
/// It always keeps a share, since no number of rollouts mends a wrong guess at how the others play.
const WORTH_A_DEAL: f32 = 0.12;

/// How far a hand has gone, from 0 to 1. On a line it is the share of the tiles in play that will have been laid after this turn.
///
/// The network's error grows with it: there is ever more to infer from the plays, and to work out exactly.
pub(super) fn progress(view: &View) -> f32 {
    let rules = view.rules();
    if rules.has_engine() {
        // Many tiles are never laid, so what tells is how near a seat is to going out.
        let fewest = (0..rules.players()).map(|seat| view.hand_size(seat)).min().unwrap_or(0);
        return (0.9 / fewest.max(1) as f32).max(0.25);
    }
    let in_play = rules.players() * usize::from(rules.hand) + rules.drawable();
    // Where the ends score, there are sums to work out from the first tile.
    ((view.layout().len() + 1) as f32 / in_play as f32).max(if rules.counts_ends() {
        0.4
    } else {
        0.0
    })
}

/// The deals that the network's rating counts for at the end of a hand. Earlier, its error is smaller beside a rollout's.
pub(super) fn usual_trust(rules: &Rules) -> u32 {
    match rules.players() {
        _ if rules.has_engine() => 6,
        _ if rules.set > 6 => 30,
        3.. => 12,
        _ => 3,
    }
}

/// How many deals the network's rating counts for, beside the rollouts on so many `deals`.
pub(crate) fn worth_in_deals(view: &View, trust: u32, deals: usize) -> f32 {
    trust as f32 / (progress(view) * progress(view)) + WORTH_A_DEAL * deals as f32
}

/// A network for the search of one decision. Guesses often share a hand, so it keeps its answers.
pub(crate) struct Critic<'a> {
    network: &'a Network,
    view: &'a View<'a>,
    /// About how far this hand can move the chance of the game, from 0 to 1.
    pub swing: f32,
    /// By the hand of the seat to move, and a hash of what has happened since the view: its move, and its chance.
    choices: FxHashMap<(TileSet, SeedSequence), (Move, f32)>,
    /// By the hand of the seat that played, and the tiles laid by then.
    likelihoods: FxHashMap<(TileSet, usize), f32>,
    ratings: Ratings,
}

impl<'a> Critic<'a> {
    pub fn new(network: &'a Network, view: &'a View<'a>) -> Self {
        let (choices, likelihoods, ratings) = Default::default();
        // A hand is often worth twice a stride.
        let swing = (2.0 * Standing::of(view).scale).min(1.0);
        Self { network, view, swing, choices, likelihoods, ratings }
    }

    /// The chance that a strong player who held `hand` would have made the move of a `past` decision.
    ///
    /// It is a softmax of the ratings, since such a player is like the network but not the same.
    pub fn likelihood(&mut self, past: &mut PastDecision, hand: TileSet) -> f32 {
        *self.likelihoods.entry((hand, past.laid())).or_insert_with(|| {
            let (played, view) = (past.played, past.table(hand).view(PlayerSeed::default()));
            let temperature = TEMPERATURE * progress(&view) * self.swing;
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

    /// The viewer's chance on a `table` that is a guess at the view's, after a rollout.
    ///
    /// The network makes each choice that `other` doesn't. In a long hand it stops at the viewer's next, and gives its rating.
    pub fn roll_out(
        &mut self,
        mut table: Table,
        mut other: impl FnMut(&Table) -> Option<Move>,
    ) -> f32 {
        let (viewer, mut known, mut has_waited) =
            (self.view.seat(), self.view.history().len(), false);
        let (mut path, rules) = (SeedSequence::new(0, ""), self.view.rules());
        // There the luck of the later moves hides more than playing them finds.
        let is_long = rules.has_engine() || rules.set > 6 || rules.spinner;
        while table.skip_to_play() {
            if let Some(play) = table.state().only_move().or_else(|| other(&table)) {
                table.play(play);
                continue;
            }
            let (view, new) = (table.view(PlayerSeed::default()), &table.history()[known..]);
            path = new.iter().fold(path, |path, event| path.number(event.code().into()));
            has_waited |= new.iter().any(|event| event.seat() != viewer);
            known = table.history().len();
            let (play, chance) = *self.choices.entry((view.hand(), path)).or_insert_with(|| {
                self.network.rate_moves(&view, &mut self.ratings);
                let (play, rating) = self.ratings.best();
                (play, rating.chance())
            });
            // A second move in one turn has nothing new to go on.
            if is_long && view.seat() == viewer && has_waited {
                return chance;
            }
            table.play(play);
        }
        let outcome = table.state().outcome().expect("the hand is over");
        outcome.chance(rules, self.view.side())
    }
}
