//! `level-1` to `level-4`: one good player, with less and less noise on its ratings. `level-5` is `expert`.

use std::sync::Arc;

use super::evaluator::ByScore;
use super::learned::{self, Network, Ratings};
use super::options::Options;
use super::shipped::Shipped;
use super::weighted::WeightedSum;
use super::{PlayerFactory, Strategy, Weights};
use crate::error::Result;
use crate::game::seeds::{PlayerSeed, SeedSequence};
use crate::game::{Dealer, Match, Move, View};
use crate::rules::Rules;
use crate::tile::shuffle::fraction;

/// Each level's name and noise, as a multiple of [`Rater::usual_gap`].
const LEVELS: [(&str, f32); 4] =
    [("level-1", 12.0), ("level-2", 2.4), ("level-3", 1.0), ("level-4", 0.38)];
pub(super) const HIGHEST: &str = "level-5";
/// The plays from which the usual gap is taken.
const TRIAL_PLAYS: usize = 2000;

enum Rater {
    Network(Network),
    Weights(ByScore<WeightedSum>),
}

impl Rater {
    /// The listed moves, each with a rating that is higher for a better one.
    fn rate(&self, view: &View, room: &mut Ratings) -> Vec<(Move, f32)> {
        match self {
            Self::Network(network) => {
                network.rate_moves(view, room);
                // By the hand, so that it slips as often at the start of a match as at the end.
                let scale = room.standing.scale;
                room.moves.iter().map(|&(play, rating)| (play, rating.log_odds() / scale)).collect()
            }
            Self::Weights(sum) => view.moves().map(|play| (play, sum.score(view, play))).collect(),
        }
    }

    /// How far below the best move the others usually are. Ratings have another scale by each set of rules.
    fn usual_gap(&self, rules: &Rules) -> f32 {
        let (dealer, mut gaps) = (Dealer::new(*rules, 0).apart("levels"), Vec::new());
        let (mut game, mut round) = (Match::new(rules, &dealer.deal(0, 0)), 0);
        let mut room = Ratings::default();
        for _ in 0..TRIAL_PLAYS {
            if !game.advance(|hand| dealer.deal(round, hand), |_| {}) {
                round += 1;
                game.restart(&dealer.deal(round, 0));
                continue;
            }
            let rated = self.rate(&game.table.view(PlayerSeed::default()), &mut room);
            let (play, top) = highest(rated.iter().copied());
            gaps.extend(rated.iter().map(|(_, rating)| top - rating).filter(|&gap| gap > 0.0));
            game.table.play(play);
        }
        gaps.sort_by(f32::total_cmp);
        gaps.get(gaps.len() / 2).copied().unwrap_or(1.0)
    }
}

struct Noisy {
    rater: Arc<Rater>,
    temperature: f32,
    room: Ratings,
}

impl Strategy for Noisy {
    /// The best after Gumbel noise is a sample from the softmax, so a move gets rarer the worse it is.
    fn choose(&mut self, view: &View) -> Move {
        let mut rng = SeedSequence::new(view.seed().into(), "noise").rng();
        let mut noise = || -libm::logf(-libm::logf(fraction(&mut rng)));
        let rated = self.rater.rate(view, &mut self.room).into_iter();
        highest(rated.map(|(play, rating)| (play, rating + self.temperature * noise()))).0
    }
}

fn highest(rated: impl Iterator<Item = (Move, f32)>) -> (Move, f32) {
    rated.max_by(|one, other| one.1.total_cmp(&other.1)).expect("a seat that is asked has a move")
}

/// The noise of the level with this `name`, if it is one of the four.
pub(super) fn noise_of(name: &str) -> Option<f32> {
    LEVELS.iter().find(|level| level.0 == name).map(|level| level.1)
}

pub(super) fn build<const LEVEL: usize>(options: &mut Options) -> Result<PlayerFactory> {
    options.budgets(&[])?;
    let network = learned::built_in(options.rules).map(Shipped::file).transpose()?.map(Arc::from);
    factory(LEVELS[LEVEL - 1].1, network, options.rules)
}

/// With no file of a `network`, it rates moves as `weighted` does.
pub(super) fn factory(
    noise: f32,
    network: Option<Arc<[u8]>>,
    rules: &Rules,
) -> Result<PlayerFactory> {
    let noisy = |rater: Rater| {
        let (temperature, rater) = (noise * rater.usual_gap(rules), Arc::new(rater));
        PlayerFactory::fair(move || Noisy {
            rater: Arc::clone(&rater),
            temperature,
            room: Ratings::default(),
        })
    };
    match network {
        Some(bytes) => learned::with_network(bytes, rules, |it| noisy(Rater::Network(it))),
        None => Ok(noisy(Rater::Weights(ByScore(Weights::built_in(rules).into())))),
    }
}
