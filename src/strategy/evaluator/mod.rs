//! Strategies that give each move a number and play the highest, on either engine.

#[macro_use]
mod macros;
mod math;
pub(super) mod probe;
pub(super) mod scalar;
pub(super) mod vector;

pub use math::{Number, Tiles};

use crate::rules::Rules;

/// A strategy that scores one move at a time, and so can play many games at once on the vector kernel.
///
/// The highest score is played, with ties going to the first in [`View::moves`](crate::View::moves). A
/// score that isn't a number counts as the lowest. Enter one with [`Entrant::evaluator`](crate::Entrant::evaluator).
/// [`Run::engine`](crate::Run::engine) tells which engine played it.
///
/// ```
/// use boneyard::{Candidate, Entrant, Evaluator, Rules, Seat, Tiles, Tournament};
///
/// /// Keeps its own tiles playable and the next player's not, and sheds doubles.
/// struct Squeeze;
///
/// impl Evaluator for Squeeze {
///     #[inline(always)]
///     fn score<C: Candidate>(&self, play: &C) -> C::Number {
///         let ours = (play.rest() & play.open()).count();
///         let theirs = (play.may_hold(Seat::Next) & play.open()).count();
///         ours - theirs + play.tile().doubles().any() * 2.0
///     }
/// }
///
/// let results = Tournament::new(Rules::default())
///     .entrant(Entrant::evaluator("squeeze", Squeeze))
///     .enter("doubles-first")?
///     .run()?;
/// assert_eq!(results.standings[0].strategy, "squeeze");
/// # Ok::<(), boneyard::Error>(())
/// ```
pub trait Evaluator: Send + Sync + 'static {
    /// Set this if a score takes more than some dozens of steps. It changes only the speed.
    ///
    /// A cheap score is worked out for every tile that could fit, held or not, which spares the
    /// kernel from finding the moves first.
    const IS_COSTLY: bool = false;

    /// How good `play` is. It must depend on nothing but `self` and `play`.
    ///
    /// Mark it, and any function that it calls, `#[inline(always)]`. Only what is inlined is compiled
    /// for the CPU's vector instructions, and the rest runs many times more slowly.
    fn score<C: Candidate>(&self, play: &C) -> C::Number;
}

/// A seat, as seen from the one to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seat {
    /// The seat to move.
    Own,
    /// The one that plays next.
    Next,
    /// The one after that. In a team it is the partner, but with two players it is the seat to move.
    Opposite,
    /// The one that played last, which with two players is also the next.
    Previous,
}

impl Seat {
    #[inline(always)]
    fn turns_later(self, rules: &Rules) -> usize {
        if self == Self::Previous { rules.players() - 1 } else { self as usize }
    }
}

/// A move for an [`Evaluator`] to score, with what its player knows.
///
/// It may stand for a move in each of many games, so its tiles and numbers can't be looked into or
/// branched on. Multiply by [`Tiles::any`] in place of an `if`, and keep a divisor from zero with
/// [`Number::max`]. A *suit* is every tile of the set that shows a number, laid or not.
pub trait Candidate: math::Sealed {
    /// A set of tiles.
    type Tiles: Tiles<Number = Self::Number>;
    /// A count, or a score.
    type Number: Number;

    /// The rules in force, which are the same in all the games.
    fn rules(&self) -> &Rules;

    /// A constant, such as the zero that a sum starts from.
    fn number(&self, value: f32) -> Self::Number;
    /// The suit of `number`.
    fn suit(&self, number: u8) -> Self::Tiles;

    /// The tile that is laid, as a set of one.
    fn tile(&self) -> Self::Tiles;
    /// The pips on that tile.
    fn pips(&self) -> Self::Number;
    /// The hand, with that tile.
    fn hand(&self) -> Self::Tiles;
    /// The hand without it.
    #[inline(always)]
    fn rest(&self) -> Self::Tiles {
        self.hand() - self.tile()
    }

    /// The suit of the number that the tile is laid against, which for a lead is its smaller.
    fn covered(&self) -> Self::Tiles;
    /// The suit of the number that the tile leaves open.
    fn fresh(&self) -> Self::Tiles;
    /// The suits of the other ends that are open afterwards. With trains, only those that this seat may use,
    /// and on a tree only that of a foot that is still owed tiles.
    fn kept(&self) -> Self::Tiles;
    /// The tiles of the set that fit afterwards.
    #[inline(always)]
    fn open(&self) -> Self::Tiles {
        self.fresh() | self.kept()
    }

    /// The tiles that `seat` could lay afterwards. Without trains, that is [`open`](Self::open).
    fn open_to(&self, seat: Seat) -> Self::Tiles;

    /// With trains, 1 if the tile goes on that of `seat`, or with `None` on the Mexican train. Else 0.
    fn is_on_train(&self, seat: Option<Seat>) -> Self::Number;
    /// 1 if the train of `seat` is marked before the move, else 0.
    fn is_marked(&self, seat: Seat) -> Self::Number;
    /// With trains, the longest chain that the rest of the hand could then lay on its own. It is costly, and empty without trains.
    fn chain(&self) -> Self::Tiles;

    /// What the move scores at once, as [`View::points_for`](crate::View::points_for) tells.
    fn points(&self) -> Self::Number;
    /// The sum, over `tiles`, of the most that each would score for the ends' total if the next seat laid it. It is costly.
    fn points_on_offer(&self, tiles: Self::Tiles) -> Self::Number;

    /// The tiles in other hands or in the boneyard.
    fn unseen(&self) -> Self::Tiles;
    /// How many more tiles may be drawn.
    fn drawable(&self) -> Self::Number;
    /// How many tiles `seat` holds, before the move.
    fn hand_size(&self, seat: Seat) -> Self::Number;
    /// The unseen tiles that `seat` hasn't shown that it lacks, by drawing or passing.
    fn may_hold(&self, seat: Seat) -> Self::Tiles;
    /// The double of each number that the side of `seat` has left open in this hand.
    ///
    /// So `(play.opened_by(seat) & play.fresh()).any()` is 1 if the move leaves one of them open again.
    fn opened_by(&self, seat: Seat) -> Self::Tiles;
    /// The same for `seat` alone, with both numbers of its lead.
    fn opened_by_player(&self, seat: Seat) -> Self::Tiles;
    /// The double of each number on the opening tile, once it is laid. Where there is an engine, that.
    fn lead(&self) -> Self::Tiles;
    /// 1 if `seat` has the lead in this hand, else 0.
    fn is_leader(&self, seat: Seat) -> Self::Number;
    /// How many of the ends that are open to `seat` afterwards show a number that it has shown that it lacks.
    fn ends_lacked_by(&self, seat: Seat) -> Self::Number;
    /// How many tiles the opponent with the smallest hand holds.
    fn fewest_tiles(&self) -> Self::Number;
    /// Its side's margin over the best other side before the move, which is positive when it is winning.
    fn score_lead(&self) -> Self::Number;
    /// How far its side is from the target before the move, or 0 if there is none.
    fn points_needed(&self) -> Self::Number;
}

/// An [`Evaluator`] as a strategy.
pub(crate) struct ByScore<E>(pub E);
