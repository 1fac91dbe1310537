//! Rounds on the vector kernel.

use fearless_simd::{Level, dispatch};

use super::Arena;
use super::job::{GameLog, Harvest, Job};
use super::tally::{Tally, Totals};
use crate::game::seeds::Luck;
use crate::game::{GameResult, Scores};
use crate::lanes::{Block, Deals, Finish};

pub(super) struct VectorEngine<'a> {
    arena: &'a Arena,
    level: Level,
    deals: Box<Deals>,
    block: Block,
    /// By round, the game that the pairing's first strategy led, and the one that its second led.
    finishes: [Vec<Finish>; 2],
}

impl<'a> VectorEngine<'a> {
    pub fn new(arena: &'a Arena, level: Level) -> Self {
        let block = Block::new(level, arena.plan.rules);
        Self { arena, level, deals: Box::default(), block, finishes: Default::default() }
    }

    /// Deals `rounds` once, and plays them in each of `pairings`.
    pub fn play(&mut self, rounds: &[u64], pairings: &[usize], job: &Job, harvest: &mut Harvest) {
        self.deals.deal(self.level, &self.arena.dealer, rounds);
        for &pairing in pairings {
            self.play_pairing(rounds, pairing);
            let tally = &mut harvest.tallies[pairing - job.pairings.start];
            dispatch!(self.level, _ => add_rounds(tally, rounds, &self.finishes));
            if self.arena.setup.logs_games {
                let games =
                    (0..rounds.len()).flat_map(|index| [0, 1].map(|leading| (index, leading)));
                harvest.games.extend(
                    games.map(|(index, leading)| self.log(rounds, index, pairing, leading)),
                );
            }
        }
    }

    fn play_pairing(&mut self, rounds: &[u64], pairing: usize) {
        let Some(players) = self.arena.lane_players(pairing) else { return };
        let keys = [0, 1].map(|game| self.arena.luck_keys(pairing, game));
        for (leading, finishes) in self.finishes.iter_mut().enumerate() {
            let luck = |side: usize, index: usize| {
                let game = game_led_by(leading, self.deals.leader(index));
                Luck::new(keys[game][leading ^ side], rounds[index], 0)
            };
            self.block.play_deals(
                &self.deals,
                [players[leading], players[leading ^ 1]],
                luck,
                finishes,
            );
        }
    }

    /// Turns one game back round to its real seats.
    fn log(&self, rounds: &[u64], index: usize, pairing: usize, leading: usize) -> GameLog {
        let (finish, leader) = (self.finishes[leading][index], self.deals.leader(index));
        let (ours, theirs) = (leader % 2, (leader + 1) % 2);
        let mut scores = Scores::default();
        [scores[ours], scores[theirs]] = finish.points();
        let result = GameResult {
            winner: [Some(theirs as u8), None, Some(ours as u8)][finish.half_points() as usize],
            leader: leader as u8,
            scores,
            hands: 1,
            blocked_hands: finish.was_blocked().into(),
            tiles: finish.tiles(),
        };
        GameLog {
            result,
            ..self.arena.blank_log(rounds[index], pairing, game_led_by(leading, leader))
        }
    }
}

/// Which game of a round has the pairing's first strategy (0) or its second (1) in the `leader`'s seat.
#[inline(always)]
fn game_led_by(leading: usize, leader: usize) -> usize {
    (leading ^ leader) % 2
}

#[inline(always)]
fn add_rounds(tally: &mut Tally, rounds: &[u64], [led, followed]: &[Vec<Finish>; 2]) {
    for ((&round, led), followed) in rounds.iter().zip(led).zip(followed) {
        tally.first.add(round, led.half_points() + 2 - followed.half_points());
        tally.leader.add(round, led.half_points() + followed.half_points());
    }
    let games = rounds.len() as u64;
    let half_points_leading = sum(led, Finish::half_points);
    let over_both = |figure: fn(Finish) -> u32| sum(led, figure) + sum(followed, figure);
    tally.totals += Totals {
        half_points: half_points_leading + 2 * games - sum(followed, Finish::half_points),
        ties: over_both(|finish| finish.half_points() % 2),
        games_led: games,
        half_points_leading,
        points: [
            sum(led, |finish| finish.points()[0]) + sum(followed, |finish| finish.points()[1]),
            sum(led, |finish| finish.points()[1]) + sum(followed, |finish| finish.points()[0]),
        ],
        forfeits: [0; 2],
        hands: 2 * games,
        blocked_hands: over_both(|finish| finish.was_blocked().into()),
        tiles: over_both(Finish::tiles),
    };
}

#[inline(always)]
fn sum(finishes: &[Finish], figure: impl Fn(Finish) -> u32) -> u64 {
    finishes.iter().map(|&finish| figure(finish)).sum::<u32>().into()
}
