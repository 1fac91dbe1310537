//! Positions and rules for tests.

pub use crate::rules::testing::{any_line_rules, any_rules, rules, seeded};
use crate::{Domino, Game, Pile, Position, Rules};

/// The first hand of a game after comma-separated `moves`, with a boneyard from light to heavy.
pub fn position(rules_text: &str, hands: &[&str], moves: &str) -> Position {
    let pile = |hand: &&str| hand.split(' ').map(|tile| tile.parse().unwrap()).collect();
    let (rules, hands): (_, Vec<Pile>) = (rules(rules_text), hands.iter().map(pile).collect());
    let is_undealt = |tile: &Domino| hands.iter().all(|hand| !hand.contains(tile));
    let engine = rules.starting_double(0).map(|tile| tile.domino());
    let boneyard =
        rules.tiles().iter().filter(|&it| is_undealt(&it) && Some(it) != engine).collect();
    let mut position = Position::new(rules, &hands, &boneyard).unwrap();
    for written in moves.split_terminator(',') {
        let view = position.view(position.turn().unwrap()).unwrap();
        position.play(view.find_moves(written).unwrap()[0]).unwrap();
    }
    position
}

/// A random deal after up to `plays` random plays.
pub fn random_position(rules: &Rules, seed: u64, plays: usize) -> Position {
    let mut position = Game::new(*rules, seed).position().clone();
    for _ in 0..plays {
        let Some(view) = position.turn().map(|seat| position.view(seat).unwrap()) else { break };
        let play = view.moves().nth(view.seed() as usize % view.moves().count()).unwrap();
        position.play(play).unwrap();
    }
    position
}
