//! Scoring the games that have been retired from a block.

use fearless_simd::prelude::*;

use super::bonus::bonus_for;
use super::finish::{Finish, Finishes};
use super::points::{awarded, stakes};
use crate::game::Ending;
use crate::rules::{Blocked, Points, Rules, Winner};
use crate::simd::block::{Columns, LAST_SEAT, LAST_SEAT_SHIFT, OPENING_SHIFT, WAY_OUT_SHIFT};
use crate::simd::lanes::column::{Column, Mask, Words, fifth, only_if, splat, starts};
use crate::simd::tile::set::LaneTiles;
use crate::simd::{SEATS, keeps_totals};

/// The pips that are left in each lane.
struct PipsLeft<S: Simd> {
    by_seat: [Words<S>; SEATS],
    by_side: [Words<S>; SEATS],
    all: Words<S>,
}

impl Finishes {
    /// Scores the first `count` of `games`.
    #[inline(always)]
    pub(in crate::simd) fn score<S: Simd, const WORDS: usize>(
        &mut self,
        simd: S,
        rules: &Rules,
        games: &mut Columns,
        count: usize,
    ) {
        let place = |index: u32| index as usize % (1 << LAST_SEAT_SHIFT);
        self.hands.resize(count, Finish::default());
        let mut scored = Column::default();
        for at in starts(simd, count) {
            scored.set(at, score_vector::<S, WORDS>(simd, rules, games, at));
        }
        let hands = &mut self.hands[..];
        for (&index, &finish) in games.index.0[..count].iter().zip(&scored.0) {
            hands[place(index)] = Finish(finish);
        }
        self.totals.resize(if keeps_totals(rules) { count } else { 0 }, [0; SEATS]);
        for (at, &index) in games.index.0[..self.totals.len()].iter().enumerate() {
            self.totals[place(index)] = games.scores.each_ref().map(|side| side.0[at]);
        }
    }
}

/// The [`Finish`] of each game in the vector `at` a place.
#[inline(always)]
fn score_vector<S: Simd, const WORDS: usize>(
    simd: S,
    rules: &Rules,
    games: &mut Columns,
    at: usize,
) -> Words<S> {
    let (zero, nobody, index) =
        (splat(simd, 0), splat(simd, Finish::TIE), games.index.get(simd, at));
    let mut pips = PipsLeft::<S> { by_seat: [zero; SEATS], by_side: [zero; SEATS], all: zero };
    let mut went_out = nobody;
    for (seat, column) in games.hands[..rules.players()].iter().enumerate() {
        let (hand, side) = (LaneTiles::<S, WORDS>::load(simd, column, at), rules.side_of(seat));
        pips.by_seat[seat] = hand.pips();
        if rules.double_blank > 0 {
            let holds_it = hand.meets(LaneTiles::double_blank(simd));
            pips.by_seat[seat] += only_if(simd, holds_it, splat(simd, rules.double_blank.into()));
        }
        pips.by_side[side] += pips.by_seat[seat];
        pips.all += pips.by_seat[seat];
        went_out = hand.is_empty().select(splat(simd, side as u32), went_out);
    }

    let (is_blocked, last_seat) =
        (went_out.simd_eq(nobody), (index & LAST_SEAT) >> LAST_SEAT_SHIFT);
    let mut winner = pips.lightest(rules, last_seat);
    if rules.winner == Winner::FirstOut {
        winner = is_blocked.select(winner, went_out);
    }
    let mut points = pips.points_for_hand(rules, winner, is_blocked);
    let mut ending = only_if(simd, is_blocked, splat(simd, Ending::Blocked as u32));
    if keeps_totals(rules) {
        let mut way_out = index >> WAY_OUT_SHIFT & 7;
        if rules.voids_a_losers_bonus() {
            way_out = only_if(simd, winner.simd_eq(went_out), way_out);
        }
        let for_hand = points + bonus_for::<S>(rules, way_out) + stakes(simd, rules, games, at);
        let reached = add_to_totals(rules, games, at, &pips, [winner, went_out, for_hand]);
        let stopped = reached.simd_ne(nobody);
        winner = stopped.select(reached, winner);
        ending = stopped.select(splat(simd, Ending::Target as u32), ending);
        points = zero;
    }
    winner
        | ending << Finish::ENDING
        | last_seat << Finish::LAST_SEAT
        | LaneTiles::<S, WORDS>::load(simd, &games.laid, at).len() << Finish::TILES
        | points << Finish::POINTS
        | index >> OPENING_SHIFT << OPENING_SHIFT
}

/// Adds the points for the hand to each side's total, unless a side reached the target before its end. Returns any such side.
#[inline(always)]
fn add_to_totals<S: Simd>(
    rules: &Rules,
    games: &mut Columns,
    at: usize,
    pips: &PipsLeft<S>,
    [winner, went_out, for_hand]: [Words<S>; 3],
) -> Words<S> {
    let (simd, nobody) = (winner.token(), splat(winner.token(), Finish::TIE));
    let last_tile = if rules.exact { games.last_tile_points.get(simd, at) } else { splat(simd, 0) };
    let mut reached = nobody;
    for (side, scores) in (0..).zip(&mut games.scores[..rules.sides()]) {
        // The last tile's points stand alone if its side has lost the hand on pips.
        let alone = only_if(simd, went_out.simd_eq(side) & winner.simd_ne(side), last_tile);
        let score = scores.get(simd, at);
        let score = score + awarded::<S>(rules, score, alone);
        reached =
            score.simd_ge(rules.target().unwrap_or(u32::MAX)).select(splat(simd, side), reached);
        scores.set(at, score);
    }
    let lump = for_hand + only_if(simd, winner.simd_eq(went_out), last_tile);
    for (side, scores) in (0..).zip(&mut games.scores[..rules.sides()]) {
        let score = scores.get(simd, at);
        let points = match rules.lowest_wins() {
            true => pips.by_side[side as usize],
            false => only_if(simd, winner.simd_eq(side) & reached.simd_eq(nobody), lump),
        };
        scores.set(at, score + awarded::<S>(rules, score, points));
    }
    reached
}

impl<S: Simd> PipsLeft<S> {
    /// The side that wins by the rule `blocked`.
    #[inline(always)]
    fn lightest(&self, rules: &Rules, last_seat: Words<S>) -> Words<S> {
        let (simd, mut weights) = (self.all.token(), self.by_side);
        let (mut winner, nobody) = (splat(simd, 0), splat(simd, Finish::TIE));
        if rules.blocked == Blocked::BlockerOrNext {
            for seat in 0..rules.players() {
                let next = rules.seat_after(seat) % SEATS;
                let (own, theirs) = (rules.side_of(seat) as u32, rules.side_of(next) as u32);
                let is_beaten = self.by_seat[next].simd_lt(self.by_seat[seat]);
                let lighter = is_beaten.select(splat(simd, theirs), splat(simd, own));
                winner = last_seat.simd_eq(seat as u32).select(lighter, winner);
            }
            return winner;
        } else if rules.blocked == Blocked::LightestPlayer && rules.teams {
            (weights[0], weights[1]) =
                (self.by_seat[0].min(self.by_seat[2]), self.by_seat[1].min(self.by_seat[3]));
        }
        let mut least = weights[0];
        for (side, &weight) in (1..).zip(&weights[1..rules.sides()]) {
            let level_or_behind = weight.simd_eq(least).select(nobody, winner);
            winner = weight.simd_lt(least).select(splat(simd, side), level_or_behind);
            least = least.min(weight);
        }
        winner
    }

    #[inline(always)]
    fn points_for_hand(&self, rules: &Rules, winner: Words<S>, is_blocked: Mask<S>) -> Words<S> {
        let (simd, mut own) = (self.all.token(), splat(self.all.token(), 0));
        for (side, &pips) in (0..).zip(&self.by_side[..rules.sides()]) {
            own = winner.simd_eq(side).select(pips, own);
        }
        let pips = match rules.points {
            Points::Opponents => self.all - own,
            Points::Difference => (self.all - own).saturating_sub(own),
            Points::All => self.all,
            Points::Own => own,
            Points::None => return splat(simd, 0),
            Points::Hand => return splat(simd, 1),
            Points::Out => return only_if(simd, !is_blocked, splat(simd, 1)),
        };
        if rules.fives { fifth::<S>(pips + 2) * 5 } else { pips }
    }
}
