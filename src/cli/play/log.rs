//! What has happened in a hand, as the person saw it.

use super::names::{does, seat_name};
use crate::cli::show::text::{bracketed, shown};
use crate::text::counted;
use crate::{Bonus, End, Move, Rules, TileSet};

#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    Play {
        play: Move,
        points: u32,
    },
    /// A run of draws. `seen` holds the tiles if they are the person's.
    Draw {
        count: u64,
        seen: TileSet,
    },
    Pass,
    Bonus(Bonus),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub seat: usize,
    pub event: Event,
}

impl Note {
    /// Adds this note to `log`, where a run of draws is one note.
    pub fn add_to(self, log: &mut Vec<Self>) {
        match (log.last_mut(), self.event) {
            (
                Some(Self { seat, event: Event::Draw { count, seen } }),
                Event::Draw { count: more, seen: also },
            ) if *seat == self.seat => (*count, *seen) = (*count + more, *seen | also),
            _ => log.push(self),
        }
    }

    /// Such as `West plays [2|5] at the head end for 10 points.`
    pub fn sentence(&self, rules: &Rules) -> String {
        let name = seat_name(rules, self.seat);
        match self.event {
            Event::Play { play, points } => {
                let tile = bracketed(play.domino());
                let scored = if points > 0 {
                    format!(" for {}", counted(points.into(), "point"))
                } else {
                    "".into()
                };
                match play.end() {
                    None => format!("{} {tile}{scored}.", does(name, "lead")),
                    Some(End::Mexican) => {
                        format!("{} {tile} on the Mexican train.", does(name, "play"))
                    }
                    Some(end) if rules.has_trains() => {
                        format!("{} {tile} on {end}.", does(name, "play"))
                    }
                    Some(end) if rules.has_tree() => {
                        format!("{} {tile} {end}.", does(name, "play"))
                    }
                    Some(end) => format!("{} {tile} at the {end} end{scored}.", does(name, "play")),
                }
            }
            Event::Draw { count, seen } if seen.is_empty() => {
                format!("{} {}.", does(name, "draw"), counted(count, "tile"))
            }
            Event::Draw { seen, .. } => format!("{} {seen}.", does(name, "draw")),
            Event::Pass => format!("{}.", does(name, "pass")),
            Event::Bonus(bonus) => format!("{} {bonus}!", does(name, "score")),
        }
    }

    /// The event alone, short enough for a narrow column.
    pub fn brief(&self) -> String {
        match self.event {
            Event::Play { play, points: 0 } => shown(play),
            Event::Play { play, points } => format!("{} +{points}", shown(play)),
            Event::Draw { seen, .. } if seen.len() == 1 => format!("drew {seen}"),
            Event::Draw { count, .. } => format!("drew {}", counted(count, "tile")),
            Event::Pass => "passed".into(),
            Event::Bonus(bonus) => {
                format!("{} +{}", bonus.name.trim_end_matches(" bonus"), bonus.points)
            }
        }
    }
}
