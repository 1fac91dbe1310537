use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

/// One tile, with a number on its top half and one on its bottom half.
///
/// Which way up it lies makes no difference to `==`, hashing or order. Any numbers will do: it is a
/// game that refuses tiles outside its set.
///
/// ```
/// use boneyard::Domino;
///
/// assert_eq!(Domino::default().to_string(), "0/0");
/// assert_eq!(Domino::new(2, 5), Domino::new(5, 2));
/// assert_eq!("[5 | 2]".parse::<Domino>()?.to_string(), "5/2");
/// # Ok::<(), boneyard::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Domino {
    top: u8,
    bottom: u8,
}

impl Domino {
    /// A tile with the first number on top.
    ///
    /// ```
    /// assert_eq!(boneyard::Domino::new(5, 2).to_string(), "5/2");
    /// ```
    pub const fn new(top: u8, bottom: u8) -> Self {
        Self { top, bottom }
    }

    /// The number on top.
    ///
    /// ```
    /// assert_eq!(boneyard::Domino::new(5, 2).top(), 5);
    /// ```
    pub const fn top(&self) -> u8 {
        self.top
    }

    /// The number on the bottom.
    ///
    /// ```
    /// assert_eq!(boneyard::Domino::new(5, 2).bottom(), 2);
    /// ```
    pub const fn bottom(&self) -> u8 {
        self.bottom
    }

    /// Changes the number on top.
    ///
    /// ```
    /// let mut tile = boneyard::Domino::default();
    /// tile.set_top(4);
    /// assert_eq!(tile.to_string(), "4/0");
    /// ```
    pub const fn set_top(&mut self, top: u8) {
        self.top = top;
    }

    /// Changes the number on the bottom.
    ///
    /// ```
    /// let mut tile = boneyard::Domino::default();
    /// tile.set_bottom(4);
    /// assert_eq!(tile.to_string(), "0/4");
    /// ```
    pub const fn set_bottom(&mut self, bottom: u8) {
        self.bottom = bottom;
    }

    /// Swaps the halves.
    ///
    /// ```
    /// let mut tile = boneyard::Domino::new(2, 5);
    /// tile.flip();
    /// assert_eq!(tile.to_string(), "5/2");
    /// ```
    pub const fn flip(&mut self) {
        std::mem::swap(&mut self.top, &mut self.bottom);
    }

    /// Puts the smaller number on top.
    ///
    /// ```
    /// let mut tile = boneyard::Domino::new(5, 2);
    /// tile.settle();
    /// assert_eq!(tile.to_string(), "2/5");
    /// ```
    pub const fn settle(&mut self) {
        if self.top > self.bottom {
            self.flip();
        }
    }

    /// Orders by the smaller half, then the larger, whichever way up the tiles lie.
    ///
    /// ```
    /// use boneyard::Domino;
    ///
    /// assert_eq!(Domino::new(6, 1).compare_to(&Domino::new(2, 3)) as i32, -1);
    /// assert_eq!(Domino::new(6, 1).compare_to(&Domino::new(1, 6)) as i32, 0);
    /// ```
    pub fn compare_to(&self, other: &Self) -> Ordering {
        self.settled_halves().cmp(&other.settled_halves())
    }

    /// Orders by total pips.
    ///
    /// ```
    /// use boneyard::Domino;
    ///
    /// assert_eq!(Domino::new(6, 1).compare_to_weight(&Domino::new(2, 3)) as i32, 1);
    /// assert_eq!(Domino::new(3, 6).compare_to_weight(&Domino::new(4, 5)) as i32, 0);
    /// ```
    pub fn compare_to_weight(&self, other: &Self) -> Ordering {
        self.weight().cmp(&other.weight())
    }

    /// Whether any half of this tile equals any half of the other.
    ///
    /// ```
    /// use boneyard::Domino;
    ///
    /// assert!(Domino::new(2, 5).can_connect(&Domino::new(5, 6)));
    /// assert!(!Domino::new(2, 5).can_connect(&Domino::new(3, 6)));
    /// ```
    pub fn can_connect(&self, other: &Self) -> bool {
        [self.top, self.bottom].into_iter().any(|half| half == other.top || half == other.bottom)
    }

    /// The pips on both halves.
    ///
    /// ```
    /// assert_eq!(boneyard::Domino::new(255, 2).weight(), 257);
    /// ```
    pub const fn weight(&self) -> u32 {
        self.top as u32 + self.bottom as u32
    }

    /// Whether both halves show one number.
    ///
    /// ```
    /// assert!(boneyard::Domino::new(3, 3).is_double());
    /// ```
    pub const fn is_double(&self) -> bool {
        self.top == self.bottom
    }

    const fn settled_halves(mut self) -> (u8, u8) {
        self.settle();
        (self.top, self.bottom)
    }
}

impl fmt::Display for Domino {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}/{}", self.top, self.bottom))
    }
}

impl PartialEq for Domino {
    fn eq(&self, other: &Self) -> bool {
        self.compare_to(other).is_eq()
    }
}

impl Eq for Domino {}

impl PartialOrd for Domino {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Domino {
    fn cmp(&self, other: &Self) -> Ordering {
        self.compare_to(other)
    }
}

impl Hash for Domino {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.settled_halves().hash(state);
    }
}
