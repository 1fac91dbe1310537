//! A history as a player tells it, and whether it can be true.

use super::information_set::InformationSet;
use super::reader::{HistoryReader, any_of};
use super::slots::{any_matching, slots_of};
use crate::error::{Error, Result, bail};
use crate::game::{
    Action, CHAIN_IS_OVER, Deal, Follower, SeatNames, Start, Table, Transcript, Written,
};
use crate::rules::{MAX_SEATS, Rules};
use crate::text::counted;
use crate::tile::{Bracketed, TileSet};

impl InformationSet {
    /// A table that fits what the player to move tells: their `hand`, and a `transcript` with every draw and pass.
    ///
    /// The scores of `start` have that player's side first.
    /// The hidden tiles are just one way that they could lie, so only the player's view of the table means anything.
    pub fn from_history(
        rules: &Rules,
        start: Start,
        hand: TileSet,
        transcript: &Transcript,
    ) -> Result<Table> {
        check_has_no_engine(hand, rules, &start)?;
        let readings =
            HistoryReader::readings(Self::before_play(rules, start, hand), transcript, false)?;
        match &any_of(readings.map(|reading| reading?.for_the_seat_to_move()))?[..] {
            [one, other, ..] => Err(unclear_turn(one, other, &transcript.moves)),
            tables => Ok(tables[0].clone()),
        }
    }
}

pub(super) fn check_has_no_engine(hand: TileSet, rules: &Rules, start: &Start) -> Result<()> {
    match rules.starting_double(start.hand_number).filter(|&engine| hand.has(engine)) {
        Some(engine) => {
            bail!("{} is this hand's engine, but the hand lists it", Bracketed(engine.domino()))
        }
        None => Ok(()),
    }
}

impl HistoryReader<'_> {
    fn for_the_seat_to_move(mut self) -> Result<Table> {
        let (is_blocked, InformationSet { seat: own, hand, .. }) = (self.is_blocked(), &self.known);
        let (own, hand) = (*own, *hand);
        if self.public.layout.is_chaining() && !hand.meets(self.public.layout.open()) {
            bail!("after these moves: {CHAIN_IS_OVER}");
        } else if !is_blocked {
            let seated = self.seating.seat(self.seating.transcript.moves.len(), own);
            seated
                .and_then(|()| self.seating.check_is_you(own))
                .map_err(|error| error.at("after these moves"))?;
        }
        if self.sizes[own] != hand.len() {
            if is_blocked {
                bail!("the hand is over after these moves");
            }
            let (held, listed) = (counted(self.sizes[own] as u64, "tile"), hand.len());
            bail!(
                "after these moves the player to move holds {held}, but the hand lists {listed}; are all draws and passes written?"
            );
        }
        self.table()
    }

    /// A table that fits, once the teller's seat and tiles are known.
    pub fn table(&mut self) -> Result<Table> {
        let InformationSet { rules, hand, start, seat: own, .. } = self.known;
        for (seat, &drawn) in self.drawn.iter().enumerate() {
            match (drawn - hand, drawn & hand) {
                (lost, _) if seat == own && !lost.is_empty() => {
                    bail!("you drew {lost} and haven't played it, but the hand doesn't list it")
                }
                (_, held) if seat != own && !held.is_empty() => {
                    bail!("another player drew {held}, but the hand lists it")
                }
                _ => {}
            }
        }
        for (later, &score) in start.scores[..rules.sides()].iter().enumerate() {
            self.known.start.scores[rules.side_of(rules.seat_later(own, later))] = score;
        }

        let mut table = Table::new(&rules, &self.any_deal()?, self.known.start);
        // The deal is only one that fits the plays, so its boneyard has other tiles.
        let unnamed = self.seating.transcript.moves.iter().map(|&written| match written {
            Written::Draw { count, .. } => Written::Draw { count, named: TileSet::EMPTY },
            other => other,
        });
        let unnamed = Transcript::from(unnamed.collect::<Vec<_>>());
        let mut follower = Follower::new(SeatNames::new(&unnamed, &rules, true));
        for index in 0..unnamed.moves.len() {
            let followed = follower.follow(&mut table, index);
            followed.map_err(|error| error.at(format_args!("move {}", index + 1)))?;
        }
        Ok(table)
    }

    /// If it can, it puts a tile that fits in a hand, since otherwise play may be blocked.
    fn any_deal(&self) -> Result<Deal> {
        let (rules, slots) = (&self.known.rules, slots_of(&self.known, usize::MAX));
        let fitting = self.public.layout.fitting() - self.public.laid;
        let with_one_held = |held: usize| {
            let mut slots = slots.clone();
            slots[held].allowed = slots[held].allowed & fitting;
            slots[held].seat.and_then(|_| any_matching(&slots))
        };
        let Some(tiles) = (0..slots.len()).find_map(with_one_held).or_else(|| any_matching(&slots))
        else {
            bail!("{}", self.first_contradiction())
        };
        let mut hands = [TileSet::EMPTY; MAX_SEATS];
        let (dealt, boneyard) = tiles.split_at(tiles.len() - rules.boneyard_size());
        for (hand, tiles) in hands.iter_mut().zip(dealt.chunks(rules.hand.into())) {
            *hand = tiles.iter().copied().collect();
        }
        Ok(Deal::new(hands, boneyard))
    }
}

/// The error for `moves` that two tables fit, with an opening chain stopping at different places.
pub(super) fn unclear_turn(one: &Table, other: &Table, moves: &[Written]) -> Error {
    let mut events = one.history().iter().zip(other.history());
    let (what, first, second, place) = match events.find(|(one, other)| one != other) {
        Some((one, other)) => {
            let is_it = |written: &Written| match (written, one.action()) {
                (&Written::Play(domino, _), Action::Play(play)) => domino == play.domino(),
                _ => false,
            };
            let number = 1 + moves.iter().position(is_it).unwrap_or(0);
            (format!("move {number}"), one.seat(), other.seat(), "before it")
        }
        None => ("the turn".into(), one.state().seat(), other.state().seat(), "after the moves"),
    };
    Error::input(format_args!(
        "{what} could be seat {first}'s or seat {second}'s; write `seat {first}` or `seat {second}` {place}"
    ))
}
