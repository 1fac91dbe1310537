//! A table as it lies, with no history, and whether a game could reach it.

mod ends;
mod hands;
mod layout;
#[cfg(test)]
mod tests;
mod trails;

use self::ends::Ends;
use super::history::{CHAIN_IS_OVER, check_has_no_engine};
use super::match_state::MatchState;
use super::positions::tiles_of;
use crate::error::{Error, bail};
use crate::game::seeds::PlayerSeed;
use crate::game::{Action, Position, PublicState, Table, View};
use crate::rules::Rules;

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
    state: MatchState,
}

impl Snapshot {
    /// From one's own `hand`, the tiles on the `table` in any order, and the `ends`.
    ///
    /// The ends are as in `3,5`. A double at one is written whole, as in `3,5-5`, and trains are named, as in `train0=5,mexican=12`.
    pub fn builder(rules: Rules, hand: &str, table: &str, ends: &str) -> SnapshotBuilder {
        let [hand, table, ends] = [hand, table, ends].map(String::from);
        let (marked, sizes, lacks, state) = Default::default();
        SnapshotBuilder { rules, hand, table, ends, marked, sizes, lacks, state }
    }

    /// What the player can see. Its [advice](View::advice) takes all the deals that fit equally.
    ///
    /// With no history, it suits no [`Player`](crate::Player) and no [`Encoder`](crate::Encoder).
    pub fn view(&self) -> View<'_> {
        self.0.view(PlayerSeed::default())
    }

    /// The draw or pass that is due, if no tile of the hand fits.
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

    /// Sets the `state` of a match, with the scores as they stand now.
    pub fn in_match(self, state: &MatchState) -> Self {
        Self { state: state.clone(), ..self }
    }

    /// Fails, with the cause, if the tiles can't lie so, if no deal fits, or if the hand is over.
    pub fn build(&self) -> Result<Snapshot, Error> {
        let rules = &self.rules;
        let start = self.state.start(rules)?;
        let (hand, engine) =
            (tiles_of("the hand", &self.hand, rules)?, rules.starting_double(start.hand_number));
        let laid = tiles_of("the table", &self.table, rules)? | engine.into_iter().collect();
        check_has_no_engine(hand, rules, &start)?;
        if hand.meets(laid) {
            bail!("{} can't be both in the hand and on the table", hand & laid);
        }
        let ends = Ends::read(&self.ends, rules).map_err(|error| error.at("the ends"))?;
        let marked =
            ends::read_marks(&self.marked, rules).map_err(|error| error.at("the marks"))?;
        let (played, voids) = (laid.len() - engine.iter().len(), hands::voids(rules, &self.lacks)?);
        let (sizes, drawn) = hands::sizes(rules, hand.len(), played, self.sizes.as_deref())?;
        let layout = match engine {
            Some(engine) => layout::trains(rules, (engine, laid), &ends, &marked, &sizes)?,
            None if !laid.is_empty() => layout::line(rules, laid, &ends)?,
            None if !ends.tips.is_empty() || !self.lacks.is_empty() || drawn > 0 => {
                bail!("nothing is on the table, so there can be no ends, draws or passes yet")
            }
            None => {
                return Position::from_history_in(*rules, &self.state, &self.hand, "")
                    .map(|it| Snapshot(it.table));
            }
        };
        let public = PublicState::mid_hand(rules, &start, (layout, laid), drawn);
        if public.is_chaining() && !hand.meets(layout.open()) {
            bail!("{CHAIN_IS_OVER}");
        }
        hands::check_turns(rules, hand, laid, &sizes, (marked.len(), drawn))?;
        let table = |deal: &_| Table::mid_hand(public, start, deal, voids);
        let counted = table(&hands::any_of_these_sizes(rules, hand, laid, &sizes));
        Ok(Snapshot(table(&hands::that_fit(&counted.view(PlayerSeed::default()))?)))
    }
}
