//! Playing determinizations to the end of the hand.

use arrayvec::ArrayVec;
use fearless_simd::Level;

use super::past_decision::PastDecision;
use super::policies::{Policies, Style};
use crate::cpu::accelerated;
use crate::game::seeds::PlayerSeed;
use crate::game::{Deal, Move, Outcome, Table, View};
use crate::rules::{MAX_SEATS, Rules};
use crate::simd::{self, Agreement, BLOCK, Finishes, LaneRollouts, Route};
use crate::strategy::{PlayerFactory, Weights};
use crate::tile::TileSet;

/// Rollouts under one set of rules, on the vector kernel if it covers them.
pub(crate) struct Rollouts {
    policies: Policies,
    level: Level,
    lanes: Option<LaneRollouts>,
}

/// Some deals behind one view, with the viewer's side careful and the others in one style.
pub(crate) struct Batch<'a> {
    rollouts: &'a mut Rollouts,
    view: &'a View<'a>,
    pub deals: &'a [Deal],
    theirs: Style,
}

impl Batch<'_> {
    /// The viewer's chance of winning the game after `play`, for each deal on the `route`.
    pub fn play_out(&mut self, play: Move, mut route: Route) -> Vec<f32> {
        let (view, theirs) = (self.view, self.theirs);
        let Rollouts { policies, lanes: Some(lanes), .. } = self.rollouts else {
            let places: Vec<usize> = match route {
                Route::Detour(_, places) => places.iter().copied().map(usize::from).collect(),
                _ => (0..self.deals.len()).collect(),
            };
            return places.iter().map(|&place| self.play_one(place, play, &mut route)).collect();
        };
        let style =
            |later| if view.rules().side_of(later) == 0 { &Style::Careful } else { &theirs };
        let players: ArrayVec<_, MAX_SEATS> =
            (0..view.rules().players()).map(|later| policies.in_lanes(style(later))).collect();
        let finishes = lanes.play_out(view, play, &players, &mut route);
        (0..finishes.hands.len()).map(|index| chance_of(finishes, index, view)).collect()
    }

    fn play_one(&mut self, place: usize, play: Move, route: &mut Route) -> f32 {
        let (view, seed) = (self.view, self.view.player_seed().for_rollout(place));
        let (mut table, mut forks) = (view.determinize(&self.deals[place]), 0);
        table.play(play);
        let outcome = play_to_the_end(
            self.rollouts.level,
            &mut table,
            #[inline(always)]
            |table| {
                let is_ours = table.state().side() == view.side();
                let style = if is_ours { Style::Careful } else { self.theirs };
                let usual = self.rollouts.policies.choice(style, table, seed);
                if table.state().seat() != view.seat() || matches!(route, Route::Straight) {
                    return usual;
                }
                route.steer((place, &mut forks), view.hand(), &table.view(seed), usual)
            },
        );
        outcome.chance(view.rules(), view.side())
    }
}

impl Rollouts {
    /// With the `weights` of careful play, and any strategy that the player is `told`.
    pub fn new(rules: &Rules, weights: Weights, told: Option<&PlayerFactory>) -> Self {
        let policies = Policies::new(weights, told);
        let is_covered = simd::obstacle(rules).is_none() && policies.can_play_in_lanes();
        let level = simd::levels().first().filter(|_| is_covered).copied();
        let lanes = level.map(|(_, level)| LaneRollouts::new(level, *rules));
        Self { policies, level: Level::new(), lanes }
    }

    /// How good `play` looks to a careful player.
    pub fn rating(&self, view: &View, play: Move) -> f32 {
        self.policies.careful.score(view, play)
    }

    /// Sets up at most a [`BLOCK`] of `deals`.
    pub fn batch<'a>(&'a mut self, view: &'a View, deals: &'a [Deal], theirs: Style) -> Batch<'a> {
        self.lanes.iter_mut().for_each(|lanes| lanes.load(view, deals));
        Batch { rollouts: self, view, deals, theirs }
    }

    /// For each of `hands`, which of `styles` would have made the move that was made at a `past` decision.
    pub fn compare(
        &mut self,
        past: &mut PastDecision,
        hands: &[TileSet],
        styles: &[Style],
    ) -> Vec<Agreement> {
        let (played, seed) = (past.played, PlayerSeed::default());
        let mut agreements = Vec::with_capacity(hands.len());
        if let Some(lanes) = &mut self.lanes {
            let players: Vec<_> = styles.iter().map(|it| self.policies.in_lanes(it)).collect();
            for hands in hands.chunks(BLOCK) {
                let view = past.table(hands[0]).view(seed);
                lanes.block.compare(&view, hands, played, &players, &mut agreements);
            }
            return agreements;
        }
        for &hand in hands {
            let (table, mut agreeing) = (past.table(hand), 0);
            for (place, &style) in styles.iter().enumerate() {
                let chosen = self.policies.choice(style, table, seed);
                let agrees = (chosen.tile, chosen.covered) == (played.tile, played.covered);
                agreeing |= u32::from(agrees) << place;
            }
            agreements.push(Agreement::new(table.view(seed).move_count(), agreeing));
        }
        agreements
    }

    /// The chance that the side to move wins the game, by one careful rollout after `play`.
    pub fn chance_after(&self, mut table: Table, play: Move) -> f32 {
        let side = table.state().side();
        table.play(play);
        self.finish(&mut table).chance(table.rules(), side)
    }

    /// Plays a hand to its end, carefully in every seat.
    pub fn finish(&self, table: &mut Table) -> Outcome {
        play_to_the_end(
            self.level,
            table,
            #[inline(always)]
            |table| self.policies.careful.best(&table.view(PlayerSeed::default())),
        )
    }

    /// What the seat to move plays in this `style`.
    #[inline]
    pub fn choice(&mut self, style: Style, table: &Table, seed: PlayerSeed) -> Move {
        self.policies.choice(style, table, seed)
    }

    /// The same rollouts, one game at a time.
    #[cfg(test)]
    pub fn without_lanes(self) -> Self {
        // Whoever asks for these means to compare them with the kernel's.
        simd::levels_to_test();
        Self { lanes: None, ..self }
    }
}

#[inline(always)]
fn play_to_the_end(
    level: Level,
    table: &mut Table,
    mut choose: impl FnMut(&Table) -> Move,
) -> Outcome {
    accelerated(
        level,
        #[inline(always)]
        || {
            while table.skip_to_play() {
                table.play(choose(table));
            }
            table.state().outcome().expect("the hand is over")
        },
    )
}

#[inline(always)]
fn chance_of(finishes: &Finishes, index: usize, view: &View) -> f32 {
    let rules = view.rules();
    if rules.is_won_by_the_hand() {
        return [0.0, rules.even_share(), 1.0][finishes.hands[index].half_points() as usize];
    }
    finishes.outcome(index, rules, view.seat(), view.start()).chance(rules, view.side())
}
