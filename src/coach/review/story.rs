//! A game to review, from any of the ways that it can be told.

use crate::coach::Names;
use crate::error::{Error, Result, bail};
use crate::game::{
    Action, Event, Game, Position, Record, RecordChecker, Start, Table, Transcript, write_record,
};
use crate::inference::{MatchState, OwnHand, tiles_of};
use crate::rules::{MAX_HANDS, Rules};
use crate::text::taken_back;
use crate::tile::TileSet;

/// One game for a [`Reviewer`](crate::Reviewer): a hand, or the hands of a match.
#[derive(Clone, Debug)]
pub struct Story {
    /// Never empty.
    pub(crate) hands: Vec<Hand>,
    pub(crate) names: Names,
    /// Who told it, if the other hands aren't known.
    pub(crate) teller: Option<usize>,
    /// If it comes from records.
    round_and_game: Option<(Option<u64>, Option<u64>)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Hand {
    pub table: Table,
    /// Where its record starts.
    pub line: u64,
    /// For each event that is a play, its place in the moves as they were written, which may leave out draws and passes.
    pub turns: Vec<Option<usize>>,
    pub taken_back: u32,
}

impl Hand {
    pub fn new(table: Table, line: u64, written: Option<&Transcript>) -> Self {
        let mut places = written.map(|it| it.places_of_plays().into_iter());
        let turn = |(event, place): (&Event, usize)| match event.action() {
            Action::Play(_) => places.as_mut().map_or(Some(place), Iterator::next),
            _ => None,
        };
        Self {
            turns: table.history().iter().zip(1..).map(turn).collect(),
            table,
            line,
            taken_back: 0,
        }
    }

    pub fn record(&self, players: &[&str], round_and_game: Option<(u64, u64)>) -> String {
        write_record(&self.table, players, round_and_game, self.taken_back)
    }
}

impl Story {
    /// The `game` so far, with a name for each seat or with none. Its hands are on lines 1, 2 and so on.
    pub fn from_game(game: &Game, players: &[&str]) -> Self {
        let hands = game.hands().iter().zip(1..);
        let hands = hands.map(|(hand, line)| Hand::new(hand.table.clone(), line, None)).collect();
        let seats = 0..game.position().rules().players();
        Self::new(hands, seats.map(|seat| players.get(seat).map(|&name| name.into())).collect())
    }

    /// One hand as a player tells it: their `hand` as it was dealt, and everyone's `moves`, with every draw and pass.
    ///
    /// Their own draws name the tiles. The leader is seat 0, as in [`Position::from_history`](crate::Position::from_history).
    /// It fails, with the move at fault, if no deal fits.
    pub fn from_moves(
        rules: Rules,
        state: &MatchState,
        hand: &str,
        moves: &str,
    ) -> Result<Self, Error> {
        Self::told(rules, state.start(&rules)?, None, tiles_of("the hand", hand, &rules)?, moves)
    }

    pub(in crate::coach) fn told(
        rules: Rules,
        start: Start,
        seat: Option<usize>,
        dealt: TileSet,
        moves: &str,
    ) -> Result<Self> {
        let transcript = Transcript::read(moves, &rules)?;
        let OwnHand { table, seat, names } = OwnHand::new(&rules, start, seat, dealt, &transcript)?;
        let mut story = Self::new(vec![Hand::new(table, 1, Some(&transcript))], names);
        (story.teller, story.names.viewer) = (Some(seat), Some(seat));
        Ok(story)
    }

    /// The games of some `records`, one at a time. The first fault in them is the last item.
    ///
    /// A record belongs with the one before if it goes on from that hand's scores, with the same round and game.
    pub fn from_records(
        records: impl IntoIterator<Item = Result<Record, Error>>,
    ) -> impl Iterator<Item = Result<Self, Error>> {
        let mut checker = RecordChecker::default();
        let read = move |record: Result<Record>| {
            record.and_then(|record| checker.check(&record).and_then(|()| Self::of_record(&record)))
        };
        let (mut hands, mut has_failed) = (records.into_iter().map(read).peekable(), false);
        std::iter::from_fn(move || {
            let mut game = if has_failed { return None } else { hands.next()? };
            while let Ok(game) = &mut game
                && game.is_to_go_on()
                && let Some(Ok(next)) =
                    hands.next_if(|it| it.as_ref().is_ok_and(|it| game.leads_to(it)))
            {
                game.hands.extend(next.hands);
            }
            has_failed = game.is_err();
            Some(game)
        })
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        self.hands[0].table.rules()
    }

    /// What its seats are called.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// Each of its hands, as far as it goes. If a player told it, the hidden tiles are just one way that they could lie.
    pub fn hands(&self) -> Vec<Position> {
        self.hands.iter().map(|hand| Position::of(hand.table.clone())).collect()
    }

    /// The record of each hand, unless a player told it, and so the deal isn't known.
    pub fn records(&self) -> Option<Vec<String>> {
        let players: Option<Vec<&str>> = self.names.players.iter().map(Option::as_deref).collect();
        let players = players.unwrap_or_default();
        let records = self.hands.iter().map(|hand| hand.record(&players, Some((0, 0))));
        self.teller.is_none().then(|| records.collect())
    }

    /// The line on which its first record starts, or 1 if it has none.
    pub fn line(&self) -> u64 {
        self.hands[0].line
    }

    /// Such as `line 3: classic`, or just the rules if it isn't from a record. It says if moves were taken back.
    pub fn title(&self) -> String {
        let place = self.round_and_game.map(|_| format!("line {}: ", self.line()));
        let times = self.hands.iter().fold(0, |sum: u32, it| sum.saturating_add(it.taken_back));
        place.into_iter().chain([self.rules().title()]).chain(taken_back(times)).collect()
    }

    pub(in crate::coach) fn new(hands: Vec<Hand>, players: Vec<Option<String>>) -> Self {
        let names = Names::new(*hands[0].table.rules(), players);
        Self { hands, names, teller: None, round_and_game: None }
    }

    fn of_record(record: &Record) -> Result<Self> {
        let (table, mut names) = record.table_and_names()?;
        names
            .iter_mut()
            .zip(record.players())
            .for_each(|(name, player)| *name = Some(player.clone()));
        let hand = Hand::new(table, record.line(), Some(&record.transcript));
        let hands = vec![Hand { taken_back: record.taken_back(), ..hand }];
        Ok(Self {
            round_and_game: Some((record.round(), record.game())),
            ..Self::new(hands, names)
        })
    }

    fn is_to_go_on(&self) -> bool {
        self.rules().is_match() && self.hands.len() < MAX_HANDS as usize
    }

    fn leads_to(&self, next: &Self) -> bool {
        let (last, start) = (&self.hands[self.hands.len() - 1].table, next.hands[0].table.start());
        let mut end = *last.state();
        end.skip_to_play(last.deal());
        let due = end.outcome().and_then(|outcome| outcome.next_hand(self.rules(), last.leader()));
        (self.rules(), self.round_and_game) == (next.rules(), next.round_and_game)
            && start.hand_number > 0
            && due.is_some_and(|due| (due.scores, due.carried) == (start.scores, start.carried))
    }

    /// The story and the seats to review, if `wanted` is the only one. A teller is moved round to that seat.
    pub(super) fn for_seat(&self, wanted: Option<usize>) -> Result<(Self, Vec<usize>)> {
        let (rules, mut story) = (self.rules(), self.clone());
        match (wanted, self.teller) {
            (Some(seat), _) if seat >= rules.players() => {
                bail!("there is no seat {seat}: the seats are 0 to {}", rules.players() - 1)
            }
            (Some(seat), Some(teller)) if seat != teller => {
                let (table, turns) = (&self.hands[0].table, rules.turns_between(teller, seat));
                let turned = table.with_leader_in(turns).filter(|_| !rules.numbers_seats());
                let Some(turned) = turned else {
                    bail!("by these moves, the hand is seat {teller}'s, not seat {seat}'s")
                };
                (story.hands[0].table, story.teller, story.names.viewer) = (turned, wanted, wanted);
                story.names.players.rotate_right(turns);
            }
            _ => {}
        }
        Ok((
            story,
            wanted.or(self.teller).map_or_else(|| (0..rules.players()).collect(), |it| vec![it]),
        ))
    }
}
