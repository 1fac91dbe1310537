//! The points that are scored during play.

use crate::game::{Move, PublicState};
use crate::rules::{Points, Rules, WayOut, Winner};
use crate::tile::{Tile, TileSet};

/// A point for each 3 that goes exactly into `total`, and one for each 5.
#[inline]
pub(crate) const fn fives_and_threes(total: u32) -> u32 {
    total / 3 * total.is_multiple_of(3) as u32 + total / 5 * total.is_multiple_of(5) as u32
}

impl Rules {
    /// What a play scores for making the ends add up to `total`.
    #[inline(always)]
    pub(crate) fn points_for_ends(&self, total: u32) -> u32 {
        match self.fives_and_threes {
            true => fives_and_threes(total),
            false => total * u32::from(self.fives & total.is_multiple_of(5)),
        }
    }

    /// No more can have been scored, by all the sides together, in laying these `tiles`.
    pub(crate) fn most_points_in_play(&self, tiles: TileSet) -> u32 {
        let lighter = tiles.len().saturating_sub(if self.spinner { 4 } else { 2 });
        let total: u32 = tiles.iter().skip(lighter).map(|tile| tile.weight()).sum();
        let least = if tiles.len() == 1 { total } else { 0 };
        let for_the_ends = (least..=total).map(|it| self.points_for_ends(it)).max().unwrap_or(0);
        let for_the_lead = 2 * u32::from(self.opening_bonus) * u32::from(!tiles.is_empty());
        tiles.len() as u32 * (for_the_ends + u32::from(self.pass_bonus)) + for_the_lead
    }

    /// What a side with this `score` gets of `points`: all of them, or none if they are too few to get in, or overshoot an exact target.
    #[inline(always)]
    pub(crate) fn awarded(&self, score: u32, points: u32) -> u32 {
        let is_in = (score > 0) | (points >= self.get_in.into());
        points * u32::from(is_in & (!self.exact | (score + points <= self.target)))
    }

    /// What going out is sure to score before any bonus, if that doesn't depend on the other hands.
    #[inline]
    pub(crate) fn worth_of_going_out(&self) -> Option<u32> {
        match self.points {
            _ if self.winner != Winner::FirstOut => None,
            Points::Hand | Points::Out => Some(1),
            Points::None => Some(0),
            _ => None,
        }
    }
}

impl PublicState {
    /// What the seat to move would score for `play`, which may be its last tile.
    ///
    /// Under `exact`, a last tile's points include going out, where that has a fixed worth.
    #[inline(always)]
    pub fn points_for(&self, play: Move, is_last: bool) -> u32 {
        let rules = &self.rules;
        if !rules.scores_in_play() {
            return 0;
        }
        let mut points = self.points_on_the_line(play);
        if let Some(worth) = rules.worth_of_going_out().filter(|_| rules.exact && is_last) {
            points += worth
                + self.stakes()
                + self.way_out(play.tile).map_or(0, |way| rules.bonus_for(way));
        }
        rules.awarded(self.scores[self.side()], points)
    }

    /// Whether the seat to move laid the last tile too, and every other has passed since.
    #[inline]
    pub fn is_owed_pass_bonus(&self) -> bool {
        (self.rules.pass_bonus > 0) & (usize::from(self.passes) + 1 == self.rules.players())
    }

    /// What the leader gets if the seat to move passes.
    pub(in crate::game) fn opening_bonus(&self) -> u32 {
        let ends =
            self.layout.head_and_tail().filter(|_| self.layout.len() == 1 && self.passes == 0);
        let times = ends.map_or(0, |ends| if ends.are_equal() { 1 } else { 2 });
        times * u32::from(self.rules.opening_bonus)
    }

    /// Scores a play that is about to be made, and tells whether it reaches the target.
    #[inline(always)]
    pub(in crate::game) fn score_play(&mut self, play: Move, is_last: bool) -> bool {
        let points = self.points_on_the_line(play);
        if is_last {
            self.last_tile.way_out = self.way_out(play.tile);
        }
        if is_last && self.rules.exact {
            self.last_tile.points = points as u16;
            return false;
        }
        self.add_points(self.side(), points)
    }

    /// The same for a pass.
    pub(in crate::game) fn score_pass(&mut self) -> bool {
        self.add_points(self.rules.side_of(self.last_seat.into()), self.opening_bonus())
    }

    #[inline(always)]
    fn add_points(&mut self, side: usize, points: u32) -> bool {
        self.scores[side] += self.rules.awarded(self.scores[side], points);
        self.rules.target().is_some_and(|target| self.scores[side] >= target)
    }

    #[inline(always)]
    fn points_on_the_line(&self, play: Move) -> u32 {
        self.rules.points_for_ends(self.layout.total_after(play))
            + u32::from(self.rules.pass_bonus) * u32::from(self.is_owed_pass_bonus())
    }

    /// What the winner of this hand gets for its place in the match.
    #[inline(always)]
    pub fn stakes(&self) -> u32 {
        self.rules.stakes(self.hand_number.into(), self.carried.into())
    }

    /// The way of going out whose bonus a playable `tile` would earn as a last tile.
    #[inline]
    fn way_out(&self, tile: Tile) -> Option<WayOut> {
        let ends = self.layout.head_and_tail();
        let is_capicu = ends.is_some_and(|ends| ends.are_joined_by(tile));
        let suits = TileSet::showing(tile.low()) | TileSet::showing(tile.high());
        self.rules.ways_out().find(|way| match way {
            WayOut::Chuchazo => tile.pips() == 0,
            WayOut::Cruzada => tile.is_double() && ends.is_some_and(|ends| ends.are_equal()),
            WayOut::Double => tile.is_double(),
            WayOut::KeyTile => {
                is_capicu && (suits & self.rules.tiles()) - self.laid == TileSet::only(tile)
            }
            WayOut::Capicu => is_capicu,
        })
    }
}
