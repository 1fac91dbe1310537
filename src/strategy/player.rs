//! What the engine seats at a table.

use fearless_simd::{Level, dispatch};

use super::Strategy;
use crate::game::seeds::Luck;
use crate::game::{Move, Table};

/// Whoever sits in a seat. Unlike a [`Strategy`], it may fail, and it is trusted with the whole table.
pub(crate) trait Player: Send {
    /// A legal move for the seat to move, which has at least two.
    fn decide(&mut self, table: &Table, luck: Luck) -> Result<Move, Fault>;

    /// Takes a whole turn: any draws, then a play or a pass.
    fn take_turn(&mut self, table: &mut Table, luck: Luck) -> Result<(), Fault> {
        table.take_turn(|table| {
            table.position().only_move().map_or_else(|| self.decide(table, luck), Ok)
        })
    }

    /// Where faults are forfeits, called after each game that was played to its end.
    fn game_over(&mut self) {}

    /// Whether it has failed so often that it forfeits its games unplayed.
    fn has_withdrawn(&self) -> bool {
        false
    }
}

/// Why a player has no move to give, in words that follow its name, such as "exited with status 1".
pub(crate) type Fault = Box<str>;

/// Any [`Strategy`] in a seat, shown only that seat's view.
pub(super) struct Fair<S> {
    pub strategy: S,
    pub level: Level,
}

impl<S: Strategy> Player for Fair<S> {
    fn decide(&mut self, table: &Table, luck: Luck) -> Result<Move, Fault> {
        // Dispatching lets an inlined strategy use the CPU's instructions for counting bits.
        let play = dispatch!(self.level, _ => self.strategy.choose(&table.view(luck)));
        if table.position().allows(play) {
            Ok(play)
        } else {
            Err(format!("chose the illegal move {play}").into())
        }
    }
}

/// A built-in strategy so quick that checking its move would cost as much as making it.
pub(super) struct Trusted<S> {
    pub strategy: S,
    pub level: Level,
}

impl<S: Strategy> Player for Trusted<S> {
    fn decide(&mut self, table: &Table, luck: Luck) -> Result<Move, Fault> {
        Ok(self.strategy.choose(&table.view(luck)))
    }

    fn take_turn(&mut self, table: &mut Table, luck: Luck) -> Result<(), Fault> {
        dispatch!(self.level, _ => table.take_turn(#[inline(always)] |table| Ok(self.strategy.choose(&table.view(luck)))))
    }
}
