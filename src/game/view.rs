//! What one seat can see.

use std::fmt;
use std::hint::select_unpredictable;

use fearless_simd::Level;

use super::seeds::PlayerSeed;
use super::{Action, Deal, End, Ending, Event, Foot, Layout, Move, Moves, Start, Table};
use crate::cpu::accelerated;
use crate::rules::Rules;
use crate::tile::{Domino, Tile, TileSet};

/// What one seat can see: its hand, the layout, the public history, and counts.
///
/// No hidden tile can be reached from a view. That stops slips, not fraud: code that knows a run's
/// seed can deal its tiles again, and partners can share memory.
#[derive(Clone, Copy)]
pub struct View<'a> {
    table: &'a Table,
    seat: usize,
    has_turn: bool,
    player_seed: PlayerSeed,
}

/// Shows no hidden tile.
impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View")
            .field("seat", &self.seat)
            .field("hand", &self.hand())
            .field("history", &self.history())
            .finish_non_exhaustive()
    }
}

impl Table {
    /// What the seat to move can see, in a hand that isn't over.
    #[inline]
    pub fn view(&self, player_seed: PlayerSeed) -> View<'_> {
        View { table: self, seat: self.state.seat(), has_turn: true, player_seed }
    }
}

impl<'a> View<'a> {
    /// What any seat can see. It has moves only on its turn.
    pub(crate) fn of_seat(table: &'a Table, seat: usize, player_seed: PlayerSeed) -> Self {
        let has_turn = table.state.seat() == seat && !table.state.is_over();
        Self { table, seat, has_turn, player_seed }
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> &'a Rules {
        self.table.rules()
    }

    /// Whose view this is.
    #[inline]
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// The tiles in this seat's hand.
    #[inline]
    pub fn hand(&self) -> TileSet {
        self.table.state.hands[self.seat]
    }

    /// The legal moves, in the order that breaks ties: the heavier tile first, then covering the
    /// higher number, then head, tail, up, down; or with trains one's own, the Mexican train, and the
    /// others in order of play. On a tree, all the ends that show one number are one move.
    ///
    /// On a line with no spinner and no points for the ends, two ends that show one number are listed once, as the head. The
    /// same tile at the tail is legal too, and [alike](Self::are_alike).
    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone + use<'a> {
        Moves::new(self.layout(), self.playable())
    }

    /// The move that `rate` rates highest, with ties going to the first in [`moves`](Self::moves).
    ///
    /// # Panics
    ///
    /// If there is no move. A strategy is only ever asked when it has at least two.
    #[inline(always)]
    pub fn best_move<R: PartialOrd>(&self, mut rate: impl FnMut(Move) -> R) -> Move {
        // Dispatching here lets `rate` count tiles with the CPU's own instruction, wherever it is called from.
        accelerated(
            Level::new(),
            #[inline(always)]
            move || {
                // `rate` is called in one place, so that it is inlined, and the CPU has no winner to guess.
                let best = self.moves().fold(
                    None,
                    #[inline(always)]
                    |best: Option<(Move, R)>, play| {
                        let rated = (play, rate(play));
                        Some(match best {
                            Some(best) => select_unpredictable(rated.1 > best.1, rated, best),
                            None => rated,
                        })
                    },
                );
                best.expect("a seat that is asked to choose has a move").0
            },
        )
    }

    /// The open ends and the numbers they show: none before a line's first play, and with trains every train.
    ///
    /// On a tree they are in ascending order, with repeats, and a [`foot`](Self::foot) isn't among them.
    pub fn ends(&self) -> impl Iterator<Item = (End, u8)> + use<> {
        let layout = *self.layout();
        layout.ends().flat_map(move |end| std::iter::repeat_n(end, layout.count_at(end.0)))
    }

    /// On a tree, the double that has to get more tiles before any other play.
    pub fn foot(&self) -> Option<Foot> {
        self.layout().foot()
    }

    /// With trains or a tree, the double that the hand starts from.
    pub fn engine(&self) -> Option<Domino> {
        self.rules().starting_double(self.start().hand_number).map(Tile::domino)
    }

    /// Whether `end` is a train that its owner has had to mark, so that anyone may play on it.
    pub fn is_marked(&self, end: End) -> bool {
        self.layout().is_marked(end)
    }

    /// The train whose double the seat to move has to cover.
    pub fn open_double(&self) -> Option<End> {
        self.layout().open_double()
    }

    /// Whether `end` is one that this seat could use on its turn, given a tile that fits.
    pub fn may_play_on(&self, end: End) -> bool {
        self.layout().allows(self.seat, end)
    }

    /// Which hand of its game this is, from 0.
    pub fn hand_number(&self) -> u32 {
        self.start().hand_number
    }

    /// Under `carry`, how many hands have been tied since the last one that was won. Each adds 1 to the winner's points.
    pub fn carried(&self) -> u32 {
        self.start().carried
    }

    /// The tiles of the set that would fit after `play`: with trains, where it is laid or on another that this seat may use.
    #[inline]
    pub fn open_after(&self, play: Move) -> TileSet {
        let fresh = TileSet::showing(play.fresh()).only_if(self.layout().leaves_its_end_open(play));
        (self.layout().open_beside(play) | fresh) & self.rules().tiles()
    }

    /// What `play` would score at once, for the ends' total and as a pass bonus.
    ///
    /// It is nothing if it is too little to get in, or under `exact` would overshoot. There a last tile's includes any fixed points for going out.
    pub fn points_for(&self, play: Move) -> u32 {
        let state = &self.table.state;
        match self.rules().scores_in_play() && self.layout().accepts(play) {
            true => state.points_for(play, state.hands[state.seat()].len() == 1),
            false => 0,
        }
    }

    /// Whether the rules say which tile this hand has to be led with.
    pub fn is_lead_forced(&self) -> bool {
        self.start().forces_lead(self.rules())
    }

    /// What the ends add up to, where a play can score for that.
    pub fn end_total(&self) -> Option<u32> {
        self.rules().counts_ends().then(|| self.layout().total())
    }

    /// Whether two moves lay one tile at ends that come to the same.
    pub fn are_alike(&self, one: Move, other: Move) -> bool {
        one.tile == other.tile && self.layout().are_alike(one.end, other.end)
    }

    /// The listed moves, without any that is alike to an earlier one.
    pub(crate) fn distinct_moves(&self) -> Vec<Move> {
        let is_first =
            |&play: &Move| self.moves().find(|&it| self.are_alike(it, play)) == Some(play);
        self.moves().filter(is_first).collect()
    }

    /// The moves to offer a person: those that really differ, in the order of their tiles.
    pub fn choices(&self) -> Vec<Move> {
        let mut choices = self.distinct_moves();
        // Where a last tile goes matters only if that can score.
        if self.hand().len() == 1 && self.end_total().is_none() {
            choices.truncate(1);
        }
        choices.sort_by_key(|play| (play.domino(), play.end()));
        choices
    }

    /// Whether `seat` has shown, by drawing or passing, that no tile in its hand has `number`.
    pub fn lacks(&self, seat: usize, number: u8) -> bool {
        let suit = TileSet::suit(number) & self.rules().tiles();
        let voids = self.table.seen.voids.get(seat).copied().unwrap_or_default();
        !suit.is_empty() && (suit - voids).is_empty()
    }

    /// The tiles on the table, with any engine.
    #[inline]
    pub fn laid(&self) -> TileSet {
        self.table.laid()
    }

    /// The tiles in other hands or in the boneyard.
    #[inline]
    pub fn unseen(&self) -> TileSet {
        self.rules().tiles() - self.laid() - self.hand()
    }

    /// This hand's plays, draws and passes, oldest first.
    pub fn history(&self) -> &'a [Event] {
        self.table.history()
    }

    /// How many tiles `seat` holds.
    ///
    /// # Panics
    ///
    /// If `seat` is 8 or more.
    #[inline]
    pub fn hand_size(&self, seat: usize) -> usize {
        self.table.state.hands[seat].len()
    }

    /// How many tiles are in the boneyard, the reserve included.
    pub fn boneyard_size(&self) -> usize {
        self.rules().boneyard_size() - self.table.state.drawn()
    }

    /// Each side's points so far in the game.
    pub fn scores(&self) -> &'a [u32] {
        &self.table.state.scores[..self.rules().sides()]
    }

    /// A seed for this decision's random choices: fixed by the run, and apart from the deal's stream.
    #[inline]
    pub fn seed(&self) -> u32 {
        self.player_seed.for_decision(self.layout().len())
    }

    #[inline]
    pub(crate) fn player_seed(&self) -> PlayerSeed {
        self.player_seed
    }

    #[inline]
    pub(crate) fn side(&self) -> usize {
        self.rules().side_of(self.seat)
    }

    #[inline]
    pub(crate) fn layout(&self) -> &'a Layout {
        &self.table.state.layout
    }

    /// The tiles that this seat may lay now: none when it isn't its turn.
    #[inline]
    pub(crate) fn playable(&self) -> TileSet {
        if self.has_turn { self.table.state.playable() } else { TileSet::EMPTY }
    }

    /// The same as `moves().count()`, without going through them.
    #[inline]
    pub(crate) fn move_count(&self) -> usize {
        self.layout().move_count(self.playable())
    }

    /// How many more tiles may be drawn.
    #[inline]
    pub(crate) fn drawable(&self) -> usize {
        self.table.state.drawable()
    }

    /// The suits that every tile now in `seat`'s hand is known not to be of.
    #[inline]
    pub(crate) fn voids(&self, seat: usize) -> TileSet {
        self.table.seen.voids[seat]
    }

    /// The suits that `seat` has left open in this hand, each marked by its double. A lead leaves its larger number.
    #[inline]
    pub(crate) fn opened_by_player(&self, seat: usize) -> TileSet {
        self.table.seen.opened[seat] & TileSet::DOUBLES
    }

    /// The same for the whole side of `seat`.
    #[inline]
    pub(crate) fn opened_by_side_of(&self, seat: usize) -> TileSet {
        self.opened_by_player(seat)
            | self.opened_by_player(if self.rules().teams { seat ^ 2 } else { seat })
    }

    /// The tile that opened the hand, once it is laid. Where there is an engine, it is that.
    #[inline]
    pub(crate) fn lead(&self) -> Option<Tile> {
        match self.history().first().map(|event| event.action()) {
            Some(Action::Play(play)) if play.opens => Some(play.tile),
            _ => self.rules().starting_double(self.start().hand_number),
        }
    }

    pub(crate) fn start(&self) -> &'a Start {
        self.table.start()
    }

    pub(crate) fn leader(&self) -> usize {
        self.table.leader()
    }

    pub(crate) fn is_owed_pass_bonus(&self) -> bool {
        self.table.state.is_owed_pass_bonus()
    }

    /// The seat to move.
    pub(crate) fn turn(&self) -> usize {
        self.table.state.seat()
    }

    /// Whether the table was found in mid-hand, with no history.
    pub(crate) fn is_snapshot(&self) -> bool {
        self.table.is_snapshot
    }

    pub(crate) fn is_blocked(&self) -> bool {
        self.table.state.ending == Some(Ending::Blocked)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.table.state.is_over()
    }

    /// Shows `judge` this view with no seed and the leader in seat 0, as it would be if the player had typed it in.
    pub(crate) fn as_told<T>(&self, judge: impl FnOnce(&View) -> T) -> T {
        let (leader, player_seed) = (self.leader(), PlayerSeed::default());
        let seat = self.rules().turns_between(leader, self.seat);
        let turned = (leader > 0).then(|| self.table.with_leader_in(0)).flatten();
        // A search may have supposed other tiles than were dealt, which no replay gives.
        match turned.filter(|table| table.state.hands[seat] == self.hand()) {
            Some(table) => judge(&View { table: &table, seat, player_seed, ..*self }),
            None => judge(&Self { player_seed, ..*self }),
        }
    }

    /// Every tile, hidden or not. No fair player may read it.
    pub(crate) fn table(&self) -> &'a Table {
        self.table
    }

    /// Works out the starting hands from `sample`, which has the hands as they are now, and replays the history.
    ///
    /// `None` unless it reaches this same point.
    pub(crate) fn replay_with(&self, sample: &Deal) -> Option<Table> {
        let (mut deal, mut drawn) = (*sample, 0);
        for event in self.history() {
            match event.action() {
                Action::Play(play) => deal.hands[event.seat()] |= TileSet::only(play.tile),
                Action::Draw if event.seat() == self.seat => {
                    deal.boneyard_mut()[drawn] = self.table.deal.boneyard()[drawn]
                }
                Action::Draw | Action::Pass => {}
            }
            drawn += usize::from(event.action() == Action::Draw);
        }
        let undealt: TileSet = deal.boneyard().iter().copied().collect();
        deal.hands = deal.hands.map(|hand| hand - undealt);
        let table = Table::replay(self.rules(), &deal, *self.start(), self.history())?;
        (!table.state.is_over() && table.state.seat() == self.table.state.seat()).then_some(table)
    }

    /// The table as it would be if the hands and the boneyard were now as in `deal`.
    ///
    /// The boneyard of `deal` keeps the places of the tiles already drawn, whatever it holds there.
    #[inline]
    pub(crate) fn determinize(&self, deal: &Deal) -> Table {
        let mut table = self.table.clone();
        table.state.hands = deal.hands;
        table.deal = *deal;
        table
    }
}
