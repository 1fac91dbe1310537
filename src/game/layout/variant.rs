//! All that the rules and the players may ask of the tiles on the table.

use super::line::TwoEnds;
use super::tree::Foot;
use crate::game::{End, Move};
use crate::rules::Rules;
use crate::tile::{Tile, TileSet};

/// Declares [`Variant`], and `pass_on_methods!`, which gives the same methods to the enum of all the variants.
macro_rules! interface {
    (
        reads { $($(#[$doc:meta])* fn $name:ident(&$it:ident $(, $arg:ident: $type:ty)*) -> $result:ty = $body:tt)* }
        changes { $($(#[$doc2:meta])* fn $name2:ident(&mut $it2:ident $(, $arg2:ident: $type2:ty)*) $(-> $result2:ty)? = $body2:tt)* }
    ) => {
        /// One kind of layout. The defaults suit one on which every seat may play at every end, a tile a turn.
        #[allow(unused_variables, reason = "a default may have no use for an argument")]
        pub(crate) trait Variant {
            $($(#[$doc])* fn $name(&$it $(, $arg: $type)*) -> $result $body)*
            $($(#[$doc2])* fn $name2(&mut $it2 $(, $arg2: $type2)*) $(-> $result2)? $body2)*
        }

        macro_rules! pass_on_methods {
            () => {
                $(#[inline(always)]
                pub fn $name(&self $(, $arg: $type)*) -> $result {
                    on_the_variant!(self.$name($($arg),*))
                })*
                $(#[inline(always)]
                pub fn $name2(&mut self $(, $arg2: $type2)*) $(-> $result2)? {
                    on_the_variant!(self.$name2($($arg2),*))
                })*
            };
        }
        pub(super) use pass_on_methods;
    };
}

interface! {
    reads {
        /// The tiles that the seat to move may lay.
        fn open(&self) -> TileSet = ;
        /// How many tiles the players have laid.
        fn len(&self) -> usize = ;
        /// The number that `end` shows, if there is such an end.
        fn number(&self, end: End) -> Option<u8> = ;
        /// Whether `play` fits. Unlike the listed moves, this allows either of two ends that are alike.
        fn accepts(&self, play: Move) -> bool = ;
        /// The tiles that the mover could then lay at the ends that `play` leaves alone, or opens beside its own.
        fn open_beside(&self, play: Move) -> TileSet = ;
        /// How many moves are listed for these playable tiles.
        fn move_count(&self, playable: TileSet) -> usize = ;
        /// The first listed move of a playable tile.
        fn place(&self, tile: Tile) -> Move = ;
        /// The move of the same tile that is listed after `play`.
        fn next_place(&self, play: Move) -> Option<Move> = ;
        /// Equal for two layouts of the same tiles when play goes on alike from both. `fold` makes wide bits narrow.
        fn signature(&self, fold: impl Fn(u128) -> u64) -> u64 = ;
        /// Whether a double lies at `end`, and changes how play goes on.
        fn shows_a_double(&self, end: End) -> bool = ;

        /// Whether the table is bare, so that the next tile is the lead.
        fn awaits_lead(&self) -> bool = { false }
        /// The ends, if there are just two that differ only in their numbers. That allows a quicker choice of move.
        fn two_ends(&self) -> Option<TwoEnds> = { None }
        /// Whether playing at one end or the other comes to the same.
        fn are_alike(&self, one: End, other: End) -> bool = { one == other }
        /// What the ends add up to, where a play can score for that.
        fn total(&self) -> u32 = { 0 }
        /// What they would add up to after `play`.
        fn total_after(&self, play: Move) -> u32 = { 0 }
        /// The most that a side with this `score` would get for the ends, by laying `tile` next.
        fn best_points(&self, tile: Tile, rules: &Rules, score: u32) -> u32 = { 0 }

        /// The double that has to get more tiles before any other play.
        fn foot(&self) -> Option<Foot> = { None }
        /// How many open ends go by the name of `end`.
        fn count_at(&self, end: End) -> usize = { self.number(end).is_some().into() }
        /// Whether the next tile may go on the end that `play` leaves.
        fn leaves_its_end_open(&self, play: Move) -> bool = { true }

        /// Whether every seat may play at the same ends.
        fn is_shared(&self) -> bool = { true }
        /// The tiles that some seat could lay, now or once others have passed.
        fn fitting(&self) -> TileSet = { self.open() }
        /// The tiles that `seat` could lay if it were its turn.
        fn open_to(&self, seat: usize) -> TileSet = { self.open() }
        /// The same after `play`.
        fn open_after(&self, play: Move, seat: usize) -> TileSet = {
            self.open_beside(play) | TileSet::showing(play.fresh()).only_if(self.leaves_its_end_open(play))
        }
        /// Whether `seat` could lay a tile at `end` if it were its turn.
        fn allows(&self, seat: usize, end: End) -> bool = { self.number(end).is_some() }
        /// Whether the owner of `end` has had to open it to all.
        fn is_marked(&self, end: End) -> bool = { false }
        /// The end whose double the seat to move has to cover.
        fn open_double(&self) -> Option<End> = { None }
        /// Whether `seat` has yet to finish a first turn in which it lays a chain.
        fn is_opening(&self, seat: usize) -> bool = { false }
        /// Whether the seat to move has started that chain. It ends, with no pass, when none of its tiles fits.
        fn is_chaining(&self) -> bool = { false }
        /// How many rounds of passes show that nobody can play.
        fn rounds_to_block(&self) -> usize = { 1 }

        /// Why the seat to move may lay no tile at all at `end`, if that is so.
        fn why_closed(&self, end: End) -> Option<String> = {
            self.number(end).is_none().then(|| format!("the `{end}` end is not open"))
        }
        /// What a refusal says of the `ends` that it may use.
        fn what_is_open(&self, ends: &str) -> String = { format!("the ends are {ends}") }
    }
    changes {
        /// Lays a tile, and tells whether the same seat moves again. If not, the turn has to be given on next.
        fn lay(&mut self, play: Move) -> bool = ;
        /// Works out what is open after a tile, without giving the turn on.
        fn refresh(&mut self) = {}
        /// Notes a pass by the seat to move.
        fn pass(&mut self) = {}
        fn give_turn_to(&mut self, seat: usize) = {}
    }
}
