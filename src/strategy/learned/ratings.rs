//! What a network makes of the moves of one decision.

use super::inputs::Inputs;
use super::line;
use super::standing::Standing;
use crate::game::Move;

/// What stands for 1 in a [`Rating`].
pub(super) const LOG_ODDS: f32 = (1 << 20) as f32;

/// How good a move is: the log-odds of winning after it, in fixed point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rating(pub(super) i32);

impl Rating {
    pub fn log_odds(self) -> f32 {
        self.0 as f32 / LOG_ODDS
    }

    pub fn chance(self) -> f32 {
        logistic(self.log_odds())
    }
}

pub(crate) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}

/// Those of the latest decision, and the room in which they are worked out, which is slow to get afresh.
#[derive(Default)]
pub(crate) struct Ratings {
    /// In the order that they are listed.
    pub moves: Vec<(Move, Rating)>,
    /// Those of each move, and perhaps more from earlier.
    pub inputs: Vec<Inputs>,
    pub standing: Standing,
    pub(super) line: Box<line::Room>,
}

impl Ratings {
    /// Lists one more move, and gives the inputs to fill in for it.
    #[inline(always)]
    pub(super) fn add<'a>(
        (moves, inputs): (&mut Vec<(Move, Rating)>, &'a mut Vec<Inputs>),
        play: Move,
    ) -> &'a mut Inputs {
        if moves.len() == inputs.len() {
            inputs.push(Inputs::default());
        }
        let inputs = &mut inputs[moves.len()];
        moves.push((play, Rating::default()));
        inputs.clear();
        inputs
    }

    /// The first of the moves that are rated highest. There has to be one.
    #[inline]
    pub fn best(&self) -> (Move, Rating) {
        let best = self.moves.iter().rev().max_by_key(|(_, rating)| rating);
        *best.expect("a seat that is asked has a move")
    }
}
