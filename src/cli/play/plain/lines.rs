//! The table in plain lines.

use crate::Move;
use crate::cli::play::scene::Scene;
use crate::cli::show::text::{open_ends, shown};
use crate::cli::show::tree;
use crate::text::counted;

pub(super) fn help(scene: &Scene) -> impl Iterator<Item = String> + use<> {
    let lines = [
        "2         plays move 2 of the list; Enter alone plays an only move",
        "5-2       plays that tile, typed either way round",
        match scene.view.rules().has_trains() {
            _ if scene.view.rules().has_tree() => "5-2 on 5  names the number that it covers too",
            false => "5-2 head  names the end too: head (left), tail (right), up or down",
            true => "5-2 m     names the train too: mexican (m), or train0, which is yours",
        },
        "hint      shows each move's chance of winning, and a reason for the best",
        "undo      takes back your last choice",
        "retry     goes back to your worst mistake in this hand",
        "rules     shows the rules in force",
        "quit      leaves the game",
        "When you can't play, your draws and passes are made for you.",
    ];
    lines.into_iter().map(String::from)
}

pub(super) fn welcome(scene: &Scene) -> Vec<String> {
    let title = scene.view.rules().title();
    vec![
        format!("Boneyard: {title}, against {}. Seed {}.", scene.opponent(), scene.game.seed()),
        "Type `help` for help, `hint` for a hint or `quit` to leave.".into(),
    ]
}

/// What the person needs to know to choose a move.
pub(super) fn table(scene: &Scene) -> Vec<String> {
    let view = &scene.view;
    let mut lines = train(scene);
    if view.rules().has_tree() {
        lines.extend(tree::ends_in_words(view).into_iter().map(|(name, words)| row(&name, words)));
    } else if !view.laid().is_empty() {
        let total = view.end_total().map(|total| format!(" (total {total})"));
        let label = if view.rules().has_trains() { "Open" } else { "Ends" };
        lines.push(row(label, open_ends(view) + &total.unwrap_or_default()));
    }
    for seat in scene.other_seats() {
        let (tiles, lacks) = (counted(view.hand_size(seat) as u64, "tile"), scene.voids(seat));
        let lacks = (!lacks.is_empty()).then(|| format!(", lacks {}", lacks.join(" ")));
        lines.push(row(&scene.game.names().name(seat), tiles + &lacks.unwrap_or_default()));
    }
    lines.push(row("Boneyard", counted(view.boneyard_size() as u64, "tile")));
    lines.extend(scene.keeps_score().then(|| row("Score", scene.score())));
    lines.push(row("Your hand", view.hand()));
    lines
}

pub(super) fn numbered(scene: &Scene, moves: &[Move]) -> Vec<String> {
    let line = |(&play, number): (&Move, usize)| match scene.view.points_for(play) {
        0 => format!("{number:3}) {}", shown(play)),
        points => format!("{number:3}) {} scores {points}", shown(play)),
    };
    moves.iter().zip(1..).map(line).collect()
}

/// The end of a hand: the train, every hand, and the score.
pub(super) fn hand_over(scene: &Scene) -> Vec<String> {
    let mut lines: Vec<String> =
        scene.game.hand_in_words().into_iter().chain(train(scene)).collect();
    for (seat, hand) in scene.game.result().into_iter().flat_map(|(_, hands)| hands).enumerate() {
        let pips = counted(scene.view.rules().pips_left(hand).into(), "pip");
        let held = if hand.is_empty() { "no tiles".into() } else { format!("{hand} ({pips})") };
        lines.push(row(&scene.game.names().name(seat), held));
    }
    lines.push(row("Score", scene.score()));
    lines.extend(scene.game.game_in_words());
    lines
}

fn train(scene: &Scene) -> Vec<String> {
    scene.layout_in_words().into_iter().map(|(name, tiles)| row(&name, tiles)).collect()
}

/// Where the values of rows start, and so where a wrapped row goes on.
pub(super) const INDENT: usize = 11;

fn row(label: &str, value: impl std::fmt::Display) -> String {
    format!("{:INDENT$}{value}", format!("{label}:"))
}
