//! Which move is at fault, in a history that no deal fits.

use super::reader::HistoryReader;
use super::slots::{any_matching, slots_of};
use crate::game::{Action, Move, would_have_led};
use crate::tile::Bracketed;

impl HistoryReader<'_> {
    fn why_not_led(&self, lead: Move) -> String {
        let (rivals, shown) =
            (would_have_led(&self.known.rules, lead.tile), Bracketed(lead.domino()));
        let laid_later =
            self.known.events.iter().zip(&self.numbers).filter_map(|(&(_, action), number)| {
                match action {
                    Action::Play(play) if rivals.has(play.tile) => {
                        Some(format!("{} (move {number})", Bracketed(play.tile.domino())))
                    }
                    _ => None,
                }
            });
        let seen: Vec<String> = (rivals & self.known.hand)
            .iter()
            .map(|held| format!("{} (in the hand)", Bracketed(held)))
            .chain(laid_later)
            .collect();
        let rival = if seen.is_empty() { "another tile".to_owned() } else { seen.join(" or ") };
        format!(
            "move 1: no deal allows {shown} to be led: {rival} must have been dealt, and would have had to lead"
        )
    }

    /// Blames the earliest event that, with those before it, no deal can satisfy.
    pub fn first_contradiction(&self) -> String {
        let is_possible_to = |last: usize| any_matching(&slots_of(&self.known, last + 1)).is_some();
        let Some(last) = (0..self.known.events.len()).find(|&last| !is_possible_to(last)) else {
            return String::from(match self.known.start.forces_lead(&self.known.rules) {
                false => {
                    "no deal lets the last chain stop there: its player must hold a tile that fits"
                }
                true => {
                    "no deal lets this hand lead: another player must hold a tile that has to be led first"
                }
            });
        };
        let (number, (seat, action)) = (self.numbers[last], self.known.events[last]);
        let who = match self.name_of(seat) {
            _ if seat == self.known.seat => "you".into(),
            name => name.unwrap_or("that player".into()),
        };
        let held = "must have held a tile that fits";
        match action {
            Action::Play(_) if !self.known.start.forces_lead(&self.known.rules) => {
                format!("move {number}: no deal lets the chain before it stop: its player {held}")
            }
            Action::Play(lead) => self.why_not_led(lead),
            _ => format!(
                "move {number}: no deal allows this {action}: {who} {held}{}",
                self.evidence(last)
            ),
        }
    }

    /// The tile that a seat must have had when it was stuck at this `event`: one that it laid later with no draw, or that nobody else can hold.
    fn evidence(&self, event: usize) -> String {
        let (known, fitted) = (&self.known, self.fitted[event]);
        let seat = known.events[event].0;
        for (later, &(mover, action)) in known.events.iter().enumerate().skip(event) {
            match action {
                Action::Draw if mover == seat => return String::new(),
                Action::Play(play) if mover == seat && fitted.has(play.tile) => {
                    return format!(
                        ": {}, laid at move {}",
                        Bracketed(play.domino()),
                        self.numbers[later]
                    );
                }
                _ => {}
            }
        }
        let may_lie = slots_of(known, event + 1).into_iter().map(|slot| slot.allowed);
        let homeless =
            may_lie.fold(fitted & known.rules.tiles(), |left, it| left - it) - self.public.laid;
        match known.hand & fitted {
            held if seat == known.seat && !held.is_empty() => format!(": {held}"),
            _ if homeless.is_empty() => ", unless an earlier pass is wrong".into(),
            _ => format!(": {homeless}, unless an earlier pass is wrong"),
        }
    }
}
