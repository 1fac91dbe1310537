//! Draws the column beside the board: the seats, and below them the log or a hint.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::controls::{Controls, Extra};
use super::theme::Theme;
use crate::cli::play::coach::advice_in_words;
use crate::cli::play::scene::{Scene, Stage};
use crate::cli::show::text::shortened;
use crate::text::counted;
use crate::{Action, Advice};

const NAME_WIDTH: usize = 9;

pub(super) fn draw(buffer: &mut Buffer, area: Rect, scene: &Scene, controls: &Controls) {
    let (theme, width) = (&controls.look.theme, usize::from(area.width));
    let mut lines = seats(scene, theme, width);
    let room = usize::from(area.height).saturating_sub(lines.len() + 1);
    let rule = |title: &str| Line::styled(format!("{:─<width$}", format!("{title} ")), theme.faint);
    if let Extra::Hint(rated) = &controls.extra {
        // A long hint needs the seats' lines more than they do.
        if rated.as_ref().is_some_and(|rated| rated.len() > room) {
            lines.clear();
        }
        lines.push(rule("Chance to win"));
        lines.extend(hint(rated.as_deref(), scene, controls));
    } else {
        lines.push(rule(&scene.hand_title().unwrap_or("Moves".into())));
        lines.extend(log(scene, theme, room));
    }
    Paragraph::new(lines).render(area, buffer);
}

/// Whether the seats are too many for more than a line each, or for their scores to fit the title.
pub(super) fn is_crowded(scene: &Scene) -> bool {
    scene.view.rules().players() > 4
}

fn seats(scene: &Scene, theme: &Theme, width: usize) -> Vec<Line<'static>> {
    let view = &scene.view;
    let row = |name: &str, style, value: String| {
        Line::from(vec![Span::styled(format!("{name:NAME_WIDTH$}"), style), Span::raw(value)])
    };
    let mut lines = Vec::new();
    for seat in scene.other_seats() {
        let style = if scene.stage == Stage::Waiting(seat) { theme.accent } else { theme.strong };
        let mut tiles = counted(view.hand_size(seat) as u64, "tile");
        if is_crowded(scene) && scene.keeps_score() {
            tiles = format!("{tiles:8}{:>4} pts", scene.score_of(seat));
        }
        lines.push(row(scene.name(seat), style, tiles));
        let lacks = scene.voids(seat);
        if !lacks.is_empty() && scene.hand_over.is_none() && !is_crowded(scene) {
            let words = shortened(&format!("  lacks {}", lacks.join(" ")), width);
            lines.push(Line::styled(words, theme.accent));
        }
    }
    if view.boneyard_size() > 0 || view.history().iter().any(|it| it.action() == Action::Draw) {
        lines.push(row("Boneyard", theme.strong, counted(view.boneyard_size() as u64, "tile")));
    }
    if let Some(total) = view.end_total() {
        lines.push(row("Ends", theme.strong, format!("total {total}")));
    }
    if scene.games_over > 1 {
        let tally = format!("{} of {} games", scene.games_won, scene.games_over);
        lines.push(row("You won", theme.strong, tally));
    }
    lines
}

/// The latest notes that there is `room` for.
fn log(scene: &Scene, theme: &Theme, room: usize) -> Vec<Line<'static>> {
    let first = scene.log.len().saturating_sub(room);
    let lines = scene.log.iter().zip(1..).skip(first).map(|(note, number)| {
        let style = if number == scene.log.len() { theme.strong } else { theme.faint };
        Line::styled(format!("{:NAME_WIDTH$}{}", scene.name(note.seat), note.brief()), style)
    });
    lines.collect()
}

fn hint(rated: Option<&[Advice]>, scene: &Scene, controls: &Controls) -> Vec<Line<'static>> {
    let Some(rated) = rated else { return vec![Line::raw("The coach is thinking…")] };
    let (theme, chosen) = (&controls.look.theme, controls.chosen_move(&scene.view));
    let line = |advice: &Advice| match Some(advice.play) == chosen {
        true => Line::styled(format!("▸ {}", advice_in_words(advice)), theme.accent),
        false => Line::raw(format!("  {}", advice_in_words(advice))),
    };
    rated.iter().map(line).collect()
}
