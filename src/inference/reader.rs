//! Following written moves with no hand in view but one's own.

use super::information_set::InformationSet;
use crate::error::{Error, Result, bail};
use crate::game::{Action, End, Name, PublicState, SeatNames, Spot, Transcript, Written};
use crate::rules::MAX_SEATS;
use crate::tile::{Bracketed, Tile, TileSet};

/// Follows a history as far as the public can check it.
#[derive(Clone)]
pub(super) struct HistoryReader<'a> {
    pub seating: SeatNames<'a>,
    pub known: InformationSet,
    pub public: PublicState,
    pub sizes: [usize; MAX_SEATS],
    /// By seat, the tiles that it is said to have drawn and has yet to play.
    pub drawn: [TileSet; MAX_SEATS],
    /// For each event, the number of the written move that tells of it, and the tiles that then fitted.
    pub numbers: Vec<usize>,
    pub fitted: Vec<TileSet>,
    /// Whether the moves may go on to a player's last tile.
    may_finish: bool,
    /// The passes in a row with nothing left to draw.
    idle: usize,
}

impl<'a> HistoryReader<'a> {
    /// Every way to read the whole of a `transcript`, from what is `known` before it.
    pub fn readings(
        known: InformationSet,
        transcript: &'a Transcript,
        may_finish: bool,
    ) -> Result<impl Iterator<Item = Result<Self>>> {
        let seating = SeatNames::new(transcript, &known.rules, known.rules.numbers_seats());
        let mut readings = vec![Self::new(known, seating, may_finish)];
        for (place, &written) in transcript.moves.iter().enumerate() {
            let turns = readings.into_iter().flat_map(|reading| reading.turns(place));
            readings = any_of(turns.map(|it| it?.follow(written, place + 1)))?;
        }
        Ok(readings.into_iter().flat_map(|reading| reading.turns(transcript.moves.len())))
    }

    fn new(known: InformationSet, seating: SeatNames<'a>, may_finish: bool) -> Self {
        let public = PublicState::new(&known.rules, &known.start, known.turn, known.rules.tiles());
        let sizes = [known.rules.hand.into(); MAX_SEATS];
        Self {
            seating,
            known,
            public,
            sizes,
            drawn: [TileSet::EMPTY; MAX_SEATS],
            numbers: Vec::new(),
            fitted: Vec::new(),
            may_finish,
            idle: 0,
        }
    }

    /// The ways that play can go on, after this many written `moves`.
    ///
    /// Nothing shows where an opening chain stops, so there it may be this seat's move or the next's.
    /// The likelier comes first: the chain goes on if the next move names its train.
    fn turns(self, moves: usize) -> Vec<Result<Self>> {
        if !self.public.layout.is_chaining() {
            return vec![Ok(self)];
        }
        let mut stopped = self.clone();
        stopped.public.end_turn();
        (stopped.known.seat, stopped.known.turn) = (stopped.public.seat(), stopped.public.seat());
        let (own, after) = (self.known.seat, stopped.known.seat);
        let own_train = End::train_of(own).map(Spot::End);
        let transcript = self.seating.transcript;
        let seat = transcript.names_after(moves).find_map(|name| match name {
            Name::Seat(seat) => Some(*seat),
            Name::Word(_) => None,
        });
        match (seat, transcript.moves.get(moves).copied()) {
            (Some(seat), _) if seat == own => vec![Ok(self)],
            (Some(seat), _) if seat == after => vec![Ok(stopped)],
            (Some(seat), _) => vec![Err(Error::input(format_args!(
                "after move {} the turn is seat {own}'s or seat {after}'s, not seat {seat}'s",
                self.numbers.last().unwrap_or(&0)
            )))],
            (None, Some(Written::Play(_, spot))) if spot == own_train => {
                vec![Ok(self), Ok(stopped)]
            }
            (None, _) => vec![Ok(stopped), Ok(self)],
        }
    }

    /// Follows the written move that has this `number`.
    fn follow(mut self, written: Written, number: usize) -> Result<Self> {
        let seated = self.seating.seat(number - 1, self.known.seat);
        seated
            .and_then(|()| self.follow_each(written))
            .map_err(|error| error.at(format_args!("move {number}")))?;
        self.numbers.resize(self.known.events.len(), number);
        Ok(self)
    }

    /// What the moves call `seat`, if anything.
    pub fn name_of(&self, seat: usize) -> Option<String> {
        self.seating.written().swap_remove(seat)
    }

    /// Whether everyone can tell that play is blocked.
    pub fn is_blocked(&self) -> bool {
        let is_spent = (self.public.layout.fitting()
            & (self.known.rules.tiles() - self.public.laid))
            .is_empty();
        self.public.drawable() == 0 && is_spent || self.idle >= self.passes_that_block()
    }

    fn passes_that_block(&self) -> usize {
        self.known.rules.players() * self.public.layout.rounds_to_block()
    }

    fn follow_each(&mut self, written: Written) -> Result<()> {
        let Written::Draw { count, named } = written else { return self.step(written) };
        let seen = self.drawn.iter().fold(self.public.laid, |seen, &drawn| seen | drawn) & named;
        if !seen.is_empty() {
            bail!("{seen} can't be drawn: it has left the boneyard already");
        }
        self.drawn[self.known.seat] |= named;
        (0..count).try_for_each(|_| self.step(written))
    }

    /// Follows one play, pass or draw.
    fn step(&mut self, written: Written) -> Result<()> {
        let InformationSet { rules, start, seat, hand, .. } = self.known;
        let may_draw = self.public.when_stuck() == Action::Draw;
        let action = match written {
            _ if self.sizes.contains(&0) => {
                bail!(
                    IllegalMove,
                    "the hand is already over: the move before was a player's last tile"
                )
            }
            _ if self.idle >= self.passes_that_block() => {
                bail!(IllegalMove, "the hand is already over: everyone has passed")
            }
            Written::Draw { .. } | Written::Pass if self.public.layout.awaits_lead() => {
                bail!(IllegalMove, "a hand starts with a tile")
            }
            Written::Draw { .. } | Written::Pass if self.public.layout.is_chaining() => {
                bail!(IllegalMove, "an opening chain ends with no draw or pass")
            }
            Written::Draw { .. } if !may_draw => bail!(IllegalMove, "no tile may be drawn here"),
            Written::Pass if may_draw => {
                bail!(IllegalMove, "a player who can't play has to draw here, not pass")
            }
            Written::Draw { .. } => Action::Draw,
            Written::Pass => Action::Pass,
            Written::Play(domino, _) if hand.contains(domino) => {
                bail!(IllegalMove, "{} is both in the hand and on the table", Bracketed(domino))
            }
            Written::Play(domino, _)
                if rules
                    .starting_double(start.hand_number)
                    .is_some_and(|it| Some(it) == Tile::new(domino)) =>
            {
                bail!(
                    IllegalMove,
                    "{} is this hand's engine, so nobody plays it",
                    Bracketed(domino)
                )
            }
            Written::Play(domino, _) if self.public.laid.contains(domino) => {
                bail!(IllegalMove, "{} is already on the table", Bracketed(domino))
            }
            Written::Play(domino, end) => Action::Play(self.public.resolve(domino, end)?),
        };
        self.known.events.push((seat, action));
        self.fitted.push(self.public.layout.open());
        match action {
            Action::Draw => self.sizes[seat] += 1,
            Action::Play(_) if self.sizes[seat] == 1 && !self.may_finish => {
                bail!("that was the player's last tile, so the hand is over")
            }
            Action::Play(play) => {
                self.drawn[seat] -= TileSet::only(play.tile);
                if self.drawn.iter().any(|drawn| drawn.has(play.tile)) {
                    bail!("{} was drawn by another player", Bracketed(play.domino()));
                }
                self.sizes[seat] -= 1;
            }
            Action::Pass => {}
        }
        let is_idle = action == Action::Pass && !self.public.has_drawn;
        self.idle = if is_idle { self.idle + 1 } else { 0 };
        self.public.apply(action);
        (self.known.seat, self.known.turn) = (self.public.seat(), self.public.seat());
        Ok(())
    }
}

/// The readings that work, or if none does, why the first doesn't.
pub(super) fn any_of<T>(readings: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    let (working, failed): (Vec<_>, Vec<_>) = readings.partition(Result::is_ok);
    if working.is_empty() { failed } else { working }.into_iter().collect()
}
