//! What a move is worth if the viewer's next few choices are made better than its rollout policy makes them.
//!
//! Rollouts alone undervalue a move whose point is a follow-up that the policy doesn't see. So each
//! rollout is played again with every other move at each [fork](Fork), and the results are pooled
//! over all the deals that the viewer couldn't tell apart there.

use indexmap::IndexMap;

use crate::game::Move;
use crate::simd::{Detour, FORKS, Fork, Route, Situation};
use crate::strategy::search::rollout::Batch;

/// The most moves that are tried at a fork, besides the policy's.
const OTHER_MOVES: usize = 3;
/// A detour that fewer deals of a batch come to costs more to set up than it can tell.
const FEWEST_DEALS: usize = 16;

/// What the rollouts have shown of one move.
pub(crate) struct Trial {
    pub play: Move,
    /// The chance of winning on each deal so far, by the policy alone.
    chances: Vec<f32>,
    /// How many of those deals were played with detours too, and what each of those gained, with the number of its fork.
    explored: usize,
    gains: IndexMap<Situation, (usize, [Gain; OTHER_MOVES])>,
    /// How many of the detours made a difference.
    swings: u32,
}

/// The sum, over some deals, of how much better another move did than the policy's, and of the squares of that.
#[derive(Clone, Copy, Default)]
struct Gain {
    sum: f32,
    squares: f32,
}

impl Gain {
    /// The best of several noisy sums is too high, so each is shrunk by how little evidence it has.
    ///
    /// `swing` is how much a deal usually gains or loses where the move matters: 1, unless the hand is part of a match.
    fn shrunk(&self, swing: f32) -> f32 {
        (self.sum - swing) * self.squares / (self.squares + 3.0 * swing * swing)
    }
}

impl Trial {
    pub fn new(play: Move) -> Self {
        Self { play, chances: Vec::new(), explored: 0, gains: IndexMap::new(), swings: 0 }
    }

    /// Plays the move out on each deal of a `batch`, and if it `looks_ahead`, along every detour too.
    pub fn roll_out(&mut self, batch: &mut Batch, looks_ahead: bool) {
        if !looks_ahead {
            return self.chances.extend(batch.play_out(self.play, Route::Straight));
        }
        let mut forks = vec![[Fork::default(); FORKS]; batch.deals.len()];
        let chances = batch.play_out(self.play, Route::Survey(&mut forks));
        let fork_of = |place: u16, fork: usize| &forks[usize::from(place)][fork];
        for fork in 0..FORKS {
            let mut places: Vec<u16> = (0..chances.len() as u16).collect();
            for other_move in 0..OTHER_MOVES as u32 {
                places.retain(|&place| other_move < fork_of(place, fork).other_moves);
                if places.len() < FEWEST_DEALS {
                    break;
                }
                let route = Route::Detour(Detour { fork, other_move }, &places);
                for (chance, &place) in batch.play_out(self.play, route).iter().zip(&places) {
                    let gained = chance - chances[usize::from(place)];
                    self.add(fork_of(place, fork).situation, Detour { fork, other_move }, gained);
                }
            }
        }
        self.explored += chances.len();
        self.chances.extend(chances);
    }

    /// Adds its chance on one more deal.
    pub fn record(&mut self, chance: f32) {
        self.chances.push(chance);
    }

    fn add(&mut self, situation: Situation, Detour { fork, other_move }: Detour, gained: f32) {
        if gained != 0.0 {
            let (_, gains) = self.gains.entry(situation).or_insert((fork, Default::default()));
            let gain = &mut gains[other_move as usize];
            (gain.sum, gain.squares) = (gain.sum + gained, gain.squares + gained * gained);
            self.swings += 1;
        }
    }

    /// The sum of the squares of the gaps between two moves, deal by deal.
    pub fn squared_gaps(&self, other: &Self) -> f32 {
        self.chances
            .iter()
            .zip(&other.chances)
            .map(|(own, other)| (own - other) * (own - other))
            .sum()
    }

    /// What moves are ranked by: the policy's chance, and all that better later moves gain. It can pass 1.
    pub fn merit(&self) -> f32 {
        self.plain_chance() + self.gained(|_| true)
    }

    /// The chance of winning, with the best move that was found for each later situation.
    ///
    /// Several forks can save the same deal, so each saves only its share of what is still lost.
    pub fn chance(&self) -> f32 {
        let lost = 1.0 - self.plain_chance();
        let saved = |fork: usize| match self.gained(|it| it == fork) {
            0.0 => 0.0,
            gained => (gained / lost).min(1.0),
        };
        1.0 - (0..FORKS).fold(lost, |lost, fork| lost * (1.0 - saved(fork)))
    }

    fn plain_chance(&self) -> f32 {
        self.chances.iter().sum::<f32>() / self.chances.len() as f32
    }

    /// What the best moves at some of the forks add, in an average deal.
    fn gained(&self, counts: impl Fn(usize) -> bool) -> f32 {
        let squares: f32 = self.gains.values().flat_map(|it| &it.1).map(|it| it.squares).sum();
        let swing = (squares / self.swings as f32).sqrt();
        let best = |(_, gains): &(usize, [Gain; OTHER_MOVES])| {
            gains.iter().map(|it| it.shrunk(swing)).fold(0.0, f32::max)
        };
        let gained: f32 = self.gains.values().filter(|it| counts(it.0)).map(best).sum();
        gained / self.explored.max(1) as f32
    }
}
