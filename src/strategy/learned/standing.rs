//! How the score stands, and so how much this hand matters.
//!
//! A network rates the hand alone, and the standing turns that into a rating of the game. So what it
//! learns in one hand holds in a match of any length.

use crate::game::{Scores, View};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    /// The log-odds of winning the game, if this hand is even.
    pub baseline: f32,
    /// What the log-odds of winning the hand add to those. It is 1 if the hand is the game.
    pub scale: f32,
}

impl Default for Standing {
    fn default() -> Self {
        Self { baseline: 0.0, scale: 1.0 }
    }
}

/// Below this, one hand's part in the game would be lost in rounding.
const SMALLEST_SCALE: f32 = 0.01;

impl Standing {
    #[inline]
    pub fn of(view: &View) -> Self {
        let (rules, side) = (view.rules(), view.side());
        if rules.is_won_by_the_hand() {
            let others = (rules.sides() - 1) as f32;
            return Self {
                baseline: if others > 1.0 { -libm::logf(others) } else { 0.0 },
                scale: 1.0,
            };
        }
        let stride = rules.stride() as u32;
        let [lost, won] = [false, true].map(|is_won| {
            let mut scores = Scores::default();
            for (other, (score, now)) in scores.iter_mut().zip(view.scores()).enumerate() {
                let gains = (other == side) == (is_won != rules.lowest_wins());
                *score = now + stride * u32::from(gains);
            }
            // This hand counts as still to come, so that even the last leaves some doubt.
            let chance = rules.race_chance(&scores, view.hand_number(), side).clamp(1e-4, 0.9999);
            libm::logf(chance / (1.0 - chance))
        });
        // Near even, log-odds of 2 are worth a stride.
        Self {
            baseline: (won + lost) / 2.0,
            scale: ((won - lost) / 4.0).clamp(SMALLEST_SCALE, 1.0),
        }
    }

    /// Those of winning the game, from those of the hand and the strides that a move has just scored.
    #[inline(always)]
    pub fn log_odds(self, of_the_hand: f32, strides_scored: f32) -> f32 {
        self.baseline + self.scale * (of_the_hand + 2.0 * strides_scored)
    }
}
