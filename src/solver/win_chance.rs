//! What a finished hand is worth to a side that plays for the whole game.
//!
//! The hands to come are taken as a random walk between equals, so a lead counts for less the more
//! there is left to play for, by the square root.

use crate::game::{HandResult, Outcome, Scores};
use crate::rules::{Points, Rules};

impl Rules {
    /// Each side's chance among equals, which is also what a tie is worth.
    #[inline(always)]
    pub(crate) fn even_share(&self) -> f32 {
        1.0 / self.sides() as f32
    }

    /// About what is scored at a time with no bonus: 15 points where pips count, with a double-six set.
    #[inline]
    pub(crate) fn usual_stride(&self) -> f32 {
        match self.points {
            Points::Hand | Points::Out | Points::None if self.fives_and_threes => 3.0,
            Points::Hand | Points::Out | Points::None if !self.scores_in_play() => 1.0,
            _ => 2.5 * f32::from(self.set),
        }
    }

    /// The same, with an allowance for bonuses.
    #[inline]
    pub(crate) fn stride(&self) -> f32 {
        let usual = self.usual_stride();
        // The first networks were trained with no allowance for a capicú, so alone it gets none.
        if !self.rewards_rarer_ways_out() && self.early_bonus == 0 {
            return usual;
        }
        let going_out: u32 = self.ways_out().map(|way| self.bonus_for(way)).sum();
        usual + 0.15 * going_out as f32 + 0.4 * f32::from(self.early_bonus)
    }
}

impl HandResult {
    /// The chance that `side` wins the whole game, with a tie shared equally: what a search should maximise.
    ///
    /// In a match that goes on, the hands to come are taken as a race between equals.
    pub fn win_chance(&self, side: usize) -> f64 {
        if side < self.rules.sides() { self.outcome.chance(&self.rules, side).into() } else { 0.0 }
    }
}

impl Outcome {
    /// The chance that `side` wins the game, with a tie shared equally among all the sides.
    #[inline(always)]
    pub fn chance(&self, rules: &Rules, side: usize) -> f32 {
        if !self.ends_game(rules) {
            return rules.race_chance(&self.scores, self.hand_number + 1, side);
        }
        self.game_winner(rules)
            .map_or_else(|| rules.even_share(), |winner| f32::from(winner == side))
    }
}

impl Rules {
    /// The chance that `side` wins from these `scores`, with so many hands `played` and some still to come.
    pub(crate) fn race_chance(&self, scores: &Scores, played: u32, side: usize) -> f32 {
        let needs = |side: usize| self.target.saturating_sub(scores[side]) as f32;
        let hands_left = match self.length() {
            Some(length) => length.saturating_sub(played).max(1) as f32,
            None if self.target == 0 => 1.0,
            None if self.lowest_wins() => {
                1.0 + (0..self.sides()).map(needs).fold(f32::MAX, f32::min) / self.stride()
            }
            None if self.six_love && !scores[..self.sides()].contains(&0) => {
                return self.even_share();
            }
            None if self.six_love => return six_love_chance(self, scores, side),
            None => {
                // The last few points of an exact target take some turns, however near it is.
                let finish = if self.exact { 2.0 * self.stride() } else { 0.0 };
                return chance_of_leads(self, side, |other| {
                    let to_play_for = (needs(other) + needs(side) + finish).max(1.0);
                    (needs(other) - needs(side)) / (self.stride() * to_play_for).sqrt()
                });
            }
        };
        // A hand moves the gap between two sides by about 1.3 strides.
        let spread = 1.3 * self.stride() * hands_left.sqrt();
        let sign = if self.lowest_wins() { -1.0 } else { 1.0 };
        chance_of_leads(self, side, |other| {
            sign * (scores[side] as f32 - scores[other] as f32) / spread
        })
    }
}

/// The chance of ending ahead of every other side, given the `lead` over each in standard deviations.
fn chance_of_leads(rules: &Rules, side: usize, lead: impl Fn(usize) -> f32) -> f32 {
    let odds_against = |other: usize| {
        let lead = lead(other);
        let edge = lead / (lead * lead + std::f32::consts::FRAC_PI_2).sqrt();
        (1.0 - edge) / (1.0 + edge)
    };
    1.0 / (1.0 + (0..rules.sides()).filter(|&other| other != side).map(odds_against).sum::<f32>())
}

/// A side with points wins if it takes the next few hands as well. Otherwise all start level again.
fn six_love_chance(rules: &Rules, scores: &Scores, side: usize) -> f32 {
    let share = rules.even_share();
    let runs_out = |side: usize| {
        let hands = rules.target.saturating_sub(scores[side]) as f32 / rules.stride();
        libm::powf(share, hands.max(1.0)) * f32::from(scores[side] > 0)
    };
    runs_out(side) + (1.0 - (0..rules.sides()).map(runs_out).sum::<f32>()) * share
}
