//! Each move's chance of winning, judged only on what the player can know.

mod chance;
mod endgame;
mod longest_chain;
mod searches;

pub(crate) use self::endgame::solve as solve_endgame;
pub(crate) use self::longest_chain::{chain_from, longest_chain};
pub(crate) use self::searches::SEARCHES;
use self::searches::Searches;
use crate::game::{Ending, Move, State, View};
use crate::rules::{MAX_SEATS, Winner};
use crate::stats::Estimate;
use crate::tile::TileSet;

/// A move, with how good it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The move.
    pub play: Move,
    /// The chance of winning the game, with a tie shared equally among the sides.
    ///
    /// In a solved endgame, and for a move that wins on the spot, the interval has no width.
    pub score: Estimate,
    /// The 95% margin of the gap between this move and the best.
    pub(crate) margin: f64,
}

/// All the advice for one turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Ranking {
    /// The best first.
    pub moves: Vec<Advice>,
    /// How much too high the best chance is likely to be, for being the best of several estimates.
    pub optimism: f64,
}

impl View<'_> {
    /// Every legal move with its chance of winning, best first, judged on this view alone.
    ///
    /// A small endgame is solved for every deal that fits; anything else is played out some thousands
    /// of times, by strong players in every seat. The same view always gets the same advice.
    pub fn advice(&self) -> Vec<Advice> {
        self.ranking().moves
    }

    pub(crate) fn ranking(&self) -> Ranking {
        if self.move_count() == 0 {
            return Ranking::default();
        }
        let Ranking { mut moves, mut optimism } = self.as_told(|view| rate_moves(view, SEARCHES));
        for (advice, play) in moves.iter_mut().zip(self.moves()) {
            // The trains of the view as it was told have other numbers.
            advice.play = play;
            if wins_at_once(self, play) {
                (advice.score, optimism) = (Estimate::exact(1.0), 0.0);
            }
        }
        // A solved win may still take a guess to find, so one on the spot comes before it.
        moves.sort_by_key(|it| !wins_at_once(self, it.play));
        moves.sort_by(|one, other| other.score.value.total_cmp(&one.score.value));
        Ranking { moves, optimism }
    }
}

/// Whether `play` ends the game with a win, however the hidden tiles lie.
fn wins_at_once(view: &View, play: Move) -> bool {
    let (rules, mut hands) = (view.rules(), [TileSet::EMPTY; MAX_SEATS]);
    hands[view.seat()] = view.hand();
    let mut state = State::mid_hand(**view.table().state(), hands);
    state.play(play);
    // Other hands with no pips are the worst case, unless pips can overshoot or are a partner's penalty.
    let pips_may_hurt =
        rules.exact && rules.worth_of_going_out().is_none() || rules.teams && rules.lowest_wins();
    let is_sure = state.ending == Some(Ending::Target)
        || state.ending == Some(Ending::Out) && rules.winner == Winner::FirstOut && !pips_may_hurt;
    is_sure && state.outcome().and_then(|it| it.game_winner(rules)) == Some(view.side())
}

/// The moves as they are listed, solved or else rated by so many `searches`.
pub(crate) fn rate_moves(view: &View, searches: usize) -> Ranking {
    if let Some(chances) = solve_endgame(view) {
        let solved = |(play, chance)| Advice { play, score: Estimate::exact(chance), margin: 0.0 };
        return Ranking { moves: view.moves().zip(chances).map(solved).collect(), optimism: 0.0 };
    }
    let searches = Searches::new(view, searches);
    let places = view.moves().map(|play| searches.place(view, play));
    let value = |&place: &usize| searches.score(place).value;
    let best = places.clone().max_by(|one, other| value(one).total_cmp(&value(other))).unwrap_or(0);
    let rated = |(play, place)| Advice {
        play,
        score: searches.score(place),
        margin: searches.margin(best, place),
    };
    Ranking { moves: view.moves().zip(places).map(rated).collect(), optimism: searches.optimism() }
}

/// Keeps a chance that isn't proved from being rounded to 0 or 1, even at six decimals.
fn short_of_certain(chance: f64) -> f64 {
    chance.clamp(1e-6, 1.0 - 1e-6)
}
