//! One seat's chance through a hand or a match, where each point leads to what brought it about.

use serde::Serialize;

use super::words::percent;
use super::{Moment, SeatReview, Story};

/// The least change in the chance that is marked as a swing.
const SWING: f64 = 0.15;

#[derive(Serialize)]
pub(crate) struct Point {
    pub chance: f64,
    /// The number of a move or of a hand.
    pub label: String,
    pub title: String,
    /// What it leads to: a hand, and unless it is for the whole of that, the turn after so many events.
    pub hand: usize,
    pub events: Option<usize>,
    pub mark: Mark,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mark {
    Plain,
    Swing,
    Mistake,
}

/// A point for the deal, for each of the seat's choices, and for each run of moves between those.
pub(super) fn of_hand(story: &Story, seat: &SeatReview, hand: usize) -> Vec<Point> {
    let told = &story.hands[hand];
    let own: Vec<_> = seat.chances.iter().filter(|(moment, _)| moment.hand == hand).collect();
    // Where a choice follows at once on another, the later estimate knows more.
    let chances: Vec<_> = own.chunk_by(|a, b| a.0 == b.0).map(|it| it[it.len() - 1]).collect();
    let point = |pair: &[&(Moment, f64)]| {
        let (&(from, before), &(to, chance)) = (pair[0], pair[1]);
        let by_another = |&events: &usize| told.table.history()[events].seat() != seat.seat;
        let plays = Vec::from_iter(told.turns[from.events..to.events].iter().flatten());
        let when = match plays[..] {
            [] => "With no tile laid".to_owned(),
            [only] => format!("After move {only}"),
            [first, .., last] => format!("After moves {first} to {last}"),
        };
        let is_mistake = seat.decisions.iter().any(|it| it.moment == from && it.is_mistake);
        Point {
            label: plays.last().map(ToString::to_string).unwrap_or_default(),
            events: (from.events..to.events).find(by_another).or(Some(from.events)),
            mark: mark(is_mistake, chance - before),
            ..Point::new(&when, chance, hand)
        }
    };
    let deal = Point::new("At the deal", chances[0].1, hand);
    [deal].into_iter().chain(chances.windows(2).map(point)).collect()
}

/// A point for the first deal, and for the end of each hand.
pub(super) fn of_match(seat: &SeatReview) -> Vec<Point> {
    let mut points = vec![Point::new("At the deal", seat.at_deal, 0)];
    for chances in seat.chances.chunk_by(|a, b| a.0.hand == b.0.hand) {
        let (Moment { hand, .. }, chance) = chances[chances.len() - 1];
        let is_mistake = seat.mistakes().iter().any(|it| it.moment.hand == hand);
        points.push(Point {
            label: (hand + 1).to_string(),
            mark: mark(is_mistake, chance - points[hand].chance),
            ..Point::new(&format!("After hand {}", hand + 1), chance, hand)
        });
    }
    points
}

impl Point {
    fn new(when: &str, chance: f64, hand: usize) -> Self {
        let title = format!("{when}: {}", percent(chance));
        Self { chance, label: "deal".into(), title, hand, events: None, mark: Mark::Plain }
    }
}

fn mark(is_mistake: bool, change: f64) -> Mark {
    match change.abs() {
        _ if is_mistake => Mark::Mistake,
        SWING.. => Mark::Swing,
        _ => Mark::Plain,
    }
}
