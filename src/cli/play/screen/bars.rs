//! The single lines of the screen: the title, the prompt and the keys.

use ratatui::text::{Line, Span};

use super::controls::{Controls, Extra};
use super::panel;
use super::theme::Theme;
use crate::Stage;
use crate::cli::play::YOU;
use crate::cli::play::coach::{Answer, Topic};
use crate::cli::play::scene::Scene;
use crate::cli::show::text::bracketed;
use crate::cli::show::text::shortened;
use crate::cli::show::text::shown;
use crate::{Entrant, Move, NoteKind};

const MAX_WAYS_SHOWN: usize = 4;

/// What is being played, with the score, if there is one, at the right of `width` columns.
pub(super) fn title(scene: &Scene, theme: &Theme, width: u16) -> Line<'static> {
    let score = match scene.keeps_score() {
        true if panel::is_crowded(scene) => {
            format!("You {}{}", scene.game.totals()[YOU], scene.goal())
        }
        true => scene.score(),
        false => String::new(),
    };
    let room = usize::from(width).saturating_sub(score.len() + 3);
    // The mark of a cheat comes first, where no score can crowd it out.
    let mark = if scene.seated.iter().any(Entrant::cheats) { "Cheating " } else { "" };
    let labels: Vec<String> = scene.labels().iter().map(|label| shortened(label, 24)).collect();
    let (opponent, rules) = (labels.join(", "), scene.view.rules().title());
    let words = format!("{mark}{opponent} · {rules}");
    let with_seed = format!("{words} · seed {}", scene.game.seed());
    let in_full = format!("Boneyard · {with_seed}");
    let fitting = [in_full, with_seed].into_iter().find(|text| text.chars().count() <= room);
    let words = fitting.unwrap_or_else(|| shortened(&words, room));
    Line::from(vec![Span::raw(format!(" {words:room$} ")), Span::styled(score, theme.accent)])
}

pub(super) fn prompt(scene: &Scene, controls: &Controls) -> Line<'static> {
    let theme = &controls.look.theme;
    let mut line = match scene.stage {
        Stage::YourMove => move_prompt(scene, controls),
        Stage::Waiting(YOU) => Line::raw("You have no tile that fits."),
        Stage::Waiting(seat) => Line::raw(format!("{} to play…", scene.game.names().name(seat))),
        Stage::HandOver | Stage::GameOver => Line::from(vec![
            Span::styled(scene.game.hand_in_words().unwrap_or_default() + " ", theme.strong),
            Span::styled(scene.game.game_in_words().unwrap_or_default(), theme.accent),
        ]),
    };
    if let Some(NoteKind::Bonus(bonus)) = scene.game.log().last().map(|note| note.kind) {
        line.spans.insert(0, Span::raw(" "));
        line.spans
            .insert(0, Span::styled(format!(" {} +{} ", bonus.name, bonus.points), theme.chosen));
    }
    line
}

fn move_prompt(scene: &Scene, controls: &Controls) -> Line<'static> {
    let (theme, ways) = (&controls.look.theme, controls.ways(&scene.view));
    let scoring = |play: Move| match scene.view.points_for(play) {
        0 => String::new(),
        points => format!(" +{points}"),
    };
    let end = |play: Move| {
        format!("{}{}", play.end().map_or(String::new(), |end| end.to_string()), scoring(play))
    };
    let tile = bracketed(ways[0].domino());
    let Some(chosen) = controls.way else {
        let turn = if scene.view.laid().is_empty() { "Your lead: " } else { "Your move: " };
        let choice = match ways[..] {
            [play] => shown(play) + &scoring(play),
            _ if ways.len() > MAX_WAYS_SHOWN => format!("{tile} on any of {} trains", ways.len()),
            _ => format!("{tile} {}", ways.into_iter().map(end).collect::<Vec<_>>().join(" or ")),
        };
        return Line::from(vec![
            Span::styled(turn, theme.strong),
            Span::styled(choice, theme.accent),
        ]);
    };
    // A tile may fit more trains than the line can hold.
    let first = (chosen + 1).saturating_sub(MAX_WAYS_SHOWN);
    let more = Span::raw(if ways.len() > first + MAX_WAYS_SHOWN { "…" } else { "" });
    let options =
        ways.into_iter().enumerate().skip(first).take(MAX_WAYS_SHOWN).map(|(place, play)| {
            let style = if place == chosen { theme.chosen } else { theme.accent };
            Span::styled(format!(" {}) {} ", place + 1, end(play)), style)
        });
    std::iter::once(Span::styled(format!("Which end for {tile}? "), theme.strong))
        .chain(options)
        .chain([more])
        .collect()
}

pub(super) fn keys(scene: &Scene, controls: &Controls) -> Line<'static> {
    let look = ("n", if controls.look.has_numerals { "pips" } else { "numbers" });
    let laid = if scene.view.rules().has_tree() { "tree" } else { "train" };
    let (train, help, quit, undo) = (("t", laid), ("?", "help"), ("q", "quit"), ("u", "undo"));
    let keys = match (&controls.extra, scene.stage) {
        (Extra::Help | Extra::Train, _) => vec![("any key", "back"), quit],
        (_, Stage::YourMove) if controls.way.is_some() => {
            vec![("←→", "choose"), ("Enter/1-4", "play"), ("Esc", "back"), ("h", "hint"), quit]
        }
        (_, Stage::YourMove) => {
            vec![("←→ Enter/1-9", "play"), ("h", "hint"), undo, train, look, help, quit]
        }
        (_, Stage::Waiting(_)) => vec![undo, train, look, help, quit],
        (Extra::Coach(topic, answer), stage) => {
            let is_of_hand = *topic == Topic::Hand;
            let erred =
                matches!(answer, Some(Answer::Review(it)) if !it.seats()[0].mistakes().is_empty());
            let next = match stage {
                Stage::HandOver => "next hand",
                _ if is_of_hand && scene.hand_title().is_some() => "whole match",
                _ => "back",
            };
            let retry = (is_of_hand && erred).then_some(("r", "retry the worst"));
            let again = (stage == Stage::GameOver).then_some(("a", "play again"));
            [Some(("Enter", next)), retry, again, Some(quit)].into_iter().flatten().collect()
        }
        (_, Stage::HandOver) => vec![("Enter", "review"), undo, train, look, help, quit],
        (_, Stage::GameOver) => {
            vec![("Enter", "review"), ("a", "play again"), undo, train, look, help, quit]
        }
    };
    let spans = keys.iter().flat_map(|&(key, does)| {
        [
            Span::styled(format!(" {key} "), controls.look.theme.accent),
            Span::raw(format!("{does} ")),
        ]
    });
    spans.collect()
}
