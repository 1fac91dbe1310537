//! A whole hand as one of its players tells it afterwards: the tiles that they were dealt, and everyone's moves.

use super::history::{check_has_no_engine, unclear_turn};
use super::information_set::InformationSet;
use super::reader::{HistoryReader, any_of};
use crate::error::{Result, bail};
use crate::game::{Action, Start, Table, Transcript, Written};
use crate::rules::Rules;
use crate::text::counted;
use crate::tile::{Bracketed, Tile, TileSet};

pub(crate) struct OwnHand {
    /// The hidden tiles are just one way that they could lie.
    pub table: Table,
    /// The teller's.
    pub seat: usize,
    /// By seat, the name that the moves give it, if any.
    pub names: Vec<Option<String>>,
}

impl OwnHand {
    /// The scores of `start` have the teller's side first. Without a `seat`, the moves have to show it.
    pub fn new(
        rules: &Rules,
        start: Start,
        seat: Option<usize>,
        dealt: TileSet,
        transcript: &Transcript,
    ) -> Result<Self> {
        check_has_no_engine(dealt, rules, &start)?;
        if dealt.len() != usize::from(rules.hand) {
            let listed = counted(dealt.len() as u64, "tile");
            bail!(
                "the hand lists {listed}, but {} deals {}; give it as it was dealt, and check the rules",
                rules.title(),
                rules.hand
            );
        } else if transcript.moves.is_empty() && seat.is_none() {
            bail!("there are no moves to review");
        }
        let nothing = InformationSet::before_play(rules, start, TileSet::EMPTY);
        let readings = HistoryReader::readings(nothing, transcript, true)?;
        let mut hands = any_of(readings.map(|reading| reading?.for_whoever_had(seat, dealt)))?;
        let first = hands.remove(0);
        match hands.iter().find(|other| other.table.history() != first.table.history()) {
            Some(other) => Err(unclear_turn(&first.table, &other.table, &transcript.moves)),
            None => Ok(first),
        }
    }
}

impl HistoryReader<'_> {
    /// The teller is `You`, or else lays most of the `dealt` tiles, so that a slip is blamed on the move that has it.
    fn for_whoever_had(self, seat: Option<usize>, dealt: TileSet) -> Result<OwnHand> {
        if let Some(seat) = seat.or(self.seating.seat_of_you()) {
            return self.for_seat(seat, dealt);
        }
        let lays = |seat: usize| {
            let events = self.known.events.iter().zip(&self.numbers);
            events.filter_map(move |(&(mover, action), number)| match action {
                Action::Play(play) if mover == seat && dealt.has(play.tile) => Some((play, number)),
                _ => None,
            })
        };
        let seats = 0..self.known.rules.players();
        let most = seats.clone().map(|seat| lays(seat).count()).max().unwrap_or(0);
        let told_by = |seat: usize| {
            self.clone().for_seat(seat, dealt).or_else(|error| match lays(seat).next() {
                Some((play, number)) => bail!(
                    "{error}\nYou are taken to be {}, who lays your {} at move {number}.",
                    self.name_of(seat).unwrap_or("the player".into()),
                    Bracketed(play.domino())
                ),
                None => Err(error),
            })
        };
        let hands: Vec<_> = seats.filter(|&seat| lays(seat).count() == most).map(told_by).collect();
        if most == 0 && hands.iter().flatten().count() != 1 {
            bail!(
                "no tile of the hand is among the moves; check it, and write `You` before each move of yours"
            );
        }
        Ok(any_of(hands.into_iter())?.remove(0))
    }

    fn for_seat(mut self, seat: usize, dealt: TileSet) -> Result<OwnHand> {
        (self.known.seat, self.known.hand, self.known.has_turn) = (seat, dealt, false);
        self.known.received = dealt.tiles().collect();
        for event in 0..self.known.events.len() {
            let number = self.numbers[event];
            self.follow_own_tiles(event)
                .map_err(|error| error.at(format_args!("move {number}")))?;
        }
        Ok(OwnHand { table: self.table()?, seat, names: self.seating.written() })
    }

    /// Holds one `event` against the teller's tiles, and brings those up to date.
    fn follow_own_tiles(&mut self, event: usize) -> Result<()> {
        let ((seat, action), hand) = (self.known.events[event], self.known.hand);
        let (is_own, fitting) = (seat == self.known.seat, hand & self.fitted[event]);
        let name = || self.name_of(seat).unwrap_or("another player".into());
        match action {
            Action::Play(play) if is_own && !hand.has(play.tile) => {
                let tile = Bracketed(play.domino());
                bail!(
                    "it is your turn, but {tile} isn't among your {hand}; is a tile wrong, or a pass missing?"
                )
            }
            Action::Play(play) if !is_own && hand.has(play.tile) => {
                let tile = Bracketed(play.domino());
                bail!(
                    "{tile} is in your hand, but {} lays it; is a tile wrong, or a pass missing?",
                    name()
                )
            }
            Action::Play(play) => self.known.hand -= TileSet::only(play.tile),
            _ if is_own && !fitting.is_empty() => {
                bail!(
                    "you can't {action} while you hold {fitting}; is a tile at the wrong end, or a move missing?"
                )
            }
            Action::Draw if is_own => {
                let tile = self.own_draw(event)?;
                self.known.hand |= TileSet::only(tile);
                self.known.received.push(tile);
            }
            _ => {}
        }
        Ok(())
    }

    /// The tile that the teller drew at this `event`: one that is named, or else the one that was laid at once.
    fn own_draw(&self, event: usize) -> Result<Tile> {
        let number = self.numbers[event];
        let Written::Draw { named, .. } = self.seating.transcript.moves[number - 1] else {
            unreachable!("a draw is only ever read from a draw")
        };
        let dealt: TileSet =
            self.known.received[..self.known.rules.hand.into()].iter().copied().collect();
        let left = named - self.known.received.iter().copied().collect();
        let kept = left - self.fitted[event];
        match (self.known.events.get(event + 1), kept.lightest().or(left.lightest())) {
            _ if named.meets(dealt) => {
                bail!("{} can't be drawn: it was dealt to you", named & dealt)
            }
            (_, Some(tile)) => Ok(tile),
            (Some(&(seat, Action::Play(play))), None) if seat == self.known.seat => Ok(play.tile),
            _ => bail!("name each tile that you drew and kept, as in `draws 2-5`"),
        }
    }
}
