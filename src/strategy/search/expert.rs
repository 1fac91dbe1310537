//! `expert`: rollouts on guesses that explain the other players' moves, spent on the close decisions.

use super::first_best;
use super::reading::{Reader, knob};
use super::rollout::{Rollouts, Style};
use crate::game::{Move, View};
use crate::rules::Rules;
use crate::strategy::options::Budget;
use crate::strategy::{Entrant, Strategy, Weights};

pub(crate) const BUDGETS: [Budget; 1] =
    [Budget { key: "samples", default: 2000, meaning: "the most guesses a decision" }];

/// Guesses between looks at which moves are still in the running.
const BATCH: usize = 250;

pub(crate) fn entrant([samples]: [u32; 1], &rules: &Rules) -> Entrant {
    let weights = Weights::built_in(&rules);
    Entrant::fair(move || Expert {
        samples: samples as usize,
        rollouts: Rollouts::new(&rules, weights),
        doubt: knob("Z", 1.5),
        bonus: knob("BONUS", 2.0),
    })
}

struct Expert {
    samples: usize,
    rollouts: Rollouts,
    doubt: f32,
    bonus: f32,
}

impl Strategy for Expert {
    #[inline(always)]
    fn choose(&mut self, view: &View) -> Move {
        let favourite = self.rollouts.choice(Style::Careful, view);
        let mut moves: Vec<Move> = view.moves().collect();
        let mut chances = vec![Vec::new(); moves.len()];
        let mut reader = Reader::new(view);
        loop {
            reader.roll_out(
                &mut self.rollouts,
                BATCH.min(self.samples - chances[0].len()),
                &moves,
                &mut chances,
            );
            let head_start = |play: &Move| self.bonus * f32::from(*play == favourite);
            let wins = moves
                .iter()
                .zip(&chances)
                .map(|(play, chances)| chances.iter().sum::<f32>() + head_start(play));
            let best = first_best(wins);
            let in_the_running: Vec<bool> = chances
                .iter()
                .map(|other| may_catch_up(other, &chances[best], self.doubt))
                .collect();
            let leader = moves[best];
            let mut stays =
                in_the_running.iter().zip(0..).map(|(&close, place)| close || place == best);
            (moves, chances) =
                moves.into_iter().zip(chances).filter(|_| stays.next() == Some(true)).unzip();
            if moves.len() == 1 || chances[0].len() >= self.samples {
                return leader;
            }
        }
    }
}

/// Whether a move is within `doubt` standard errors of the leader, guess for guess.
fn may_catch_up(chances: &[f32], leaders: &[f32], doubt: f32) -> bool {
    let gaps = leaders.iter().zip(chances).map(|(leader, chance)| leader - chance);
    let (behind, squares) =
        gaps.fold((0.0, 0.0), |(sum, squares), gap| (sum + gap, squares + gap * gap));
    behind < doubt * f32::sqrt(squares)
}
