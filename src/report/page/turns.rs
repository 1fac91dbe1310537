//! A reviewed hand move by move: the table after each, and what the reviewed seats held and could have done.

use super::tiles::Drawn;
use crate::coach::review::words::percent;
use crate::coach::review::{Decision, Moment, Review, Story};
use crate::game::seeds::PlayerSeed;
use crate::game::{Action, End, Event, Move, View};
use crate::tile::{Domino, TileSet};

pub(super) struct Turn {
    pub moment: Moment,
    /// Its place in the moves, if it is a play.
    pub number: Option<usize>,
    pub who: String,
    pub does: &'static str,
    pub play: Option<Placed>,
    pub choice: Option<Choice>,
    /// The table after a play.
    pub rows: Vec<Row>,
}

pub(super) struct Placed {
    pub tile: Drawn,
    pub place: String,
}

/// A decision, with what its player saw.
pub(super) struct Choice {
    pub moment: Moment,
    pub when: String,
    pub is_mistake: bool,
    pub loss: String,
    pub ends: String,
    pub rows: Vec<Row>,
    pub held: Vec<Drawn>,
    /// The move made, and then the best if that is another.
    pub options: Vec<Rated>,
}

pub(super) struct Rated {
    pub label: &'static str,
    pub play: Placed,
    pub chance: String,
    pub why: Option<String>,
}

/// The line, an arm or a train.
pub(super) struct Row {
    pub name: String,
    pub tiles: Vec<Drawn>,
}

pub(super) fn turns(review: &Review, hand: usize) -> Vec<Turn> {
    let (story, told) = (&review.story, &review.story.hands[hand]);
    let turn = |(events, event): (usize, &Event)| {
        let (moment, seat) = (Moment { hand, events }, event.seat());
        let [before, after] = [events, events + 1].map(|events| told.table.rewound(events));
        let [before, after] =
            [&before, &after].map(|table| View::of_seat(table, seat, PlayerSeed::default()));
        let (play, [you_do, does]) = match event.action() {
            Action::Play(play) => (Some(play), ["play", "plays"]),
            Action::Draw => (None, ["draw", "draws"]),
            Action::Pass => (None, ["pass", "passes"]),
        };
        let decision =
            review.seats().iter().flat_map(|it| &it.decisions).find(|it| it.moment == moment);
        Turn {
            moment,
            number: told.turns[events],
            who: story.names.name(seat),
            does: if story.names.is_you(seat) { you_do } else { does },
            play: play.map(|play| Placed::new(story, &before, play)),
            choice: decision.map(|decision| Choice::new(story, seat, decision)),
            rows: play.map(|play| rows(story, &after, Some(play))).unwrap_or_default(),
        }
    };
    told.table.history().iter().enumerate().map(turn).collect()
}

impl Placed {
    fn new(story: &Story, view: &View, play: Move) -> Self {
        Self { tile: Drawn::new(play.domino()), place: story.names.place_in_words(view, play) }
    }
}

impl Choice {
    pub fn new(story: &Story, seat: usize, decision: &Decision) -> Self {
        let &Decision { moment, play, best, score, best_score, is_mistake, .. } = decision;
        let table = story.hands[moment.hand].table.rewound(moment.events);
        let view = View::of_seat(&table, seat, PlayerSeed::default());
        let rated = |label, play, chance, why: &Option<String>| Rated {
            label,
            play: Placed::new(story, &view, play),
            chance: percent(chance),
            why: why.clone(),
        };
        let mut options = vec![rated("Played", play, score, &decision.drawback())];
        let label = decision.label_of_best();
        options.extend(
            (best != play)
                .then(|| rated(label, best, best_score, &Some(decision.hint.reason.clone()))),
        );
        Self {
            moment,
            when: story.when(decision),
            is_mistake,
            loss: decision.loss_in_words(),
            ends: story.names.table_in_words(&view),
            rows: rows(story, &view, None),
            held: in_order(view.hand()),
            options,
        }
    }
}

pub(super) fn in_order(hand: TileSet) -> Vec<Drawn> {
    let mut dominoes: Vec<Domino> = hand.iter().collect();
    dominoes.sort();
    dominoes.into_iter().map(Drawn::new).collect()
}

/// The rows that have been started, with the tile of the `latest` play marked.
fn rows(story: &Story, view: &View, latest: Option<Move>) -> Vec<Row> {
    let drawn = |domino: Domino| Drawn {
        domino,
        is_across: domino.is_double(),
        is_marked: latest.is_some_and(|play| TileSet::only(play.tile).contains(domino)),
    };
    let row = |(end, _): (End, u8)| {
        let tiles: Vec<Drawn> = view.tiles_to(end).into_iter().map(drawn).collect();
        let name =
            story.names.end_in_words(end) + if view.is_marked(end) { ", marked" } else { "" };
        match end {
            End::Head => None,
            End::Tail => Some(Row { name: String::new(), tiles }),
            _ => (tiles.len() > 1 || view.is_marked(end)).then_some(Row { name, tiles }),
        }
    };
    let branch = |tiles: Vec<Domino>| Row {
        name: String::new(),
        tiles: tiles.into_iter().map(drawn).collect(),
    };
    view.ends().filter_map(row).chain(view.branches().into_iter().map(branch)).collect()
}
