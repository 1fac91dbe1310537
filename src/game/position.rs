//! One hand, for users to step through.

use super::deal::Deal;
use super::moves::{Action, Event, Move};
use super::public_state::{Scores, Start};
use super::scoring::Outcome;
use super::seeds::PlayerSeed;
use super::state::Ending;
use super::table::Table;
use super::view::View;
use crate::error::{Error, bail};
use crate::rules::Rules;
use crate::tile::{Pile, TileSet};

/// One hand with every tile visible: its deal, and all that has happened since.
///
/// Draws and passes are forced, so [`play`](Self::play) makes them for you.
///
/// ```
/// use boneyard::{Pile, Position, Rules};
///
/// let pile = |tiles: &str| tiles.split(' ').map(str::parse).collect::<Result<Pile, _>>();
/// let rules = Rules::default().with([("set", "2"), ("hand", "2")])?;
/// let mut position = Position::new(rules, &[pile("2-2 0-1")?, pile("1-1 0-0")?], &pile("1-2 0-2")?)?;
/// for written in ["2-2", "1-2 tail", "0-1"] {
///     let seat = position.turn().expect("the hand isn't over");
///     position.play(position.view(seat)?.find_moves(written)?[0])?;
/// }
/// assert_eq!(position.history().len(), 4); // Seat 1 drew the 1-2.
/// assert_eq!(position.result().unwrap().winner(), Some(0));
/// # Ok::<(), boneyard::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) table: Table,
    /// With the hand's number in its game, this fixes the players' random choices.
    pub(crate) seed: u64,
}

impl Position {
    /// The first hand of a game, from each seat's tiles and the boneyard, next to be drawn first.
    ///
    /// It fails unless they hold each tile of the set but any engine once, in hands of the right size.
    pub fn new(rules: Rules, hands: &[Pile], boneyard: &Pile) -> Result<Self, Error> {
        Ok(Self::of(Table::new(
            &rules,
            &Deal::checked(&rules, 0, hands, boneyard)?,
            Start::default(),
        )))
    }

    pub(crate) fn of(table: Table) -> Self {
        Self { table, seed: 0 }
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        self.table.rules()
    }

    /// The seat to move, or `None` once the hand is over.
    pub fn turn(&self) -> Option<usize> {
        (!self.table.state().is_over()).then(|| self.table.state().seat())
    }

    /// What `seat` can see. It fails if there is no such seat.
    pub fn view(&self, seat: usize) -> Result<View<'_>, Error> {
        if seat >= self.rules().players() {
            bail!("there is no seat {seat}: the seats are 0 to {}", self.rules().players() - 1);
        }
        Ok(View::of_seat(
            &self.table,
            seat,
            PlayerSeed::of_seat(self.seed, self.table.start().hand_number, seat),
        ))
    }

    /// The tiles that `seat` holds, which are none if there is no such seat.
    pub fn hand(&self, seat: usize) -> TileSet {
        self.table.state().hands.get(seat).copied().unwrap_or_default()
    }

    /// The tiles left in the boneyard, next to be drawn first.
    pub fn boneyard(&self) -> Pile {
        self.table.deal().boneyard()[self.table.state().drawn()..]
            .iter()
            .map(|tile| tile.domino())
            .collect()
    }

    /// This hand's plays, draws and passes, oldest first.
    pub fn history(&self) -> &[Event] {
        self.table.history()
    }

    /// The legal moves of the seat to move, in the order of [`View::moves`].
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone + use<'_> {
        View::of_seat(&self.table, self.table.state().seat(), PlayerSeed::default()).moves()
    }

    /// The draw or pass that is due, if the seat to move has no move.
    ///
    /// That can only be so where a position was [rewound](Self::rewind), read or sampled, or where
    /// a hand with an engine was just dealt. Playing on makes it first.
    pub fn forced(&self) -> Option<Action> {
        self.table.state().forced()
    }

    /// Lays a tile, and then draws and passes until someone can play or the hand is over.
    ///
    /// An illegal move is an error, and changes nothing.
    pub fn play(&mut self, play: Move) -> Result<(), Error> {
        let mut ready = *self.table.state();
        ready.skip_to_play(self.table.deal());
        if ready.is_over() {
            bail!(IllegalMove, "the hand is already over");
        } else if !ready.allows(play) {
            let (seat, playable) = (ready.seat(), ready.playable());
            let owed = ready.layout.foot().map(|foot| format!(": {foot}")).unwrap_or_default();
            bail!(
                IllegalMove,
                "seat {seat} can't play {play} here{owed}; its tiles that fit are {playable}"
            );
        }
        self.table.skip_to_play();
        self.table.play(play);
        self.table.skip_to_play();
        Ok(())
    }

    /// Plays the hand to its end, asking `choose` wherever a seat has more than one move.
    pub fn play_out(
        &mut self,
        mut choose: impl FnMut(&View) -> Result<Move, Error>,
    ) -> Result<HandResult, Error> {
        loop {
            self.table.skip_to_play();
            if let Some(result) = self.result() {
                return Ok(result);
            }
            let state = self.table.state();
            self.play(state.only_move().map_or_else(|| choose(&self.view(state.seat())?), Ok)?)?;
        }
    }

    /// The position after just the first so many `events` of its history.
    pub fn rewind(&self, events: usize) -> Self {
        Self { table: self.table.rewound(events), ..*self }
    }

    /// `None` until the hand is over.
    pub fn result(&self) -> Option<HandResult> {
        self.table.result()
    }
}

impl Table {
    /// `None` until the hand is over.
    pub fn result(&self) -> Option<HandResult> {
        let (rules, before) = (*self.rules(), self.start().scores);
        self.state().outcome().map(|outcome| HandResult { outcome, rules, before })
    }
}

/// How a hand ended. A side that isn't in the game has no points and no chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandResult {
    pub(crate) outcome: Outcome,
    pub(crate) rules: Rules,
    before: Scores,
}

impl HandResult {
    /// Why it is over.
    pub fn ending(&self) -> Ending {
        self.outcome.ending
    }

    /// Who laid the last tile.
    pub fn last_seat(&self) -> usize {
        self.outcome.last_seat
    }

    /// The side that won the hand, or `None` for a tie. Where totals decide, another may win the game.
    pub fn winner(&self) -> Option<usize> {
        self.outcome.winner
    }

    /// What `side` scored, or was charged, in this hand.
    pub fn points(&self, side: usize) -> u32 {
        self.outcome.points_since(&self.before).get(side).copied().unwrap_or(0)
    }

    /// The total of `side` in the game, with this hand.
    pub fn score(&self, side: usize) -> u32 {
        self.outcome.scores.get(side).copied().unwrap_or(0)
    }

    /// Whether every side now goes back to 0, as under `six-love` once all have points.
    pub fn wipes_scores(&self) -> bool {
        self.outcome.wipes_scores(&self.rules)
    }

    /// Words to follow `wins the hand`, if its winner has yet to get in.
    pub(crate) fn shortfall(&self) -> String {
        let is_out = self.winner().is_some_and(|side| self.score(side) == 0);
        let least = self.rules.get_in().filter(|_| is_out && !self.rules.lowest_wins());
        least.map_or(String::new(), |least| format!(", short of the {least} that gets in"))
    }

    /// Whether the whole game is over with this hand.
    pub fn ends_game(&self) -> bool {
        self.outcome.ends_game(&self.rules)
    }

    /// The side that has won the whole game with this hand, if any.
    pub fn game_winner(&self) -> Option<usize> {
        self.outcome.game_winner(&self.rules)
    }
}
