//! The part of a hand that every seat can see, and the rules that need no more than that.

use super::{Action, Layout, Move};
use crate::error::{Result, bail};
use crate::rules::{Draw, Lead, MAX_HANDS, MAX_SEATS, Rules, WayOut};
use crate::tile::TileSet;

/// A figure for each side.
pub(crate) type Scores = [u32; MAX_SEATS];

/// How a hand starts. The default is the first hand of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Start {
    /// Which hand of its game it is, from 0.
    pub hand_number: u32,
    /// Who leads, with any tile. Without one, `lead` governs.
    pub leader: Option<usize>,
    /// Each side's total so far.
    pub scores: Scores,
    /// Under `carry`, the tied hands since the last one that was won.
    pub carried: u32,
}

impl Start {
    /// Whether the rules say which tile has to be led.
    pub fn forces_lead(&self, rules: &Rules) -> bool {
        self.leader.is_none() && rules.lead != Lead::Any
    }

    /// Fails if so many hands can't have been carried into this one.
    pub fn check_carried(&self, rules: &Rules) -> Result<()> {
        match self.carried {
            0 => Ok(()),
            carried if !rules.carry => {
                bail!("`carried` is {carried}, but these rules have no `carry`")
            }
            carried if carried > self.hand_number.min(MAX_HANDS - 1) => {
                bail!(
                    "`carried` is {carried}, which is more than the hands that can have been played"
                )
            }
            _ => Ok(()),
        }
    }
}

/// The layout, the scores, whose turn it is, and how much has been drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PublicState {
    pub rules: Rules,
    pub layout: Layout,
    /// The tiles on the table, with any engine.
    pub laid: TileSet,
    /// Each side's total in the game, with what it has scored during this hand.
    pub scores: Scores,
    /// Which hand of its game it is, from 0.
    pub hand_number: u16,
    pub carried: u16,
    seat: u8,
    /// Who laid the last tile, and how many passes there have been since.
    pub last_seat: u8,
    pub(super) passes: u8,
    drawn: u8,
    drawable: u8,
    /// Whether the seat to move has already drawn for this move.
    pub has_drawn: bool,
    /// Whether a play or a pass can score. The rules say so too, but more slowly.
    can_score: bool,
    /// What a seat's last tile adds to the points for the hand.
    pub(super) last_tile: LastTile,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LastTile {
    /// Under `exact`, the points for laying it, which wait to count as one lump with those for the hand.
    pub points: u16,
    /// The way of going out whose bonus it earns.
    pub way_out: Option<WayOut>,
}

impl PublicState {
    /// Before `leader` has laid one of `leads`.
    #[inline(always)]
    pub fn new(rules: &Rules, start: &Start, leader: usize, leads: TileSet) -> Self {
        Self {
            rules: *rules,
            layout: Layout::new(rules, start.hand_number, leader, leads),
            laid: rules.starting_double(start.hand_number).map_or(TileSet::EMPTY, TileSet::only),
            scores: start.scores,
            carried: start.carried as u16,
            hand_number: start.hand_number as u16,
            seat: leader as u8,
            last_seat: leader as u8,
            passes: 0,
            drawn: 0,
            drawable: rules.drawable() as u8,
            has_drawn: false,
            can_score: rules.scores_in_play() | rules.rewards_going_out(),
            last_tile: LastTile::default(),
        }
    }

    /// With seat 0 to move, after so many tiles `drawn` in all, and so many `passes` since the last tile was laid.
    pub fn mid_hand(
        rules: &Rules,
        start: &Start,
        (layout, laid): (Layout, TileSet),
        (drawn, passes): (usize, u8),
    ) -> Self {
        let (last_seat, drawn) = (rules.players - 1 - passes % rules.players, drawn as u8);
        Self {
            layout,
            laid,
            last_seat,
            drawn,
            passes,
            ..Self::new(rules, start, 0, TileSet::EMPTY)
        }
    }

    /// The seat to move.
    #[inline]
    pub fn seat(&self) -> usize {
        // The remainder spares a bounds check wherever this is an index.
        usize::from(self.seat) % MAX_SEATS
    }

    /// The side to move.
    #[inline]
    pub fn side(&self) -> usize {
        self.rules.side_of(self.seat())
    }

    /// How many tiles have left the boneyard.
    #[inline]
    pub fn drawn(&self) -> usize {
        self.drawn.into()
    }

    /// How many more tiles may be drawn.
    #[inline]
    pub fn drawable(&self) -> usize {
        usize::from(self.drawable - self.drawn)
    }

    /// What the seat to move has to do if none of its tiles fits.
    #[inline]
    pub fn when_stuck(&self) -> Action {
        let may_draw = self.drawable() > 0 && !(self.rules.draw == Draw::One && self.has_drawn);
        if may_draw { Action::Draw } else { Action::Pass }
    }

    /// Whether the layout has just [two ends](Layout::two_ends), and no move scores.
    #[inline(always)]
    pub fn is_plain_and_scoreless(&self) -> bool {
        !self.can_score && self.layout.two_ends().is_some()
    }

    /// Scores and lays a tile, which may be its seat's last, and tells whether that reached the target.
    #[inline(always)]
    pub fn lay(&mut self, play: Move, is_last: bool) -> bool {
        let has_won = self.can_score && self.score_play(play, is_last);
        (self.last_seat, self.passes, self.has_drawn) = (self.seat, 0, false);
        self.laid |= TileSet::only(play.tile);
        if !self.layout.lay(play) {
            self.end_turn();
        }
        has_won
    }

    /// Passes, and tells whether that gave the leader a bonus that reached the target.
    #[inline(always)]
    pub fn pass(&mut self) -> bool {
        let has_won = self.can_score && self.score_pass();
        self.layout.pass();
        self.passes = self.passes.saturating_add(1);
        self.end_turn();
        has_won
    }

    #[inline]
    pub fn count_draw(&mut self) {
        self.drawn += 1;
        self.has_drawn = true;
    }

    #[inline(always)]
    pub fn end_turn(&mut self) {
        self.seat = self.rules.seat_after(self.seat()) as u8;
        self.has_drawn = false;
        self.layout.give_turn_to(self.seat.into());
    }

    /// Follows one event of a hand that goes on after it.
    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Play(play) => _ = self.lay(play, false),
            Action::Draw => self.count_draw(),
            Action::Pass => _ = self.pass(),
        }
    }
}
