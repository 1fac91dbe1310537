//! A table as it lies, with no history, and whether a game could reach it.

mod hands;
#[cfg(test)]
mod tests;

use super::history::check_has_no_engine;
use super::match_state::MatchState;
use super::positions::tiles_of;
use super::slots::undealt_in;
use crate::error::{Error, Result, bail};
use crate::game::seeds::PlayerSeed;
use crate::game::{
    Action, Ends, Layout, Position, PublicState, Start, Table, Told, View, question, read_marks,
    settle,
};
use crate::rules::{Opening, Rules};
use crate::tile::TileSet;

/// A table as the player to move finds it, with no history. That player is seat 0, and owns `train0`.
///
/// ```
/// use boneyard::{Rules, Snapshot};
///
/// let rules = Rules::preset("block")?.with([("set", "2"), ("hand", "3")])?;
/// let snapshot = Snapshot::builder(rules, "0-2 2-2", "1-2 0-1", "0,2").build()?;
/// let advice = snapshot.view().advice();
/// assert_eq!((advice[0].score.value, advice[2].score.value), (1.0, 0.0));
/// # Ok::<(), boneyard::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Snapshot(Table);

/// What is known of a [`Snapshot`]. Its texts take any spelling that `boneyard advise` does.
#[derive(Clone, Debug)]
#[must_use]
pub struct SnapshotBuilder {
    rules: Rules,
    hand: String,
    table: String,
    ends: String,
    marked: String,
    sizes: Option<Vec<u32>>,
    lacks: Vec<(String, Vec<u32>)>,
    passes: Option<u32>,
    is_first_turn: Option<bool>,
    state: MatchState,
}

impl Snapshot {
    /// From one's own `hand`, the tiles on the `table` in any order, and the `ends`.
    ///
    /// The ends are as in `3,5`. A double at one is written whole, as in `3,5-5`, and trains are named, as in `train0=5,mexican=12`.
    pub fn builder(rules: Rules, hand: &str, table: &str, ends: &str) -> SnapshotBuilder {
        let [hand, table, ends] = [hand, table, ends].map(String::from);
        let (marked, sizes, lacks, passes, is_first_turn, state) = Default::default();
        SnapshotBuilder {
            rules,
            hand,
            table,
            ends,
            marked,
            sizes,
            lacks,
            passes,
            is_first_turn,
            state,
        }
    }

    /// What the player can see. Its [advice](View::advice) takes all the deals that fit equally.
    ///
    /// With no history, it suits no [`Player`](crate::Player) and no [`Encoder`](crate::Encoder).
    pub fn view(&self) -> View<'_> {
        self.0.view(PlayerSeed::default())
    }

    /// The draw or pass that is due, if no tile of the hand fits. The player is taken not to have drawn yet, unless the table shows it.
    pub fn forced(&self) -> Option<Action> {
        self.0.state().forced()
    }
}

impl SnapshotBuilder {
    /// Sets how many tiles each of the others holds, in order of play. It is needed unless they follow from the rest.
    pub fn sizes(self, sizes: &[u32]) -> Self {
        Self { sizes: Some(sizes.to_vec()), ..self }
    }

    /// Adds `numbers` that are on no tile in a player's hand. `who` is `next`, `partner`, `previous`, or a count of seats after one's own.
    pub fn lacks(mut self, who: &str, numbers: &[u32]) -> Self {
        self.lacks.push((who.to_owned(), numbers.to_vec()));
        self
    }

    /// Sets the `trains` that are marked, as in `train1,train3`.
    pub fn marked(self, trains: &str) -> Self {
        Self { marked: trains.to_owned(), ..self }
    }

    /// Sets how many players have passed since the last tile was laid, on a line. They lack the numbers at the ends.
    pub fn passes(self, passes: u32) -> Self {
        Self { passes: Some(passes), ..self }
    }

    /// Sets whether the player is still in their first turn, where that is an opening chain.
    pub fn first_turn(self, is_first_turn: bool) -> Self {
        Self { is_first_turn: Some(is_first_turn), ..self }
    }

    /// Sets the `state` of a match, or just the scores of one hand, as they stand now.
    pub fn in_match(self, state: &MatchState) -> Self {
        Self { state: state.clone(), ..self }
    }

    /// Fails, with the cause, if the tiles can't lie so, if no deal fits, or if the hand is over.
    ///
    /// It also fails if the table has two readings that could get different advice, and then the
    /// [remedy](crate::Remedy::Tell) names what would settle it.
    pub fn build(&self) -> Result<Snapshot, Error> {
        let (rules, state) = (&self.rules, &self.state);
        let hand = tiles_of("the hand", &self.hand, rules)?;
        let played = tiles_of("the table", &self.table, rules)?;
        let in_play = rules.most_points_in_play(played);
        let mut starts = vec![state.after_points(rules, in_play)?];
        if state.hand_number.is_none() && in_play > 0 {
            // Points on the board don't show that a hand has been played.
            let first = MatchState { hand_number: Some(0), ..state.clone() };
            starts.extend(first.after_points(rules, in_play));
        }
        // Scores in a match usually mean a free lead, so they do where the table rules out a forced one.
        let may_be_free = rules.is_match() && state.scores.is_some() && state.carried == 0;
        let read = |&start: &Start| match self.table_from(start, hand, played) {
            Err(error) if error.remedy().is_none() && may_be_free => {
                self.table_from(Start { leader: Some(0), ..start }, hand, played).map(Snapshot)
            }
            table => table.map(Snapshot),
        };
        let snapshot = settle(
            starts,
            read,
            |it| undealt_in(&it.view()),
            |_| {
                let why = "if this is the first hand, its lead shows which tiles weren't dealt";
                question("hand-number", format_args!("{why}; give 0 if it is, or else 1 or more,"))
            },
        )?;
        // A bonus is rare, so in a match with no other points in play, no scores means none.
        if state.scores.is_none() && in_play > 0 && (rules.counts_ends() || !rules.is_match()) {
            let why = "the points so far count towards winning; give them, yours first,";
            return Err(question("scores", why));
        }
        Ok(snapshot)
    }

    fn table_from(&self, start: Start, hand: TileSet, played: TileSet) -> Result<Table> {
        let (rules, engine) = (&self.rules, self.rules.starting_double(start.hand_number));
        let laid = played | engine.into_iter().collect();
        check_has_no_engine(hand, rules, &start)?;
        if hand.meets(laid) {
            bail!("{} can't be both in the hand and on the table", hand & laid);
        }
        let ends = &Ends::read(&self.ends, rules).map_err(|error| error.at("the ends"))?;
        let marked = &read_marks(&self.marked, rules).map_err(|error| error.at("the marks"))?;
        let (played, mut voids) =
            (laid.len() - engine.iter().len(), hands::voids(rules, &self.lacks)?);
        let (sizes, drawn) = hands::sizes(rules, hand.len(), played, self.sizes.as_deref())?;
        let (sizes, is_first_turn) = (&sizes[..], self.is_first_turn);
        if is_first_turn.is_some() && rules.opening != Opening::Chain {
            bail!("by these rules, a first turn is like any other");
        } else if laid.is_empty() {
            if !ends.tips.is_empty() || !self.lacks.is_empty() || drawn > 0 || self.passes > Some(0)
            {
                bail!("nothing is on the table, so there can be no ends, draws or passes yet");
            }
            return Ok(Position::from_history_in(*rules, &self.state, &self.hand, "")?.table);
        }
        hands::check_turns(rules, hand, laid, sizes, (marked.len(), drawn))?;
        let told = Told { rules, engine, laid, ends, marked, hand, sizes, drawn, is_first_turn };
        let layout = Layout::mid_hand(&told)?;
        let passes = hands::passes(rules, self.passes.unwrap_or(0), drawn)?;
        let passers = voids[1..rules.players()].iter_mut().rev().take(passes.into());
        passers.for_each(|voids| *voids |= layout.open());

        let mut public = PublicState::mid_hand(rules, &start, (layout, laid), (drawn, passes));
        public.has_drawn = layout.is_opening(0) && hand.len() > rules.hand.into();
        let table = |deal: &_| Table::mid_hand(public, start, deal, voids);
        let counted = table(&hands::any_of_these_sizes(rules, hand, laid, sizes));
        let view = counted.view(PlayerSeed::default());
        let deal = hands::that_fit(&view)?;
        if self.passes.is_none() && hands::may_be_owed_pass_bonus(&view) {
            let others = rules.players() - 1;
            return Err(question(
                "passes",
                format_args!(
                    "by the lacks, a bonus may be due; say how many have passed since the last tile, \
                 {others} if that was yours,"
                ),
            ));
        }
        Ok(table(&deal))
    }
}
