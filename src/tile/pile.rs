use std::ops::Deref;

use rand::Rng;

use super::Domino;
use super::shuffle::{Picker, fisher_yates};

/// One list of dominoes, in order. It reads as a slice.
///
/// ```
/// use boneyard::{Domino, Pile};
///
/// assert!(Pile::default().is_empty());
/// let pile: Pile = [Domino::new(1, 2), Domino::new(2, 2)].into_iter().collect();
/// assert_eq!(pile.iter().filter(|tile| tile.is_double()).count(), 1);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pile {
    dominoes: Vec<Domino>,
}

impl Pile {
    /// Makes this pile the 28 tiles from 0/0 to 6/6, whatever it held before.
    ///
    /// ```
    /// let mut pile = boneyard::Pile::default();
    /// pile.new_stack6();
    /// assert_eq!(pile.len(), 28);
    /// assert_eq!(pile[27].to_string(), "6/6");
    /// ```
    pub fn new_stack6(&mut self) {
        self.new_stack(6);
    }

    /// Makes this pile the tiles from 0/0 to the double of `highest`, none repeated.
    ///
    /// ```
    /// let mut pile = boneyard::Pile::default();
    /// pile.new_stack(9);
    /// assert_eq!(pile.len(), 55);
    /// ```
    pub fn new_stack(&mut self, highest: u8) {
        self.dominoes.clear();
        for top in 0..=highest {
            for bottom in top..=highest {
                self.dominoes.push(Domino::new(top, bottom));
            }
        }
    }

    /// Shuffles by Fisher-Yates, as every deal does.
    ///
    /// The same random words give the same order in every version.
    ///
    /// ```
    /// let mut pile = boneyard::Pile::default();
    /// pile.new_stack6();
    /// let stacked = pile.clone();
    /// pile.shuffle(&mut rand_pcg::Pcg64Mcg::new(42));
    /// assert_ne!(pile, stacked);
    /// assert!(stacked.iter().all(|tile| pile.contains(tile)));
    /// ```
    pub fn shuffle<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        fisher_yates(&mut self.dominoes, rng);
    }

    /// Shuffles by taking the tiles out in random order into a new pile.
    ///
    /// ```
    /// let mut pile = boneyard::Pile::default();
    /// pile.new_stack6();
    /// pile.shuffle_by_drawing(&mut rand_pcg::Pcg64Mcg::new(42));
    /// assert!(pile.len() == 28 && !pile.is_sorted());
    /// ```
    pub fn shuffle_by_drawing<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        let mut picker = Picker::new(rng, self.len());
        let mut drawn = Vec::with_capacity(self.len());
        while !self.is_empty() {
            drawn.push(self.dominoes.swap_remove(picker.below(self.len())));
        }
        self.dominoes = drawn;
    }

    /// Shuffles by swapping two random tiles many times.
    ///
    /// A tile may be swapped with itself: a fixed count of swaps of distinct tiles would reach only
    /// half of all orders.
    ///
    /// ```
    /// let mut pile = boneyard::Pile::default();
    /// pile.new_stack6();
    /// pile.shuffle_by_swapping(&mut rand_pcg::Pcg64Mcg::new(42));
    /// assert!(pile.len() == 28 && !pile.is_sorted());
    /// ```
    pub fn shuffle_by_swapping<R: Rng + ?Sized>(&mut self, rng: &mut R) {
        let Some(doublings) = self.len().checked_ilog2() else { return };
        // Mixing takes (n ln n) / 2 swaps, and each n more cut the remaining bias by e^2.
        let swaps = self.len() * (doublings as usize / 2 + 12);
        let (tiles, mut picker) = (self.len(), Picker::new(rng, self.len()));
        for _ in 0..swaps {
            self.dominoes.swap(picker.below(tiles), picker.below(tiles));
        }
    }
}

impl Deref for Pile {
    type Target = [Domino];

    fn deref(&self) -> &[Domino] {
        &self.dominoes
    }
}

impl FromIterator<Domino> for Pile {
    fn from_iter<I: IntoIterator<Item = Domino>>(dominoes: I) -> Self {
        Self { dominoes: dominoes.into_iter().collect() }
    }
}

impl<'a> IntoIterator for &'a Pile {
    type Item = &'a Domino;
    type IntoIter = std::slice::Iter<'a, Domino>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
