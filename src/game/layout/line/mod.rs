//! The layout of most games: one line, which grows at its ends.

mod mid_hand;
mod two_ends;

pub(super) use mid_hand::read;
pub(crate) use two_ends::TwoEnds;

use super::Variant;
use crate::game::{End, Move};
use crate::rules::Rules;
use crate::tile::{Tile, TileSet};

/// The number shown by an end that isn't open. Its suit is empty.
const CLOSED: u8 = 13;
const HEAD_AND_TAIL: u8 = 0b11;

/// All that the rules need to know of the tiles on the table: their open ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// `open` comes first in every layout, so that reading it needn't ask which this is.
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

impl Variant for Line {
    #[inline]
    fn open(&self) -> TileSet {
        self.open
    }

    #[inline]
    fn len(&self) -> usize {
        self.len.into()
    }

    #[inline]
    fn number(&self, end: End) -> Option<u8> {
        self.numbers.get(end as usize).copied().filter(|&number| number != CLOSED)
    }

    #[inline(always)]
    fn accepts(&self, play: Move) -> bool {
        let is_for_this_line = if play.opens {
            !self.is_led
        } else {
            self.numbers.get(play.end as usize) == Some(&play.covered)
        };
        is_for_this_line && (self.open & TileSet::showing(play.covered)).has(play.tile)
    }

    #[inline(always)]
    fn open_beside(&self, play: Move) -> TileSet {
        if play.opens {
            return TileSet::showing(play.covered);
        } else if !self.ends_are_distinct {
            return self.head_and_tail().open_beside(play);
        }
        let suit = |other: usize| TileSet::showing(self.numbers[(play.end as usize ^ other) % 4]);
        let opens_arms = self.bare_spinner == 1 << (play.end as u8 % 4);
        suit(1) | suit(2) | suit(3) | if opens_arms { suit(0) } else { TileSet::EMPTY }
    }

    #[inline(always)]
    fn move_count(&self, playable: TileSet) -> usize {
        if let Some(ends) = self.two_ends() {
            ends.move_count(playable)
        } else if !self.is_led {
            playable.len()
        } else {
            self.numbers.into_iter().map(|number| (playable & TileSet::showing(number)).len()).sum()
        }
    }

    /// On the higher number that it fits.
    #[inline(always)]
    fn place(&self, tile: Tile) -> Move {
        if !self.is_led {
            return Move { tile, end: End::Head, covered: tile.low(), opens: true };
        } else if self.ends_are_distinct {
            let ends = self.ends_showing(tile.high()) | self.ends_showing(tile.low()) << 4;
            return self.first_of(tile, ends);
        }
        self.head_and_tail().place(tile)
    }

    #[inline(always)]
    fn next_place(&self, play: Move) -> Option<Move> {
        if !self.ends_are_distinct {
            return self.head_and_tail().next_place(play);
        }
        let (tile, low_is_left) = (play.tile, play.covered != play.tile.low());
        let later_ends = self.ends_showing(play.covered) & 0b1110 << (play.end as u8 % 4);
        let ends = later_ends | (self.ends_showing(tile.low()) * u8::from(low_is_left)) << 4;
        (ends != 0).then(|| self.first_of(tile, ends))
    }

    #[inline(always)]
    fn signature(&self, _: impl Fn(u128) -> u64) -> u64 {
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

    /// A double blank adds nothing to the total, so it counts only as the spinner.
    #[inline]
    fn shows_a_double(&self, end: End) -> bool {
        let (number, worth, is_bare_spinner) = self.describe(end);
        is_bare_spinner | (worth > number)
    }

    #[inline]
    fn awaits_lead(&self) -> bool {
        !self.is_led
    }

    #[inline]
    fn two_ends(&self) -> Option<TwoEnds> {
        (!self.ends_are_distinct && self.is_led).then(|| self.head_and_tail())
    }

    fn are_alike(&self, one: End, other: End) -> bool {
        let are_open = self.number(one).and(self.number(other)).is_some();
        one == other || are_open && self.describe(one) == self.describe(other)
    }

    fn total(&self) -> u32 {
        let counted = if self.len == 1 { &self.numbers[..2] } else { &self.worth[..] };
        counted.iter().copied().map(u32::from).sum()
    }

    #[inline(always)]
    fn total_after(&self, play: Move) -> u32 {
        let fresh =
            if play.tile.is_double() | play.opens { play.tile.pips() } else { play.fresh() };
        let worth: u32 = self.worth.iter().copied().map(u32::from).sum();
        worth - u32::from(self.worth[play.end as usize % 4]) + u32::from(fresh)
    }

    #[inline(always)]
    fn best_points(&self, tile: Tile, rules: &Rules, score: u32) -> u32 {
        let points_at = |end: usize| {
            let fits = (self.numbers[end] == tile.low()) | (self.numbers[end] == tile.high());
            let total = self.total_after(self.move_at(tile, end));
            u32::from(fits) * rules.awarded(score, rules.points_for_ends(total))
        };
        points_at(0).max(points_at(1)).max(points_at(2)).max(points_at(3))
    }

    #[inline(always)]
    fn lay(&mut self, play: Move) -> bool {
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
        false
    }
}

impl Line {
    /// An empty line that any of `leads` may open.
    #[inline(always)]
    pub(super) fn new(rules: &Rules, leads: TileSet) -> Self {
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

    /// An end's number, what it adds to the total, and whether the spinner is uncovered there.
    #[inline]
    pub fn describe(&self, end: End) -> (u8, u8, bool) {
        let is_bare = self.bare_spinner >> end as u8 & 1 == 1;
        (self.numbers[end as usize], self.worth[end as usize], is_bare)
    }

    #[inline]
    fn head_and_tail(&self) -> TwoEnds {
        TwoEnds { head: self.numbers[0], tail: self.numbers[1] }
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
