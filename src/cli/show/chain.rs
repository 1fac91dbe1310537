//! The train tile by tile, as it lies on the table.

use super::text::bracketed;
use crate::{Action, Domino, End, View};

#[derive(Clone, Debug, Default)]
pub(crate) struct Chain {
    /// From head to tail, each with its top half towards the head.
    pub spine: Vec<Domino>,
    /// The arms from the spinner outwards, each tile with its top half inwards.
    pub up: Vec<Domino>,
    pub down: Vec<Domino>,
    /// The first double, where the rules make it a spinner.
    pub spinner: Option<Domino>,
    pub latest: Option<Domino>,
    pub ends: Vec<(End, u8)>,
}

impl Chain {
    pub fn new(view: &View) -> Self {
        let mut laid = view.history().iter().filter_map(|event| match event.action() {
            Action::Play(play) => Some(play.domino()),
            _ => None,
        });
        let arm = |end| view.tiles_to(end).into_iter().skip(1).collect();
        Self {
            spine: view.tiles_to(End::Tail),
            up: arm(End::Up),
            down: arm(End::Down),
            spinner: laid.clone().find(Domino::is_double).filter(|_| view.rules().has_spinner()),
            latest: laid.next_back(),
            ends: view.ends().collect(),
        }
    }

    /// The name and the tiles of the spine, and of each arm that has been started.
    pub fn in_words(&self) -> Vec<(&'static str, String)> {
        let tiles = |line: &[Domino]| {
            line.iter().map(|&tile| bracketed(tile)).collect::<Vec<_>>().join(" ")
        };
        let spine = if self.spine.is_empty() { "empty".into() } else { tiles(&self.spine) };
        let mut lines = vec![("Train", spine)];
        for (name, arm) in [("Up", &self.up), ("Down", &self.down)] {
            if let (Some(spinner), [_, ..]) = (self.spinner, &arm[..]) {
                lines.push((name, format!("from {}: {}", bracketed(spinner), tiles(arm))));
            }
        }
        lines
    }

    /// The number at `end`, if it is open.
    pub fn number_at(&self, end: End) -> Option<u8> {
        self.ends.iter().find(|(open, _)| *open == end).map(|&(_, number)| number)
    }
}

pub(crate) fn flipped(mut domino: Domino) -> Domino {
    domino.flip();
    domino
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::testing::position;

    #[test]
    fn tiles_are_flipped_to_meet() {
        let hands = ["1-4 4-4 1-2 5-5 1-3 6-6", "1-1 3-4 1-5 0-5 2-6 0-0"];
        let moves = "1-4, 1-1 head, 4-4 tail, 3-4 tail, 1-2 head, 1-5 up, 5-5 up, 0-5 up, 1-3 down";
        let position = position("all-fives hand=6 lead=any", &hands, moves);
        let chain = Chain::new(&position.view(0).unwrap());
        let lines = [
            ("Train", "[2|1] [1|1] [1|4] [4|4] [4|3]".into()),
            ("Up", "from [1|1]: [1|5] [5|5] [5|0]".into()),
            ("Down", "from [1|1]: [1|3]".into()),
        ];
        assert_eq!(chain.in_words(), lines);
    }
}
