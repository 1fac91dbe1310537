//! Playing a block of games to the end.

use fearless_simd::prelude::*;

use super::block::{Block, Choices, Games, LAST_SEAT, OPENING_SHIFT};
use super::lanes::dispatch::{align_stack, dispatch};
use super::lanes::packing::Packing;
use super::policy::LanePlayer;
use super::scoring::finish::Finishes;

impl Block {
    /// Plays every game to its end, with `players` by seat, and the very first turn taken by `opener`, who
    /// may be owed a pass bonus. `overrule` may change each later choice of seat 0.
    pub(super) fn play_out(
        &mut self,
        opener: &dyn LanePlayer,
        players: &[&dyn LanePlayer],
        is_owed_pass_bonus: bool,
        overrule: &mut dyn FnMut(&mut Games, &mut Choices),
        finishes: &mut Finishes,
    ) {
        let Games { level, rules, count, awaits_lead, .. } = *self.games;
        // The opener is seat 0, and all ones is no seat.
        let last_seat = if is_owed_pass_bonus { 0 } else { LAST_SEAT };
        let opening = if awaits_lead { 0 } else { u32::MAX << OPENING_SHIFT };
        (self.games.columns.index.0[..count].iter_mut().zip(0..))
            .for_each(|(index, place)| *index = *index & opening | place | last_seat);
        if rules.exact {
            self.games.columns.last_tile_points.0[..count].fill(0);
        }
        dispatch!(level, rules, |simd, WORDS, ENDS| {
            align_stack();
            self.play_laps::<_, WORDS, ENDS>(simd, opener, players, overrule)
        });
        dispatch!(level, rules, |simd, WORDS| {
            finishes.score::<_, WORDS>(simd, &rules, &mut self.finished, count)
        });
    }

    #[inline(always)]
    fn play_laps<S: Simd, const WORDS: usize, const ENDS: usize>(
        &mut self,
        simd: S,
        opener: &dyn LanePlayer,
        players: &[&dyn LanePlayer],
        overrule: &mut dyn FnMut(&mut Games, &mut Choices),
    ) {
        let (games, choices) = (&mut *self.games, &mut *self.choices);
        let (draws, all) = (games.rules.drawable() > 0, games.count);
        // Going out of a new deal takes a lap for each tile in the hand, and with drawing nearly always more.
        let first_retirement =
            if games.awaits_lead { games.rules.hand + u8::from(draws) } else { 1 };
        let packings = &mut [Packing::new(simd), Packing::new(simd)];
        let (mut laps, pays_opening_bonus) =
            (0_usize, games.awaits_lead && games.rules.opening_bonus > 0);
        while games.count > 0 {
            for (seat, &player) in players.iter().enumerate() {
                games.seat = seat;
                if !games.awaits_lead {
                    games.draw::<S, WORDS, ENDS>(simd);
                }
                if pays_opening_bonus && (laps, seat) == (0, 1) {
                    games.pay_opening_bonus::<S, WORDS, ENDS>(simd);
                }
                let player = if (laps, seat) == (0, 0) { opener } else { player };
                self.sorted.choose_all::<S, WORDS, ENDS>(
                    simd,
                    player,
                    games,
                    &mut packings[0],
                    choices,
                );
                if let Some(listed) = &mut self.moves_listed {
                    *listed += games.count_moves(player.is_forced());
                }
                if seat == 0 && laps > 0 {
                    overrule(games, choices);
                }
                games.lay::<S, WORDS, ENDS>(simd, choices);
            }
            laps += 1;
            // With drawing, games end so thinly that every other lap is often enough.
            let since_first = laps.checked_sub(first_retirement.into());
            if since_first.is_some_and(|since| !draws || since % 2 == 0) {
                games.retire::<S, WORDS, ENDS>(
                    simd,
                    packings,
                    &mut self.finished,
                    all - games.count,
                );
            }
        }
    }
}
