//! The one answer to "what should I play?", which a game's hints, `advise` and a review all give.

use super::{Names, chain, reasons};
use crate::game::{Move, View};
use crate::strategy::{Advice, Ranking};
use crate::text::listed;

/// A mistake loses at least this much of the chance, in a game of one hand and in a match, where one hand settles less.
const LEAST_LOSS: [f64; 2] = [0.02, 0.005];
/// A loss is clear from this many 95% margins, since the best of several noisy figures is too high.
const LEAST_MARGINS: f64 = 1.5;
/// The most moves that are named as too close to call.
const MOST_NAMED: usize = 3;

/// The chance after each move, with a reason for the best.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub(super) ranking: Ranking,
    least_loss: f64,
    /// The best move, such as `[2|5] on the 5`. There is none for a seat that has to draw or pass.
    best: Option<String>,
    /// Why, and then any moves that are too close to call.
    pub(crate) reason: String,
    /// The move that the reason sets against the best.
    pub(super) rival: Option<Move>,
    /// With trains, the longest chain and what the best move does to it.
    pub(crate) chain: Option<String>,
}

/// How a move compares with the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    AsGood,
    /// The gap is within the noise.
    TooClose,
    /// The gap is clear, but too small to matter.
    Slight,
    Mistake,
}

impl View<'_> {
    /// The [advice](Self::advice), with a reason. The other seats are named by their places after this one.
    ///
    /// ```
    /// use boneyard::{Position, Rules};
    ///
    /// let rules = Rules::preset("block")?.with([("set", "2"), ("hand", "3")])?;
    /// let table = Position::from_history(rules, "0-2 2-2", "0-1, 1-2", None)?;
    /// assert_eq!(table.view(0)?.hint().in_words(), [
    ///     "Best: [2|2] on the 2. Compared with [0|2] on the 2, it gets rid of a double. [0|2] on the 0 does as well."
    /// ]);
    /// # Ok::<(), boneyard::Error>(())
    /// ```
    pub fn hint(&self) -> Hint {
        let unnamed = Names::new(*self.rules(), vec![None; self.rules().players()]);
        Hint::new(&Names { viewer: Some(self.seat()), ..unnamed }, self, self.ranking())
    }
}

impl Hint {
    pub(super) fn new(names: &Names, view: &View, ranking: Ranking) -> Self {
        let least_loss = LEAST_LOSS[usize::from(view.rules().has_many_hands())];
        let best = ranking.moves.first().map(|it| names.move_in_words(view, it.play));
        let mut hint =
            Self { ranking, least_loss, best, reason: String::new(), rival: None, chain: None };
        (hint.reason, hint.rival) = hint.explain(names, view);
        hint.chain = chain::in_words(names, view, &hint);
        hint
    }

    /// Every legal move with its chance of winning, best first.
    pub fn advice(&self) -> &[Advice] {
        &self.ranking.moves
    }

    /// Whether a review would call `play` a mistake: its loss is well beyond the noise, and large enough to matter.
    pub fn is_mistake(&self, play: Move) -> bool {
        self.advice_for(play).is_some_and(|it| self.grade(it) == Grade::Mistake)
    }

    /// A paragraph on the best move, if there is a move, and with trains one on the longest chain.
    pub fn in_words(&self) -> Vec<String> {
        let best = self.best.iter().map(|best| format!("Best: {best}. {}", self.reason));
        best.chain(self.chain.clone()).collect()
    }

    /// That of a legal move. One that isn't listed is the same tile on the same number, or the lead the other way round.
    pub(crate) fn advice_for(&self, play: Move) -> Option<&Advice> {
        let is_like = |it: &&Advice| (it.play.tile, it.play.covered) == (play.tile, play.covered);
        let mut advice = self.advice().iter();
        advice.clone().find(|it| it.play == play).or_else(|| advice.find(is_like))
    }

    pub(crate) fn grade(&self, advice: &Advice) -> Grade {
        match self.advice()[0].score.value - advice.score.value {
            0.0 => Grade::AsGood,
            loss if loss < LEAST_MARGINS * advice.margin => Grade::TooClose,
            loss if loss < self.least_loss => Grade::Slight,
            _ => Grade::Mistake,
        }
    }

    /// Sets the best move against the next that is clearly worse, since nothing is learned from a close call.
    fn explain(&self, names: &Names, view: &View) -> (String, Option<Move>) {
        let (Some((best, others)), choices) = (self.advice().split_first(), view.choices()) else {
            return (String::new(), None);
        };
        let others: Vec<&Advice> = others.iter().filter(|it| choices.contains(&it.play)).collect();
        let is_worse = |it: &&&Advice| matches!(self.grade(it), Grade::Slight | Grade::Mistake);
        let Some(rival) =
            others.iter().find(is_worse).or(others.first()).filter(|_| choices.len() > 1)
        else {
            return ("It is the only move.".into(), None);
        };
        let shown = |it: &Advice| names.move_in_words(view, it.play);
        let reason = match reasons::between(names, view, rival.play, best.play) {
            (_, Some(merit)) if others.len() == 1 => format!("It {merit}."),
            (_, Some(merit)) => format!("Compared with {}, it {merit}.", shown(rival)),
            (fault, None) => {
                format!("By contrast, {} {}.", shown(rival), fault.unwrap_or_default())
            }
        };
        let graded = |grade| {
            let these = others.iter().filter(|it| self.grade(it) == grade);
            let (mut named, count) =
                (Vec::from_iter(these.clone().map(|it| shown(it))), these.count());
            if count > MOST_NAMED {
                named.splice(MOST_NAMED - 1.., [format!("{} other moves", count + 1 - MOST_NAMED)]);
            }
            (count > 0).then(|| (listed(named), count))
        };
        let equals = graded(Grade::AsGood).map(|(moves, count)| {
            format!(" {moves} {} as well.", if count == 1 { "does" } else { "do" })
        });
        let close = graded(Grade::TooClose)
            .map(|(moves, _)| format!(" It is too close to call against {moves}."));
        (reason + &close.unwrap_or_default() + &equals.unwrap_or_default(), Some(rival.play))
    }
}
