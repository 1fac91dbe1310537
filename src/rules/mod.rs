//! The rules of a game, valid by construction.

pub(crate) mod axis;
mod conflicts;
mod family;
mod file;
mod going_out;
mod keys;
mod presets;
#[cfg(test)]
pub(crate) mod testing;
mod words;

pub(crate) use family::RuleFamily;
pub(crate) use going_out::WayOut;
pub(crate) use keys::Draft;

use crate::error::{Error, Result, bail};
use crate::tile::{Bracketed, Domino, Tile, TileSet, tiles_in_set};

/// The most seats, and so the most sides, at a table.
pub(crate) const MAX_SEATS: usize = 8;
/// The most hands in a game. A match to a target that lasts this long is a tie.
pub(crate) const MAX_HANDS: u32 = 1000;
/// More than all the points of any game, and far from overflowing.
pub(crate) const MAX_SCORE: u32 = 1 << 27;

/// One playable set of rules. The default is the `classic` preset.
///
/// ```
/// use boneyard::Rules;
///
/// let rules = Rules::preset("block")?.with([("players", "3"), ("hand", "5")])?;
/// assert_eq!(rules.players(), 3);
/// assert!(rules.with([("hand", "10")]).is_err()); // 30 tiles from a set of 28
/// # Ok::<(), boneyard::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) set: u8,
    pub(crate) players: u8,
    pub(crate) teams: bool,
    pub(crate) hand: u8,
    pub(crate) draw: Draw,
    pub(crate) reserve: u8,
    pub(crate) lead: Lead,
    pub(crate) winner: Winner,
    pub(crate) blocked: Blocked,
    pub(crate) points: Points,
    pub(crate) spinner: bool,
    pub(crate) fives: bool,
    pub(crate) target: u32,
    pub(crate) next_lead: NextLead,
    pub(crate) length: u16,
    /// The bonus for each [`WayOut`].
    pub(crate) going_out: [u16; WayOut::ALL.len()],
    pub(crate) pass_bonus: u16,
    pub(crate) opening_bonus: u16,
    pub(crate) six_love: bool,
    pub(crate) fives_and_threes: bool,
    pub(crate) exact: bool,
    pub(crate) layout: Shape,
    pub(crate) opening: Opening,
    pub(crate) early_bonus: u16,
    pub(crate) carry: bool,
    pub(crate) get_in: u16,
    pub(crate) double_blank: u16,
    pub(crate) arms: u8,
    pub(crate) toes: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Draw {
    UntilPlayable,
    One,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lead {
    HighestDouble,
    LowestDouble,
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Winner {
    FirstOut,
    Lightest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blocked {
    LightestSide,
    LightestPlayer,
    BlockerOrNext,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Points {
    Opponents,
    Difference,
    All,
    Hand,
    Out,
    Own,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NextLead {
    Rotate,
    Winner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Line,
    Trains,
    Tree,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opening {
    One,
    Chain,
}

impl Rules {
    /// These rules with some keys changed, each given as in `--rule KEY=VALUE`. `docs/rules.md` lists the keys.
    ///
    /// Only the final result has to be playable, so the order of the changes is free.
    pub fn with<'a>(
        self,
        changes: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, Error> {
        let mut draft = Draft::from(self);
        for (key, value) in changes {
            draft.set(key, value)?;
        }
        draft.finish()
    }

    /// The highest number on any tile.
    pub fn highest_number(&self) -> u8 {
        self.set
    }

    /// How many seats there are. They count from 0 and play in that order.
    #[inline]
    pub fn players(&self) -> usize {
        usize::from(self.players)
    }

    /// How many sides compete: two with teams, else one for each seat.
    #[inline]
    pub fn sides(&self) -> usize {
        if self.teams { 2 } else { self.players() }
    }

    /// The side that `seat` plays for.
    #[inline]
    pub fn side_of(&self, seat: usize) -> usize {
        if self.teams { seat % 2 } else { seat }
    }

    /// Whether the first double opens two more ends.
    pub fn has_spinner(&self) -> bool {
        self.spinner
    }

    /// Whether each seat has a train of its own, as in Mexican Train.
    #[inline]
    pub fn has_trains(&self) -> bool {
        self.layout == Shape::Trains
    }

    /// Whether tiles branch from an engine and from each double, as in Chicken Foot.
    #[inline]
    pub fn has_tree(&self) -> bool {
        self.layout == Shape::Tree
    }

    /// Whether a double takes toes.
    #[inline]
    pub(crate) fn has_feet(&self) -> bool {
        self.has_tree() & (self.toes > 0)
    }

    /// Whether each hand starts from a double that isn't dealt.
    #[inline]
    pub(crate) fn has_engine(&self) -> bool {
        self.layout != Shape::Line
    }

    /// Whether a side can score before the hand is over: for the ends' total, or for making others pass.
    #[inline]
    pub fn scores_in_play(&self) -> bool {
        self.counts_ends() | (self.pass_bonus | self.opening_bonus != 0)
    }

    /// Whether points are penalties, so that the lowest total wins the game.
    #[inline]
    pub fn lowest_wins(&self) -> bool {
        self.points == Points::Own
    }

    /// The points that end a match, if there are any.
    #[inline]
    pub fn target(&self) -> Option<u32> {
        (self.target > 0).then_some(self.target)
    }

    /// How many hands a game has, if the rules set a `length`.
    #[inline]
    pub fn length(&self) -> Option<u32> {
        (self.length > 0).then_some(self.length.into())
    }

    /// The least that a side with no points has to score at once, if there is such a rule.
    pub fn get_in(&self) -> Option<u32> {
        (self.get_in > 0).then_some(self.get_in.into())
    }

    /// Whether a game has a [`target`](Self::target) or a [`length`](Self::length). If not, it is one hand.
    #[inline]
    pub fn is_match(&self) -> bool {
        (self.target > 0) | (self.length > 0)
    }

    /// Whether a game can run to a second hand.
    pub(crate) fn has_many_hands(&self) -> bool {
        self.is_match() && self.length != 1
    }

    /// Whether a game is one hand, and goes to whoever wins that hand.
    #[inline]
    pub(crate) fn is_won_by_the_hand(&self) -> bool {
        !(self.is_match() | self.scores_in_play() | self.lowest_wins())
    }

    /// Whether it matters to a hand which of its game it is: for its engine, a `length` or an `early-bonus`.
    pub fn numbers_hands(&self) -> bool {
        self.length > 0 || self.early_bonus > 0 || self.has_engine() && self.is_match()
    }

    /// What the winner of this `hand` of a match gets for its place there, with so many tied hands `carried`.
    #[inline]
    pub(crate) fn stakes(&self, hand: u32, carried: u32) -> u32 {
        u32::from(self.early_bonus) * 4_u32.saturating_sub(hand) / 4 + carried
    }

    /// What the tiles left in a `hand` count for: their pips, and any more for the double blank.
    #[inline(always)]
    pub fn pips_left(&self, hand: TileSet) -> u32 {
        hand.pips() + u32::from(self.double_blank) * u32::from(hand.has(Tile::of_halves(0, 0)))
    }

    /// Whether a hand can be worth more for its place in the match.
    #[inline]
    pub(crate) fn has_stakes(&self) -> bool {
        self.carry | (self.early_bonus > 0)
    }

    /// Whether a play can score for what the ends add up to.
    #[inline]
    pub(crate) fn counts_ends(&self) -> bool {
        self.fives | self.fives_and_threes
    }

    #[inline]
    pub(crate) fn seat_after(&self, seat: usize) -> usize {
        if seat + 1 == self.players() { 0 } else { seat + 1 }
    }

    /// The seat that plays so many `turns` after `seat`, which is a lap at most.
    #[inline]
    pub(crate) fn seat_later(&self, seat: usize, turns: usize) -> usize {
        let later = seat + turns;
        // The remainder spares a bounds check wherever this is an index.
        later.min(later.wrapping_sub(self.players())) % MAX_SEATS
    }

    /// How many turns after seat `from` seat `to` plays.
    #[inline]
    pub(crate) fn turns_between(&self, from: usize, to: usize) -> usize {
        self.seat_later(to, self.players() - from)
    }

    /// Every tile of the set.
    #[inline]
    pub fn tiles(&self) -> TileSet {
        TileSet::up_to(self.set)
    }

    /// `domino` as a tile of this game's set.
    pub(crate) fn tile(&self, domino: Domino) -> Result<Tile> {
        match Tile::new(domino) {
            Some(tile) if tile.high() <= self.set => Ok(tile),
            _ => bail!("{} is not in a double-{} set", Bracketed(domino), self.set),
        }
    }

    /// The engine: any double that this `hand` of a game, counted from 0, starts from.
    #[inline]
    pub(crate) fn starting_double(&self, hand: u32) -> Option<Tile> {
        let number = || self.set - (hand % (u32::from(self.set) + 1)) as u8;
        self.has_engine().then(|| Tile::of_halves(number(), number()))
    }

    /// The tiles that are shuffled for this `hand`: all but any engine.
    pub(crate) fn stack(&self, hand: u32) -> TileSet {
        self.tiles() - self.starting_double(hand).into_iter().collect()
    }

    #[inline]
    pub(crate) fn stack_size(&self) -> usize {
        tiles_in_set(self.set) - usize::from(self.has_engine())
    }

    /// How many tiles the deal leaves undealt.
    #[inline]
    pub(crate) fn boneyard_size(&self) -> usize {
        self.stack_size() - self.players() * usize::from(self.hand)
    }

    /// How many of the undealt tiles may ever be drawn.
    #[inline(always)]
    pub(crate) fn drawable(&self) -> usize {
        match self.draw {
            Draw::None => 0,
            Draw::One | Draw::UntilPlayable => self.boneyard_size() - usize::from(self.reserve),
        }
    }

    /// Whether two ends that show one number can still differ, in what they score or open.
    #[inline]
    pub(crate) fn ends_are_distinct(&self) -> bool {
        self.spinner | self.counts_ends()
    }
}

impl Default for Rules {
    fn default() -> Self {
        presets::CLASSIC
    }
}
