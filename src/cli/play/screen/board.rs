//! Draws the train.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::face::{Face, Look};
use super::layout::Layout;
use super::snake::{Area, Heading, Piece, label};
use crate::cli::show::chain::{Chain, flipped};
use crate::{End, View};

/// `target` is the end that the chosen tile would join.
pub(super) fn draw(buffer: &mut Buffer, area: Rect, view: &View, target: Option<End>, look: &Look) {
    let (chain, theme) = (Chain::new(view), &look.theme);
    if chain.spine.is_empty() {
        let words = if view.is_lead_forced() {
            "Highest double, else heaviest tile, leads"
        } else {
            "Any tile may lead"
        };
        let middle = Rect { y: area.y + area.height / 2, height: 1, ..area };
        return Line::styled(words, theme.faint).centered().render(middle, buffer);
    }
    let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(i32::from);
    let Some(layout) = Layout::new(&chain, Area { x, y, width, height }) else { return };
    for placed in &layout.pieces {
        let (x, y) = (placed.area.x as u16, placed.area.y as u16);
        match placed.piece {
            Piece::Tile(domino) => {
                let runs_back = matches!(placed.heading, Heading::Left | Heading::Up);
                let face = Face {
                    domino: if runs_back { flipped(domino) } else { domino },
                    scale: layout.scale,
                    is_standing: placed.is_standing(),
                    style: if chain.latest == Some(domino) {
                        theme.latest_tile
                    } else {
                        theme.tile
                    },
                };
                face.draw(buffer, Position { x, y }, look);
            }
            Piece::Fold(hidden) => {
                let (count, width) = (format!("+{hidden}"), placed.area.width as usize);
                let rows = match placed.is_standing() {
                    true => vec!["┊".into(), count, "┊".into()],
                    false => vec![format!("{count:┈^width$}")],
                };
                (y..).zip(rows).for_each(|(y, row)| buffer.set_string(x, y, row, theme.strong));
            }
            Piece::Label(end, number) => {
                let style = if target == Some(end) { theme.chosen } else { theme.accent };
                buffer.set_string(x, y, label(end, number), style);
            }
        }
    }
}
