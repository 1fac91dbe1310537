//! Where each tile lies in a picture of the table.

mod frame;
mod snake;
#[cfg(test)]
mod tests;

use self::snake::Snake;
use super::{End, View};
use crate::tile::Domino;

/// The centre of a square that is 2 wide, such as half a tile: how far right, and how far down.
type Point = [i32; 2];

/// One part of a [picture of the table](View::tableau): the whole of a line, one train, or one branch of a tree.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Panel {
    /// Which train it is, if it is one.
    pub train: Option<End>,
    /// In the order that they were laid.
    pub tiles: Vec<PlacedTile>,
    /// Where a tile would join it.
    pub ends: Vec<OpenEnd>,
}

/// A tile in a [`Panel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedTile {
    /// The tile.
    pub domino: Domino,
    /// The centres of its top and its bottom: how far right, and how far down.
    pub halves: [Point; 2],
    /// Whether play branches from it: it is the spinner, or the double at the start of each of several rows.
    pub is_spinner: bool,
}

/// An empty place in a [`Panel`], as large as half a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenEnd {
    /// What a move calls it.
    pub end: End,
    /// The number that a tile has to match.
    pub number: u8,
    /// Its centre.
    pub at: Point,
    /// Whether the viewer could use it on its turn, given a tile that fits.
    pub is_playable: bool,
}

impl Panel {
    /// The left, the top, the width and the height of all that it holds.
    pub fn bounds(&self) -> [i32; 4] {
        let centres =
            self.tiles.iter().flat_map(|it| it.halves).chain(self.ends.iter().map(|it| it.at));
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let along = centres.clone().map(|centre| centre[axis]);
            [along.clone().min().unwrap_or(0) - 1, along.max().unwrap_or(0) + 1]
        });
        [left, top, right - left, bottom - top]
    }

    /// A straight row of `tiles` from the left, and the `end` after it, if that is open.
    fn row(tiles: &[Domino], end: Option<(End, bool)>) -> Self {
        let placed = |(&domino, place)| PlacedTile {
            domino,
            halves: [[4 * place, 0], [4 * place + 2, 0]],
            is_spinner: place == 0,
        };
        let open = |((end, is_playable), last): ((End, bool), &Domino)| OpenEnd {
            end,
            number: last.bottom(),
            at: [4 * tiles.len() as i32, 0],
            is_playable,
        };
        Self {
            train: end.map(|(end, _)| end).filter(|end| end.is_train()),
            tiles: tiles.iter().zip(0..).map(placed).collect(),
            ends: end.zip(tiles.last()).map(open).into_iter().collect(),
        }
    }
}

impl View<'_> {
    /// The tiles on the table, on a grid where each is 4 long and 2 wide. Laying a tile moves no other.
    ///
    /// A line has its lead at 0, 0, and winds up and down within a `width` of 24 or more. Trains and the branches of
    /// a tree are straight rows of any length, a panel each. A [`Snapshot`](crate::Snapshot) has no order of play, and so no picture.
    pub fn tableau(&self, width: u8) -> Vec<Panel> {
        match self.rules() {
            _ if self.is_snapshot() => Vec::new(),
            rules if rules.has_trains() => self.trains(),
            rules if rules.has_tree() => self.tree(),
            _ => vec![self.line(i32::from(width.max(24)) / 2 - 1)],
        }
    }

    fn trains(&self) -> Vec<Panel> {
        let ends = (0..self.rules().players()).filter_map(End::train_of).chain([End::Mexican]);
        ends.map(|end| Panel::row(&self.tiles_to(end), Some((end, self.may_play_on(end)))))
            .collect()
    }

    /// Each branch, and then a row with just the double for each tile that one is owed.
    fn tree(&self) -> Vec<Panel> {
        let branch = |tiles: Vec<Domino>| {
            let last = tiles.last().filter(|last| !(last.is_double() && self.rules().has_feet()));
            Panel::row(&tiles, last.map(|last| (End::on(last.bottom()), self.foot().is_none())))
        };
        let owed = self.foot().into_iter().flat_map(|foot| {
            let double = Domino::new(foot.number, foot.number);
            vec![Panel::row(&[double], Some((End::on(foot.number), true))); foot.owed.into()]
        });
        self.branches().into_iter().map(branch).chain(owed).collect()
    }

    /// No half has its centre further from the middle than the `reach`.
    fn line(&self, reach: i32) -> Panel {
        let (mut snakes, mut tiles) = (Vec::<Snake>::new(), Vec::<PlacedTile>::new());
        let mut awaits_spinner = self.rules().has_spinner();
        for play in self.table().plays() {
            let (is_double, was_awaited) = (play.tile.is_double(), awaits_spinner);
            let (domino, halves) = match play.end() {
                Some(end) => {
                    let snake = &mut snakes[end as usize];
                    (Domino::new(play.covered, play.fresh()), snake.lay(is_double, awaits_spinner))
                }
                None => {
                    let halves;
                    (halves, snakes) = Snake::from_lead(is_double, awaits_spinner, reach);
                    (play.domino(), halves)
                }
            };
            awaits_spinner &= !is_double;
            let is_spinner = was_awaited && is_double;
            snakes.extend(
                is_spinner.then(|| Snake::from_spinner(halves, reach)).into_iter().flatten(),
            );
            tiles.push(PlacedTile { domino, halves, is_spinner });
        }
        let open = |(end, number)| OpenEnd {
            end,
            number,
            at: snakes[end as usize].next(),
            is_playable: true,
        };
        Panel { train: None, tiles, ends: self.ends().map(open).collect() }
    }
}
