//! A reviewed hand move by move, each with the table and the hand as they were before it.

use super::tiles::{self, Drawn, DrawnPanel, Phrase};
use crate::coach::review::words::percent;
use crate::coach::review::{Decision, Moment, Review};
use crate::coach::{Note, NoteKind};
use crate::game::seeds::PlayerSeed;
use crate::game::{Move, View};
use crate::text::counted;

/// A line of the log.
pub(super) struct Turn {
    /// Where it starts. A bonus has no place of its own.
    pub moment: Option<Moment>,
    /// Its place in the moves, if it is a play.
    pub number: Option<usize>,
    pub sentence: Phrase,
    /// The totals, if it changed them.
    pub score: Option<String>,
    /// What it cost, if it is a mistake.
    pub loss: Option<String>,
    pub scene: Option<Scene>,
}

/// What the player of a tile saw, and could have done.
pub(super) struct Scene {
    pub table: Vec<DrawnPanel>,
    /// Only for a reviewed seat.
    pub held: Option<Vec<Drawn>>,
    /// The move made, and then the best if that is another.
    pub options: Vec<Rated>,
    pub chain: Option<Phrase>,
}

pub(super) struct Rated {
    pub label: &'static str,
    pub play: Phrase,
    pub chance: String,
    pub why: Option<Phrase>,
}

impl Turn {
    pub fn new(review: &Review, hand: usize, note: &Note) -> Self {
        let (names, told) = (&review.story.names, &review.story.hands[hand]);
        let moment = Moment { hand, events: note.events.start };
        let totals = || {
            let scores = told.table.rewound(note.events.end).state().scores;
            names.score(&scores[..names.rules.sides()])
        };
        let plain = |sentence: &str| Self {
            moment: Some(moment),
            number: None,
            sentence: Phrase::new(names, sentence),
            score: None,
            loss: None,
            scene: None,
        };
        match note.kind {
            NoteKind::Play { play, points } => {
                let table = told.table.rewound(moment.events);
                let view = View::of_seat(&table, note.seat, PlayerSeed::default());
                let scored =
                    (points > 0).then(|| format!(" for {}", counted(points.into(), "point")));
                let (does, what) =
                    (names.does(note.seat, "play"), names.move_in_words(&view, play));
                let decision = review.decision_at(moment);
                Self {
                    number: told.turns[moment.events],
                    score: (points > 0).then(totals),
                    loss: decision.filter(|it| it.is_mistake).map(Decision::loss_in_words),
                    scene: Some(Scene::new(review, &view, play, decision)),
                    ..plain(&format!("{does} {what}{}.", scored.unwrap_or_default()))
                }
            }
            NoteKind::Bonus(bonus) => {
                let score = (!bonus.is_with_the_hand).then(totals);
                Self { moment: None, score, ..plain(&note.to_string()) }
            }
            _ => plain(&note.to_string()),
        }
    }
}

impl Scene {
    pub fn new(review: &Review, view: &View, play: Move, decision: Option<&Decision>) -> Self {
        let names = &review.story.names;
        let rated = |label, play, chance, why: Option<String>| Rated {
            label,
            play: Phrase::new(names, &names.move_in_words(view, play)),
            chance: percent(chance),
            why: why.map(|why| Phrase::new(names, &why)),
        };
        let options = |it: &Decision| {
            let reason = Some(it.hint.reason.clone());
            match it.best == play {
                true => {
                    let is_first = it.hint.advice()[0].play == play;
                    vec![rated("Played, the best", play, it.score, reason.filter(|_| is_first))]
                }
                false => vec![
                    rated("Played", play, it.score, it.drawback()),
                    rated(it.label_of_best(), it.best, it.best_score, reason),
                ],
            }
        };
        let chain = decision.and_then(|it| it.hint.chain.as_ref());
        Self {
            table: tiles::table(names, view, Some(play)),
            held: review.covers(view.seat()).then(|| tiles::hand(view.hand(), Some(play))),
            options: decision.map(options).unwrap_or_default(),
            chain: chain.map(|chain| Phrase::new(names, chain)),
        }
    }
}
