//! One game on a page: how each seat did, and then each hand.

use askama::Template;

use super::chances::{ChanceChart, Mark};
use super::tiles::{self, Drawn, DrawnPanel};
use super::turns::{Scene, Turn};
use crate::coach::review::{Decision, Moment, Review, SeatReview};
use crate::coach::{Note, NoteKind};
use crate::game::View;
use crate::game::seeds::PlayerSeed;
use crate::text::counted;

/// The most mistakes of one seat that are shown above the moves.
const WORST: usize = 5;
/// The most lines of a lone hand that are shown before anything is opened.
const MOST_IN_SIGHT: usize = 60;

#[derive(Template)]
#[template(path = "review/game.html", config = "src/report/templates/askama.toml")]
pub(super) struct GamePart {
    /// Among all the games, from 1.
    number: u64,
    /// What a chance is the chance to win.
    prize: &'static str,
    has_numerals: bool,
    seating: Option<String>,
    seats: Vec<SeatPart>,
    hands: Vec<HandPart>,
}

struct SeatPart {
    seat: usize,
    name: String,
    verdict: String,
    /// A title, a figure and a remark for each.
    ledger: [(&'static str, String, String); 4],
    chances: ChanceChart,
    worst: Vec<Mistake>,
}

struct Mistake {
    moment: Moment,
    when: String,
    loss: String,
    scene: Scene,
}

struct HandPart {
    is_open: bool,
    /// For each reviewed seat, its name and its tiles.
    dealt: Vec<(String, Vec<Drawn>)>,
    /// In a match, for each reviewed seat.
    chances: Vec<(String, ChanceChart)>,
    turns: Vec<Turn>,
    result: String,
    /// The totals, where the result doesn't give them.
    score: Option<String>,
    last_table: Vec<DrawnPanel>,
}

impl GamePart {
    pub fn new(review: &Review, number: u64) -> Self {
        let story = &review.story;
        Self {
            number,
            prize: story.names.game(),
            has_numerals: story.rules().set > 6,
            seating: story.names.seating(),
            seats: review.seats().iter().map(|seat| SeatPart::new(review, seat)).collect(),
            hands: (0..story.hands.len()).map(|hand| HandPart::new(review, hand)).collect(),
        }
    }
}

impl SeatPart {
    fn new(review: &Review, seat: &SeatReview) -> Self {
        let (story, worst) = (&review.story, seat.mistakes().into_iter().take(WORST));
        let [at_deal, thrown_away, luck, at_end] = seat.figures();
        let choices = counted(seat.decisions.len() as u64, "choice");
        let mistake = |it: &Decision| {
            let table = story.hands[it.moment.hand].table.rewound(it.moment.events);
            let view = View::of_seat(&table, seat.seat, PlayerSeed::default());
            let scene = Scene::new(review, &view, it.play, Some(it));
            Mistake { moment: it.moment, when: story.when(it), loss: it.loss_in_words(), scene }
        };
        Self {
            seat: seat.seat,
            name: story.names.name(seat.seat),
            verdict: review.verdict(seat),
            ledger: [
                ("At the deal", at_deal, format!("the chance to win the {}", story.names.game())),
                ("Thrown away", thrown_away, format!("in {choices}")),
                ("Luck", luck, "the unseen tiles, and the others' play".into()),
                ("At the end", at_end, review.end_in_words(seat)),
            ],
            chances: match story.hands.len() {
                1 => ChanceChart::of_hand(review, seat, 0),
                _ => ChanceChart::of_match(review, seat),
            },
            worst: worst.map(mistake).collect(),
        }
    }
}

impl HandPart {
    fn new(review: &Review, hand: usize) -> Self {
        let (story, names) = (&review.story, &review.story.names);
        let (table, is_alone) = (&story.hands[hand].table, story.hands.len() == 1);
        let dealt =
            |it: &SeatReview| (names.name(it.seat), tiles::hand(table.deal().hands[it.seat], None));
        let chart = |it: &SeatReview| (names.name(it.seat), ChanceChart::of_hand(review, it, hand));
        // Who wins a told hand, and so its bonus, may rest on tiles that nobody gave.
        let is_known = |note: &&Note| {
            story.teller.is_none()
                || !matches!(note.kind, NoteKind::Bonus(it) if it.is_with_the_hand)
        };
        let notes = names.notes(table, |seat| review.covers(seat));
        let last_view = View::of_seat(table, review.seats()[0].seat, PlayerSeed::default());
        Self {
            is_open: is_alone && notes.len() <= MOST_IN_SIGHT,
            dealt: review.seats().iter().map(dealt).collect(),
            chances: review.seats().iter().filter(|_| !is_alone).map(chart).collect(),
            turns: notes.iter().filter(is_known).map(|it| Turn::new(review, hand, it)).collect(),
            result: story.result_of(hand),
            score: story.score_after(hand),
            last_table: tiles::table(names, &last_view, None),
        }
    }
}
