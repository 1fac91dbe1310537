//! The vector kernel: many hands of dominoes at once, one to a lane.
//!
//! A [`Block`] holds some hundreds of games as columns: one for each hand, each end, and so on. The
//! leader of every game sits in seat 0, so all move in step. A turn is three passes down the
//! columns: draw, choose and lay. Between laps of the table the finished games are retired,
//! which keeps the vectors full.
//!
//! Three things are settled at compile time, so that a simple game pays for no other:
//!
//! - `S`, the instruction set;
//! - `WORDS`, which a set of tiles takes: 1 up to double-six, and 2 up to double-nine;
//! - `ENDS`: 2 on a plain line, and 4 with a spinner or points for the ends.
//!
//! This is the only second copy of the rules of a hand. A test holds it to the first, game by game.

mod block;
mod deal;
mod lanes;
mod layout;
mod lead;
mod load;
mod moves;
mod play;
mod policy;
mod retire;
mod scoring;
mod search;
mod sorting;
mod tile;
mod turn;
mod view;

pub(crate) use block::Block;
pub(crate) use deal::Deals;
pub(crate) use lanes::column::{BLOCK, Words};
pub(crate) use lanes::dispatch::levels;
#[cfg(test)]
pub(crate) use lanes::dispatch::levels_to_test;
pub(crate) use load::Entry;
pub(crate) use moves::LaneMoves;
pub(crate) use policy::{LanePlayer, LanePolicy};
pub(crate) use scoring::finish::{Finish, Finishes};
pub(crate) use search::agreement::Agreement;
pub(crate) use search::rollouts::LaneRollouts;
pub(crate) use search::route::{Detour, FORKS, Fork, Route, Situation};
pub(crate) use tile::set::LaneTiles;
pub(crate) use view::{LaneView, Placement};

use crate::rules::{Rules, Shape};

/// The most seats that a lane has room for.
const SEATS: usize = 4;

/// What keeps the kernel from playing by these rules, if anything does.
pub(crate) fn obstacle(rules: &Rules) -> Option<&'static str> {
    // Every key is named, so that a new one can't reach the kernel unnoticed.
    let Rules {
        set,
        players,
        layout,
        // A line has none of these.
        opening: _,
        arms: _,
        toes: _,
        // The kernel reads these itself, or through `sides` and `drawable`.
        teams: _,
        hand: _,
        draw: _,
        reserve: _,
        lead: _,
        winner: _,
        blocked: _,
        points: _,
        spinner: _,
        fives: _,
        fives_and_threes: _,
        going_out: _,
        get_in: _,
        double_blank: _,
        pass_bonus: _,
        opening_bonus: _,
        target: _,
        exact: _,
        // Between hands, the scalar rules keep the score.
        next_lead: _,
        length: _,
        six_love: _,
        // They also tell the kernel each hand's stakes.
        early_bonus: _,
        carry: _,
    } = *rules;
    match layout {
        Shape::Trains => Some("the layout is trains"),
        Shape::Tree => Some("the layout is a tree"),
        _ if usize::from(players) > SEATS => Some("there are more than four players"),
        _ => (set > 9).then_some("the set is larger than double-nine"),
    }
}

/// Whether a hand's points take more than a winner and one figure, so that lanes keep each side's total.
#[inline]
pub(crate) fn keeps_totals(rules: &Rules) -> bool {
    let adds_more = rules.rewards_going_out() | rules.has_stakes() | (rules.double_blank > 0);
    rules.scores_in_play() | adds_more | (rules.get_in > 0) | rules.exact | rules.lowest_wins()
}
