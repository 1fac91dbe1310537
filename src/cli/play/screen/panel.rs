//! Draws the column beside the board: the seats, and below them the log or a hint.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::controls::{Controls, Extra};
use super::theme::Theme;
use crate::Stage;
use crate::cli::play::coach::{Answer, Topic};
use crate::cli::play::scene::Scene;
use crate::cli::show::text::{shortened, shown};
use crate::text::{chance_in_percent, counted};
use crate::{Action, Advice, NoteKind};

const NAME_WIDTH: usize = 9;

pub(super) fn draw(buffer: &mut Buffer, area: Rect, scene: &Scene, controls: &Controls) {
    let (theme, width) = (&controls.look.theme, usize::from(area.width));
    let mut lines = seats(scene, theme, width);
    let room = usize::from(area.height).saturating_sub(lines.len() + 1);
    let rule = |title: &str| Line::styled(format!("{:─<width$}", format!("{title} ")), theme.faint);
    if let Extra::Coach(Topic::Move, answer) = &controls.extra {
        let rated = if let Some(Answer::Hint(hint)) = answer { Some(hint.advice()) } else { None };
        // A long hint needs the seats' lines more than they do.
        if rated.is_some_and(|rated| rated.len() > room) {
            lines.clear();
        }
        lines.push(rule("Chance to win"));
        lines.extend(hint(rated, scene, controls));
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
            tiles = format!("{tiles:8}{:>4} pts", scene.game.totals()[seat]);
        }
        lines.push(row(&scene.game.names().name(seat), style, tiles));
        let lacks = scene.voids(seat);
        if !lacks.is_empty() && scene.game.result().is_none() && !is_crowded(scene) {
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
    if scene.results.len() > 1 {
        let won = scene.results.iter().filter(|&&has_won| has_won).count();
        let tally = format!("{won} of {} games", scene.results.len());
        lines.push(row("You won", theme.strong, tally));
    }
    lines
}

/// The latest notes that there is `room` for.
fn log(scene: &Scene, theme: &Theme, room: usize) -> Vec<Line<'static>> {
    let first = scene.game.log().len().saturating_sub(room);
    let lines = scene.game.log().iter().zip(1..).skip(first).map(|(note, number)| {
        let style = if number == scene.game.log().len() { theme.strong } else { theme.faint };
        Line::styled(
            format!("{:NAME_WIDTH$}{}", scene.game.names().name(note.seat), brief(note.kind)),
            style,
        )
    });
    lines.collect()
}

fn hint(rated: Option<&[Advice]>, scene: &Scene, controls: &Controls) -> Vec<Line<'static>> {
    let Some(rated) = rated else { return vec![Line::raw("The coach is thinking…")] };
    let (theme, chosen) = (&controls.look.theme, controls.chosen_move(&scene.view));
    let line = |Advice { play, score, .. }: &Advice| {
        let words = format!("{:15} {:>5}%", shown(*play), chance_in_percent(score.value, 1));
        match Some(*play) == chosen {
            true => Line::styled(format!("▸ {words}"), theme.accent),
            false => Line::raw(format!("  {words}")),
        }
    };
    let choices = scene.view.choices();
    rated.iter().filter(|it| choices.contains(&it.play)).map(line).collect()
}

/// Short enough for a narrow column.
fn brief(kind: NoteKind) -> String {
    match kind {
        NoteKind::Play { play, points: 0 } => shown(play),
        NoteKind::Play { play, points } => format!("{} +{points}", shown(play)),
        NoteKind::Draw { seen, .. } if seen.len() == 1 => format!("drew {seen}"),
        NoteKind::Draw { count, .. } => format!("drew {}", counted(count as u64, "tile")),
        NoteKind::Pass => "passed".into(),
        NoteKind::Bonus(bonus) => {
            format!("{} +{}", bonus.name.trim_end_matches(" bonus"), bonus.points)
        }
    }
}
