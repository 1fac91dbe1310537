//! The transposition table: what is known of positions that another order of moves has reached.

use crate::game::State;

/// Tells positions of one deal apart. Two share a hash about once in 2^64.
#[inline(always)]
pub(super) fn hash(state: &State, salt: u64) -> u64 {
    let mix = |one: u64, other: u64| {
        let product =
            u128::from(one ^ 0x9e37_79b9_7f4a_7c15) * u128::from(other ^ 0xd6e8_feb8_6659_fd93);
        product as u64 ^ (product >> 64) as u64
    };
    let mix_wide = |bits: u128| mix(bits as u64, (bits >> 64) as u64);
    // A tile's holder is fixed by the deal, except for one that is drawn.
    let [first, second, third, fourth, ..] = state.hands;
    let (held, odd_seats, late_seats) =
        (first | second | third | fourth, second | fourth, third | fourth);
    let layout = state.layout.signature(mix_wide);
    let seat = usize::from(state.is_owed_pass_bonus()) << 4 | state.seat();
    let turn = layout.rotate_left(16) ^ (state.drawn() << 8 | seat) as u64;
    let mut scores = u64::from(state.scores[0]) << 32 | u64::from(state.scores[1]);
    for side in 2..state.rules.sides() {
        scores = mix(scores, mix_wide(state.hands[side].bits()) ^ u64::from(state.scores[side]));
    }
    let hands = mix(
        mix_wide(held.bits()),
        mix_wide(odd_seats.bits()).wrapping_add(mix_wide(late_seats.bits()).rotate_left(32)),
    );
    // The salt leaves the slot alone, or which entries collide, and so whether a search keeps within
    // its budget, would depend on the searches before.
    mix(hands, mix(turn, scores)) ^ salt << TranspositionTable::ENTRIES.ilog2()
}

/// Bounds on a position's value for side 0, and the tile that did best.
#[derive(Clone, Copy, Default)]
pub(super) struct Bounds {
    pub hash: u64,
    pub at_least: i16,
    pub at_most: i16,
    pub best_tile: Option<crate::tile::Tile>,
}

/// The newest entry for each slot. It takes no memory until it is first used.
#[derive(Default)]
pub(super) struct TranspositionTable(Vec<Bounds>);

impl TranspositionTable {
    const ENTRIES: usize = 1 << 17;

    pub fn prepare(&mut self) {
        self.0.resize(Self::ENTRIES, Bounds::default());
    }

    /// What is known of a position, which may be nothing.
    #[inline(always)]
    pub fn recall(&self, hash: u64) -> Bounds {
        let blank = Bounds { hash, at_least: -i16::MAX, at_most: i16::MAX, best_tile: None };
        Some(self.0[hash as usize % Self::ENTRIES])
            .filter(|entry| entry.hash == hash)
            .unwrap_or(blank)
    }

    #[inline]
    pub fn store(&mut self, entry: Bounds) {
        self.0[entry.hash as usize % Self::ENTRIES] = entry;
    }
}
