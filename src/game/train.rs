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

    /// The number that `play` lays against. An opening tile counts as laid against its smaller half.
    #[inline(always)]
    pub fn covered_by(&self, play: Move) -> u8 {
        if play.opens { play.tile.low() } else { self.numbers[play.side as usize] }
    }

    /// The tiles that will fit the ends that `play` leaves alone, or opens beside its own.
    #[inline(always)]
    pub fn open_beside(&self, play: Move) -> TileSet {
        let end = play.side as usize;
        if play.opens {
            return TileSet::suit(play.tile.low());
        }
        let mut open = TileSet::suit(self.numbers[end ^ 1]);
        if self.ends_are_distinct {
            open |= TileSet::suit(self.numbers[end ^ 2]) | TileSet::suit(self.numbers[end ^ 3]);
            if self.bare_spinner == 1 << end {
                open |= TileSet::suit(self.numbers[end]);
            }
        }
        open
    }

    /// Whether `play` fits. Unlike the listed moves, this allows either of two equal ends.
    #[inline(always)]
    pub fn accepts(&self, play: Move) -> bool {
        play.opens == self.is_empty()
            && (self.open & TileSet::suit(self.covered_by(play))).has(play.tile)
    }

    /// The listed moves of a playable tile, as bits: by end, those that cover its higher number in
    /// the low four, and those that cover its lower number in the high four.
    #[inline(always)]
    pub(super) fn listed_ends(&self, tile: Tile) -> u8 {
        let (high, low) = (self.ends_showing(tile.high()), self.ends_showing(tile.low()));
        high | (low & !high) << 4 | u8::from(self.is_empty())
    }

    /// How many moves are listed for these playable tiles.
    #[inline(always)]
    pub fn move_count(&self, playable: TileSet) -> usize {
        if self.ends_are_distinct {
            return playable.tiles().map(|tile| self.listed_ends(tile).count_ones() as usize).sum();
        }
        let [head, tail, ..] = self.numbers;
        let fits_both = (head != tail) & playable.meets(TileSet::suit(head) & TileSet::suit(tail));
        playable.len() + usize::from(fits_both)
    }

    /// The first move among `listed_ends`.
    #[inline(always)]
    pub(super) fn first_move(&self, tile: Tile, listed_ends: u8) -> Move {
        Move {
            tile,
            side: End::ALL[listed_ends.trailing_zeros() as usize % 4],
            opens: self.is_empty(),
        }
    }

    /// The move for a playable tile that the tie rule prefers.
    #[inline(always)]
    pub fn place(&self, tile: Tile) -> Move {
        self.first_move(tile, self.listed_ends(tile))
    }

    #[inline(always)]
    fn ends_showing(&self, number: u8) -> u8 {
        let shows = |end: usize| u8::from(self.numbers[end] == number) << end;
        if self.ends_are_distinct {
            shows(0) | shows(1) | shows(2) | shows(3)
        } else {
            shows(0) | shows(1) & !(shows(0) << 1)
        }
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
        let (tile, end) = (play.tile, play.side as usize);
        let covered = self.covered_by(play);
        let fresh = tile.other_half(covered);
        self.open = self.open_beside(play) | TileSet::suit(fresh);
        if play.opens {
            (self.numbers[end], self.numbers[end ^ 1]) = (covered, fresh);
        } else {
            self.numbers[end] = fresh;
        }
        if self.ends_are_distinct {
            self.note_doubles(play, covered);
        }
        self.len += 1;
    }

    /// Keeps track of doubles, which count twice at an end, and of the spinner.
    fn note_doubles(&mut self, play: Move, covered: u8) {
        let changed = if play.opens { HEAD_AND_TAIL } else { 1 << play.side as u8 };
        for end in (0..4).filter(|end| changed >> end & 1 == 1) {
            self.worth[end] = self.numbers[end] * if play.tile.is_double() { 2 } else { 1 };
        }
        if self.bare_spinner == changed {
            self.numbers[End::Up as usize..].fill(covered);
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
