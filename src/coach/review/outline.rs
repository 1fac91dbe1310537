//! A review in words and figures, move by move, for whatever draws it.

use serde::Serialize;

use super::chart::{Point, of_hand, of_match};
use super::words::percent;
use super::{Decision, Moment, Review, SeatReview};
use crate::coach::{Note, NoteKind};
use crate::game::seeds::PlayerSeed;
use crate::game::{Move, View};
use crate::text::counted;

#[derive(Serialize)]
pub(crate) struct Outline {
    pub title: String,
    /// What a chance is the chance to win.
    pub prize: &'static str,
    pub seating: Option<String>,
    pub seats: Vec<SeatOutline>,
    pub hands: Vec<HandOutline>,
}

#[derive(Serialize)]
pub(crate) struct SeatOutline {
    pub seat: usize,
    pub name: String,
    pub verdict: String,
    /// A title, a figure and a remark for each.
    pub ledger: [(&'static str, String, String); 4],
    /// By hand, if there are several.
    pub chart: Option<Vec<Point>>,
    /// The costliest first.
    pub mistakes: Vec<Moment>,
}

#[derive(Serialize)]
pub(crate) struct HandOutline {
    /// For each reviewed seat.
    pub charts: Vec<Vec<Point>>,
    pub turns: Vec<Turn>,
    pub result: String,
    /// The totals, where they matter to who wins.
    pub score: Option<String>,
}

/// A line of the log.
#[derive(Default, Serialize)]
pub(crate) struct Turn {
    pub seat: usize,
    /// How many events came before it. A bonus has no place of its own.
    pub events: Option<usize>,
    /// Its place in the moves, if it is a play.
    pub number: Option<usize>,
    pub sentence: String,
    /// The totals, if it changed them.
    pub score: Option<String>,
    /// What it cost, if it is a mistake.
    pub loss: Option<String>,
    /// If there was a choice: the move made, and then the best if that is another.
    pub options: Vec<Rated>,
    pub chain: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Rated {
    pub label: &'static str,
    pub play: String,
    pub chance: String,
    pub why: Option<String>,
}

impl Review {
    /// All that its page says, as values, for a screen of your own: its `seats`, with their charts, and its `hands`, with their `turns`.
    ///
    /// The fields may change between versions.
    pub fn to_outline(&self) -> impl Serialize + use<> {
        self.outline()
    }

    pub(crate) fn outline(&self) -> Outline {
        let story = &self.story;
        let hand = |hand: usize| HandOutline {
            charts: self.seats().iter().map(|seat| of_hand(story, seat, hand)).collect(),
            turns: story
                .notes(hand, |it| self.covers(it))
                .iter()
                .map(|it| self.turn(hand, it))
                .collect(),
            result: story.result_of(hand),
            score: story.score_after(hand),
        };
        Outline {
            title: story.title(),
            prize: story.names.game(),
            seating: story.names.seating(),
            seats: self.seats().iter().map(|seat| self.seat_outline(seat)).collect(),
            hands: (0..story.hands.len()).map(hand).collect(),
        }
    }

    fn seat_outline(&self, seat: &SeatReview) -> SeatOutline {
        let (names, [at_deal, thrown_away, luck, at_end]) = (&self.story.names, seat.figures());
        let choices = counted(seat.decisions.len() as u64, "choice");
        SeatOutline {
            seat: seat.seat,
            name: names.name(seat.seat),
            verdict: self.verdict(seat),
            ledger: [
                ("At the deal", at_deal, format!("the chance to win the {}", names.game())),
                ("Thrown away", thrown_away, format!("in {choices}")),
                ("Luck", luck, "the unseen tiles, and the others' play".into()),
                ("At the end", at_end, self.end_in_words(seat)),
            ],
            chart: (seat.hands > 1).then(|| of_match(seat)),
            mistakes: seat.mistakes().iter().map(|it| it.moment).collect(),
        }
    }

    fn turn(&self, hand: usize, note: &Note) -> Turn {
        let (names, told, events) = (&self.story.names, &self.story.hands[hand], note.events.start);
        let totals = || {
            let scores = told.table.rewound(note.events.end).state().scores;
            names.score(&scores[..names.rules.sides()])
        };
        let plain = Turn {
            seat: note.seat,
            events: Some(events),
            sentence: note.beside_a_picture().into(),
            ..Turn::default()
        };
        match note.kind {
            NoteKind::Play { play, points } => {
                let table = told.table.rewound(events);
                let view = View::of_seat(&table, note.seat, PlayerSeed::default());
                let mut decisions = self.seats().iter().flat_map(|it| &it.decisions);
                let decision = decisions.find(|it| it.moment == Moment { hand, events });
                Turn {
                    number: told.turns[events],
                    score: (points > 0).then(totals),
                    loss: decision.filter(|it| it.is_mistake).map(Decision::loss_in_words),
                    options: decision.map(|it| self.options(&view, play, it)).unwrap_or_default(),
                    chain: decision.and_then(|it| it.hint.chain.clone()),
                    ..plain
                }
            }
            NoteKind::Bonus(bonus) => {
                Turn { events: None, score: (!bonus.is_with_the_hand).then(totals), ..plain }
            }
            _ => plain,
        }
    }

    fn options(&self, view: &View, made: Move, it: &Decision) -> Vec<Rated> {
        let rated = |label, play, chance, why| Rated {
            label,
            play: self.story.names.move_in_words(view, play),
            chance: percent(chance),
            why,
        };
        let reason = Some(it.hint.reason.clone());
        if it.best == made {
            let is_first = it.hint.advice()[0].play == made;
            return vec![rated("Played, the best", made, it.score, reason.filter(|_| is_first))];
        }
        vec![
            rated("Played", made, it.score, it.drawback()),
            rated(it.label_of_best(), it.best, it.best_score, reason),
        ]
    }
}
