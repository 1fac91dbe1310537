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
    /// How many of those deals were played with detours too, and by fork what each of those gained.
    explored: usize,
    gains: [IndexMap<Situation, [Gain; OTHER_MOVES]>; FORKS],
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
        Self { play, chances: Vec::new(), explored: 0, gains: Default::default(), swings: 0 }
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
            let gain = &mut self.gains[fork].entry(situation).or_default()[other_move as usize];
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

    /// The chance of winning, with the best move that was found for each later situation.
    pub fn chance(&self) -> f32 {
        let all = self.gains.iter().flat_map(IndexMap::values).flatten();
        let squares: f32 = all.map(|it| it.squares).sum();
        let swing = (squares / self.swings as f32).sqrt();
        let best = |gains: &[Gain; OTHER_MOVES]| {
            gains.iter().map(|it| it.shrunk(swing)).fold(0.0, f32::max)
        };
        let lost = 1.0 - self.chances.iter().sum::<f32>() / self.chances.len() as f32;
        // Several forks can save the same deal, so each saves only its share of what is still lost.
        let saved = |gains: &IndexMap<_, _>| {
            let gained = gains.values().map(best).sum::<f32>() / self.explored.max(1) as f32;
            if gained > 0.0 { (gained / lost).min(1.0) } else { 0.0 }
        };
        1.0 - self.gains.iter().fold(lost, |lost, gains| lost * (1.0 - saved(gains)))
    }
}
