//! A long chain for a hand to lay from one number, found quickly enough for a player.

use std::cell::RefCell;

use crate::tile::{HIGHEST_NUMBER, Tile, TileSet};

/// It is a longest trail in a graph, for which there is no quick way. A usual hand needs far fewer steps than this.
const MAX_STEPS: u16 = 2000;
/// What a tile adds to a chain's worth besides its pips, so that more tiles beat more pips.
const WORTH_A_TILE: u32 = 1 << 16;

thread_local! {
    /// Rollouts ask about the same hands over and over. What it remembers changes no answer.
    static SEARCH: RefCell<Search> = RefCell::default();
}

/// Tiles that can be laid one after another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Chain {
    pub tiles: TileSet,
    pub first: Option<Tile>,
    worth: u32,
}

impl Chain {
    /// The one with the most tiles, and of those the most pips. In a huge hand it is the best found within a budget.
    pub fn longest(hand: TileSet, number: u8) -> Self {
        if !hand.meets(TileSet::showing(number)) {
            return Self::default();
        }
        SEARCH.with_borrow_mut(|search| search.longest(hand, number))
    }
}

/// Those of `tiles` that some chain could reach, from any of the `numbers` whose bits are set.
#[inline]
pub(crate) fn joined_to(tiles: TileSet, numbers: u16) -> TileSet {
    let (mut joined, mut newest) = (TileSet::EMPTY, tiles & TileSet::showing_any(numbers));
    while !newest.is_empty() {
        joined |= newest;
        let numbers = newest.tiles().fold(0, |all, it| all | 1 << it.low() | 1 << it.high());
        newest = (tiles - joined) & TileSet::showing_any(numbers);
    }
    joined
}

/// A depth-first search with transpositions, since the loops of a large hand can be laid in many orders.
#[derive(Default)]
struct Search {
    /// By number, the other halves of the unused tiles that show it, as bits.
    other_halves: [u16; HIGHEST_NUMBER as usize + 1],
    steps_left: u16,
    /// The answers for whole hands, apart so that the far more numerous branches don't crowd them out.
    hands: Memo<{ 1 << 15 }>,
    /// The branches that were searched to their ends.
    branches: Memo<{ 1 << 12 }>,
}

impl Search {
    fn longest(&mut self, hand: TileSet, number: u8) -> Chain {
        if let Some(known) = self.hands.recall(hand, number) {
            return known.chain;
        }
        (self.other_halves, self.steps_left) = (Default::default(), MAX_STEPS);
        for tile in hand.tiles() {
            self.other_halves[usize::from(tile.low())] |= 1 << tile.high();
            self.other_halves[usize::from(tile.high())] |= 1 << tile.low();
        }
        let chain = self.extend(hand, number);
        self.hands.store(Entry { unused: hand, number, steps: MAX_STEPS - self.steps_left, chain });
        chain
    }

    fn extend(&mut self, unused: TileSet, number: u8) -> Chain {
        let mut choices = self.other_halves[usize::from(number)];
        // A double changes nothing that can follow, so it is never worth holding back.
        if choices & 1 << number != 0 {
            choices = 1 << number;
        }
        let (forks, steps_before) = (choices & choices.wrapping_sub(1) != 0, self.steps_left);
        // A branch that is recalled still costs its steps, or the answer would depend on earlier searches.
        if forks
            && let Some(known) = self.branches.recall(unused, number)
            && known.steps <= self.steps_left
        {
            self.steps_left -= known.steps;
            return known.chain;
        }
        let mut best = Chain::default();
        while choices != 0 && self.steps_left > 0 {
            let next = choices.trailing_zeros() as u8;
            let tile = Tile::of_halves(number, next);
            choices &= choices - 1;
            self.steps_left -= 1;
            let ends_there = self.other_halves[usize::from(next)] == 1 << number;
            let rest =
                if ends_there { Chain::default() } else { self.extend_by(tile, unused, next) };
            let worth = rest.worth + WORTH_A_TILE + u32::from(number + next);
            if worth > best.worth {
                best = Chain { tiles: rest.tiles.toggle(tile), first: Some(tile), worth };
            }
        }
        if forks && self.steps_left > 0 {
            let steps = steps_before - self.steps_left;
            self.branches.store(Entry { unused, number, steps, chain: best });
        }
        best
    }

    /// The best way on from `tile`, which is laid to leave `next` open.
    #[inline(always)]
    fn extend_by(&mut self, tile: Tile, unused: TileSet, next: u8) -> Chain {
        let [one, other] = [next, tile.other_half(next)].map(usize::from);
        let before = [self.other_halves[one], self.other_halves[other]];
        self.other_halves[one] &= !(1 << other);
        self.other_halves[other] &= !(1 << one);
        let rest = self.extend(unused.toggle(tile), next);
        [self.other_halves[one], self.other_halves[other]] = before;
        rest
    }
}

/// The best `chain` of the `unused` tiles from a `number`, and the `steps` that it took to find.
#[derive(Clone, Copy, Default)]
struct Entry {
    unused: TileSet,
    number: u8,
    steps: u16,
    chain: Chain,
}

/// The newest entry for each of so many slots.
struct Memo<const SLOTS: usize>(Vec<Entry>);

impl<const SLOTS: usize> Default for Memo<SLOTS> {
    fn default() -> Self {
        Self(vec![Entry::default(); SLOTS])
    }
}

impl<const SLOTS: usize> Memo<SLOTS> {
    #[inline(always)]
    fn slot(unused: TileSet, number: u8) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let high = (unused.bits() >> 64) as u64 ^ u64::from(number) << 32;
        let hash = (unused.bits() as u64 ^ high.wrapping_mul(ODD)).wrapping_mul(ODD);
        (hash >> (64 - SLOTS.ilog2())) as usize
    }

    #[inline(always)]
    fn recall(&self, unused: TileSet, number: u8) -> Option<&Entry> {
        let entry = &self.0[Self::slot(unused, number)];
        (entry.unused == unused && entry.number == number).then_some(entry)
    }

    #[inline(always)]
    fn store(&mut self, entry: Entry) {
        self.0[Self::slot(entry.unused, entry.number)] = entry;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{random_table, rules};
    use crate::tile::split_tiles;

    #[test]
    fn the_longest_chain_is_found_and_pips_break_a_tie() {
        for (hand, number, longest) in [
            // The loop through 1 and 2 has to come before the dead end at 5.
            ("5-9 1-9 1-2 2-9 2-2 7-8", 9, "[1|2] [1|9] [2|2] [2|9] [5|9]"),
            ("9-12 0-9 0-1", 9, "[0|1] [0|9]"),
            ("3-9 3-4 0-9 0-1", 9, "[3|4] [3|9]"),
            ("3-4 4-5", 9, ""),
        ] {
            let hand = split_tiles(hand, 12).unwrap().into_iter().filter_map(Tile::new).collect();
            assert_eq!(Chain::longest(hand, number).tiles.to_string(), longest);
        }
    }

    /// Tries every way to go on from a `path` that ends at `number`, until the `steps` run out.
    fn walk(hand: TileSet, number: u8, path: &[Tile], steps: &mut u16, best: &mut Vec<Tile>) {
        let worth = |path: &[Tile]| (path.len(), path.iter().copied().collect::<TileSet>().pips());
        if worth(path) > worth(best) {
            *best = path.to_vec();
        }
        let has_double = hand.has(Tile::of_halves(number, number));
        for next in (0..=12).filter(|&next| !has_double || next == number) {
            let tile = Tile::of_halves(number, next);
            if hand.has(tile) && *steps > 0 {
                *steps -= 1;
                walk(hand.toggle(tile), next, &[path, &[tile]].concat(), steps, best);
            }
        }
    }

    #[test]
    fn what_is_remembered_changes_no_chain() {
        let rules = rules("mexican-train players=2 hand=36");
        for seed in 0..12 {
            let mut hand = random_table(&rules, seed, 0).state().hands[0];
            let mut number = 12;
            // Laying each chain's first tile asks about branches that have just been searched.
            loop {
                let mut best = Vec::new();
                walk(hand, number, &[], &mut 2000, &mut best);
                for chain in [Chain::longest(hand, number), Chain::longest(hand, number)] {
                    assert_eq!(chain.first, best.first().copied());
                    assert_eq!(chain.tiles, best.iter().copied().collect());
                }
                let Some(&tile) = best.first() else { break };
                (hand, number) = (hand.toggle(tile), tile.low() + tile.high() - number);
            }
        }
    }
}
