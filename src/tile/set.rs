use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use arrayvec::ArrayVec;

use super::{Bracketed, Domino, HIGHEST_NUMBER, MAX_TILES, Tile};
use crate::error::Error;

/// A set of tiles up to double-12, one bit each, so that `&`, `|` and `-` cost next to nothing.
///
/// ```
/// use boneyard::{Domino, TileSet};
///
/// let both = TileSet::suit(2) & TileSet::suit(5);
/// assert_eq!(both.iter().collect::<Vec<_>>(), [Domino::new(2, 5)]);
/// assert_eq!(both.pips(), 7);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TileSet(u128);

/// The set of every `$tile` for which `$test` holds, worked out at compile time.
macro_rules! tiles_where {
    (|$tile:ident| $test:expr) => {{
        let (mut bits, mut rank) = (0, 0);
        while rank < MAX_TILES as u32 {
            let $tile = Tile::from_rank(rank);
            bits |= ($test as u128) << rank;
            rank += 1;
        }
        TileSet(bits)
    }};
}

/// An array of `$length` such sets.
macro_rules! sets_where {
    ($length:expr, |$index:ident, $tile:ident| $test:expr) => {{
        let (mut sets, mut $index) = ([TileSet::EMPTY; $length], 0_u8);
        while ($index as usize) < $length {
            sets[$index as usize] = tiles_where!(|$tile| $test);
            $index += 1;
        }
        sets
    }};
}

const ALONE: [TileSet; 128] = sets_where!(128, |rank, tile| tile.rank() == rank as usize);
const SUITS: [TileSet; 16] =
    sets_where!(16, |number, tile| tile.low() == number || tile.high() == number);
/// By a set of the numbers below 7, as bits, the tiles that show any; and the same from 7 up.
static SUITS_OF: [[TileSet; 128]; 2] = [
    sets_where!(128, |bits, tile| bits as u16 & (1 << tile.low() | 1 << tile.high()) != 0),
    sets_where!(128, |bits, tile| (bits as u16) << 7 & (1 << tile.low() | 1 << tile.high()) != 0),
];
const SETS: [TileSet; 16] = sets_where!(16, |highest, tile| tile.high() <= highest);
/// Entry `b` holds the tiles whose pips have bit `b` set.
const PIP_BITS: [TileSet; 5] = sets_where!(5, |bit, tile| tile.pips() >> bit & 1 == 1);

impl TileSet {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const DOUBLES: Self = tiles_where!(|tile| tile.is_double());

    /// The set of these `dominoes`, either way up. It fails for one beyond double-12.
    ///
    /// ```
    /// use boneyard::{Domino, TileSet};
    ///
    /// let tiles = TileSet::from_dominoes([Domino::new(5, 2), Domino::new(2, 5)])?;
    /// assert_eq!(tiles, TileSet::suit(2) & TileSet::suit(5));
    /// assert!(TileSet::from_dominoes([Domino::new(13, 0)]).is_err());
    /// # Ok::<(), boneyard::Error>(())
    /// ```
    pub fn from_dominoes(dominoes: impl IntoIterator<Item = Domino>) -> Result<Self, Error> {
        let beyond =
            |domino| Error::input(format_args!("{} is beyond double-12", Bracketed(domino)));
        dominoes.into_iter().map(|domino| Tile::new(domino).ok_or_else(|| beyond(domino))).collect()
    }

    /// The tiles of the double-12 set that show `number`.
    #[inline]
    pub fn suit(number: u8) -> Self {
        Self::showing(number.min(HIGHEST_NUMBER + 1))
    }

    /// [`suit`](Self::suit) for a number known to be below 16.
    #[inline]
    pub(crate) fn showing(number: u8) -> Self {
        SUITS[usize::from(number) % SUITS.len()]
    }

    /// The tiles that show any of these `numbers`, which are bits.
    #[inline]
    pub(crate) fn showing_any(numbers: u16) -> Self {
        SUITS_OF[0][usize::from(numbers) % 128] | SUITS_OF[1][usize::from(numbers >> 7) % 128]
    }

    /// How many tiles there are.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no tiles.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `domino` is one of the tiles, either way up.
    pub fn contains(self, domino: Domino) -> bool {
        Tile::new(domino).is_some_and(|tile| self.has(tile))
    }

    /// The pips on all the tiles.
    #[inline(always)]
    pub fn pips(self) -> u32 {
        // Every tile up to double-seven is in the first word.
        self.pips_in_word(0) + if self.0 >> 64 == 0 { 0 } else { self.pips_in_word(1) }
    }

    #[inline(always)]
    fn pips_in_word(self, word: usize) -> u32 {
        let mut pips = 0;
        for &tiles in PIP_BITS.iter().rev() {
            pips = 2 * pips + (((self & tiles).0 >> (64 * word)) as u64).count_ones();
        }
        pips
    }

    /// The tiles from lightest to heaviest, each with its smaller number on top.
    pub fn iter(self) -> impl Iterator<Item = Domino> {
        self.tiles().map(Tile::domino)
    }

    /// The tiles in [`Domino`]'s order, as they are written.
    pub(crate) fn sorted(self) -> impl Iterator<Item = Tile> {
        let mut tiles: ArrayVec<Tile, MAX_TILES> = self.tiles().collect();
        tiles.sort_unstable_by_key(|tile| u16::from_be_bytes([tile.low(), tile.high()]));
        tiles.into_iter()
    }

    /// Every tile from 0/0 to the double of `highest`.
    #[inline]
    pub(crate) fn up_to(highest: u8) -> Self {
        SETS[usize::from(highest) % SETS.len()]
    }

    #[inline]
    pub(crate) const fn only(tile: Tile) -> Self {
        ALONE[tile.rank()]
    }

    /// These tiles if the `condition` holds, and else none, with no branch to guess.
    #[inline]
    pub(crate) fn only_if(self, condition: bool) -> Self {
        Self(self.0 & u128::from(condition).wrapping_neg())
    }

    /// Takes `tile` out if it is in, and puts it in if it is out.
    #[inline]
    pub(crate) fn toggle(self, tile: Tile) -> Self {
        Self(self.0 ^ Self::only(tile).0)
    }

    #[inline]
    pub(crate) fn has(self, tile: Tile) -> bool {
        self.meets(Self::only(tile))
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub(crate) fn heaviest(self) -> Option<Tile> {
        self.0.checked_ilog2().map(Tile::from_rank)
    }

    #[inline]
    pub(crate) fn lightest(self) -> Option<Tile> {
        (!self.is_empty()).then(|| Tile::from_rank(self.0.trailing_zeros()))
    }

    /// The lightest tile and the heaviest. They mean nothing if there are no tiles.
    #[inline]
    pub(crate) fn extremes(self) -> [Tile; 2] {
        [self.0.trailing_zeros(), self.0.leading_zeros() ^ (u128::BITS - 1)].map(Tile::from_rank)
    }

    #[inline]
    pub(crate) fn without_extremes(self) -> Self {
        self.without_lightest() - Self::only(self.extremes()[1])
    }

    #[inline]
    pub(crate) fn without_lightest(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    #[inline]
    pub(crate) fn heavier_than(self, tile: Tile) -> Self {
        Self(self.0 & !(Self::only(tile).0 << 1).wrapping_sub(1))
    }

    #[inline(always)]
    pub(crate) fn tiles(mut self) -> impl Iterator<Item = Tile> {
        std::iter::from_fn(move || {
            let lightest = self.lightest()?;
            self = self.without_lightest();
            Some(lightest)
        })
    }

    #[inline]
    pub(crate) fn bits(self) -> u128 {
        self.0
    }

    /// Every way to take `size` of these tiles.
    pub(crate) fn subsets(self, size: usize) -> Vec<Self> {
        fn take(mut from: TileSet, size: usize, taken: TileSet, all: &mut Vec<TileSet>) {
            if size == 0 {
                return all.push(taken);
            }
            while let Some(tile) = from.lightest().filter(|_| from.len() >= size) {
                from = from.without_lightest();
                take(from, size - 1, taken | TileSet::only(tile), all);
            }
        }
        let mut all = Vec::new();
        take(self, size, Self::EMPTY, &mut all);
        all
    }
}

impl FromIterator<Tile> for TileSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        tiles.into_iter().fold(Self::EMPTY, |set, tile| set | Self::only(tile))
    }
}

impl BitAnd for TileSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for TileSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for TileSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOrAssign for TileSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for TileSet {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// Shows the tiles as `[0|1] [2|5]`, in [`Domino`]'s order.
impl fmt::Display for TileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = Vec::from_iter(self.sorted().map(|tile| Bracketed(tile.domino()).to_string()));
        f.pad(&shown.join(" "))
    }
}

impl fmt::Debug for TileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_have_their_known_sizes_and_pips() {
        for (highest, tiles, pips) in [(6, 28, 168), (9, 55, 495), (12, 91, 1092)] {
            let set = TileSet::up_to(highest);
            assert_eq!((set.len(), set.pips()), (tiles, pips));
            assert_eq!((set & TileSet::suit(3)).len(), usize::from(highest) + 1);
        }
        assert!(TileSet::suit(200).is_empty());
    }

    #[test]
    fn equal_pips_are_ranked_by_the_higher_half() {
        let heaviest: Vec<String> =
            TileSet::up_to(6).iter().skip(22).map(|it| it.to_string()).collect();
        assert_eq!(heaviest, ["4/5", "3/6", "5/5", "4/6", "5/6", "6/6"]);
    }
}
