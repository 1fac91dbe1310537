//! Whole positions that agree with what one player knows.

use super::information_set::InformationSet;
use super::match_state::MatchState;
use super::sampler::Sampler;
use crate::error::Error;
use crate::game::{Position, Transcript, View};
use crate::rules::Rules;
use crate::tile::{TileSet, split_tiles};

impl<'a> View<'a> {
    /// Endless positions that this seat can't tell from the real one, or none once the hand is over.
    /// A [`Snapshot`](crate::Snapshot) gives none either, since a position has a history.
    ///
    /// Each deal that agrees with the plays, draws, passes and lead so far comes as often as any
    /// other. The same view, with the same [`seed`](Self::seed), gives the same positions. If it is
    /// another seat's turn, some leave that seat with a draw or a pass to make.
    ///
    /// ```
    /// let game = boneyard::Game::new(boneyard::Rules::preset("block")?, 1);
    /// let view = game.view(0)?;
    /// for position in view.sample_positions().take(10) {
    ///     assert_eq!(position.hand(0), view.hand());
    ///     assert!((position.hand(1) - view.unseen()).is_empty());
    /// }
    /// # Ok::<(), boneyard::Error>(())
    /// ```
    pub fn sample_positions(&self) -> impl Iterator<Item = Position> + use<'a> {
        let has_any = !self.is_over() && !self.is_snapshot();
        let (view, mut sampler) = (*self, has_any.then(|| Sampler::new(self)));
        let deals = std::iter::from_fn(move || Some(sampler.as_mut()?.sample()));
        // The sampler doesn't know that the hand isn't blocked, or who is about to lead.
        let tables = deals.filter_map(move |deal| view.replay_with(&deal));
        tables.zip(u64::from(self.seed()) << 32..).map(|(table, seed)| Position { table, seed })
    }
}

impl Position {
    /// A position that fits what the player to move knows at a real table.
    ///
    /// `hand` is their tiles now, and `moves` is everyone's moves so far, with every draw and pass,
    /// in any spelling that `boneyard advise` takes. `scores`, own side first, mark a later hand of a
    /// match. The hidden tiles are just one way that they could lie, so only the view of the seat to
    /// move means anything. It fails if no deal fits, or if names show a missing turn. If no tile of
    /// `hand` fits, a draw or a pass is [forced](Self::forced), and that view has no moves and no advice.
    pub fn from_history(
        rules: Rules,
        hand: &str,
        moves: &str,
        scores: Option<&[u32]>,
    ) -> Result<Self, Error> {
        let state = MatchState { scores: scores.map(Vec::from), ..MatchState::default() };
        Self::from_history_in(rules, &state, hand, moves)
    }

    /// The same, for any `state` of a match.
    ///
    /// With trains, seats count from whoever led the first hand, or under `next-lead` winner from whoever led this one.
    pub fn from_history_in(
        rules: Rules,
        state: &MatchState,
        hand: &str,
        moves: &str,
    ) -> Result<Self, Error> {
        let start = state.start(&rules)?;
        let (hand, transcript) =
            (tiles_of("the hand", hand, &rules)?, Transcript::read(moves, &rules)?);
        InformationSet::from_history(&rules, start, hand, &transcript).map(Self::of)
    }
}

/// The tiles in `text`. An error calls them by this `name`.
pub(crate) fn tiles_of(name: &str, text: &str, rules: &Rules) -> Result<TileSet, Error> {
    let tiles = split_tiles(text, rules.set)
        .and_then(|dominoes| dominoes.into_iter().map(|domino| rules.tile(domino)).collect());
    tiles.map_err(|error| error.at(name))
}
