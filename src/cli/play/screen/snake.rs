//! A line of tiles that winds to and fro between two edges.

use std::ops::Range;

use super::face::Scale;
use crate::{Domino, End};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    /// Its top half comes first along the line.
    Tile(Domino),
    /// Stands for this many tiles.
    Fold(usize),
    /// The label of an open end.
    Label(End, u8),
}

impl Piece {
    fn is_double(self) -> bool {
        matches!(self, Self::Tile(domino) if domino.is_double())
    }
}

pub(super) fn label(end: End, number: u8) -> String {
    format!("{end} {number}")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Left,
    Right,
    Up,
    Down,
}

impl Heading {
    fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    fn reversed(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }
}

/// A rectangle of cells, which may lie off the screen while a layout is tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self { x, y, width: right - x, height: bottom - y }
    }

    /// An area of this size in the middle of this one.
    pub fn centred(self, (width, height): (u16, u16)) -> Self {
        let (width, height) = (i32::from(width), i32::from(height));
        let (x, y) = (self.x + (self.width - width) / 2, self.y + (self.height - height) / 2);
        Self { x, y, width, height }
    }

    /// An area of this size that follows this one, after a gap of one cell.
    fn followed_by(self, size: (u16, u16), heading: Heading) -> Self {
        let area = self.centred(size);
        match heading {
            Heading::Left => Self { x: self.x - 1 - area.width, ..area },
            Heading::Right => Self { x: self.right() + 1, ..area },
            Heading::Up => Self { y: self.y - 1 - area.height, ..area },
            Heading::Down => Self { y: self.bottom() + 1, ..area },
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub piece: Piece,
    pub area: Area,
    pub heading: Heading,
}

impl Placed {
    /// A double lies across the line.
    pub fn is_standing(&self) -> bool {
        self.heading.is_vertical() != self.piece.is_double()
    }
}

pub(super) struct Snake {
    pub scale: Scale,
    /// The columns that it turns at.
    pub edges: Range<i32>,
    /// The way of its first row: left or right.
    pub across: Heading,
    /// The way from one row to the next: up or down.
    pub onward: Heading,
    /// Whether one tile goes onward before the first row.
    pub starts_onward: bool,
}

impl Snake {
    pub fn lay(&self, start: Area, pieces: &[Piece]) -> Vec<Placed> {
        let mut across = if self.starts_onward { self.across.reversed() } else { self.across };
        let mut line: Vec<Placed> = Vec::new();
        for (index, &piece) in pieces.iter().enumerate() {
            let joint = line.last().map_or(start, |last| self.joint(last));
            let straight = self.place(piece, joint, across);
            // A double makes a poor corner, so the tile before one turns in its place.
            let double = pieces.get(index + 1).filter(|next| next.is_double());
            let furthest =
                double.map_or(straight, |&next| self.place(next, self.joint(&straight), across));
            let turns = match line.last() {
                None => self.starts_onward,
                Some(last) => last.heading == across && self.overruns(&furthest),
            };
            if turns {
                line.push(self.corner(piece, joint));
                across = across.reversed();
            } else {
                line.push(straight);
            }
        }
        line
    }

    fn place(&self, piece: Piece, joint: Area, heading: Heading) -> Placed {
        let placed = Placed { piece, area: joint, heading };
        let size = match piece {
            Piece::Label(end, number) => (label(end, number).len() as u16, 1),
            Piece::Tile(_) | Piece::Fold(_) => self.scale.tile(placed.is_standing()),
        };
        Placed { area: joint.followed_by(size, heading), ..placed }
    }

    fn corner(&self, piece: Piece, joint: Area) -> Placed {
        let mut placed = self.place(piece, joint, self.onward);
        if let Piece::Label(..) = piece {
            let area = &mut placed.area;
            area.x = area.x.min(self.edges.end - area.width).max(self.edges.start);
        }
        placed
    }

    /// The part of a tile that the next piece joins: its far half, or all of a double.
    fn joint(&self, placed: &Placed) -> Area {
        let (area, half) = (placed.area, placed.area.centred(self.scale.half()));
        match placed.heading {
            _ if placed.piece.is_double() => area,
            Heading::Left => Area { x: area.x, ..half },
            Heading::Right => Area { x: area.right() - half.width, ..half },
            Heading::Up => Area { y: area.y, ..half },
            Heading::Down => Area { y: area.bottom() - half.height, ..half },
        }
    }

    /// Whether a piece in a row passes the edge that the row is heading for.
    pub fn overruns(&self, placed: &Placed) -> bool {
        match placed.heading {
            Heading::Left => placed.area.x < self.edges.start,
            Heading::Right => placed.area.right() > self.edges.end,
            Heading::Up | Heading::Down => false,
        }
    }
}
