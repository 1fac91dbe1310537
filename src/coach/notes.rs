//! What has happened in a hand, in words.

use std::fmt;
use std::ops::Range;

use super::Names;
use crate::game::seeds::PlayerSeed;
use crate::game::{Action, Bonus, End, Move, State, Table, bonuses};
use crate::text::counted;
use crate::tile::{Bracketed, TileSet};

/// A line in the log of a hand. It shows as a sentence, such as `West plays [2|5] at the head end for 10 points.`
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Note {
    /// Whom it is about.
    pub seat: usize,
    /// What they did.
    pub kind: NoteKind,
    /// The events of the history that it tells of.
    pub(crate) events: Range<usize>,
    sentence: String,
    beside_a_picture: String,
}

/// What a [`Note`] tells of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum NoteKind {
    /// A tile was laid.
    Play {
        /// Which, and where.
        play: Move,
        /// What it scored for the ends.
        points: u32,
    },
    /// A run of draws.
    Draw {
        /// How many tiles.
        count: usize,
        /// The tiles, if the reader may see them.
        seen: TileSet,
    },
    /// A pass.
    Pass,
    /// A bonus, for the play or the pass before.
    Bonus(Bonus),
}

impl Note {
    /// The sentence for a reader who sees the table, where the ends have no names: `West plays [2|5] on the 5.`
    pub fn beside_a_picture(&self) -> &str {
        &self.beside_a_picture
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.sentence)
    }
}

impl Names {
    /// The log of the hand on a `table`, for a reader who `sees` the tiles of some seats.
    pub(crate) fn notes(&self, table: &Table, sees: impl Fn(usize) -> bool) -> Vec<Note> {
        let (mut notes, mut now) = (Vec::<Note>::new(), table.rewound(0));
        for (place, event) in table.history().iter().enumerate() {
            let (seat, before, mut first) = (event.seat(), *now.state(), place);
            let by_number = match event.action() {
                Action::Play(play) if play.end().is_some() => {
                    Some(self.place_in_words(&now.view(PlayerSeed::default()), play))
                }
                _ => None,
            };
            match event.action() {
                Action::Play(play) => now.play(play),
                Action::Draw | Action::Pass => _ = now.draw_or_pass(),
            }
            let earned = bonuses(&before, event.action(), now.state());
            let kind = match event.action() {
                Action::Play(play) => {
                    NoteKind::Play { play, points: for_the_ends(&before, now.state(), &earned) }
                }
                Action::Draw => {
                    let mut seen =
                        (now.state().hands[seat] - before.hands[seat]).only_if(sees(seat));
                    if let Some(Note {
                        kind: NoteKind::Draw { seen: earlier, .. }, events, ..
                    }) = notes
                        .pop_if(|it| it.seat == seat && matches!(it.kind, NoteKind::Draw { .. }))
                    {
                        (first, seen) = (events.start, seen | earlier);
                    }
                    NoteKind::Draw { count: place + 1 - first, seen }
                }
                Action::Pass => NoteKind::Pass,
            };
            let earned = earned.into_iter().map(|bonus| (bonus.seat, NoteKind::Bonus(bonus)));
            for (seat, kind) in [(seat, kind)].into_iter().chain(earned) {
                notes.push(Note {
                    seat,
                    kind,
                    events: first..place + 1,
                    sentence: self.sentence(seat, kind, None),
                    beside_a_picture: self.sentence(seat, kind, by_number.as_deref()),
                });
            }
        }
        notes
    }

    fn sentence(&self, seat: usize, kind: NoteKind, place: Option<&str>) -> String {
        match kind {
            NoteKind::Play { play, points } => {
                let (verb, place) = match play.end() {
                    None => ("lead", String::new()),
                    _ if place.is_some() => ("play", format!(" {}", place.unwrap_or_default())),
                    Some(End::Mexican) => ("play", " on the Mexican train".into()),
                    Some(end) if end.is_train() => ("play", format!(" on {end}")),
                    Some(end) if end.on_number().is_some() => ("play", format!(" {end}")),
                    Some(end) => ("play", format!(" at the {end} end")),
                };
                let scored =
                    (points > 0).then(|| format!(" for {}", counted(points.into(), "point")));
                let (tile, scored) = (Bracketed(play.domino()), scored.unwrap_or_default());
                format!("{} {tile}{place}{scored}.", self.does(seat, verb))
            }
            NoteKind::Draw { count, seen } if seen.is_empty() => {
                format!("{} {}.", self.does(seat, "draw"), counted(count as u64, "tile"))
            }
            NoteKind::Draw { seen, .. } => format!("{} {seen}.", self.does(seat, "draw")),
            NoteKind::Pass => format!("{}.", self.does(seat, "pass")),
            NoteKind::Bonus(bonus) => format!("{} {bonus}!", self.does(seat, "score")),
        }
    }
}

/// Bonuses get notes of their own, and under `exact` a last tile's points come with the result.
fn for_the_ends(before: &State, after: &State, earned: &[Bonus]) -> u32 {
    let total = |state: &State| state.scores.iter().sum::<u32>();
    let in_play = earned.iter().filter(|bonus| !bonus.is_with_the_hand).map(|bonus| bonus.points);
    (total(after) - total(before)).saturating_sub(in_play.sum())
}
