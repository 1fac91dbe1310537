//! Which tiles each place in the deal may have held.

use super::information_set::InformationSet;
use crate::game::{Action, Deal, View, follow_clues, forced_lead, would_have_led};
use crate::rules::MAX_SEATS;
use crate::tile::{Tile, TileSet};

/// A set of slots, as bits.
pub(super) type SlotSet = u128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot {
    /// Whose hand its tile was dealt to or drawn into.
    pub seat: Option<usize>,
    /// Its place in the boneyard, unless it is in a starting hand.
    pub place: Option<usize>,
    pub allowed: TileSet,
}

/// Every slot: the starting hands, then the boneyard in order.
///
/// Only the first `trusted` events count as evidence of what a hand lacked.
pub(super) fn slots_of(known: &InformationSet, trusted: usize) -> Vec<Slot> {
    let rules = &known.rules;
    let dealt =
        (0..rules.players()).flat_map(|seat| (0..rules.hand).map(move |_| (Some(seat), None)));
    let undealt = (0..rules.boneyard_size()).map(|place| (None, Some(place)));
    let mut slots: Vec<Slot> = dealt
        .chain(undealt)
        .map(|(seat, place)| Slot { seat, place, allowed: TileSet::EMPTY })
        .collect();
    // By slot, what it can't hold if its tile has not been laid yet.
    let mut barred = vec![TileSet::EMPTY; slots.len()];
    let first_undealt = slots.len() - rules.boneyard_size();
    let mut unseen = rules.stack(known.start.hand_number) - known.hand;
    let (mut drawn, mut events_seen) = (0, 0);

    if known.events.is_empty() && known.has_turn && known.start.forces_lead(rules) {
        // Being first to play means holding the tile that has to be led.
        barred[..first_undealt].fill(would_have_led(rules, forced_lead(rules, known.hand)));
    }
    let layout =
        follow_clues((rules, &known.start), known.events.iter().copied(), known.turn, |clue| {
            let own =
                slots.iter_mut().zip(&mut barred).filter(|(slot, _)| slot.seat == Some(clue.seat));
            if let Some(Action::Play(play)) = clue.action {
                own.for_each(|(slot, barred)| slot.allowed |= TileSet::only(play.tile) - *barred);
                unseen -= TileSet::only(play.tile);
            } else if events_seen < trusted {
                own.for_each(|(_, barred)| *barred |= clue.open);
            }
            if !clue.undealt.is_empty() {
                barred[..first_undealt].fill(clue.undealt);
            } else if clue.action == Some(Action::Draw) {
                slots[first_undealt + drawn].seat = Some(clue.seat);
                drawn += 1;
            }
            events_seen += usize::from(clue.action.is_some());
        });
    let unheld = if known.is_blocked { layout.fitting() } else { TileSet::EMPTY };
    for (slot, barred) in slots.iter_mut().zip(barred) {
        slot.allowed |= match slot.seat {
            Some(seat) if seat == known.seat => known.hand,
            Some(_) => unseen - unheld,
            None => unseen,
        } - barred;
    }
    let own = slots.iter_mut().filter(|slot| slot.seat == Some(known.seat));
    own.zip(&known.received)
        .for_each(|(slot, &tile)| slot.allowed = slot.allowed & TileSet::only(tile));
    slots
}

/// The slots of a snapshot: the other hands as they are now, and what is left of the boneyard.
pub(super) fn snapshot_slots(view: &View) -> Vec<Slot> {
    let (rules, unseen) = (view.rules(), view.unseen());
    let (others, undealt) = ((1..rules.players()), undealt_in(view));
    let held = others.flat_map(|seat| {
        let slot =
            Slot { seat: Some(seat), place: None, allowed: unseen - view.voids(seat) - undealt };
        std::iter::repeat_n(slot, view.hand_size(seat))
    });
    let places = rules.boneyard_size() - view.boneyard_size()..rules.boneyard_size();
    held.chain(places.map(|place| Slot { seat: None, place: Some(place), allowed: unseen }))
        .collect()
}

/// The tiles that a snapshot's forced lead shows to be in no hand. Once a tile has been drawn, it shows none.
pub(super) fn undealt_in(view: &View) -> TileSet {
    let rules = view.rules();
    match view.is_lead_forced() && view.boneyard_size() == rules.boneyard_size() {
        true => would_have_led(rules, forced_lead(rules, view.laid())),
        false => TileSet::EMPTY,
    }
}

/// The slots whose tiles the seat of `view` hasn't seen.
pub(super) fn hidden_slots(view: &View) -> Vec<Slot> {
    if view.is_snapshot() {
        return snapshot_slots(view);
    }
    let (known, laid) = (InformationSet::of(view), view.laid());
    let mut slots = slots_of(&known, usize::MAX);
    slots.retain(|slot| slot.seat != Some(view.seat()));
    // In a hand that never drew, it makes no difference which slots the laid tiles came from.
    for seat in (0..view.rules().players()).filter(|&seat| !known.has_drawn(seat)) {
        let Some(first) = slots.iter().position(|slot| slot.seat == Some(seat)) else { continue };
        slots.drain(first + view.hand_size(seat)..first + usize::from(view.rules().hand));
        slots[first..][..view.hand_size(seat)].iter_mut().for_each(|slot| slot.allowed -= laid);
    }
    slots
}

/// What every guess starts from: the hand of `view`, and one of its tiles standing in for the whole boneyard.
pub(super) fn known_tiles(view: &View) -> Deal {
    let mut hands = [TileSet::EMPTY; MAX_SEATS];
    hands[view.seat()] = view.hand();
    let stand_in = view.hand().lightest().unwrap_or_default();
    Deal::new(hands, &vec![stand_in; view.rules().boneyard_size()])
}

/// The slots that may hold `tile`.
pub(super) fn allowed_slots(slots: &[Slot], tile: Tile) -> SlotSet {
    slots.iter().rev().fold(0, |allowed, slot| allowed << 1 | SlotSet::from(slot.allowed.has(tile)))
}

/// Some way to give each slot a tile of its own, found by augmenting paths.
pub(super) fn any_matching(slots: &[Slot]) -> Option<Vec<Tile>> {
    fn seat(
        slots: &[Slot],
        slot: usize,
        holders: &mut [Option<usize>],
        tried: &mut TileSet,
    ) -> bool {
        while let Some(tile) = (slots[slot].allowed - *tried).lightest() {
            *tried |= TileSet::only(tile);
            if holders[tile.rank()].is_none_or(|holder| seat(slots, holder, holders, tried)) {
                holders[tile.rank()] = Some(slot);
                return true;
            }
        }
        false
    }
    let mut holders = [None; crate::tile::MAX_TILES];
    if !(0..slots.len()).all(|slot| seat(slots, slot, &mut holders, &mut TileSet::default())) {
        return None;
    }
    let mut tiles = vec![Tile::default(); slots.len()];
    for (holder, rank) in holders.into_iter().zip(0..) {
        holder.into_iter().for_each(|slot| tiles[slot] = Tile::from_rank(rank));
    }
    Some(tiles)
}
