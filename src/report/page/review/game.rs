//! One game on a page: its outline, with the tiles drawn in.

use askama::Template;

use super::chances::ChanceChart;
use super::tiles::{self, Drawn, DrawnPanel};
use crate::coach::review::{Mark, Moment, Outline, Point, Review, Turn};
use crate::game::seeds::PlayerSeed;
use crate::game::{Action, View};

/// The most mistakes of one seat that are shown above the moves, and how many of a lone seat's are open.
const WORST: usize = 5;
const WORST_IN_SIGHT: usize = 3;
/// The most lines of a lone hand that are shown before anything is opened.
const MOST_IN_SIGHT: usize = 60;

#[derive(Template)]
#[template(path = "review/game.html", config = "src/report/templates/askama.toml")]
pub(super) struct GamePart<'a> {
    review: &'a Review,
    outline: Outline,
    /// Among all the games, from 1.
    number: u64,
}

/// The table before a move, and the hand too if it is a reviewed seat's.
struct Scene {
    table: Vec<DrawnPanel>,
    held: Option<Vec<Drawn>>,
}

impl<'a> GamePart<'a> {
    pub fn new(review: &'a Review, number: u64) -> Self {
        Self { review, outline: review.outline(), number }
    }

    /// With `events` past the last, it is the table at the end.
    fn scene(&self, hand: &usize, events: &usize) -> Scene {
        let whole = &self.review.story.hands[*hand].table;
        let (table, next) = (whole.rewound(*events), whole.history().get(*events));
        let seat = next.map_or(self.outline.seats[0].seat, |it| it.seat());
        let view = View::of_seat(&table, seat, PlayerSeed::default());
        let play = next
            .and_then(|it| if let Action::Play(play) = it.action() { Some(play) } else { None });
        Scene {
            table: tiles::table(&self.review.story.names, &view, play),
            held: self.review.covers(seat).then(|| tiles::hand(view.hand(), play)),
        }
    }

    fn dealt(&self, hand: &usize, seat: &usize) -> Vec<Drawn> {
        tiles::hand(self.review.story.hands[*hand].table.deal().hands[*seat], None)
    }

    fn turn_at(&self, moment: &Moment) -> &Turn {
        let mut turns = self.outline.hands[moment.hand].turns.iter();
        turns.find(|it| it.events == Some(moment.events)).expect("a mistake is one of the turns")
    }

    fn phrase(&self, text: &str) -> Vec<(String, Option<Drawn>)> {
        tiles::phrase(&self.review.story.names, text)
    }

    fn chart<'b>(&self, points: &'b [Point]) -> ChanceChart<'b> {
        ChanceChart::new(points, self.review.story.rules().even_share().into())
    }

    /// The name of a `hand`, or of its move that comes after so many `events`.
    fn anchor(&self, hand: &usize, events: &Option<usize>) -> String {
        match events {
            Some(events) => format!("game-{}-move-{}-{}", self.number, hand + 1, events + 1),
            None => format!("game-{}-hand-{}", self.number, hand + 1),
        }
    }
}
