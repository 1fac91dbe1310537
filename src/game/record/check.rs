//! Checks that each hand of a match starts as the hand before left it.

use super::parsed::Record;
use super::place::Place;
use crate::error::{Error, Result, bail};
use crate::game::{Start, Table};
use crate::rules::{MAX_HANDS, Rules};

/// Checks records in the order of their file. It remembers only the last, so a match's hands must
/// stand together.
#[derive(Debug, Default)]
pub struct RecordChecker {
    before: Option<Before>,
}

#[derive(Debug)]
struct Before {
    place: Place,
    round_and_game: Option<(u64, u64)>,
    rules: Rules,
    players: Vec<String>,
    /// The hands of its game so far, if the first was among the records.
    hands: Option<u32>,
    next: Next,
}

/// What may follow a hand within its game.
#[derive(Clone, Copy, Debug)]
pub(super) enum Next {
    Hand(Start),
    GameOver,
    Unfinished,
    /// The hand had a fault, which shouldn't be blamed on the next one too.
    Unknown,
}

/// How a hand starts if its deal is right, and then what may follow if its moves are.
pub(super) type Replayed = Result<(Start, Result<Next>)>;

impl Record {
    /// The part of its check that needs no other record, and so can be done ahead on any thread.
    pub(super) fn replayed(&self) -> &Replayed {
        self.replayed.get_or_init(|| {
            let mut table = self.dealt()?;
            let next = self.follow(&mut table).map(|_| what_follows(&table));
            Ok((*table.start(), next))
        })
    }
}

impl RecordChecker {
    /// Fails with the first fault in the next record: in its deal, its moves or its result, or in
    /// how it follows the hand before.
    pub fn check(&mut self, record: &Record) -> Result<(), Error> {
        let checked = record.replayed().clone().and_then(|(start, next)| {
            self.check_link(record, &start).map_err(|error| error.at(record.place))?;
            Ok((start, next?))
        });
        let is_later_hand = checked.as_ref().is_ok_and(|(start, _)| start.hand_number > 0);
        let earlier_hands = if is_later_hand {
            self.before.as_ref().and_then(|before| before.hands)
        } else {
            Some(0)
        };
        let mut players = self.before.take().map(|before| before.players).unwrap_or_default();
        players.clone_from(&record.players);
        self.before = Some(Before {
            place: record.place,
            round_and_game: record.round.zip(record.game),
            rules: record.rules,
            players,
            hands: earlier_hands.map(|hands| hands.saturating_add(1)),
            next: checked.as_ref().map_or(Next::Unknown, |it| it.1),
        });
        checked.map(drop)
    }

    fn check_link(&self, record: &Record, start: &Start) -> Result<()> {
        // A file may be an excerpt that starts in mid-match.
        let (Some(before), Some((round, game))) = (&self.before, record.round.zip(record.game))
        else {
            return Ok(());
        };
        let (is_same_game, place) = (before.round_and_game == Some((round, game)), before.place);
        let expected = match (before.next, start.hand_number) {
            (Next::Hand(expected), _) if is_same_game => expected,
            (Next::Hand(_), 0)
                if before.round_and_game.is_some()
                    && before.hands.is_some_and(|hands| hands < MAX_HANDS) =>
            {
                bail!("starts a new game, but the match on {place} is not over")
            }
            (Next::Unknown, _) | (_, 0) => return Ok(()),
            _ if !is_same_game => {
                bail!("is a later hand of round {round}, game {game}, but follows another game")
            }
            (Next::Unfinished, _) => bail!("the hand before, on {place}, is unfinished"),
            _ => bail!("the game ended with the hand before, on {place}"),
        };
        let sides = record.rules.sides();
        let (scores, left) = (&start.scores[..sides], &expected.scores[..sides]);
        if record.rules != before.rules {
            bail!("the rules differ from those of the hand before, on {place}");
        } else if record.players != before.players
            && !record.players.is_empty()
            && !before.players.is_empty()
        {
            bail!("the players differ from those of the hand before, on {place}");
        } else if start.carried != expected.carried {
            bail!(
                "`carried` is {}, but the hand before, on {place}, left {}",
                start.carried,
                expected.carried
            );
        } else if start.leader != expected.leader {
            bail!(
                "`leader` is {}, but the hand before, on {place}, {}",
                start.leader.map_or("missing".into(), |seat| seat.to_string()),
                expected.leader.map_or("leaves the lead to the rule `lead`".into(), |seat| {
                    format!("gives the lead to seat {seat}")
                })
            );
        } else if scores != left {
            bail!("`scores` is {scores:?}, but the hand before, on {place}, left {left:?}");
        } else if record.rules.numbers_hands()
            && !is_the_hand(&record.rules, start.hand_number, expected.hand_number)
        {
            bail!(
                "is hand {}, but follows hand {}, on {place}",
                start.hand_number,
                expected.hand_number - 1
            );
        }
        Ok(())
    }
}

/// Without a `length` or an `early-bonus`, a hand's number matters only for its engine.
fn is_the_hand(rules: &Rules, found: u32, expected: u32) -> bool {
    found == expected
        || rules.length().is_none()
            && rules.early_bonus == 0
            && rules.starting_double(found) == rules.starting_double(expected)
}

fn what_follows(table: &Table) -> Next {
    let mut position = *table.state();
    position.skip_to_play(table.deal());
    position.outcome().map_or(Next::Unfinished, |outcome| {
        outcome.next_hand(table.rules(), table.leader()).map_or(Next::GameOver, Next::Hand)
    })
}
