//! Puts the whole screen together.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget, Wrap};

use super::controls::{Controls, Extra};
use super::theme::Theme;
use super::{bars, board, hands, panel, trains, tree};
use crate::cli::play::coach::{Answer, Topic};
use crate::cli::play::scene::Scene;
use crate::cli::show::text::wrap_to;

const LEAST_WIDTH: u16 = 72;
const LEAST_HEIGHT: u16 = 20;
/// From this height on, the hand has room for large tiles.
const FULL_HEIGHT: u16 = 24;

const HELP: [&str; 2] = [
    "Play a bright tile by its digit, or with the arrows and Enter. When you can't play, \
     your draws and passes are made for you.",
    "+5 stands for five tiles that aren't shown, and ×2 for two ends. t lists every tile played.",
];

pub(super) fn fits(area: Rect) -> bool {
    area.width >= LEAST_WIDTH && area.height >= LEAST_HEIGHT
}

pub(super) fn draw(buffer: &mut Buffer, scene: &Scene, controls: &Controls) {
    let (area, theme) = (buffer.area, &controls.look.theme);
    if !fits(area) {
        let words = format!(
            "The terminal is too small: {}x{}, and the table needs {LEAST_WIDTH}x{LEAST_HEIGHT}. \
             Enlarge it, or press q and use --plain.",
            area.width, area.height
        );
        return Paragraph::new(words).wrap(Wrap { trim: true }).render(area, buffer);
    }
    let turned_up = scene.game.result().map(|(_, hands)| hands);
    let hint = match &controls.extra {
        Extra::Coach(_, Some(Answer::Hint(hint))) => {
            wrap_to(&hint.in_words().join(" "), usize::from(area.width - 2), 0)
        }
        _ => Vec::new(),
    };
    // A hint's words take the room of large tiles, and then cover the foot of the table, or close up its trains.
    let usual = if area.height >= FULL_HEIGHT { 8 } else { 4 };
    let spare = (usual - 4) * u16::from(!hint.is_empty());
    let hand_height = (usual - spare).max(turned_up.as_ref().map_or(0, Vec::len) as u16);
    let spare = if scene.view.rules().has_trains() { spare.max(hint.len() as u16) } else { spare };
    let rows = [Length(1), Fill(1), Length(spare), Length(1), Length(hand_height), Length(1)];
    let [title, middle, _, prompt, hand, keys] = Layout::vertical(rows).areas(area);
    let panel_width = if area.width >= 100 { 30 } else { 26 };
    let [cloth, side] = Layout::horizontal([Fill(1), Length(panel_width)]).areas(middle);

    buffer.set_style(area, theme.panel);
    buffer.set_style(cloth, theme.board);
    [title, keys].into_iter().for_each(|bar| buffer.set_style(bar, theme.bar));
    bars::title(scene, theme, area.width).render(title, buffer);
    bars::prompt(scene, controls).centered().render(prompt, buffer);
    bars::keys(scene, controls).render(keys, buffer);
    let target = controls.chosen_move(&scene.view).and_then(|play| play.end());
    match (scene.view.rules().has_trains(), cloth.inner(Margin::new(1, 0))) {
        (_, area) if scene.view.rules().has_tree() => {
            tree::draw(buffer, area, &scene.view, target, &controls.look)
        }
        (true, area) => trains::draw(buffer, area, scene, target, &controls.look),
        (false, area) => board::draw(buffer, area, &scene.view, target, &controls.look),
    }
    panel::draw(buffer, Rect { x: side.x + 1, width: side.width - 1, ..side }, scene, controls);
    let height = (hint.len() as u16).min(prompt.y);
    let words = Rect { y: prompt.y - height, height, ..area };
    Clear.render(words, buffer);
    Paragraph::new(hint.join("\n"))
        .style(theme.panel)
        .block(Block::new().padding(Padding::left(1)))
        .render(words, buffer);
    match &turned_up {
        Some(hands) => hands::draw_all(buffer, hand, scene, hands, &controls.look),
        None => hands::draw_own(buffer, hand, scene, controls),
    }

    match &controls.extra {
        Extra::Help => {
            let rules = scene.view.rules().in_words().join(" ");
            let game = format!("Against {}, with seed {}.", scene.opponent(), scene.game.seed());
            card(buffer, middle.union(hand), "Help", &[HELP.join(" "), rules, game], theme);
        }
        Extra::Train => {
            let lines = scene.layout_in_words().into_iter();
            let lines: Vec<String> =
                lines.map(|(name, tiles)| format!("{name}: {tiles}")).collect();
            match scene.view.engine().is_some() {
                true => {
                    card(buffer, middle.union(hand), "Tiles played", &[lines.join("\n")], theme)
                }
                false => card(buffer, middle, "Tiles played", &lines, theme),
            }
        }
        Extra::Coach(topic, Some(Answer::Review(review))) => {
            let area = title.union(hand);
            let (shown, is_all) = those_that_fit(&review.in_words(), area);
            let title = if *topic == Topic::Game { "Review of the match" } else { "Review" };
            let title =
                title.to_owned() + if is_all { "" } else { " (a taller window shows more)" };
            card(buffer, area, &title, &shown, theme);
        }
        Extra::Nothing | Extra::Coach(Topic::Move, _) => {}
        Extra::Coach(..) => {
            card(buffer, middle, "Review", &["The coach is thinking…".into()], theme)
        }
    }
}

/// As many of the `paragraphs` as a card over `area` has room for, and whether that is all.
///
/// They lose their blank lines before any is left out.
fn those_that_fit(paragraphs: &[String], area: Rect) -> (Vec<String>, bool) {
    let (width, height) = (usize::from(area.width - 4), usize::from(area.height - 2));
    let wrapped =
        |text: &String| text.lines().flat_map(|it| wrap_to(it, width, 4)).collect::<Vec<_>>();
    let mut shown: Vec<Vec<String>> = paragraphs.iter().map(wrapped).collect();
    if shown.concat().len() + shown.len() <= height + 1 {
        return (shown.iter().map(|lines| lines.join("\n")).collect(), true);
    }
    while shown.len() > 1 && shown.concat().len() > height {
        shown.pop();
    }
    (vec![shown.concat().join("\n")], shown.len() == paragraphs.len())
}

/// Paragraphs in a box that covers `area`.
fn card(buffer: &mut Buffer, area: Rect, title: &str, paragraphs: &[String], theme: &Theme) {
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .title(Line::styled(format!(" {title} "), theme.accent))
        .padding(Padding::horizontal(1));
    Clear.render(area, buffer);
    let text = Paragraph::new(paragraphs.join("\n\n")).wrap(Wrap { trim: false });
    text.style(theme.panel).block(block).render(area, buffer);
}
