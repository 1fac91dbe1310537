//! The scalar engine's short cut: two [`Reflex`] strategies on a bare position.

use fearless_simd::{Level, dispatch};

use crate::game::seeds::Luck;
use crate::game::{Deal, Dealer, Position, Start, Turn};
use crate::lanes::Finish;
use crate::strategy::Reflex;

/// A block of deals.
#[derive(Default)]
pub(super) struct Openings(Vec<Opening>);

struct Opening {
    deal: Deal,
    leader: usize,
    /// After the lead, if that is forced and so the same in every game.
    position: Position,
}

impl Openings {
    pub fn deal(&mut self, dealer: &Dealer, rounds: &[u64]) {
        self.0.clear();
        dispatch!(Level::new(), _ => for &round in rounds {
            let deal = dealer.deal(round, 0);
            let mut position = Position::new(dealer.rules(), &deal, &Start::default());
            let leader = position.seat();
            if let Some(forced) = position.only_move() {
                position.play(forced);
            }
            self.0.push(Opening { deal, leader, position });
        });
    }

    #[inline(always)]
    pub fn leader(&self, index: usize) -> usize {
        self.0[index].leader
    }

    /// Plays each deal with `sides[0]` leading. `luck` gives a side's stream in a deal.
    pub fn play(
        &self,
        sides: [Reflex; 2],
        luck: impl Fn(usize, usize) -> Luck,
        finishes: &mut Vec<Finish>,
    ) {
        finishes.clear();
        // Dispatching gets the CPU's instructions for counting bits, which a portable build lacks.
        dispatch!(Level::new(), _ => for (index, opening) in self.0.iter().enumerate() {
            let luck_of = |side| if sides[side] == Reflex::Random { luck(side, index) } else { Luck::default() };
            finishes.push(play_hand(opening, sides, [luck_of(0), luck_of(1)]));
        });
    }
}

#[inline(always)]
fn play_hand(opening: &Opening, sides: [Reflex; 2], luck: [Luck; 2]) -> Finish {
    let (deal, mut position) = (&opening.deal, opening.position);
    if position.train().is_empty() {
        position.play(sides[0].choice(position.train(), position.hand(opening.leader), luck[0]));
    }
    while !position.is_over() {
        take_turn(&mut position, deal, sides[1], luck[1]);
        if !position.is_over() {
            take_turn(&mut position, deal, sides[0], luck[0]);
        }
    }
    Finish::of(&position, opening.leader % 2)
}

#[inline(always)]
fn take_turn(position: &mut Position, deal: &Deal, reflex: Reflex, luck: Luck) {
    while position.playable().is_empty() {
        if position.turn() != Turn::Draw {
            return position.pass();
        }
        position.draw(deal);
    }
    reflex.play_plainly(position, luck);
}
