//! One hand, with its deal and its history.

use smallvec::SmallVec;

use super::{
    Action, Deal, End, Ending, Event, Move, Outcome, PublicState, Start, State, voids_when_stuck,
};
use crate::rules::{MAX_SEATS, Rules};
use crate::tile::TileSet;

/// Nearly every hand has fewer events than this, and so needs no allocation.
const USUAL_EVENTS: usize = 256;

/// What everyone at the table has seen, summed up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seen {
    /// By seat, the suits that its whole hand is known to lack.
    pub voids: [TileSet; MAX_SEATS],
    /// By seat, the suits that it has left open.
    pub opened: [TileSet; MAX_SEATS],
}

/// One hand from the deal on: the position, and all that has happened in public.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(super) state: State,
    pub(super) seen: Seen,
    pub(super) deal: Deal,
    start: Start,
    leader: usize,
    history: SmallVec<[Event; USUAL_EVENTS]>,
    /// Whether it was found in mid-hand, so that the deal and the history are only from then on.
    pub(super) is_snapshot: bool,
}

impl Table {
    /// The table after `history`, unless this deal doesn't allow just those events.
    pub fn replay(rules: &Rules, deal: &Deal, start: Start, history: &[Event]) -> Option<Self> {
        let mut table = Self::new(rules, deal, start);
        for event in history {
            match event.action {
                Action::Play(play) if !table.state.is_over() && table.state.allows(play) => {
                    table.play(play)
                }
                _ => _ = table.draw_or_pass()?,
            }
        }
        (table.history() == history).then_some(table)
    }

    /// The table after just the first so many `events` of its history.
    pub fn rewound(&self, events: usize) -> Self {
        let history = &self.history[..events.min(self.history.len())];
        Self::replay(self.rules(), &self.deal, self.start, history)
            .expect("a hand's own history replays")
    }

    /// The same hand with everyone moved round, so that the leader sits in `seat`. `None` if the rules seat the leader.
    pub fn with_leader_in(&self, seat: usize) -> Option<Self> {
        let rules = self.rules();
        let moved = |old| rules.seat_later(old, rules.turns_between(self.leader, seat));
        let (mut deal, mut start) = (self.deal, self.start);
        for old in 0..rules.players() {
            deal.hands[moved(old)] = self.deal.hands[old];
            start.scores[rules.side_of(moved(old))] = self.start.scores[rules.side_of(old)];
        }
        start.leader = start.leader.map(moved);
        let mut history = self.history.clone();
        for event in &mut history {
            event.seat = moved(event.seat()) as u8;
            if let Action::Play(Move { end, .. }) = &mut event.action {
                *end = end.owner().map(moved).and_then(End::train_of).unwrap_or(*end);
            }
        }
        Self::replay(rules, &deal, start, &history).filter(|table| table.leader == seat)
    }

    #[inline(always)]
    pub fn new(rules: &Rules, deal: &Deal, start: Start) -> Self {
        let state = State::new(rules, deal, &start);
        let (seen, history) = (Seen::default(), SmallVec::new());
        Self { state, seen, deal: *deal, start, leader: state.seat(), history, is_snapshot: false }
    }

    /// The same as a new table by these rules, in the room that this one has.
    #[inline(always)]
    pub fn restart(&mut self, deal: &Deal, start: Start) {
        let Self { state, seen, deal: own_deal, start: own_start, leader, history, is_snapshot } =
            self;
        *state = State::new(&state.rules, deal, &start);
        (*seen, *own_deal, *own_start) = (Seen::default(), *deal, start);
        (*leader, *is_snapshot) = (state.seat(), false);
        history.clear();
    }

    /// A table that is found in mid-hand, with each seat's `voids`. `deal` has the hands as they are now.
    pub fn mid_hand(
        public: PublicState,
        start: Start,
        deal: &Deal,
        voids: [TileSet; MAX_SEATS],
    ) -> Self {
        let (state, seen) =
            (State::mid_hand(public, deal.hands), Seen { voids, ..Seen::default() });
        Self {
            state,
            seen,
            deal: *deal,
            start,
            leader: 0,
            history: SmallVec::new(),
            is_snapshot: true,
        }
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.state.rules
    }

    #[inline]
    pub fn state(&self) -> &State {
        &self.state
    }

    #[inline]
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    pub fn start(&self) -> &Start {
        &self.start
    }

    #[inline]
    pub fn leader(&self) -> usize {
        self.leader
    }

    #[inline]
    pub fn laid(&self) -> TileSet {
        self.state.laid
    }

    pub fn history(&self) -> &[Event] {
        &self.history
    }

    /// The tiles that have been laid, in order.
    pub fn plays(&self) -> impl DoubleEndedIterator<Item = Move> + Clone {
        self.history.iter().filter_map(|event| match event.action {
            Action::Play(play) => Some(play),
            Action::Draw | Action::Pass => None,
        })
    }

    /// Makes a move that the position [allows](State::allows).
    #[inline(always)]
    pub fn play(&mut self, play: Move) {
        // Both ways are the same code. Inlined after this test, it loses all that a plain line doesn't need.
        match !play.opens && self.state.is_plain_and_scoreless() {
            true => self.note_and_play(play),
            false => self.play_by_any_rules(play),
        }
    }

    #[inline(never)]
    fn play_by_any_rules(&mut self, play: Move) {
        self.note_and_play(play);
    }

    #[inline(always)]
    fn note_and_play(&mut self, play: Move) {
        let seat = self.state.seat();
        let is_in_chain = self.state.layout.is_opening(seat);
        self.state.play(play);
        self.seen.opened[seat] |= TileSet::showing(play.fresh());
        if is_in_chain && self.state.seat() != seat {
            self.note_stuck(seat, TileSet::showing(play.fresh()), false);
        }
        self.history.push(Event { seat: seat as u8, action: Action::Play(play) });
    }

    /// Makes one draw or pass, if that is what the turn calls for.
    #[inline(always)]
    pub fn draw_or_pass(&mut self) -> Option<Action> {
        let (seat, has_drawn, open) =
            (self.state.seat(), self.state.has_drawn, self.state.layout.open());
        let action = self.state.draw_or_pass(&self.deal)?;
        self.note_stuck(seat, open, has_drawn);
        self.history.push(Event { seat: seat as u8, action });
        Some(action)
    }

    #[inline(always)]
    fn note_stuck(&mut self, seat: usize, open: TileSet, has_drawn: bool) {
        self.seen.voids[seat] = voids_when_stuck(self.seen.voids[seat], open, has_drawn);
    }

    /// Calls `look` on the table after a legal play or a forced pass, and then takes that back.
    #[inline(always)]
    pub fn trying<T>(&mut self, action: Action, look: impl FnOnce(&mut Self) -> T) -> T {
        let (state, seat) = (self.state, self.state.seat());
        let seen = (self.seen.voids[seat], self.seen.opened[seat]);
        match action {
            Action::Play(play) => self.play(play),
            Action::Draw | Action::Pass => _ = self.draw_or_pass(),
        }
        let found = look(self);
        self.history.pop();
        self.state = state;
        (self.seen.voids[seat], self.seen.opened[seat]) = seen;
        found
    }

    /// Gives `seat` other tiles, with which the hand isn't over.
    #[inline(always)]
    pub fn suppose(&mut self, seat: usize, hand: TileSet) {
        (self.state.hands[seat], self.state.ending) = (hand, None);
    }

    /// Gives `seat` other tiles, with which the hand has this `ending`, and scores it.
    #[inline(always)]
    pub fn suppose_over(&mut self, seat: usize, hand: TileSet, ending: Ending) -> Option<Outcome> {
        (self.state.hands[seat], self.state.ending) = (hand, Some(ending));
        self.state.outcome()
    }

    /// Draws and passes until someone can play, which it tells, or the hand is over.
    #[inline(always)]
    pub fn skip_to_play(&mut self) -> bool {
        while self.draw_or_pass().is_some() {}
        !self.state.is_over()
    }
}
