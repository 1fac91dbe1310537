//! The layout of most games: one line, which grows at its ends.

use super::Tip;
use super::two_ends::TwoEnds;
use crate::game::{End, Move};
use crate::rules::Rules;
use crate::tile::{Tile, TileSet};

/// The number shown by an end that isn't open. Its suit is empty.
const CLOSED: u8 = 13;
const HEAD_AND_TAIL: u8 = 0b11;

/// All that the rules need to know of the tiles on the table: their open ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// `open` comes first in both shapes, so that reading it needn't ask which this is.
#[repr(C)]
pub(crate) struct Line {
    /// The tiles that may be laid next.
    open: TileSet,
    /// By [`End`].
    numbers: [u8; 4],
    /// What each end adds to the total that a play scores for. Kept only where ends are distinct.
    worth: [u8; 4],
    /// The ends, as bits, at which the spinner is still uncovered.
    bare_spinner: u8,
    awaits_spinner: bool,
    ends_are_distinct: bool,
    is_led: bool,
    len: u8,
}

impl Line {
    /// An empty line that any of `leads` may open.
    #[inline(always)]
    pub fn new(rules: &Rules, leads: TileSet) -> Self {
        Self {
            open: leads,
            numbers: [CLOSED; 4],
            worth: [0; 4],
            bare_spinner: 0,
            awaits_spinner: rules.spinner,
            ends_are_distinct: rules.ends_are_distinct(),
            is_led: false,
            len: 0,
        }
    }

    /// A line of `len` tiles, with `tips` at the head, the tail and any arms that have been started.
    pub fn mid_hand(rules: &Rules, tips: &[Tip], spinner: Option<Tile>, len: usize) -> Self {
        let mut line = Self::new(rules, TileSet::EMPTY);
        (line.is_led, line.len) = (true, len as u8);
        line.awaits_spinner &= spinner.is_none();
        if let Some(spinner) = spinner {
            let bare = tips.iter().filter(|tip| tip.tile == Some(spinner));
            line.bare_spinner = bare.map(|tip| 1 << tip.end as u8).sum();
            let arms = if line.bare_spinner == 0 { spinner.high() } else { CLOSED };
            line.numbers[End::Up as usize..].fill(arms);
        }
        for tip in tips {
            let halves = u8::from(line.ends_are_distinct) * (1 + u8::from(tip.is_double()));
            line.numbers[tip.end as usize] = tip.number;
            line.worth[tip.end as usize] = tip.number * halves;
        }
        line.numbers.iter().for_each(|&number| line.open |= TileSet::showing(number));
        line
    }

    #[inline]
    pub fn open(&self) -> TileSet {
        self.open
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.is_led
    }

    /// The number that `end` shows, if it is open.
    #[inline]
    pub fn number(&self, end: End) -> Option<u8> {
        self.numbers.get(end as usize).copied().filter(|&number| number != CLOSED)
    }

    /// Whether the line has been led, and has just two ends, which differ only in their numbers.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.ends_are_distinct && !self.is_empty()
    }

    /// The head and the tail, which are all that there is to a [plain](Self::is_plain) line.
    #[inline]
    pub fn two_ends(&self) -> TwoEnds {
        TwoEnds { head: self.numbers[0], tail: self.numbers[1] }
    }

    /// The tiles that will fit the ends that `play` leaves alone, or opens beside its own.
    #[inline(always)]
    pub fn open_beside(&self, play: Move) -> TileSet {
        if play.opens {
            return TileSet::showing(play.covered);
        } else if !self.ends_are_distinct {
            return self.two_ends().open_beside(play);
        }
        let suit = |other: usize| TileSet::showing(self.numbers[(play.end as usize ^ other) % 4]);
        let opens_arms = self.bare_spinner == 1 << (play.end as u8 % 4);
        suit(1) | suit(2) | suit(3) | if opens_arms { suit(0) } else { TileSet::EMPTY }
    }

    /// Whether `play` fits. Unlike the listed moves, this allows either of two equal ends.
    #[inline(always)]
    pub fn accepts(&self, play: Move) -> bool {
        let is_for_this_line = if play.opens {
            self.is_empty()
        } else {
            self.numbers.get(play.end as usize) == Some(&play.covered)
        };
        is_for_this_line && (self.open & TileSet::showing(play.covered)).has(play.tile)
    }

    /// An end's number, what it adds to the total, and whether the spinner is uncovered there.
    #[inline]
    pub fn describe(&self, end: End) -> (u8, u8, bool) {
        let is_bare = self.bare_spinner >> end as u8 & 1 == 1;
        (self.numbers[end as usize], self.worth[end as usize], is_bare)
    }

    /// Whether a double lies at `end`, under rules by which that matters. A double blank counts only as the spinner.
    #[inline]
    pub fn shows_a_double(&self, end: End) -> bool {
        let (number, worth, is_bare_spinner) = self.describe(end);
        is_bare_spinner | (worth > number)
    }

    /// Equal for two lines of the same tiles when play goes on alike from both.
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
        let (end, fresh) = (play.end as usize % 4, play.fresh());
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
        self.is_led = true;
    }

    /// Keeps track of doubles, which count twice at an end, and of the spinner.
    #[inline(always)]
    fn note_doubles(&mut self, play: Move) {
        let changed = if play.opens { HEAD_AND_TAIL } else { 1 << play.end as u8 };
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

    /// What the ends add up to.
    pub fn total(&self) -> u32 {
        let counted = if self.len == 1 { &self.numbers[..2] } else { &self.worth[..] };
        counted.iter().copied().map(u32::from).sum()
    }

    /// What they would add up to after `play`.
    #[inline(always)]
    pub fn total_after(&self, play: Move) -> u32 {
        let fresh =
            if play.tile.is_double() | play.opens { play.tile.pips() } else { play.fresh() };
        let worth: u32 = self.worth.iter().copied().map(u32::from).sum();
        worth - u32::from(self.worth[play.end as usize % 4]) + u32::from(fresh)
    }

    /// The most that laying `tile` on a line that has been led would score, given the `points` of each total.
    #[inline(always)]
    pub fn best_score(&self, tile: Tile, points: impl Fn(u32) -> u32) -> u32 {
        let score_at = |end: usize| {
            let fits = (self.numbers[end] == tile.low()) | (self.numbers[end] == tile.high());
            u32::from(fits) * points(self.total_after(self.move_at(tile, end)))
        };
        score_at(0).max(score_at(1)).max(score_at(2)).max(score_at(3))
    }
}

/// Listing the moves.
impl Line {
    /// How many moves are listed for these playable tiles.
    #[inline(always)]
    pub fn move_count(&self, playable: TileSet) -> usize {
        if self.is_plain() {
            self.two_ends().move_count(playable)
        } else if self.is_empty() {
            playable.len()
        } else {
            self.numbers.into_iter().map(|number| (playable & TileSet::showing(number)).len()).sum()
        }
    }

    /// The first listed move of a playable tile: on the higher number that it fits.
    #[inline(always)]
    pub fn place(&self, tile: Tile) -> Move {
        if self.is_empty() {
            return Move { tile, end: End::Head, covered: tile.low(), opens: true };
        } else if self.ends_are_distinct {
            return self.first_of(
                tile,
                self.ends_showing(tile.high()) | self.ends_showing(tile.low()) << 4,
            );
        }
        self.two_ends().place(tile)
    }

    /// The move of the same tile that is listed after `play`.
    #[inline(always)]
    pub fn next_place(&self, play: Move) -> Option<Move> {
        if !self.ends_are_distinct {
            return self.two_ends().next_place(play);
        }
        let (tile, low_is_left) = (play.tile, play.covered != play.tile.low());
        let later_ends = self.ends_showing(play.covered) & 0b1110 << (play.end as u8 % 4);
        let ends = later_ends | (self.ends_showing(tile.low()) * u8::from(low_is_left)) << 4;
        (ends != 0).then(|| self.first_of(tile, ends))
    }

    /// The move to the first end in `ends`, whose bits are two sets of ends, the preferred one lower.
    #[inline]
    fn first_of(&self, tile: Tile, ends: u8) -> Move {
        self.move_at(tile, ends.trailing_zeros() as usize % 4)
    }

    #[inline]
    fn move_at(&self, tile: Tile, end: usize) -> Move {
        Move { tile, end: End::ALL[end], covered: self.numbers[end], opens: false }
    }

    #[inline]
    fn ends_showing(&self, number: u8) -> u8 {
        let shows = |end: usize| u8::from(self.numbers[end] == number) << end;
        shows(0) | shows(1) | shows(2) | shows(3)
    }
}
