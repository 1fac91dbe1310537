//! Bonuses, for telling the players of them.

use std::fmt;

use crate::game::{Action, Ending, Outcome, Position, State};

/// Points for a feat, beyond those for the hand and for the ends. It shows as `a capicú of 25`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bonus {
    /// `capicú`, `chuchazo`, `cruzada`, `double-out`, `key tile`, `pass bonus`, `opening bonus`, `early bonus` or `carry`.
    pub name: &'static str,
    /// Who earned it for their side.
    pub seat: usize,
    /// What it was worth.
    pub points: u32,
    /// Whether it comes with the points for the hand, and so isn't in the scores until those are.
    pub is_with_the_hand: bool,
}

impl fmt::Display for Bonus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let article = if self.name.starts_with(['e', 'o']) { "an" } else { "a" };
        write!(f, "{article} {} of {}", self.name, self.points)
    }
}

impl Position {
    /// The bonuses that the latest event of the [history](Self::history) scored.
    pub fn bonuses(&self) -> Vec<Bonus> {
        let Some((event, earlier)) = self.history().split_last() else { return Vec::new() };
        bonuses(self.rewind(earlier.len()).table.state(), event.action(), self.table.state())
    }
}

/// Those that an `action` scored, which led from `before` to `after`.
pub(crate) fn bonuses(before: &State, action: Action, after: &State) -> Vec<Bonus> {
    let (rules, seat) = (&after.rules, usize::from(after.last_seat));
    let in_play = match action {
        Action::Play(_) => {
            ("pass bonus", u32::from(rules.pass_bonus) * u32::from(before.is_owed_pass_bonus()))
        }
        Action::Pass => ("opening bonus", before.opening_bonus()),
        Action::Draw => return Vec::new(),
    };
    let mut earned =
        vec![Bonus { name: in_play.0, seat, points: in_play.1, is_with_the_hand: false }];
    let end = after
        .outcome()
        .filter(|outcome| outcome.ending != Ending::Target || after.last_tile.points > 0);
    earned.extend(
        end.iter()
            .filter(|it| it.ending != Ending::Target)
            .flat_map(|outcome| for_the_winner(after, outcome)),
    );
    // A bonus that overshoots, or is too little to get in, is lost with all that came with it.
    let totals = end.map_or(after.scores, |outcome| outcome.scores);
    let is_scored = |bonus: &Bonus| {
        let side = rules.side_of(bonus.seat);
        match bonus.is_with_the_hand {
            true => totals[side] > after.scores[side],
            false if after.last_tile.points > 0 => totals[side] > before.scores[side],
            false => after.scores[side] > before.scores[side],
        }
    };
    earned.into_iter().filter(|bonus| bonus.points > 0 && is_scored(bonus)).collect()
}

/// What may be added to the points for a hand that has this `outcome`.
fn for_the_winner(state: &State, outcome: &Outcome) -> Vec<Bonus> {
    let (rules, Some(side)) = (&state.rules, outcome.winner) else { return Vec::new() };
    let is_last = rules.side_of(outcome.last_seat) == side;
    let way_out = state
        .last_tile
        .way_out
        .filter(|_| is_last || !rules.voids_a_losers_bonus())
        .map(|way| (way.name(), rules.bonus_for(way)));
    let stakes =
        [("early bonus", rules.stakes(outcome.hand_number, 0)), ("carry", outcome.carried)];
    let seat = if is_last { outcome.last_seat } else { side };
    way_out
        .into_iter()
        .chain(stakes)
        .map(|(name, points)| Bonus { name, seat, points, is_with_the_hand: true })
        .collect()
}
