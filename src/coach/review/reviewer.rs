//! Judging every turn of a story.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{Decision, Moment, Review, SeatReview, Story};
use crate::coach::reasons;
use crate::error::Error;
use crate::game::seeds::PlayerSeed;
use crate::game::{Action, Event, Move, Start, View};
use crate::rules::Rules;
use crate::strategy::Advice;
use crate::threads::Threads;
use crate::tile::TileSet;

/// A mistake loses at least this much of the chance, in a game of one hand and in a match, where one hand settles less.
const LEAST_LOSS: [f64; 2] = [0.02, 0.005];
/// It also loses this many 95% margins, since the best of several noisy figures is too high.
const LEAST_MARGINS: f64 = 1.5;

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
    advised: Vec<(AdviceKey, Vec<Advice>)>,
}

/// All that advice depends on, where there is a history.
type AdviceKey = (Rules, Start, TileSet, Vec<Event>);

fn advice_key(view: &View) -> AdviceKey {
    (*view.rules(), *view.start(), view.hand(), view.history().to_vec())
}

/// What is found out about one seat at one moment.
enum Finding {
    Chance(f64),
    Choice(Decision),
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
        self.recall(view).unwrap_or_else(|| {
            let advice = view.advice();
            self.advised.extend((!view.is_snapshot()).then(|| (advice_key(view), advice.clone())));
            advice
        })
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

    fn recall(&self, view: &View) -> Option<Vec<Advice>> {
        let wanted = advice_key(view);
        let known = self.advised.iter().find(|(known, _)| *known == wanted && !view.is_snapshot());
        known.map(|(_, advice)| advice.clone())
    }

    fn judge(&self, story: &Story, (seat, moment): (usize, Moment)) -> Finding {
        let hand = &story.hands[moment.hand];
        let table = hand.table.rewound(moment.events);
        let view = View::of_seat(&table, seat, PlayerSeed::default());
        let next = hand.table.history().get(moment.events).map(|event| event.action());
        match (next, table.state().outcome()) {
            (Some(Action::Play(play)), _) if view.move_count() > 1 => {
                let advice = self.recall(&view).unwrap_or_else(|| view.advice());
                Finding::Choice(decision(story, moment, &view, play, &advice))
            }
            // The tiles that are left are turned up to be counted.
            (_, Some(outcome)) if story.teller.is_none() => {
                Finding::Chance(outcome.chance(view.rules(), view.side()).into())
            }
            _ => Finding::Chance(view.chance()),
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
    advice: &[Advice],
) -> Decision {
    let is_alike =
        |it: &&Advice| it.play.tile == play.tile && (play.opens || view.are_alike(it.play, play));
    // Of ends that are alike the best stands for all, since they differ only by noise.
    let made = advice.iter().find(is_alike).expect("a legal move is like a listed one");
    let (score, best_score) = (made.score.value, advice[0].score.value);
    let best = if best_score > score { advice[0].play } else { play };
    let least = LEAST_LOSS[usize::from(view.rules().has_many_hands())];
    let is_costly = best_score - score >= least;
    let is_mistake = is_costly && best_score - score >= LEAST_MARGINS * made.margin;
    let (fault, merit) =
        if is_mistake { reasons::between(&story.names, view, play, best) } else { (None, None) };
    let hand = &story.hands[moment.hand];
    let turn = hand.turns[moment.events].expect("every play has a place");
    Decision {
        line: hand.line,
        turn,
        play,
        best,
        score,
        best_score,
        is_mistake,
        is_costly,
        fault,
        merit,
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
                decisions.push(decision.clone());
            }
        }
    }
    let (at_deal, at_end) = (chances[0].1, chances[chances.len() - 1].1);
    let (player, hands) = (story.names.players[seat].clone(), story.hands.len());
    SeatReview { seat, player, at_deal, at_end, hands, decisions, chances }
}
