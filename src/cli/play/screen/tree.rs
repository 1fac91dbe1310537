//! Draws what matters of the tree of Chicken Foot: the double that is owed tiles, and the open ends.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::face::{Face, Look, Scale};
use crate::{Domino, End, Foot, View};

/// The rows for the foot, and for the ends below it. Each has a heading, standing tiles, and a row under them.
const PART_HEIGHT: u16 = 6;
const WIDEST_PITCH: u16 = 5;

/// `target` is the end that the chosen tile would join.
pub(super) fn draw(buffer: &mut Buffer, area: Rect, view: &View, target: Option<End>, look: &Look) {
    let top = area.y + area.height.saturating_sub(2 * PART_HEIGHT - 1) / 2;
    let part = |place| Rect { y: top + place * PART_HEIGHT, height: 1, ..area };
    let branches = view.branches();
    if let Some(foot) = view.foot() {
        draw_foot(buffer, part(0), foot, &branches, look);
    }
    let ends: Vec<(End, u8)> = view.ends().collect();
    let by_number: Vec<&[(End, u8)]> = ends.chunk_by(PartialEq::eq).collect();
    let (heading, style) = match view.foot() {
        _ if ends.is_empty() => return,
        Some(_) => ("These ends have to wait", look.theme.idle_tile),
        None => ("Open ends: play on a lower half", look.theme.tile),
    };
    let row = part(1);
    Line::styled(heading, look.theme.faint).centered().render(row, buffer);
    for (same, x) in by_number.iter().zip(columns(row, by_number.len())) {
        let (end, number) = same[0];
        let is_open = |last: &&Domino| last.bottom() == number && !is_foot(view, **last, &branches);
        let last = branches.iter().filter_map(|branch| branch.last()).find(is_open);
        last.into_iter().for_each(|&tile| stand(buffer, x, row.y + 1, tile, style, look));
        // Only the open half stands out.
        buffer.set_style(Rect { x, y: row.y + 1, width: 3, height: 1 }, look.theme.idle_tile);
        let count = if same.len() > 1 { format!("×{}", same.len()) } else { String::new() };
        match target == Some(end) && view.foot().is_none() {
            true => {
                buffer.set_string(x, row.y + 4, format!("{:^3}", count + "▲"), look.theme.chosen)
            }
            false => buffer.set_string(x, row.y + 4, count, look.theme.accent),
        }
    }
}

/// Whether `tile` is a double that has had toes, or is waiting for them.
fn is_foot(view: &View, tile: Domino, branches: &[Vec<Domino>]) -> bool {
    let is_latest = view.foot().is_some_and(|foot| tile == Domino::new(foot.number, foot.number));
    is_latest || branches.iter().any(|branch| branch[0] == tile)
}

/// The double, the tiles that it has, and an outline for each that it is owed.
fn draw_foot(buffer: &mut Buffer, row: Rect, foot: Foot, branches: &[Vec<Domino>], look: &Look) {
    let name = if foot.is_engine { "Engine" } else { "Chicken foot" };
    Line::styled(format!("{name}: {foot}"), look.theme.accent).centered().render(row, buffer);
    let double = Domino::new(foot.number, foot.number);
    let toes: Vec<Domino> = branches.iter().filter(|it| it[0] == double).map(|it| it[1]).collect();
    // An empty place sets the double apart.
    let mut places = columns(row, 2 + toes.len() + usize::from(foot.owed));
    if let (Some(x), _) = (places.next(), places.next()) {
        stand(buffer, x, row.y + 1, double, look.theme.latest_tile, look);
    }
    for (toe, x) in toes.into_iter().zip(&mut places) {
        stand(buffer, x, row.y + 1, toe, look.theme.tile, look);
    }
    for x in places {
        for (y, text) in (row.y + 1..).zip([&format!("{:^3}", foot.number), "╶─╴", " ? "]) {
            buffer.set_string(x, y, text, look.theme.accent);
        }
    }
}

/// The left edges of so many standing tiles, in the middle of `row`.
fn columns(row: Rect, count: usize) -> impl Iterator<Item = u16> {
    let (count, (width, _)) = (count as u16, Scale::Small.tile(true));
    let pitch = (row.width / count).min(WIDEST_PITCH);
    let left = row.x + row.width.saturating_sub(pitch * (count - 1) + width) / 2;
    (0..count).map(move |place| left + place * pitch)
}

fn stand(buffer: &mut Buffer, x: u16, y: u16, domino: Domino, style: Style, look: &Look) {
    let face = Face { domino, scale: Scale::Small, is_standing: true, style };
    face.draw(buffer, Position { x, y }, look);
}
