//! Judging every turn of a story.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::memo::Memo;
use super::{Decision, Moment, Review, SeatReview, Story};
use crate::coach::{Hint, Names, reasons};
use crate::error::Error;
use crate::game::seeds::PlayerSeed;
use crate::game::{Action, Move, View};
use crate::strategy::{Advice, Ranking};
use crate::threads::Threads;

/// Goes through a game, and finds what each move cost. It gives the same result as `boneyard review`.
///
/// ```
/// use boneyard::{MatchState, Reviewer, Rules, Story};
///
/// let rules = Rules::preset("block")?.with([("set", "2"), ("hand", "3")])?;
/// let moves = "Ana 0-1, Luis 1-2, Ana 0-2 on 2, Luis 0-0";
/// let story = Story::from_moves(rules, &MatchState::default(), "0-1 0-2 2-2", moves)?;
/// let review = Reviewer::new().run(&story, |_, _| {})?.expect("nothing stops it");
/// let last = &review.seats()[0].decisions[1];
/// assert_eq!((last.turn, last.is_mistake, last.loss()), (3, true, 1.0));
/// println!("{}", review.in_words().join("\n\n"));
/// # Ok::<(), boneyard::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reviewer {
    seat: Option<usize>,
    threads: Threads,
    rankings: Memo<Ranking>,
    chances: Memo<f64>,
}

/// What is found out about one seat at one moment.
enum Finding {
    Chance(f64),
    Choice(Box<Decision>),
}

impl Reviewer {
    /// For every seat whose tiles are known, on every core.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reviews only this `seat`. In a story [told by a player](Story::from_moves), it is the number of their seat.
    pub fn seat(self, seat: usize) -> Self {
        Self { seat: Some(seat), ..self }
    }

    /// Sets the number of threads, or with 0 uses every core. It changes no result.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads { count: threads, ..self.threads }, ..self }
    }

    /// Stops it, with no review, soon after `flag` is set from anywhere.
    pub fn stop_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { threads: Threads { stop: flag, ..self.threads }, ..self }
    }

    /// The same as [`View::advice`], but kept, so that a game's hints shorten its review.
    pub fn advise(&mut self, view: &View) -> Vec<Advice> {
        self.rankings.get(view, || view.ranking()).moves
    }

    pub(in crate::coach) fn hint(&self, names: &Names, view: &View) -> Hint {
        Hint::new(names, view, self.rankings.get(view, || view.ranking()))
    }

    /// Reviews a `story`, and tells `observe` how many of its positions have been judged, and of how many.
    ///
    /// It is `None` if it was stopped, and fails if there is no such seat.
    pub fn run(
        &self,
        story: &Story,
        mut observe: impl FnMut(u64, u64),
    ) -> Result<Option<Review>, Error> {
        let (story, seats) = story.for_seat(self.seat)?;
        let questions: Vec<(usize, Moment)> = seats
            .iter()
            .flat_map(|&seat| moments(&story, seat).map(move |it| (seat, it)))
            .collect();
        let (count, mut findings) = (questions.len() as u64, Vec::new());
        let (reviewer, told, asked) = (self.clone(), story.clone(), questions.clone());
        let judge =
            move |place: u64, _: &AtomicBool| Ok(reviewer.judge(&told, asked[place as usize]));
        self.threads.start()?.each(count, judge, |finding| {
            findings.push(finding);
            observe(findings.len() as u64, count);
            true
        })?;
        if findings.len() < questions.len() {
            return Ok(None);
        }
        let of_seat = |&seat: &usize| {
            let own = questions.iter().zip(&findings).filter(|((asked, _), _)| *asked == seat);
            sum_up(&story, seat, own.map(|(&(_, moment), finding)| (moment, finding)))
        };
        Ok(Some(Review { seats: seats.iter().map(of_seat).collect(), story }))
    }

    fn judge(&self, story: &Story, (seat, moment): (usize, Moment)) -> Finding {
        let hand = &story.hands[moment.hand];
        let table = hand.table.rewound(moment.events);
        let view = View::of_seat(&table, seat, PlayerSeed::default());
        let next = hand.table.history().get(moment.events).map(|event| event.action());
        match (next, table.state().outcome()) {
            (Some(Action::Play(play)), _) if view.move_count() > 1 => {
                let hint = self.hint(&story.names, &view);
                Finding::Choice(decision(story, moment, &view, play, hint).into())
            }
            // The tiles that are left are turned up to be counted.
            (_, Some(outcome)) if story.teller.is_none() => {
                Finding::Chance(outcome.chance(view.rules(), view.side()).into())
            }
            _ => Finding::Chance(self.chances.get(&view, || view.chance())),
        }
    }
}

/// Each deal, each time that `seat` is about to play or pass, and the end of each hand.
fn moments(story: &Story, seat: usize) -> impl Iterator<Item = Moment> {
    story.hands.iter().enumerate().flat_map(move |(hand, told)| {
        let history = told.table.history();
        let is_own_turn = move |events: usize| {
            history.get(events).is_none_or(|it| it.seat() == seat && it.action() != Action::Draw)
        };
        let wanted = (0..=history.len()).filter(move |&events| events == 0 || is_own_turn(events));
        wanted.map(move |events| Moment { hand, events })
    })
}

pub(super) fn decision(
    story: &Story,
    moment: Moment,
    view: &View,
    play: Move,
    hint: Hint,
) -> Decision {
    let (made, top) = (hint.advice_for(play).expect("the move was legal"), hint.advice()[0]);
    let (score, best_score, is_mistake) =
        (made.score.value, top.score.value, hint.is_mistake(play));
    let hand = &story.hands[moment.hand];
    Decision {
        line: hand.line,
        turn: hand.turns[moment.events].expect("every play has a place"),
        play,
        best: if best_score > score { top.play } else { play },
        score,
        best_score,
        is_mistake,
        grade: hint.grade(made),
        facts: is_mistake.then(|| reasons::between(&story.names, view, play, top.play)),
        hint,
        moment,
    }
}

fn sum_up<'a>(
    story: &Story,
    seat: usize,
    findings: impl Iterator<Item = (Moment, &'a Finding)>,
) -> SeatReview {
    let (mut chances, mut decisions) = (Vec::new(), Vec::new());
    for (moment, finding) in findings {
        match finding {
            &Finding::Chance(chance) => chances.push((moment, chance)),
            Finding::Choice(decision) => {
                let after = Moment { events: moment.events + 1, ..moment };
                chances.extend([(moment, decision.best_score), (after, decision.score)]);
                decisions.push(Decision::clone(decision));
            }
        }
    }
    let (at_deal, at_end) = (chances[0].1, chances[chances.len() - 1].1);
    let (player, hands) = (story.names.players[seat].clone(), story.hands.len());
    SeatReview { seat, player, at_deal, at_end, hands, decisions, chances }
}
