//! Draws the person's hand, and every hand once they are turned up.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::controls::{Controls, in_order, playable};
use super::face::{Face, Look, Scale};
use crate::Stage;
use crate::TileSet;
use crate::cli::play::scene::Scene;
use crate::text::counted;

/// The columns for a seat's name and pips, before its tiles.
const CAPTION_WIDTH: u16 = 20;

/// Standing tiles in rows, each with a line below it for its key.
struct Rack {
    scale: Scale,
    columns: usize,
    rows: usize,
}

impl Rack {
    fn new(scale: Scale, area: Rect) -> Self {
        let (width, height) = scale.tile(true);
        let (columns, rows) = ((area.width - 1) / (width + 1), area.height / (height + 1));
        Self { scale, columns: columns.into(), rows: rows.into() }
    }

    fn room(&self) -> usize {
        self.columns * self.rows
    }
}

pub(super) fn draw_own(buffer: &mut Buffer, area: Rect, scene: &Scene, controls: &Controls) {
    let (hand, playable) = (in_order(scene.view.hand()), self::playable(&scene.view));
    let (look, chosen) = (&controls.look, controls.chosen_move(&scene.view).map(|it| it.domino()));
    let large = Some(Rack::new(Scale::Large, area)).filter(|rack| hand.len() <= rack.room());
    let rack = large.unwrap_or_else(|| Rack::new(Scale::Small, area));
    // A hand too big even for small tiles shows the part around the chosen one.
    let place = hand.iter().position(|&tile| Some(tile) == chosen).unwrap_or(0);
    let first = place.saturating_sub(rack.room() / 2).min(hand.len().saturating_sub(rack.room()));
    let shown = &hand[first..hand.len().min(first + rack.room())];
    for (x, mark, is_cut) in
        [(area.x, "‹", first > 0), (area.right() - 1, "›", first + shown.len() < hand.len())]
    {
        buffer.set_string(x, area.y + 1, if is_cut { mark } else { "" }, look.theme.accent);
    }

    let (width, height) = rack.scale.tile(true);
    for (row, tiles) in (0..).zip(shown.chunks(rack.columns)) {
        let left = area.x + (area.width + 1 - tiles.len() as u16 * (width + 1)) / 2;
        for (column, &domino) in (0..).zip(tiles) {
            let (x, y) = (left + column * (width + 1), area.y + row * (height + 1));
            let key = playable.iter().position(|&tile| tile == domino).map(|place| place + 1);
            let style = match key {
                _ if Some(domino) == chosen => look.theme.chosen,
                None if scene.stage == Stage::YourMove => look.theme.idle_tile,
                _ => look.theme.tile,
            };
            let face = Face { domino, scale: rack.scale, is_standing: true, style };
            face.draw(buffer, Position { x, y }, look);
            // While an end is being chosen, the digits belong to the ends.
            if let Some(key) = key.filter(|_| controls.way.is_none()) {
                let caption = caption(key, Some(domino) == chosen);
                let caption = format!("{caption:^0$}", usize::from(width));
                buffer.set_string(x, y + height, caption, look.theme.accent);
            }
        }
    }
}

fn caption(key: usize, is_chosen: bool) -> String {
    let key = if key <= 9 { key.to_string() } else { "·".to_owned() };
    if is_chosen { format!("▸{key}◂") } else { key }
}

pub(super) fn draw_all(
    buffer: &mut Buffer,
    area: Rect,
    scene: &Scene,
    hands: &[TileSet],
    look: &Look,
) {
    let height = area.height / hands.len() as u16;
    for (seat, &hand) in hands.iter().enumerate() {
        let (x, y) = (area.x + 1 + CAPTION_WIDTH, area.y + seat as u16 * height);
        let room = Rect { x, y, width: area.right() - x, height };
        let row = draw_turned_up(buffer, room, hand, look);
        let pips = if hand.is_empty() {
            "out".into()
        } else {
            counted(scene.view.rules().pips_left(hand).into(), "pip")
        };
        let caption = format!("{:9}{pips:>9}", scene.game.names().name(seat));
        buffer.set_string(area.x + 1, row, caption, look.theme.strong);
    }
}

/// Draws `hand` as large as it fits, at worst in writing, and returns the row for its caption.
fn draw_turned_up(buffer: &mut Buffer, room: Rect, hand: TileSet, look: &Look) -> u16 {
    for scale in [Scale::Large, Scale::Small] {
        let (width, height) = scale.tile(false);
        let (columns, rows) = (room.width / (width + 1), room.height / (height + 1));
        if rows > 0 && hand.len() <= usize::from(columns * rows) {
            for (place, domino) in (0..).zip(in_order(hand)) {
                let x = room.x + place % columns * (width + 1);
                let y = room.y + 1 + place / columns * (height + 1);
                let face = Face { domino, scale, is_standing: false, style: look.theme.tile };
                face.draw(buffer, Position { x, y }, look);
            }
            return room.y + 1 + height / 2;
        }
    }
    Paragraph::new(hand.to_string()).wrap(Wrap { trim: true }).render(room, buffer);
    room.y
}
