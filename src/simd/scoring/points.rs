//! The points that are scored during play, in each lane.

use fearless_simd::prelude::*;

use super::bonus::bonus_for;
use crate::game::fives_and_threes;
use crate::rules::Rules;
use crate::simd::SEATS;
use crate::simd::block::{Columns, Games};
use crate::simd::lanes::column::{Column, Mask, Words, fifth, only_if, splat, starts, third};
use crate::simd::layout::line::LaneLine;
use crate::simd::tile::bits::TileBits;
use crate::simd::tile::set::LaneTiles;
use crate::simd::view::{LaneView, Placement};

/// Every total that the ends can reach, with those that score most under `fives-and-threes` first.
const BEST_TOTALS: [u32; 73] = {
    let (mut totals, mut count, mut points) = ([0; 73], 0, 33_u32);
    while let Some(fewer) = points.checked_sub(1) {
        let mut total = 0;
        while total < totals.len() as u32 {
            if fives_and_threes(total) == fewer {
                totals[count] = total;
                count += 1;
            }
            total += 1;
        }
        points = fewer;
    }
    totals
};

/// The same as [`Rules::awarded`].
#[inline(always)]
pub(crate) fn awarded<S: Simd>(rules: &Rules, score: Words<S>, mut points: Words<S>) -> Words<S> {
    if rules.get_in > 0 {
        points = only_if(
            points.token(),
            score.simd_ne(0) | points.simd_ge(u32::from(rules.get_in)),
            points,
        );
    }
    if rules.exact {
        points = only_if(points.token(), (score + points).simd_le(rules.target), points);
    }
    points
}

/// What the winner of each game `at` a place gets for the hand's place in its match.
#[inline(always)]
pub(super) fn stakes<S: Simd>(simd: S, rules: &Rules, games: &Columns, at: usize) -> Words<S> {
    if rules.has_stakes() { games.stakes.get(simd, at) } else { splat(simd, 0) }
}

/// Adds to a side's `scores`, and tells where it has reached the target.
#[inline(always)]
pub(crate) fn add_points<S: Simd>(
    rules: &Rules,
    scores: &mut Column,
    at: usize,
    points: Words<S>,
) -> Mask<S> {
    let before = scores.get(points.token(), at);
    let score = before + awarded::<S>(rules, before, points);
    scores.set(at, score);
    score.simd_ge(rules.target().unwrap_or(u32::MAX))
}

impl Games {
    /// Pays the leader where the seat after it, having drawn what it may, is about to pass.
    #[inline(always)]
    pub(in crate::simd) fn pay_opening_bonus<S: Simd, const WORDS: usize, const ENDS: usize>(
        &mut self,
        simd: S,
    ) {
        let (rules, games) = (self.rules, &mut self.columns);
        for at in starts(simd, self.count) {
            let line = LaneLine::<S, ENDS>::load(simd, &games.ends, at);
            let open = line.open::<WORDS>(&self.suits);
            let mut held = LaneTiles::empty(simd);
            for hand in &games.hands[..rules.players()] {
                held = held | LaneTiles::load(simd, hand, at);
            }
            // A lead that blocks the hand ends it before anyone can pass.
            let goes_on = if rules.drawable() > 0 { !open.is_empty() } else { held.meets(open) };
            let passes = goes_on & !LaneTiles::load(simd, &games.hands[1], at).meets(open);
            let bonus = splat(simd, rules.opening_bonus.into());
            let bonus = line.number(0).simd_eq(line.number(1)).select(bonus, bonus + bonus);
            let has_won =
                add_points::<S>(&rules, &mut games.scores[0], at, only_if(simd, passes, bonus));
            line.store(&mut games.ends, at, has_won);
        }
    }
}

impl<S: Simd, const WORDS: usize, const ENDS: usize> LaneView<'_, S, WORDS, ENDS> {
    /// The same as [`PublicState::points_for`](crate::game::PublicState::points_for).
    #[inline(always)]
    pub fn points(&self, placed: Placement<S, WORDS>) -> Words<S> {
        let (simd, rules) = (self.simd(), &self.rules);
        let mut points = self.points_on_the_line(placed);
        if let Some(worth) =
            rules.worth_of_going_out().filter(|_| rules.exact && rules.scores_in_play())
        {
            let bonus = bonus_for::<S>(rules, self.way_out(placed.tile()));
            let stakes = stakes(simd, rules, &self.games.columns, self.at);
            points += only_if(simd, (self.hand - placed.tile()).is_empty(), bonus + stakes + worth);
        }
        awarded::<S>(rules, self.score(0), points)
    }

    /// For the ends' total, and as a pass bonus.
    #[inline(always)]
    pub(in crate::simd) fn points_on_the_line(&self, placed: Placement<S, WORDS>) -> Words<S> {
        let (simd, rules, mut points) = (self.simd(), &self.rules, splat(self.simd(), 0));
        if ENDS == 4 && rules.counts_ends() {
            // A tile alone on the table counts its pips.
            let total = if self.leads { placed.pips() } else { self.line_after(placed).total() };
            let (fives, threes) = (fifth::<S>(total), third::<S>(total));
            points =
                only_if(simd, (fives * 5).simd_eq(total), if rules.fives { total } else { fives });
            if rules.fives_and_threes {
                points += only_if(simd, (threes * 3).simd_eq(total), threes);
            }
        }
        if rules.pass_bonus > 0 {
            points +=
                only_if(simd, self.is_owed_pass_bonus(), splat(simd, rules.pass_bonus.into()));
        }
        points
    }

    /// The sum, over `tiles`, of the most that each would score for the ends in reply.
    #[inline(always)]
    pub fn points_on_offer(
        &self,
        placed: Placement<S, WORDS>,
        mut tiles: LaneTiles<S, WORDS>,
    ) -> Words<S> {
        let (simd, rules, mut sum) = (self.simd(), &self.rules, splat(self.simd(), 0));
        if ENDS == 2 || !rules.counts_ends() {
            return sum;
        }
        let (line, highest) = (self.line_after(placed), TileBits::in_words(WORDS).highest_number);
        if rules.fives {
            // One tile moves the total by a double's pips at most, so few scores are within reach.
            let mut total = fifth::<S>(line.total() + 2 * highest) * 5;
            for _ in 0..4 * highest / 5 + 1 {
                sum += self.take_scorers(
                    &mut tiles,
                    line.making(&self.games.suits, total, ENDS),
                    total,
                );
                total -= 5;
            }
            return sum;
        }
        let ends = if rules.spinner { 4 } else { 2 };
        for total in BEST_TOTALS {
            let points = fives_and_threes(total);
            if points == 0 {
                break;
            } else if total <= ends as u32 * 2 * u32::from(rules.set) {
                let making = line.making(&self.games.suits, splat(simd, total), ends);
                sum += self.take_scorers(&mut tiles, making, splat(simd, points));
            }
        }
        sum
    }

    /// Takes from `tiles` those that `would_score` these `points` for the next seat, and returns the points of all.
    #[inline(always)]
    fn take_scorers(
        &self,
        tiles: &mut LaneTiles<S, WORDS>,
        mut would_score: LaneTiles<S, WORDS>,
        points: Words<S>,
    ) -> Words<S> {
        if self.rules.exact || self.rules.get_in > 0 {
            would_score = would_score
                .only_if(awarded::<S>(&self.rules, self.score(1), points).simd_eq(points));
        }
        let count = (*tiles & would_score).len();
        *tiles = *tiles - would_score;
        count * points
    }

    /// The total of the side that plays so many turns later.
    #[inline(always)]
    pub fn score(&self, turns_later: usize) -> Words<S> {
        let side = self.rules.side_of(self.rules.seat_later(self.seat, turns_later));
        self.games.columns.scores[side % SEATS].get(self.simd(), self.at)
    }

    /// Its side's margin over the best other side, which wraps round below zero.
    #[inline(always)]
    pub fn score_lead(&self) -> Words<S> {
        let (mut most, mut least) = (self.score(1), self.score(1));
        for turns_later in 2..self.rules.sides() {
            (most, least) = (most.max(self.score(turns_later)), least.min(self.score(turns_later)));
        }
        if self.rules.lowest_wins() { least - self.score(0) } else { self.score(0) - most }
    }
}
