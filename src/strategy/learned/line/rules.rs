//! The inputs that tell a network by which rules it is playing, so that one can serve many.

use super::Offsets;
use crate::game::{Move, View};
use crate::rules::{Blocked, Draw, NextLead, Rules, Winner};
use crate::strategy::evaluator::scalar::Known;
use crate::strategy::learned::inputs::{Group, Inputs};
use crate::strategy::terms::formulas;
use crate::tile::Tile;

const FLAG_COUNT: usize = 14;
const BONUS_COUNT: usize = 11;
const FLAGS: Group<1> = Group::new(0, [FLAG_COUNT]);
/// What a hand scores, where it is played for points.
const POINTS: Group<1> = FLAGS.then([7]);
/// By kind and then size.
const BONUSES: Group<2> = POINTS.then([BONUS_COUNT, 4]);
/// After a move, by kind and then size: the double blank that it keeps, the way out that it leaves, and the bonuses that it sets up.
const PROSPECTS: Group<2> = BONUSES.then([3, PROSPECT_STEPS.len()]);
pub(super) const COUNT: usize = PROSPECTS.end();

/// In strides.
const PROSPECT_STEPS: [f32; 10] = [0.0, 0.04, 0.1, 0.2, 0.4, 0.7, 1.2, 2.5, 5.0, 12.0];

/// A key that plays no part, such as a bonus in a game that goes to whoever wins the hand, sets none.
#[inline(always)]
pub(super) fn write(view: &View, offsets: &Offsets, inputs: &mut Inputs) {
    let (rules, is_for_points) = (view.rules(), !view.rules().is_won_by_the_hand());
    let mut set = |place: usize| inputs.set(offsets.rules + place);
    let flags: [_; FLAG_COUNT] = [
        rules.draw == Draw::One && view.drawable() > 0,
        rules.reserve > 0 && view.drawable() > 0,
        rules.winner == Winner::Lightest,
        rules.blocked == Blocked::LightestPlayer && rules.teams,
        rules.blocked == Blocked::BlockerOrNext,
        rules.players > 2 && !rules.teams,
        rules.spinner,
        rules.fives,
        rules.fives_and_threes,
        rules.exact,
        rules.six_love,
        is_for_points && rules.target == 0,
        rules.is_match() && rules.next_lead == NextLead::Winner,
        is_for_points && view.is_owed_pass_bonus(),
    ];
    (0..flags.len()).filter(|&flag| flags[flag]).for_each(|flag| set(FLAGS.place([flag])));

    let (blank, for_blank) = (Tile::of_halves(0, 0), u32::from(rules.double_blank));
    if !is_for_points && for_blank == 0 {
        return;
    }
    let to_get_in = |side: usize| u32::from(rules.get_in) * u32::from(view.scores()[side] == 0);
    let [chuchazo, cruzada, double, key_tile, capicu] = rules.going_out.map(u32::from);
    let bonuses: [_; BONUS_COUNT] = [
        for_blank * u32::from(view.unseen().has(blank)),
        chuchazo,
        cruzada,
        double,
        key_tile,
        capicu,
        rules.pass_bonus.into(),
        u32::from(rules.opening_bonus) * u32::from(view.layout().len() <= 1),
        rules.stakes(view.hand_number(), view.carried()),
        to_get_in(view.side()),
        to_get_in(rules.side_of(rules.seat_after(view.seat()))),
    ];
    let stride = rules.stride();
    for (kind, &points) in
        bonuses.iter().enumerate().take(if is_for_points { BONUS_COUNT } else { 1 })
    {
        if points > 0 {
            let size = [0.5, 1.2, 3.0].iter().filter(|&&it| points as f32 > it * stride).count();
            set(BONUSES.place([kind, size]));
        }
    }
    if is_for_points {
        set(POINTS.place([rules.points as usize]));
    }
}

/// Whether [`write_prospects`] has anything to write.
#[inline(always)]
pub(super) fn has_prospects(rules: &Rules) -> bool {
    let has_bonuses = rules.rewards_going_out() || rules.pass_bonus | rules.opening_bonus != 0;
    rules.double_blank > 0 || has_bonuses && !rules.is_won_by_the_hand()
}

/// Renaming hides which tile is the double blank, and a last tile's bonus is too rare to be learned from the tiles alone.
pub(super) fn write_prospects(view: &View, play: Move, offsets: &Offsets, inputs: &mut Inputs) {
    let (rules, known) = (view.rules(), Known::of(view));
    let (candidate, stride) = (known.candidate(play), rules.stride());
    let keeps_blank = view.hand().toggle(play.tile).has(Tile::of_halves(0, 0));
    let prospects = [
        f32::from(rules.double_blank) * f32::from(keeps_blank) / stride,
        formulas::going_out(&candidate).0,
        formulas::bonus(&candidate).0 / stride,
    ];
    let kinds = if rules.is_won_by_the_hand() { 1 } else { prospects.len() };
    for (kind, &strides) in prospects[..kinds].iter().enumerate() {
        if let Some(size) = PROSPECT_STEPS.iter().rposition(|&it| strides > it) {
            inputs.set(offsets.rules + PROSPECTS.place([kind, size]));
        }
    }
}
