//! Draws the trains of Mexican Train, a row each, with their open ends in one column.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::face::{Face, Look, Scale};
use crate::Stage;
use crate::cli::play::scene::Scene;
use crate::cli::show::text::bracketed;
use crate::cli::show::trains::{Train, trains};
use crate::{Action, End, View};

/// The columns before the tiles, for `▸train1 Computer`; for a count of those left out; and after them, for `! marked`.
const LABEL_WIDTH: u16 = 17;
const FOLD_WIDTH: u16 = 3;
const STATUS_WIDTH: u16 = 9;

/// `target` is the train that the chosen tile would join.
pub(super) fn draw(
    buffer: &mut Buffer,
    area: Rect,
    scene: &Scene,
    target: Option<End>,
    look: &Look,
) {
    let trains = trains(&scene.view);
    let count = trains.len() as u16;
    let step = if 2 * count < area.height { 2 } else { 1 };
    let spare = area.height.saturating_sub(step * (count - 1) + 1);
    if let Some(notice) = notice(scene, &trains).filter(|_| spare > 0) {
        Line::styled(notice, look.theme.accent)
            .centered()
            .render(Rect { height: 1, ..area }, buffer);
    }
    for (train, row) in trains.iter().zip(0..) {
        let row = Rect { y: area.y + spare.min(spare / 2 + 1) + step * row, height: 1, ..area };
        draw_label(buffer, row, scene, train.end, target, look);
        draw_tiles(buffer, row, &scene.view, train, look);
    }
}

/// What limits the move of the seat to play, if anything does.
fn notice(scene: &Scene, trains: &[Train]) -> Option<String> {
    if scene.game.result().is_some() {
        return None;
    } else if let Some(train) = trains.iter().find(|it| Some(it.end) == scene.view.open_double()) {
        return Some(format!(
            "Open double: cover {} on {}",
            bracketed(*train.tiles.last()?),
            train.end
        ));
    }
    let is_opening = scene.stage == Stage::YourMove && !scene.view.may_play_on(End::Mexican);
    is_opening.then(|| "First turn: lay a chain on your own train".to_owned())
}

fn draw_label(
    buffer: &mut Buffer,
    row: Rect,
    scene: &Scene,
    end: End,
    target: Option<End>,
    look: &Look,
) {
    let (view, theme) = (&scene.view, &look.theme);
    let (pointer, style) = match (target == Some(end), view.may_play_on(end)) {
        (true, _) => ('▸', theme.chosen),
        (_, true) => (' ', theme.strong),
        _ => (' ', theme.faint),
    };
    let owner = end.owner().map_or(String::new(), |seat| scene.game.names().name(seat));
    buffer.set_string(row.x, row.y, format!("{pointer}{end} {owner}").trim_end(), style);
    let double = if view.open_double() == Some(end) { '!' } else { ' ' };
    let mark = if view.is_marked(end) { "marked" } else { "" };
    buffer.set_string(row.right() - STATUS_WIDTH, row.y, format!(" {double} {mark}"), theme.accent);
}

/// As many of the train's last tiles as fit.
fn draw_tiles(buffer: &mut Buffer, row: Rect, view: &View, train: &Train, look: &Look) {
    let latest = view.history().iter().rev().find_map(|event| match event.action() {
        Action::Play(play) => Some(play.domino()),
        _ => None,
    });
    let (pitch, right) = (Scale::Narrow.tile(false).0 + 1, row.right() - STATUS_WIDTH + 1);
    let room = usize::from((right - row.x - LABEL_WIDTH - FOLD_WIDTH) / pitch);
    let (hidden, shown) = train.tiles.split_at(train.tiles.len().saturating_sub(room));
    let left = right - pitch * shown.len() as u16;
    if !hidden.is_empty() {
        let count = format!("{:>1$}", format!("+{}", hidden.len()), FOLD_WIDTH.into());
        buffer.set_string(left - FOLD_WIDTH - 1, row.y, count, look.theme.faint);
    }
    for (&domino, place) in shown.iter().zip(0..) {
        let style = match Some(domino) {
            tile if tile == latest => look.theme.latest_tile,
            tile if tile == view.engine() => look.theme.idle_tile,
            _ => look.theme.tile,
        };
        let face = Face { domino, scale: Scale::Narrow, is_standing: false, style };
        face.draw(buffer, Position { x: left + pitch * place, y: row.y }, look);
    }
}
