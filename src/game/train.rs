use std::hint::select_unpredictable;

use super::{End, Move};
use crate::rules::Rules;
use crate::tile::{Tile, TileSet};

/// The number shown by an end that isn't open. Its suit is empty.
const CLOSED: u8 = 13;
const HEAD_AND_TAIL: u8 = 0b11;

/// All that the rules need to know of the tiles on the table: their open ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Train {
    /// The tiles that may be laid next.
    open: TileSet,
    /// By [`End`].
    numbers: [u8; 4],
    /// What each end adds to the total for `fives`. Kept only where ends are distinct.
    worth: [u8; 4],
    /// The ends, as bits, at which the spinner is still uncovered.
    bare_spinner: u8,
    awaits_spinner: bool,
    ends_are_distinct: bool,
    len: u8,
}

impl Train {
    /// An empty train that any of `leads` may open.
    #[inline(always)]
    pub fn new(rules: &Rules, leads: TileSet) -> Self {
        Self {
            open: leads,
            numbers: [CLOSED; 4],
            worth: [0; 4],
            bare_spinner: 0,
            awaits_spinner: rules.spinner,
            ends_are_distinct: rules.ends_are_distinct(),
            len: 0,
        }
    }

    #[inline(always)]
    pub fn open(&self) -> TileSet {
        self.open
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The open ends with their numbers.
    pub fn ends(&self) -> impl Iterator<Item = (End, u8)> + use<> {
        End::ALL.into_iter().zip(self.numbers).filter(|&(_, number)| number != CLOSED)
    }

    /// Whether the train has been led, and has just two ends, which differ only in their numbers.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        !self.ends_are_distinct && !self.is_empty()
    }

    /// The tiles that will fit the ends that `play` leaves alone, or opens beside its own.
    #[inline(always)]
    pub fn open_beside(&self, play: Move) -> TileSet {
        if play.opens {
            return TileSet::showing(play.covered);
        } else if !self.ends_are_distinct {
            return TileSet::showing(self.numbers[0] ^ self.numbers[1] ^ play.covered);
        }
        let suit = |other: usize| TileSet::showing(self.numbers[play.side as usize ^ other]);
        let opens_arms = self.bare_spinner == 1 << play.side as u8;
        suit(1) | suit(2) | suit(3) | if opens_arms { suit(0) } else { TileSet::EMPTY }
    }

    /// The move that lays `tile` at `end`, whether or not it fits.
    #[inline(always)]
    pub fn move_at(&self, tile: Tile, end: End) -> Move {
        Move { tile, side: end, covered: self.numbers[end as usize], opens: false }
    }

    /// Whether `play` fits. Unlike the listed moves, this allows either of two equal ends.
    #[inline(always)]
    pub fn accepts(&self, play: Move) -> bool {
        let is_for_this_train = if play.opens {
            self.is_empty()
        } else {
            self.numbers[play.side as usize] == play.covered
        };
        is_for_this_train && (self.open & TileSet::showing(play.covered)).has(play.tile)
    }

    /// How many moves are listed for these playable tiles.
    #[inline(always)]
    pub fn move_count(&self, playable: TileSet) -> usize {
        let [head, tail, up, down] = self.numbers;
        let fitting = |number| (playable & TileSet::showing(number)).len();
        if self.is_empty() {
            playable.len()
        } else if self.ends_are_distinct {
            fitting(head) + fitting(tail) + fitting(up) + fitting(down)
        } else {
            fitting(head) + fitting(tail) * usize::from(head != tail)
        }
    }

    /// The first listed move of a playable tile: on the higher number that it fits.
    #[inline(always)]
    pub fn place(&self, tile: Tile) -> Move {
        if self.is_empty() {
            return Move { tile, side: End::Head, covered: tile.low(), opens: true };
        } else if self.ends_are_distinct {
            return self.first_of(
                tile,
                self.ends_showing(tile.high()) | self.ends_showing(tile.low()) << 4,
            );
        }
        let [head, tail, ..] = self.numbers;
        let fits_high = (tile.high() == head) | (tile.high() == tail);
        let covered = select_unpredictable(fits_high, tile.high(), tile.low());
        Move {
            tile,
            side: select_unpredictable(covered == head, End::Head, End::Tail),
            covered,
            opens: false,
        }
    }

    /// The move of the same tile that is listed after `play`.
    #[inline(always)]
    pub(super) fn next_place(&self, play: Move) -> Option<Move> {
        let (tile, [head, tail, ..]) = (play.tile, self.numbers);
        let low_is_left = play.covered != tile.low();
        if !self.ends_are_distinct {
            let fits_low = (tile.low() == head) | (tile.low() == tail);
            let side = if play.side == End::Head { End::Tail } else { End::Head };
            return (low_is_left & fits_low).then_some(Move { side, covered: tile.low(), ..play });
        }
        let later_ends = self.ends_showing(play.covered) & 0b1110 << play.side as u8;
        let ends = later_ends | (self.ends_showing(tile.low()) * u8::from(low_is_left)) << 4;
        (ends != 0).then(|| self.first_of(tile, ends))
    }

    /// The move to the first end in `ends`, whose bits are two sets of ends, the preferred one lower.
    #[inline(always)]
    fn first_of(&self, tile: Tile, ends: u8) -> Move {
        self.move_at(tile, End::ALL[ends.trailing_zeros() as usize % 4])
    }

    #[inline(always)]
    fn ends_showing(&self, number: u8) -> u8 {
        let shows = |end: usize| u8::from(self.numbers[end] == number) << end;
        shows(0) | shows(1) | shows(2) | shows(3)
    }

    /// Whether playing at one end or the other comes to the same.
    pub fn are_alike(&self, one: End, other: End) -> bool {
        let describe = |end: End| {
            (
                self.numbers[end as usize],
                self.worth[end as usize],
                self.bare_spinner >> end as u8 & 1,
            )
        };
        describe(one) == describe(other)
    }

    /// Equal for two trains of the same tiles when play goes on alike from both.
    #[inline(always)]
    pub fn signature(&self) -> u64 {
        let [head, tail, ..] = self.numbers.map(u64::from);
        if !self.ends_are_distinct {
            return 1 << head | 1 << tail;
        }
        let describe = |end: usize| {
            u64::from(self.numbers[end])
                | u64::from(self.worth[end]) << 4
                | u64::from(self.bare_spinner >> end & 1) << 9
        };
        let mut ends = [0, 1, 2, 3].map(describe);
        ends.sort_unstable();
        ends.into_iter().fold(0, |all, end| all << 10 | end)
    }

    #[inline(always)]
    pub fn lay(&mut self, play: Move) {
        let (end, fresh) = (play.side as usize, play.fresh());
        self.open = self.open_beside(play) | TileSet::showing(fresh);
        if play.opens {
            (self.numbers[end], self.numbers[end ^ 1]) = (play.covered, fresh);
        } else {
            // As one word, since reading a word straight after writing one of its bytes stalls the CPU.
            let change = u32::from(play.covered ^ fresh) << (8 * end);
            self.numbers = (u32::from_le_bytes(self.numbers) ^ change).to_le_bytes();
        }
        if self.ends_are_distinct {
            self.note_doubles(play);
        }
        self.len += 1;
    }

    /// Keeps track of doubles, which count twice at an end, and of the spinner.
    fn note_doubles(&mut self, play: Move) {
        let changed = if play.opens { HEAD_AND_TAIL } else { 1 << play.side as u8 };
        for end in (0..4).filter(|end| changed >> end & 1 == 1) {
            self.worth[end] = self.numbers[end] * if play.tile.is_double() { 2 } else { 1 };
        }
        if self.bare_spinner == changed {
            self.numbers[End::Up as usize..].fill(play.covered);
        }
        self.bare_spinner &= !changed;
        if self.awaits_spinner && play.tile.is_double() {
            (self.awaits_spinner, self.bare_spinner) = (false, changed);
        }
    }

    /// What the ends add up to for `fives`.
    pub fn total(&self) -> u32 {
        let counted = if self.len == 1 { &self.numbers[..2] } else { &self.worth[..] };
        counted.iter().copied().map(u32::from).sum()
    }

    /// What the last play scored under `fives`.
    pub fn fives(&self) -> u32 {
        fives_for(self.total())
    }

    /// The most that laying `tile` on a train that has been led would score under `fives`.
    #[inline(always)]
    pub fn best_fives(&self, tile: Tile) -> u32 {
        let worth: u32 = self.worth.iter().copied().map(u32::from).sum();
        let score_at = |end: usize| {
            let fresh =
                if tile.is_double() { tile.pips() } else { tile.other_half(self.numbers[end]) };
            let fits = (self.numbers[end] == tile.low()) | (self.numbers[end] == tile.high());
            u32::from(fits) * fives_for(worth - u32::from(self.worth[end]) + u32::from(fresh))
        };
        score_at(0).max(score_at(1)).max(score_at(2)).max(score_at(3))
    }
}

#[inline(always)]
fn fives_for(total: u32) -> u32 {
    total * u32::from(total % 5 == 0)
}
