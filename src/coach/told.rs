//! A hand at a real table, told one move at a time by one of its players.

use super::{Note, Story};
use crate::error::{Error, bail};
use crate::game::seeds::PlayerSeed;
use crate::game::{Action, End, Start, Table, View};
use crate::inference::{MatchState, tiles_of};
use crate::rules::Rules;
use crate::tile::{Dashed, Domino, TileSet};

/// A hand so far as one player knows it, with the moves that could come next.
///
/// ```
/// use boneyard::{MatchState, Rules, ToldHand};
///
/// let (rules, hand) = (Rules::preset("partners")?, "0-5 0-6 2-2 2-3 3-3 4-6 5-6");
/// let told = ToldHand::new(rules, &MatchState::default(), 1, hand, &["6-6"])?;
/// let next = Vec::from_iter(told.next_moves().into_iter().map(|it| it.text));
/// assert_eq!(next, ["0-6 head", "4-6 head", "5-6 head"]);
/// # Ok::<(), boneyard::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ToldHand {
    start: Start,
    seat: usize,
    dealt: TileSet,
    moves: String,
    story: Story,
}

/// Something that could happen next in a [`ToldHand`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NextMove {
    /// Who would act.
    pub seat: usize,
    /// What they would do.
    pub action: Action,
    /// The tile, if it is the teller who would draw.
    pub drawn: Option<Domino>,
    /// How it is written among the moves.
    pub text: String,
    /// Where a tile would go, such as `on the 3`.
    pub place: String,
}

impl ToldHand {
    /// For a teller who sits so many `turns` after the leader, was dealt this `hand`, and has seen these `moves`.
    ///
    /// It fails as [`Story::from_moves`] does.
    pub fn new(
        rules: Rules,
        state: &MatchState,
        turns: usize,
        hand: &str,
        moves: &[impl AsRef<str>],
    ) -> Result<Self, Error> {
        if turns >= rules.players() {
            bail!("nobody sits {turns} after the leader at a table of {}", rules.players());
        }
        let (start, dealt) = (state.start(&rules)?, tiles_of("the hand", hand, &rules)?);
        let seat = rules.seat_later(start.leader.unwrap_or(0), turns);
        let moves: String = moves.iter().map(|it| format!("{}, ", it.as_ref())).collect();
        let story = Story::told(rules, start, Some(seat), dealt, &moves)?;
        let mut told = Self { start, seat, dealt, moves, story };
        // Nothing shows where an opening chain stops, so if the turn can be the teller's, it is.
        if let Some(story) = told.with(seat, "").filter(|_| rules.numbers_seats()) {
            told.story = story;
        }
        if told.moves.is_empty() {
            // The hidden tiles are a guess, which may give the lead to another. One that has been led from can't.
            let leader = start.leader.unwrap_or(0);
            let leads = told.candidates(leader);
            let Some(led) = leads.iter().find_map(|(text, _)| told.with(leader, text)) else {
                let (who, may) = if turns == 0 { ("another", "can't") } else { ("you", "have to") };
                bail!("with {dealt} the rules give {who} the lead, so you {may} play first");
            };
            told.story.hands[0].table = led.hands[0].table.rewound(0);
        }
        Ok(told)
    }

    /// The hand, for a review.
    pub fn story(&self) -> &Story {
        &self.story
    }

    /// What the teller can see.
    pub fn view(&self) -> View<'_> {
        View::of_seat(self.table(), self.seat, PlayerSeed::default())
    }

    /// What has happened.
    pub fn log(&self) -> Vec<Note> {
        self.story.notes(0, |seat| seat == self.seat)
    }

    /// Every move that some deal allows next, which is none once the hand is over.
    pub fn next_moves(&self) -> Vec<NextMove> {
        let (view, mut found) = (self.view(), Vec::<NextMove>::new());
        for seat in self.seats_that_may_move() {
            for (text, drawn) in self.candidates(seat) {
                let Some(story) = self.with(seat, &text) else { continue };
                let [.., event] = story.hands[0].table.history()[view.history().len()..] else {
                    continue;
                };
                let is_known = |it: &NextMove| match (it.action, event.action()) {
                    (Action::Play(one), Action::Play(other)) => view.are_alike(one, other),
                    _ => false,
                };
                if event.seat() == seat && !found.iter().any(|it| it.seat == seat && is_known(it)) {
                    let text = self.written(seat, &text);
                    let before = story.hands[0].table.rewound(view.history().len());
                    let place = match event.action() {
                        Action::Play(play) => self
                            .story
                            .names
                            .place_in_words(&before.view(PlayerSeed::default()), play),
                        _ => String::new(),
                    };
                    found.push(NextMove { seat, action: event.action(), drawn, text, place });
                }
            }
        }
        found
    }

    fn table(&self) -> &Table {
        &self.story.hands[0].table
    }

    /// With trains, the last to move may go on with a chain, unless it has stopped.
    fn seats_that_may_move(&self) -> Vec<usize> {
        let (table, rules) = (self.table(), self.story.rules());
        match table.history().last().filter(|_| rules.numbers_seats()) {
            _ if table.state().is_over() => Vec::new(),
            Some(last) => vec![last.seat(), rules.seat_later(last.seat(), 1)],
            None => vec![table.state().seat()],
        }
    }

    /// What `seat` might do for all that the ends show, each with any tile that is seen to be drawn.
    fn candidates(&self, seat: usize) -> Vec<(String, Option<Domino>)> {
        let (view, is_own) = (self.view(), seat == self.seat);
        let foot = view.foot().map(|foot| (End::on(foot.number), foot.number));
        let ends: Vec<(End, u8)> = view.ends().chain(foot).collect();
        let ways = |tile: Domino| {
            let fitting = ends.iter().filter(|it| [tile.top(), tile.bottom()].contains(&it.1));
            match ends.is_empty() {
                true => vec![Dashed(tile).to_string()],
                false => fitting.map(|(end, _)| format!("{} {end}", Dashed(tile))).collect(),
            }
        };
        let plays = if is_own { view.hand() } else { view.unseen() }.iter().flat_map(ways);
        let draws: Vec<_> = match is_own {
            true => {
                view.unseen().iter().map(|it| (format!("draws {}", Dashed(it)), Some(it))).collect()
            }
            false => vec![("draw".into(), None)],
        };
        plays.chain(["pass".into()]).map(|text| (text, None)).chain(draws).collect()
    }

    fn written(&self, seat: usize, text: &str) -> String {
        if self.story.rules().numbers_seats() { format!("seat {seat} {text}") } else { text.into() }
    }

    /// The story with one more move, if it can be true.
    fn with(&self, seat: usize, text: &str) -> Option<Story> {
        let moves = self.moves.clone() + &self.written(seat, text);
        Story::told(*self.story.rules(), self.start, Some(self.seat), self.dealt, &moves).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{random_table, rules};

    #[test]
    fn a_turn_that_the_tiles_rule_out_is_refused() {
        let tell = |turns, hand| {
            ToldHand::new(rules("dominican"), &MatchState::default(), turns, hand, &[""; 0])
        };
        let refusal = |turns, hand| tell(turns, hand).unwrap_err().to_string();
        assert!(refusal(1, "0-1 0-2 0-3 0-4 0-5 0-6 6-6").ends_with("you have to play first"));
        assert!(refusal(0, "0-1 0-2 0-3 0-4 0-5 0-6 5-5").ends_with("you can't play first"));
    }

    #[test]
    fn a_forced_lead_is_the_tellers_move_whatever_the_guess() {
        let (state, hand) = (MatchState::default(), "0-1 0-3 1-2 3-3 3-5 4-6");
        let told = ToldHand::new(rules("classic"), &state, 0, hand, &[""; 0]).unwrap();
        assert_eq!(Vec::from_iter(told.view().moves().map(|it| it.to_string())), ["3-3"]);
    }

    #[test]
    fn every_real_move_is_on_offer_and_the_tellers_own_are_just_the_legal_ones() {
        let presets = [
            "classic",
            "dominican",
            "all-fives",
            "mexican-train set=6 hand=4",
            "chicken-foot set=6 hand=4",
        ];
        for (text, seed) in presets.into_iter().flat_map(|text| (0..4).map(move |it| (text, it))) {
            let (rules, real) = (rules(text), random_table(&rules(text), seed, 200));
            let turns = seed as usize % rules.players();
            let seat = rules.seat_later(real.leader(), turns);
            let (hand, mut moves) = (real.deal().hands[seat].to_string(), Vec::<String>::new());
            for (events, event) in real.history().iter().enumerate() {
                let told =
                    ToldHand::new(rules, &MatchState::default(), turns, &hand, &moves).unwrap();
                let (before, after) = (real.rewound(events), real.rewound(events + 1));
                let (view, next) = (before.view(PlayerSeed::default()), told.next_moves());
                let drawn = (after.state().hands[seat] - before.state().hands[seat]).iter().next();
                let is_it = |it: &&NextMove| match (it.action, event.action()) {
                    _ if it.seat != rules.turns_between(real.leader(), event.seat()) => false,
                    (Action::Play(one), Action::Play(other)) => {
                        one == other || events == 0 && one.domino() == other.domino()
                    }
                    (one, other) => one == other && it.drawn == drawn,
                };
                if event.seat() == seat && view.move_count() > 0 {
                    let own = next.iter().filter(|it| it.seat == turns);
                    assert_eq!(own.count(), view.choices().len(), "{text} {moves:?} {next:?}");
                }
                let found = next.iter().find(is_it);
                // Of two ends that come to the same, one is offered, and the rest of the hand would have to be mirrored.
                let is_mirrored = |it: &NextMove| matches!((it.action, event.action()), (Action::Play(one), Action::Play(other)) if view.are_alike(one, other));
                assert!(
                    found.is_some() || next.iter().any(is_mirrored),
                    "{text} {moves:?} {event:?} {next:?}"
                );
                moves.push(match found {
                    Some(it) if events > 0 || rules.has_engine() => it.text.clone(),
                    _ => event.action().to_string(),
                });
            }
        }
    }
}
