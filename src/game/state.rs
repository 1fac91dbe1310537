//! A hand with every tile visible: the public state, and who holds what.

use std::ops::Deref;

use super::deal::Deal;
use super::layout::Moves;
use super::lead::forced_lead;
use super::moves::{Action, Move};
use super::public_state::{PublicState, Start};
use crate::rules::{MAX_SEATS, Rules};
use crate::tile::TileSet;

/// Why a hand is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// A player laid their last tile.
    Out,
    /// Nobody can play or draw.
    Blocked,
    /// Points scored during play reached the match's target.
    Target,
}

/// A hand in progress. It is `Copy`, so that a search can branch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    pub hands: [TileSet; MAX_SEATS],
    public: PublicState,
    pub ending: Option<Ending>,
}

impl Deref for State {
    type Target = PublicState;

    #[inline]
    fn deref(&self) -> &PublicState {
        &self.public
    }
}

impl State {
    #[inline(always)]
    pub fn new(rules: &Rules, deal: &Deal, start: &Start) -> Self {
        let (leader, leads) = match start.forces_lead(rules) {
            true => who_leads(rules, &deal.hands[..rules.players()]),
            false => (start.leader.unwrap_or(0), rules.tiles()),
        };
        let public = PublicState::new(rules, start, leader, leads);
        Self { hands: deal.hands, public, ending: None }
    }

    /// A hand that goes on from `public`.
    pub fn mid_hand(public: PublicState, hands: [TileSet; MAX_SEATS]) -> Self {
        Self { hands, public, ending: None }
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    #[inline]
    pub fn playable(&self) -> TileSet {
        self.hands[self.seat()] & self.layout.open()
    }

    #[inline]
    pub fn moves(&self) -> Moves<'_> {
        Moves::new(&self.layout, self.hands[self.seat()])
    }

    /// The move of a seat that has exactly one listed.
    #[inline(always)]
    pub fn only_move(&self) -> Option<Move> {
        self.layout.only_move(self.playable())
    }

    #[inline]
    pub fn allows(&self, play: Move) -> bool {
        self.hands[self.seat()].has(play.tile) && self.layout.accepts(play)
    }

    /// The draw or pass that the seat to move has to make, if it can't play and the hand goes on.
    #[inline]
    pub fn forced(&self) -> Option<Action> {
        (!self.is_over() && self.playable().is_empty()).then(|| self.when_stuck())
    }

    /// Makes a move that the state [allows](Self::allows).
    #[inline(always)]
    pub fn play(&mut self, play: Move) {
        let seat = self.seat();
        let rest = self.hands[seat].toggle(play.tile);
        self.hands[seat] = rest;
        if self.public.lay(play, rest.is_empty()) {
            self.ending = Some(Ending::Target);
        } else if rest.is_empty() {
            self.ending = Some(Ending::Out);
        } else {
            if self.layout.is_chaining() && self.playable().is_empty() {
                self.public.end_turn();
            }
            self.end_if_blocked();
        }
    }

    /// Makes the [forced](Self::forced) draw or pass, if there is one.
    #[inline(always)]
    pub fn draw_or_pass(&mut self, deal: &Deal) -> Option<Action> {
        let action = self.forced()?;
        if action == Action::Draw {
            self.hands[self.seat()] |= TileSet::only(deal.boneyard()[self.drawn()]);
            self.public.count_draw();
        } else if self.public.pass() {
            self.ending = Some(Ending::Target);
        } else {
            self.end_if_blocked();
        }
        Some(action)
    }

    /// Draws and passes until someone can play or the hand is over.
    #[inline]
    pub fn skip_to_play(&mut self, deal: &Deal) {
        while self.draw_or_pass(deal).is_some() {}
    }

    #[inline(always)]
    fn end_if_blocked(&mut self) {
        if self.drawable() == 0 && !all_of(&self.hands).meets(self.layout.fitting()) {
            self.ending = Some(Ending::Blocked);
        }
    }
}

#[inline(always)]
fn all_of(hands: &[TileSet]) -> TileSet {
    hands.iter().fold(TileSet::EMPTY, |all, &hand| all | hand)
}

/// Who holds the tile that has to be led, and that tile.
#[inline(always)]
fn who_leads(rules: &Rules, hands: &[TileSet]) -> (usize, TileSet) {
    let lead = forced_lead(rules, all_of(hands));
    let holder = (1..hands.len()).map(|seat| seat * usize::from(hands[seat].has(lead))).sum();
    (holder, TileSet::only(lead))
}
