//! A few practice games, which tell a bot that sometimes fails from one that can't finish a game.
//!
//! The games depend on the rules alone, so the outcome is the same whatever the threads and the
//! other entrants are.

use super::process::TIMED_OUT;
use crate::game::seeds::{PlayerSeed, SeedSequence};
use crate::game::{Dealer, Match, Move, View};
use crate::rules::Rules;
use crate::strategy::Fault;

/// A bot fails its trial at this many faults, or sooner if they are time-outs, which are slow.
const MAX_FAULTS: usize = 20;
const MAX_TIME_OUTS: usize = 5;
/// Some rules hardly ever give a player a choice.
const MAX_GAMES: u64 = 1000;

/// Passes a bot once it finishes a game in which it had a choice. Otherwise fails with its first fault.
pub(super) fn hold(
    rules: &Rules,
    mut ask: impl FnMut(&View) -> Result<Move, Fault>,
) -> Result<(), Fault> {
    let dealer = Dealer::new(*rules, 0).unpaired(["trial"].into_iter());
    let mut faults: Vec<Fault> = Vec::new();
    for round in 0..MAX_GAMES {
        match practice(&dealer, round, &mut ask) {
            Ok(0) => {}
            Ok(_) => return Ok(()),
            Err(fault) => faults.push(fault),
        }
        let time_outs = faults.iter().filter(|fault| fault.kind == TIMED_OUT).count();
        if faults.len() == MAX_FAULTS || time_outs == MAX_TIME_OUTS {
            break;
        }
    }
    faults.into_iter().next().map_or(Ok(()), Err)
}

/// Plays a game against the first listed move, and returns how many answers the bot gave.
fn practice(
    dealer: &Dealer,
    round: u64,
    mut ask: impl FnMut(&View) -> Result<Move, Fault>,
) -> Result<u32, Fault> {
    let (mut game, mut answers) = (Match::new(dealer.rules(), &dealer.deal(round, 0)), 0);
    while game.advance(|hand| dealer.deal(round, hand), |_| {}) {
        let seed = PlayerSeed::new(SeedSequence::new(0, "trial"), round, game.hand_number());
        let view = game.table.view(seed);
        let is_asked =
            view.seat() == round as usize % view.rules().players() && view.move_count() > 1;
        let play = if is_asked { ask(&view)? } else { view.best_move(|_| 0) };
        answers += u32::from(is_asked);
        game.table.play(play);
    }
    Ok(answers)
}
