//! How written moves are matched to the layout, and followed at a table.

use smallvec::{SmallVec, smallvec};

use crate::error::{Error, Result, bail};
use crate::game::{Action, End, Ending, Move, PublicState, SeatNames, Spot, Table, View, Written};
use crate::text::counted;
use crate::tile::{Bracketed, Dashed, Domino, TileSet};

type Ways = SmallVec<[Move; 4]>;

impl PublicState {
    /// The different ways to lay `domino`, at `spot` if one is named. There is always at least one.
    ///
    /// An opening tile goes with its top number at the head.
    #[inline]
    pub fn ways_to_lay(&self, domino: Domino, spot: Option<Spot>) -> Result<Ways> {
        let (layout, tile, shown) = (&self.layout, self.rules.tile(domino)?, Bracketed(domino));
        if layout.awaits_lead() {
            if !layout.open().has(tile) {
                bail!(IllegalMove, "{} has to be led, not {shown}", layout.open());
            } else if let Some(Spot::On(number)) = spot {
                bail!(IllegalMove, "{shown} is the first tile, so it can't go on a {number}");
            } else if let Some(Spot::End(end)) = spot
                && end.is_train()
            {
                bail!(IllegalMove, "there is no `{end}`: these rules have just one train");
            }
            let end = if domino.top() <= domino.bottom() { End::Head } else { End::Tail };
            return Ok(smallvec![Move { end, ..layout.place(tile) }]);
        }
        let ends = match &spot {
            Some(Spot::End(end)) => std::slice::from_ref(end),
            _ => self.rules.ends(),
        };
        let mut ways = Ways::new();
        for &end in ends {
            let Some(covered) = layout.number(end) else { continue };
            let play = Move { tile, end, covered, opens: false };
            let is_meant = !matches!(spot, Some(Spot::On(number)) if number != covered);
            let is_known = |way: &Move| layout.are_alike(way.end, end);
            if is_meant && layout.accepts(play) && !ways.iter().any(is_known) {
                ways.push(play);
            }
        }
        if !ways.is_empty() {
            return Ok(ways);
        }
        let place = match spot {
            None => String::new(),
            Some(Spot::On(number)) => format!(" on a {number}"),
            Some(Spot::End(end)) => match layout.why_closed(end) {
                Some(why) => bail!(IllegalMove, "{why}"),
                None if end.is_train() => format!(" on {end}"),
                None => format!(" at the {end}"),
            },
        };
        let open = layout.what_is_open(&self.describe_ends());
        bail!(IllegalMove, "{shown} doesn't fit{place}: {open}")
    }

    /// The move meant by a tile and, unless it is beyond doubt, an end.
    pub fn resolve(&self, domino: Domino, spot: Option<Spot>) -> Result<Move> {
        match self.ways_to_lay(domino, spot)?[..] {
            [play] => Ok(play),
            ref ways => {
                let is_by_number = self.layout.two_ends().is_some();
                let written = |way: &Move| match is_by_number {
                    true => format!("`{} on {}`", Dashed(domino), way.covered),
                    false => format!("`{} {}`", Dashed(domino), way.end),
                };
                bail!(
                    IllegalMove,
                    "{} fits more than one end ({}); say which, as in {}",
                    Bracketed(domino),
                    self.describe_ends(),
                    ways.iter().map(written).collect::<Vec<_>>().join(" or ")
                )
            }
        }
    }

    /// The ends that the seat to move may use, such as `head 2, tail 5`.
    pub fn describe_ends(&self) -> String {
        let ends = self.layout.ends().filter(|&(end, _)| self.layout.allows(self.seat(), end));
        let named = |(end, number): (End, u8)| end.showing(number);
        ends.map(named).collect::<Vec<_>>().join(", ")
    }
}

impl View<'_> {
    /// The legal moves that `text` can mean: one, or more if it leaves out an end that matters.
    ///
    /// It takes any spelling that the command does, such as `2-5 head`, `(5,2) L` or `52 on 5`.
    pub fn find_moves(&self, text: &str) -> Result<Vec<Move>, Error> {
        match Written::read(text, self.rules())? {
            _ if self.playable().is_empty() => {
                bail!(IllegalMove, "seat {} has no move to make", self.seat())
            }
            Written::Draw { .. } => {
                bail!(IllegalMove, "you can't draw while you have a tile that fits")
            }
            Written::Pass => bail!(IllegalMove, "you can't pass while you have a tile that fits"),
            Written::Play(domino, _) if !self.hand().has(self.rules().tile(domino)?) => {
                bail!(IllegalMove, "you don't hold {}", Bracketed(domino))
            }
            Written::Play(domino, spot) => {
                self.table().state().ways_to_lay(domino, spot).map(Ways::into_vec)
            }
        }
    }
}

/// Follows a transcript at a table, checking its names.
pub(crate) struct Follower<'a> {
    pub seating: SeatNames<'a>,
    /// How many seats have had their turn to pass since play was blocked.
    late_passes: usize,
}

impl<'a> Follower<'a> {
    pub fn new(seating: SeatNames<'a>) -> Self {
        Self { seating, late_passes: 0 }
    }

    /// Follows the move at this `index`, which is the next.
    pub fn follow(&mut self, table: &mut Table, index: usize) -> Result<()> {
        let written = self.seating.transcript.moves[index];
        // Draws and passes may be left out, so the one that is written may be a later seat's.
        while let Some(forced) = table.state().forced() {
            let is_told = matches!(
                (forced, written),
                (Action::Draw, Written::Draw { .. }) | (Action::Pass, Written::Pass)
            );
            if is_told && self.seating.allows(index, table.state().seat()) {
                break;
            }
            table.draw_or_pass();
        }
        let state = table.state();
        match (state.ending, written) {
            (None, _) => self.seating.seat(index, state.seat())?,
            (Some(Ending::Blocked), Written::Pass) if self.late_passes < state.rules.players() => {
                return self.pass_late(state, index);
            }
            _ => {}
        }
        table.follow(written)
    }

    /// People who can't see each other's tiles find that play is blocked by passing in turn.
    fn pass_late(&mut self, state: &PublicState, index: usize) -> Result<()> {
        let seat = |turns| state.rules.seat_later(state.seat(), turns);
        let mut round = self.late_passes..state.rules.players();
        let turns = round.find(|&turns| self.seating.allows(index, seat(turns)));
        let turns = turns.unwrap_or(self.late_passes);
        self.late_passes = turns + 1;
        self.seating.seat(index, seat(turns))
    }
}

impl Table {
    /// Follows one written move, first making any draws and passes that were left out before it.
    pub fn follow(&mut self, written: Written) -> Result<()> {
        while let Some(forced) = self.draw_or_pass() {
            match (forced, written) {
                (Action::Draw, Written::Draw { count, named }) => {
                    return self.draw_on(count, named);
                }
                (Action::Pass, Written::Pass) => return Ok(()),
                _ => {}
            }
        }
        let state = self.state();
        let seat = state.seat();
        match written {
            _ if state.is_over() => bail!(IllegalMove, "the hand is already over"),
            Written::Draw { .. } => {
                bail!(IllegalMove, "seat {seat} can't draw: it can play {}", state.playable())
            }
            Written::Pass => {
                bail!(IllegalMove, "seat {seat} can't pass: it can play {}", state.playable())
            }
            Written::Play(domino, spot) => {
                if !state.hands[seat].has(self.rules().tile(domino)?) {
                    bail!(
                        IllegalMove,
                        "it is seat {seat}'s turn, and it doesn't hold {}",
                        Bracketed(domino)
                    );
                }
                self.play(state.resolve(domino, spot)?);
                Ok(())
            }
        }
    }

    /// Goes on from a first draw to `count` of them. The `named` tiles have to be drawn in this turn.
    fn draw_on(&mut self, count: usize, named: TileSet) -> Result<()> {
        let (seat, mut to_the_end) = (self.state().seat(), *self.state());
        let earlier =
            self.history().iter().rev().take_while(|event| event.action() == Action::Draw);
        let first = to_the_end.drawn() - earlier.count();
        while to_the_end.forced() == Some(Action::Draw) {
            to_the_end.draw_or_pass(self.deal());
        }
        let drawn: TileSet =
            self.deal().boneyard()[first..to_the_end.drawn()].iter().copied().collect();
        let left = 1 + to_the_end.drawn() - self.state().drawn();
        if count > left {
            bail!(
                IllegalMove,
                "seat {seat} draws {} here, not {count}",
                counted(left as u64, "tile")
            );
        } else if !(named - drawn).is_empty() {
            bail!(IllegalMove, "seat {seat} draws {drawn}, not {}", named - drawn);
        }
        (1..count).for_each(|_| _ = self.draw_or_pass());
        Ok(())
    }
}
