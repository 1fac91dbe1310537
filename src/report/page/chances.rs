//! The chart of one seat's chance through a game.

use super::chart::{Scale, Tick};
use super::percent;
use crate::coach::review::{Decision, Moment, Review, SeatReview};
use crate::stats::Estimate;

const MOST_LABELS: usize = 8;

pub(super) struct ChanceChart {
    pub ticks: Vec<Tick>,
    /// The moves of a hand, or the hands of a match.
    pub labels: Vec<Tick>,
    pub axis: &'static str,
    /// How far down a level chance is.
    pub level: String,
    pub points: Vec<Point>,
    pub mistakes: Vec<Fall>,
}

pub(super) struct Point {
    pub x: String,
    pub y: String,
}

/// From the chance with the best move to that with the move made.
pub(super) struct Fall {
    pub from: Point,
    pub to: Point,
    pub moment: Moment,
    pub title: String,
}

impl ChanceChart {
    pub fn new(review: &Review, seat: &SeatReview) -> Self {
        let (story, even) = (&review.story, f64::from(review.story.rules().even_share()));
        let scale = Scale::covering(seat.chances.iter().map(|&(_, it)| Estimate::exact(it)), even);
        // A step lies between the end of a hand and the next deal.
        let steps_before =
            |hand: usize| story.hands[..hand].iter().map(|it| it.turns.len() + 1).sum::<usize>();
        let steps = (steps_before(story.hands.len()) - 1).max(1) as f64;
        let across =
            |Moment { hand, events }| percent((steps_before(hand) + events) as f64 / steps, 2);
        let point = |moment, chance| Point { x: across(moment), y: scale.down(chance) };
        let label =
            |moment, number: usize| Tick { place: across(moment), label: number.to_string() };
        let (axis, labels): (_, Vec<Tick>) = match &story.hands[..] {
            [hand] => {
                let plays = hand
                    .turns
                    .iter()
                    .zip(1..)
                    .filter_map(|(turn, events)| Some((events, (*turn)?)));
                (
                    "move",
                    plays.map(|(events, turn)| label(Moment { hand: 0, events }, turn)).collect(),
                )
            }
            hands => (
                "hand",
                (0..hands.len()).map(|hand| label(Moment { hand, events: 0 }, hand + 1)).collect(),
            ),
        };
        let fall = |it: &Decision| Fall {
            from: point(it.moment, it.best_score),
            to: point(Moment { events: it.moment.events + 1, ..it.moment }, it.score),
            moment: it.moment,
            title: story.when(it),
        };
        let stride = labels.len().div_ceil(MOST_LABELS).max(1);
        Self {
            ticks: scale.ticks(Scale::down),
            labels: labels.into_iter().step_by(stride).collect(),
            axis,
            level: scale.down(even),
            points: seat.chances.iter().map(|&(moment, chance)| point(moment, chance)).collect(),
            mistakes: seat.mistakes().into_iter().map(fall).collect(),
        }
    }
}
