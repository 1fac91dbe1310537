//! What the engine seats at a table.

use std::fmt;
use std::hint::select_unpredictable;
use std::sync::Arc;

use fearless_simd::Level;

use super::Strategy;
use crate::cpu::accelerated;
use crate::error::Result;
use crate::game::seeds::PlayerSeed;
use crate::game::{Move, Table};
use crate::rules::Rules;
use crate::tile::TileSet;

/// Whatever sits in a seat. Unlike a [`Strategy`] it may fail, as a bot can, and it gets the whole table, which `oracle` needs.
pub(crate) trait SeatedPlayer: Send {
    /// A legal move for the seat to move, which has at least two.
    fn decide(&mut self, table: &Table, player_seed: PlayerSeed) -> Result<Move, Fault>;

    /// Where faults are forfeits, asked before each game. A player that fails here forfeits it unplayed.
    fn check_in(&mut self, _rules: &Rules) -> Result<(), Fault> {
        Ok(())
    }

    /// Fills in `choices` with what the seat to move would play with each of `hands`, or `None` for a pass.
    ///
    /// Only a [predictable](super::PlayerFactory::is_predictable) strategy may be asked.
    fn decide_with_each(
        &mut self,
        _: &mut Table,
        _: &[TileSet],
        _: &mut [Option<Move>],
    ) -> Result<()> {
        unreachable!("only a strategy or a policy is predictable")
    }
}

impl dyn SeatedPlayer {
    /// The move of a seat that has at least one. The player is asked only if there is a choice.
    #[inline(always)]
    pub fn choose(&mut self, table: &Table, player_seed: PlayerSeed) -> Result<Move, Fault> {
        // With one `Ok` for both, a forced move stays in a register.
        Ok(match table.state().only_move() {
            Some(only) => only,
            None => self.decide(table, player_seed)?,
        })
    }
}

/// Why a player has no move to give.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// What all such faults have in common, such as "exited".
    pub kind: &'static str,
    /// In words that follow the player's name, such as "exited with status 1". Details follow the first line.
    report: Arc<str>,
}

impl Fault {
    pub fn new(kind: &'static str, report: impl fmt::Display) -> Self {
        Self { kind, report: report.to_string().into() }
    }

    /// For a `choice` such as "move 2-5 head".
    #[cold]
    pub(super) fn illegal(choice: fmt::Arguments) -> Self {
        Self::new("chose an illegal move", format_args!("chose the illegal {choice}"))
    }

    pub fn first_line(&self) -> &str {
        self.report.lines().next().unwrap_or_default()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.report)
    }
}

/// Any [`Strategy`] in a seat, shown only that seat's view.
///
/// One that `IS_TRUSTED` only ever picks a listed move, so its moves aren't checked. It is also inlined wherever it is asked, so it should be short.
pub(super) struct Fair<S, const IS_TRUSTED: bool> {
    pub strategy: S,
    pub level: Level,
}

impl<S: Strategy, const IS_TRUSTED: bool> SeatedPlayer for Fair<S, IS_TRUSTED> {
    fn decide_with_each(
        &mut self,
        table: &mut Table,
        hands: &[TileSet],
        choices: &mut [Option<Move>],
    ) -> Result<()> {
        let open = table.state().layout.open();
        let (one_that_fits, seed) = (TileSet::only(open.extremes()[0]), PlayerSeed::default());
        accelerated(
            self.level,
            #[inline(always)]
            move || {
                for (choice, &hand) in choices.iter_mut().zip(hands) {
                    // A hand that has to pass is asked about some other, so that there is no branch to guess.
                    let asked = select_unpredictable(hand.meets(open), hand, one_that_fits);
                    // With the seat read here, the compiler sees which hand the view has, and keeps it in registers.
                    table.suppose(table.state().seat(), asked);
                    let play = match IS_TRUSTED {
                        true => Some(self.strategy.choose(&table.view(seed))),
                        false => self.decide(table, seed).ok(),
                    };
                    *choice = select_unpredictable(hand.meets(open), play, None);
                }
            },
        );
        Ok(())
    }

    fn decide(&mut self, table: &Table, player_seed: PlayerSeed) -> Result<Move, Fault> {
        // Dispatching lets an inlined strategy use the CPU's instructions for counting bits.
        let play = accelerated(
            self.level,
            #[inline(always)]
            || self.strategy.choose(&table.view(player_seed)),
        );
        if IS_TRUSTED || table.state().allows(play) {
            Ok(play)
        } else {
            Err(Fault::illegal(format_args!("move {play}")))
        }
    }
}
