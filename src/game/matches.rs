//! The one loop of a match, which tournaments, environments, training and [`Game`](super::Game) all step.

use super::{Deal, GameResult, Scoresheet, Start, Table};
use crate::rules::Rules;

/// A whole game in progress: a match, or just one hand.
#[derive(Clone, Debug)]
pub(crate) struct Match {
    /// The hand being played, or the last one.
    pub table: Table,
    sheet: Scoresheet,
}

impl Match {
    pub fn new(rules: &Rules, deal: &Deal) -> Self {
        Self { table: Table::new(rules, deal, Start::default()), sheet: Scoresheet::default() }
    }

    /// Begins another game by the same rules, in the room that this one has.
    #[inline(always)]
    pub fn restart(&mut self, deal: &Deal) {
        self.table.restart(deal, Start::default());
        self.sheet = Scoresheet::default();
    }

    /// Which of its hands is on the table, from 0.
    #[inline]
    pub fn hand_number(&self) -> u32 {
        self.table.start().hand_number
    }

    /// The hands that are over. It has no winner until they all are.
    #[inline]
    pub fn result(&self) -> &GameResult {
        self.sheet.result()
    }

    /// See [`Scoresheet::advance`]. The caller then lays a tile on the table, and advances again.
    #[inline(always)]
    pub fn advance(&mut self, deal: impl FnMut(u32) -> Deal, ended: impl FnMut(&Table)) -> bool {
        self.sheet.advance(&mut self.table, deal, ended)
    }
}

impl Scoresheet {
    /// Draws, passes, scores and deals until a seat has a tile to lay, or tells that the game is over.
    ///
    /// It asks for the `deal` of each later hand by its number, and shows each hand that has `ended`.
    #[inline(always)]
    pub fn advance(
        &mut self,
        table: &mut Table,
        mut deal: impl FnMut(u32) -> Deal,
        mut ended: impl FnMut(&Table),
    ) -> bool {
        while !table.skip_to_play() {
            if self.is_over() {
                return false;
            }
            ended(table);
            self.enter(table.state(), table.leader());
            let Some(start) = self.next_hand() else { return false };
            table.restart(&deal(start.hand_number), start);
        }
        true
    }
}
