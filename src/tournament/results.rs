//! The figures that people read.

use super::plan::Plan;
use crate::engine::Fact;
use crate::stats::Estimate;

/// What a tournament found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Results {
    /// Best first.
    pub standings: Vec<Standing>,
    /// Each pairing from both sides, in order of strategy and then opponent.
    pub pairings: Vec<Pairing>,
    /// The score of the side that led, over all games. A tie is an equal share, so par is 1 / sides.
    pub leader_score: Estimate,
    /// The games split [by](crate::Tournament::by) each fact, in order of fact, value and strategy.
    pub breakdown: Vec<Split>,
    /// Best first. It is empty if all the strategies are copies of one.
    pub(crate) pooled: Vec<Pooled>,
}

/// A strategy's standing, with all its copies as one entrant.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pooled {
    /// As places in the plan's strategies.
    pub copies: Vec<usize>,
    /// The label of the first of them.
    pub strategy: String,
    /// Against the other strategies, or at one table the mean share of its seats.
    pub score: Estimate,
    pub clear_of_next: bool,
}

/// Games won, lost and tied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Games {
    /// Games won, by forfeit too.
    pub wins: u64,
    /// Games lost, by forfeit too.
    pub losses: u64,
    /// Games that nobody won. At one table, that includes those that another player forfeited.
    pub ties: u64,
}

impl Games {
    /// Wins, losses and ties together.
    pub fn total(&self) -> u64 {
        self.wins + self.losses + self.ties
    }

    /// Wins over games.
    pub fn win_rate(&self) -> f64 {
        ratio(self.wins, self.total())
    }
}

/// One strategy against all its opponents.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// The strategy's label.
    pub strategy: String,
    /// Its games against everyone.
    pub games: Games,
    /// Its share of the games, with a tie as half, or at [one table](crate::Tournament::one_table) as an equal share.
    pub score: Estimate,
    /// Its rating, where the finite ones average zero.
    ///
    /// It is infinite if the strategy won or lost every game against those. Where there is no finite
    /// rating, the interval has no bounds.
    pub elo: Estimate,
    /// Whether its lead over the next in the standings is beyond the 95% interval of that gap.
    pub clear_of_next: bool,
    /// The games that it lost by a fault.
    pub forfeits: u64,
}

/// One strategy against one opponent. At one table, a game that neither of them won is a tie here.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pairing {
    /// The label of the strategy whose figures these are.
    pub strategy: String,
    /// The other's label.
    pub opponent: String,
    /// The strategy's games against this opponent.
    pub games: Games,
    /// Its share of the games, with a tie as half.
    pub score: Estimate,
    /// The points that its seats scored in a mean game.
    pub points_per_game: f64,
    /// The points that the opponent's seats scored in a mean game.
    pub opponent_points_per_game: f64,
    /// The share of hands that ended blocked.
    pub blocked_rate: f64,
    /// The tiles laid in a mean game.
    pub tiles_per_game: f64,
    /// Its score in the games that it led, if it led any. At one table it is `None`, as is the next.
    pub score_leading: Option<f64>,
    /// Its score in the games that the opponent led, if there were any.
    pub score_following: Option<f64>,
    /// The games that it lost by a fault.
    pub forfeits: u64,
    /// The games that the opponent lost by a fault.
    pub opponent_forfeits: u64,
}

/// One strategy's games in the seats for which a fact had one value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Split {
    /// What the games are split by.
    pub fact: Fact,
    /// A number, or for [`Fact::Opening`] a tile such as `[2|5]`.
    pub value: String,
    /// The strategy's label.
    pub strategy: String,
    /// A game counts once for each such seat, as won if that seat's side won. Forfeits are left out.
    pub games: Games,
    /// Its share of those games, with a tie as an equal share among the sides. So level is 1 / sides.
    pub score: Estimate,
}

impl Results {
    pub(crate) fn standing(&self, strategy: &str) -> Option<&Standing> {
        self.standings.iter().find(|standing| standing.strategy == strategy)
    }

    /// The scores that can share a chart, by rank: each strategy's own, or in a gauntlet the featured
    /// one's against each opponent.
    pub(crate) fn like_scores(&self, plan: &Plan) -> Vec<(&Standing, Estimate)> {
        let score = |standing: &Standing| match plan.gauntlet() {
            Some(featured) => self.pairing(featured, &standing.strategy).map(|it| it.score),
            None => Some(standing.score),
        };
        self.standings.iter().filter_map(|standing| Some((standing, score(standing)?))).collect()
    }

    /// As [`like_scores`](Self::like_scores), with copies pooled.
    pub(crate) fn pooled_scores(&self, plan: &Plan) -> Vec<(&str, Estimate)> {
        let others = self.pooled.iter().filter(|it| Some(&*it.strategy) != plan.gauntlet());
        let shown = |score: Estimate| plan.gauntlet().map_or(score, |_| score.reversed());
        others.map(|it| (&*it.strategy, shown(it.score))).collect()
    }

    /// The mean of a figure over the pairings that finished any game.
    pub(crate) fn mean(&self, figure: fn(&Pairing) -> f64) -> f64 {
        let played = || self.pairings.iter().filter(|pairing| pairing.was_played());
        played().map(figure).sum::<f64>() / played().count().max(1) as f64
    }

    /// The figures for `strategy` against `opponent`, if they met.
    pub fn pairing(&self, strategy: &str, opponent: &str) -> Option<&Pairing> {
        self.pairings
            .iter()
            .find(|pairing| pairing.strategy == strategy && pairing.opponent == opponent)
    }
}

impl Pairing {
    /// False if every game was forfeited.
    pub(crate) fn was_played(&self) -> bool {
        self.tiles_per_game > 0.0
    }
}

pub(super) fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}
