//! What a network makes of the moves of one decision.

use fearless_simd::{Level, dispatch};

use super::inputs::{Inputs, LARGEST_AMOUNT};
use super::line::{self, Offsets};
use super::standing::Standing;
use super::trains_and_trees;
use crate::cpu::accelerated;
use crate::game::{Move, View};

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
    line: Box<line::Room>,
}

impl Ratings {
    /// Lists the moves of `view`, each with its inputs but no rating yet.
    #[inline]
    pub(super) fn list(
        &mut self,
        view: &View,
        standing: Standing,
        (offsets, level): (&Offsets, Level),
    ) {
        let Self { moves, inputs, line: room, .. } = self;
        match view.layout().line() {
            Some(line) => dispatch!(level, simd => {
                let afterstates = line::Afterstates::new(simd, (view, line), offsets, room);
                list(view, moves, inputs, #[inline(always)] |play, to| afterstates.write(play, to));
            }),
            None => accelerated(
                level,
                #[inline(always)]
                || {
                    let afterstates = trains_and_trees::Afterstates::new(view, standing);
                    list(
                        view,
                        moves,
                        inputs,
                        #[inline(always)]
                        |play, to| afterstates.write(play, to),
                    );
                },
            ),
        }
        self.standing = standing;
    }

    /// The first of the moves that are rated highest. There has to be one.
    #[inline]
    pub fn best(&self) -> (Move, Rating) {
        let best = self.moves.iter().rev().max_by_key(|(_, rating)| rating);
        *best.expect("a seat that is asked has a move")
    }
}

#[inline(always)]
fn list(
    view: &View,
    moves: &mut Vec<(Move, Rating)>,
    inputs: &mut Vec<Inputs>,
    write: impl Fn(Move, &mut Inputs),
) {
    moves.clear();
    view.moves().for_each(
        #[inline(always)]
        |play| moves.push((play, Rating::default())),
    );
    inputs.resize_with(inputs.len().max(moves.len()), Inputs::default);
    for (&(play, _), inputs) in moves.iter().zip(inputs) {
        inputs.clear();
        write(play, inputs);
        inputs.amounts.iter_mut().for_each(|it| *it = it.clamp(-LARGEST_AMOUNT, LARGEST_AMOUNT));
    }
}
