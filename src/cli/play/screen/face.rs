//! How one tile is drawn.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Style;

use super::theme::Theme;
use crate::Domino;

#[rustfmt::skip]
const LARGE_PIPS: [[&str; 13]; 3] = [
    ["     ", "     ", "   ● ", "   ● ", " ● ● ", " ● ● ", " ● ● ", " ● ● ", " ●●● ", " ●●● ", "●● ●●", "●● ●●", "●● ●●"],
    ["     ", "  ●  ", "     ", "  ●  ", "     ", "  ●  ", " ● ● ", " ●●● ", " ● ● ", " ●●● ", "●   ●", "● ● ●", "●● ●●"],
    ["     ", "     ", " ●   ", " ●   ", " ● ● ", " ● ● ", " ● ● ", " ● ● ", " ●●● ", " ●●● ", "●● ●●", "●● ●●", "●● ●●"],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    Large,
    Small,
    Narrow,
}

impl Scale {
    /// The columns and rows of half a tile.
    pub fn half(self) -> (u16, u16) {
        match self {
            Self::Large => (5, 3),
            Self::Small => (3, 1),
            Self::Narrow => (2, 1),
        }
    }

    /// The columns and rows of a whole tile: two halves and the line between them.
    pub fn tile(self, is_standing: bool) -> (u16, u16) {
        let (width, height) = self.half();
        if is_standing { (width, 2 * height + 1) } else { (2 * width + 1, height) }
    }
}

/// The person's tastes, which hold for every tile.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub theme: Theme,
    /// Whether large tiles have numerals, as small ones do.
    pub has_numerals: bool,
}

/// A tile to draw, with its top half on the left or above.
pub(super) struct Face {
    pub domino: Domino,
    pub scale: Scale,
    pub is_standing: bool,
    pub style: Style,
}

impl Face {
    pub fn draw(&self, buffer: &mut Buffer, corner: Position, look: &Look) {
        let (Position { x, y }, (width, height)) = (corner, self.scale.half());
        let (step_x, step_y) = if self.is_standing { (0, height + 1) } else { (width + 1, 0) };
        for (half, number) in (0..).zip([self.domino.top(), self.domino.bottom()]) {
            let style = look.theme.pips(self.style, number);
            for row in 0..height {
                let pips = self.pips(number, row, look);
                buffer.set_string(x + half * step_x, y + half * step_y + row, pips, style);
            }
        }
        if self.is_standing {
            let line = format!("╶{}╴", "─".repeat(usize::from(width) - 2));
            buffer.set_string(x, y + height, line, self.style);
        } else {
            (y..y + height).for_each(|y| buffer.set_string(x + width, y, "│", self.style));
        }
    }

    fn pips(&self, number: u8, row: u16, look: &Look) -> String {
        let (width, height) = self.scale.half();
        // Pips can't be counted at a glance on one row of cells.
        if self.scale == Scale::Large && !look.has_numerals {
            return LARGE_PIPS[usize::from(row)][usize::from(number)].to_owned();
        }
        let numeral = if row == height / 2 { number.to_string() } else { String::new() };
        format!("{numeral:^0$}", usize::from(width))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_half_shows_as_many_pips_as_its_number() {
        for number in 0..=12 {
            let large: usize = LARGE_PIPS.iter().map(|row| row[number].matches('●').count()).sum();
            assert_eq!(large, number);
        }
    }
}
