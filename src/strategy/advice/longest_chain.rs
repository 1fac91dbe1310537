//! The longest chain that a hand can lay, found exactly.
//!
//! Tiles make one chain if they are all joined, and if each number but the chain's two ends is on an even
//! count of halves. Few tiles have to be left out for that, so the search is over those, by branch and bound.

use crate::game::View;
use crate::strategy::chain::joined_to;
use crate::tile::{Domino, HIGHEST_NUMBER, Tile, TileSet};

impl View<'_> {
    /// With trains, the longest chain that this hand can lay on its own train, each tile with its top half inwards.
    ///
    /// Of several as long, it has the most pips. On a line there is none.
    pub fn chain(&self) -> Vec<Domino> {
        let own = self.layout().number_of(self.seat());
        own.map_or_else(Vec::new, |number| chain_from(self.hand(), number))
    }
}

/// The longest chain of `hand` from the number `start`, in the order that it is laid.
pub(crate) fn chain_from(hand: TileSet, start: u8) -> Vec<Domino> {
    in_order(longest_chain(hand, start), start)
}

/// The most tiles of `hand` that make a chain from the number `start`, and of those the most pips.
pub(crate) fn longest_chain(hand: TileSet, start: u8) -> TileSet {
    let mut best = TileSet::EMPTY;
    for end in 0..=HIGHEST_NUMBER {
        trim(hand, TileSet::EMPTY, [start, end], &mut best);
    }
    best
}

/// Leaves out any of `tiles` but those `kept`, in each way that could make a chain between the `ends` that beats `best`.
fn trim(tiles: TileSet, mut kept: TileSet, ends: [u8; 2], best: &mut TileSet) {
    let tiles = joined_to(tiles, 1 << ends[0]);
    let halves = |number: u8| (tiles & TileSet::showing(number)) - TileSet::DOUBLES;
    let is_odd = |&number: &u8| {
        (halves(number).len() + ends.iter().filter(|&&end| end == number).count()) % 2 == 1
    };
    let odd = || (0..=HIGHEST_NUMBER).filter(is_odd);
    // A tile that is left out evens two numbers at most, and takes at least their pips with it.
    let most_tiles = tiles.len().saturating_sub(odd().count() / 2);
    let most_pips = tiles.pips().saturating_sub(odd().map(u32::from).sum());
    if (most_tiles, most_pips) <= (best.len(), best.pips()) {
        return;
    }
    let Some(spare) = odd().map(|number| halves(number) - kept).min_by_key(|it| it.len()) else {
        *best = tiles;
        return;
    };
    for tile in spare.tiles() {
        trim(tiles.toggle(tile), kept, ends, best);
        kept |= TileSet::only(tile);
    }
}

/// Lays the `tiles` of a chain from `number`: any double first, and never a tile that cuts off the rest.
fn in_order(mut tiles: TileSet, mut number: u8) -> Vec<Domino> {
    let lay_next = || {
        let fitting = tiles & TileSet::showing(number);
        let leads_on = |&tile: &Tile| {
            joined_to(tiles.toggle(tile), 1 << tile.other_half(number)) == tiles.toggle(tile)
        };
        let tile = (fitting & TileSet::DOUBLES).tiles().chain(fitting.tiles()).find(leads_on)?;
        let inner = number;
        (number, tiles) = (tile.other_half(inner), tiles.toggle(tile));
        Some(Domino::new(inner, number))
    };
    std::iter::from_fn(lay_next).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::seeds::PlayerSeed;
    use crate::game::testing::{random_table, rules};

    /// The tiles and the pips of the best chain, by trying every one.
    fn by_brute_force(hand: TileSet, number: u8) -> (usize, u32) {
        let by_way_of = |tile: Tile| {
            let (tiles, pips) = by_brute_force(hand.toggle(tile), tile.other_half(number));
            (tiles + 1, pips + u32::from(tile.pips()))
        };
        (hand & TileSet::showing(number)).tiles().map(by_way_of).max().unwrap_or_default()
    }

    /// Checks that the chain of `view` can be laid, and gives its tiles and pips.
    fn laid(view: &View) -> (usize, u32) {
        let (chain, engine) = (view.chain(), view.engine().unwrap());
        let tiles = TileSet::from_dominoes(chain.iter().copied()).unwrap();
        let inner = [engine].into_iter().chain(chain.iter().copied());
        assert!(inner.zip(&chain).all(|(inner, outer)| inner.bottom() == outer.top()));
        assert!((tiles - view.hand()).is_empty() && tiles.len() == chain.len());
        (tiles.len(), tiles.pips())
    }

    #[test]
    fn the_chain_is_the_best_that_brute_force_finds() {
        for (set, hand, seeds) in [(4, 7, 100), (6, 13, 100), (9, 16, 100), (12, 21, 60)] {
            let rules = rules(&format!("mexican-train players=2 set={set} hand={hand}"));
            for table in (0..seeds).map(|seed| random_table(&rules, seed, 0)) {
                let view = View::of_seat(&table, 1, PlayerSeed::default());
                assert_eq!(laid(&view), by_brute_force(view.hand(), set), "{}", view.hand());
            }
        }
    }

    #[test]
    fn the_largest_hands_get_a_chain_at_least_as_long_as_a_player_finds() {
        for hand in [30, 45] {
            let rules = rules(&format!("mexican-train players=2 hand={hand}"));
            for table in (0..20).map(|seed| random_table(&rules, seed, 0)) {
                let view = View::of_seat(&table, 1, PlayerSeed::default());
                let quick = crate::strategy::chain::Chain::longest(view.hand(), 12).tiles;
                assert!(laid(&view) >= (quick.len(), quick.pips()));
            }
        }
    }
}
