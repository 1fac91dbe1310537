//! What a network is shown of an afterstate: the position just after a move, as its player knows it.
//!
//! Network files depend on every input, so a change needs a new format version.

use crate::rules::MAX_SEATS;
use crate::tile::MAX_TILES;

/// How many inputs are amounts, such as the pips in hand. They come first, and the rest are 1 or 0.
pub(crate) const AMOUNTS: usize = 12;
/// Each phase of a hand has a second layer of its own, which costs no time in play.
pub(super) const PHASES: usize = 4;
pub(super) const LARGEST_AMOUNT: f32 = 3.9;
/// More inputs than can be 1 at once, with room for a whole vector beyond them.
pub(super) const MOST_ONES: usize = (MAX_TILES + 2 * 13 + 3) * MAX_SEATS + 128;

#[derive(Clone)]
pub(crate) struct Inputs {
    /// Each less than 4 in size.
    pub amounts: [f32; AMOUNTS],
    /// Which of the second layers rates it.
    pub phase: usize,
    /// What the move itself scored.
    pub strides_scored: f32,
    /// The places of the inputs that are 1, as far as `count`.
    places: Box<[u16; MOST_ONES]>,
    count: usize,
}

impl Default for Inputs {
    fn default() -> Self {
        let (amounts, phase, strides_scored, count) = Default::default();
        Self { amounts, phase, strides_scored, places: Box::new([0; MOST_ONES]), count }
    }
}

impl Inputs {
    /// The places of the inputs that are 1.
    #[inline(always)]
    pub fn ones(&self) -> &[u16] {
        &self.places[..self.count]
    }

    /// Becomes the same as `other`, in the room that it has.
    pub fn copy(&mut self, other: &Self) {
        (self.amounts, self.count) = (other.amounts, other.count);
        (self.phase, self.strides_scored) = (other.phase, other.strides_scored);
        self.places[..other.count].copy_from_slice(other.ones());
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        (self.amounts, self.strides_scored, self.count) = Default::default();
    }

    #[inline(always)]
    pub(super) fn set(&mut self, place: usize) {
        self.set_first([place as u16], 1);
    }

    /// Sets the first so many of some `places`. To write them all costs less than to stop at `count`.
    #[inline(always)]
    pub(super) fn set_first<const N: usize>(&mut self, places: [u16; N], count: usize) {
        self.places[self.count..][..N].copy_from_slice(&places);
        self.count += count;
    }

    /// Takes back the input that was set in this `turn`, counting from 0.
    #[inline(always)]
    pub(super) fn unset(&mut self, turn: usize) {
        self.count -= 1;
        self.places[turn] = self.places[self.count];
    }
}

/// Inputs of which one is set at a time, by `N` counts. A count that is too high is taken as the highest.
#[derive(Clone, Copy)]
pub(super) struct Group<const N: usize> {
    start: usize,
    /// How many values each count has.
    sizes: [usize; N],
}

impl<const N: usize> Group<N> {
    pub const fn new(start: usize, sizes: [usize; N]) -> Self {
        Self { start, sizes }
    }

    /// The group that comes next.
    pub const fn then<const M: usize>(self, sizes: [usize; M]) -> Group<M> {
        Group { start: self.end(), sizes }
    }

    pub const fn end(self) -> usize {
        let (mut size, mut count) = (1, 0);
        while count < N {
            size *= self.sizes[count];
            count += 1;
        }
        self.start + size
    }

    #[inline(always)]
    pub fn place(self, counts: [usize; N]) -> usize {
        let places = self.sizes.into_iter().zip(counts);
        self.start + places.fold(0, |place, (size, count)| place * size + count.min(size - 1))
    }
}

/// The phase of a hand in which so many tiles have yet to be laid.
#[inline(always)]
pub(super) fn phase_of(tiles: usize) -> usize {
    tiles.saturating_sub(2).min(PHASES - 1)
}

/// The chance that none of the tiles `held` from a `pool` is among the `fitting`. A dozen are as good as more.
#[inline(always)]
pub(super) fn stuck_chance(pool: usize, fitting: usize, held: usize) -> f32 {
    let held = held.min(12);
    WAYS_TO_DRAW[pool - fitting][held] / WAYS_TO_DRAW[pool][held.min(pool)]
}

/// By the size of a pool, in how many orders so many tiles can be drawn from it.
static WAYS_TO_DRAW: [[f32; 13]; MAX_TILES + 1] = {
    let (mut ways, mut place) = ([[1.0; 13]; MAX_TILES + 1], 0);
    while place < 12 * (MAX_TILES + 1) {
        let (pool, drawn) = (place / 12, place % 12);
        ways[pool][drawn + 1] = ways[pool][drawn] * pool.saturating_sub(drawn) as f32;
        place += 1;
    }
    ways
};
