//! The chart of one seat's chance through a hand or a match, where each point leads to what brought it about.

use super::super::chart::{Scale, Tick};
use super::super::percent;
use crate::coach::review::{Moment, Review, SeatReview, words};
use crate::stats::Estimate;

/// The least change in the chance that is marked as a swing.
const SWING: f64 = 0.15;

pub(super) struct ChanceChart {
    pub ticks: Vec<Tick>,
    pub axis: &'static str,
    /// How far down a level chance is.
    pub level: String,
    /// That of each point's column, all of which is its link.
    pub width: String,
    pub points: Vec<Point>,
}

pub(super) struct Point {
    pub left: String,
    pub x: String,
    pub y: String,
    pub label: String,
    pub title: String,
    /// Within its game.
    pub anchor: String,
    pub mark: Mark,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Plain,
    Swing,
    Mistake,
}

/// A point before it is placed.
struct Step {
    chance: f64,
    label: String,
    what: String,
    anchor: String,
    is_mistake: bool,
}

impl ChanceChart {
    /// A point for the deal, for each of the seat's choices, and for each run of moves between those.
    pub fn of_hand(review: &Review, seat: &SeatReview, hand: usize) -> Self {
        let told = &review.story.hands[hand];
        let own: Vec<_> = seat.chances.iter().filter(|(moment, _)| moment.hand == hand).collect();
        // Where a choice follows at once on another, the later estimate knows more.
        let chances: Vec<_> = own.chunk_by(|a, b| a.0 == b.0).map(|it| it[it.len() - 1]).collect();
        let step = |pair: &[&(Moment, f64)]| {
            let (&(from, _), &(to, chance)) = (pair[0], pair[1]);
            let by_another = |&events: &usize| told.table.history()[events].seat() != seat.seat;
            let events = (from.events..to.events).find(by_another).unwrap_or(from.events);
            let plays = Vec::from_iter(told.turns[from.events..to.events].iter().flatten());
            let what = match plays[..] {
                [] => "With no tile laid".to_owned(),
                [only] => format!("After move {only}"),
                [first, .., last] => format!("After moves {first} to {last}"),
            };
            Step {
                chance,
                label: plays.last().map(ToString::to_string).unwrap_or_default(),
                what,
                anchor: Moment { hand, events }.anchor(),
                is_mistake: seat.decisions.iter().any(|it| it.moment == from && it.is_mistake),
            }
        };
        let steps =
            [Step::deal(chances[0].1, hand)].into_iter().chain(chances.windows(2).map(step));
        Self::new(review, "move", steps.collect())
    }

    /// A point for the first deal, and for the end of each hand.
    pub fn of_match(review: &Review, seat: &SeatReview) -> Self {
        let step = |chances: &[(Moment, f64)]| {
            let (Moment { hand, .. }, chance) = chances[chances.len() - 1];
            let (label, what) = ((hand + 1).to_string(), format!("After hand {}", hand + 1));
            let is_mistake = seat.mistakes().iter().any(|it| it.moment.hand == hand);
            Step { label, what, is_mistake, ..Step::deal(chance, hand) }
        };
        let hands = seat.chances.chunk_by(|a, b| a.0.hand == b.0.hand).map(step);
        Self::new(review, "hand", [Step::deal(seat.at_deal, 0)].into_iter().chain(hands).collect())
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.points.iter().any(|it| it.mark == mark)
    }

    fn new(review: &Review, axis: &'static str, steps: Vec<Step>) -> Self {
        let even = f64::from(review.story.rules().even_share());
        let scale = Scale::covering(steps.iter().map(|it| Estimate::exact(it.chance)), even);
        let (across, mut before) = (|place: f64| percent(place / steps.len() as f64, 2), None);
        let point = |(step, place): (&Step, u32)| Point {
            left: across(place.into()),
            x: across(f64::from(place) + 0.5),
            y: scale.down(step.chance),
            label: step.label.clone(),
            title: format!("{}: {}", step.what, words::percent(step.chance)),
            anchor: step.anchor.clone(),
            mark: match before.replace(step.chance) {
                _ if step.is_mistake => Mark::Mistake,
                Some(before) if (step.chance - before).abs() >= SWING => Mark::Swing,
                _ => Mark::Plain,
            },
        };
        Self {
            ticks: scale.ticks(Scale::down),
            axis,
            level: scale.down(even),
            width: across(1.0),
            points: steps.iter().zip(0..).map(point).collect(),
        }
    }
}

impl Step {
    fn deal(chance: f64, hand: usize) -> Self {
        let (label, what) = ("deal".into(), "At the deal".into());
        Self { chance, label, what, anchor: format!("hand-{}", hand + 1), is_mistake: false }
    }
}
