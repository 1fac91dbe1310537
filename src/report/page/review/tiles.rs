//! Tiles drawn as tiles: on the table, in a hand, and within a sentence. The style sheet draws the pips.

use crate::coach::Names;
use crate::game::{Move, OpenEnd, Panel, PlacedTile, View};
use crate::tile::{Domino, Tile, TileSet};

/// Of the table, in the units of [`View::tableau`]. On a phone, half a tile is then about 22 pixels.
const WIDTH: u8 = 30;

pub(super) struct Drawn {
    /// Its top is on the left, or uppermost.
    pub domino: Domino,
    pub is_upright: bool,
    pub is_spinner: bool,
    pub is_marked: bool,
    /// Its `grid-area`, unless it flows with its neighbours.
    pub area: Option<String>,
}

pub(super) struct DrawnEnd {
    pub number: u8,
    pub is_playable: bool,
    pub is_marked: bool,
    pub area: Option<String>,
}

/// The whole line, one train or one branch.
pub(super) struct DrawnPanel {
    pub name: Option<String>,
    pub is_row: bool,
    pub tiles: Vec<Drawn>,
    pub ends: Vec<DrawnEnd>,
}

impl Drawn {
    fn new(domino: Domino) -> Self {
        Self { domino, is_upright: false, is_spinner: false, is_marked: false, area: None }
    }
}

/// Runs of `text`, each with the tile that is written after it as `[2|5]`, unless that could be part of a name.
pub(super) fn phrase(names: &Names, text: &str) -> Vec<(String, Option<Drawn>)> {
    let is_safe = names.players.iter().flatten().all(|name| !name.contains('['));
    let run = |run: &str| {
        let start = run.rfind('[').filter(|_| is_safe);
        match start.and_then(|start| Some((start, run[start..].parse().ok()?))) {
            Some((start, domino)) => (run[..start].to_owned(), Some(Drawn::new(domino))),
            None => (run.to_owned(), None),
        }
    };
    text.split_inclusive(']').map(run).collect()
}

/// The `tiles` in order, with that of `play` marked.
pub(super) fn hand(tiles: TileSet, play: Option<Move>) -> Vec<Drawn> {
    let dominoes = tiles.sorted().map(Tile::domino);
    let is_played = |domino| play.is_some_and(|play| play.domino() == domino);
    dominoes.map(|it| Drawn { is_marked: is_played(it), ..Drawn::new(it) }).collect()
}

/// The table, with the end that `play` is about to cover marked.
pub(super) fn table(names: &Names, view: &View, play: Option<Move>) -> Vec<DrawnPanel> {
    let (mut target, is_row) = (play.and_then(Move::end), view.engine().is_some());
    let panel = |panel: Panel| {
        let [left, top, ..] = panel.bounds();
        // Grid lines count from 1. A row wraps as text does, so that none of it is out of sight or off the paper.
        let area = |[x, y]: [i32; 2], [last_x, last_y]: [i32; 2]| {
            let (x, y, last_x, last_y) = (x - left, y - top, last_x - left, last_y - top);
            (!is_row).then(|| format!("{y}/{x}/{}/{}", last_y + 2, last_x + 2))
        };
        let tile = |&PlacedTile { domino, halves: [one, other], is_spinner }| Drawn {
            domino: if one < other { domino } else { Domino::new(domino.bottom(), domino.top()) },
            is_upright: one[0] == other[0],
            is_spinner,
            is_marked: false,
            area: area(one.min(other), one.max(other)),
        };
        let end = |&OpenEnd { end, number, at, is_playable }| DrawnEnd {
            number,
            is_playable,
            is_marked: is_playable && target.take_if(|it| *it == end).is_some(),
            area: area(at, at),
        };
        let name =
            |end| names.end_in_words(end) + if view.is_marked(end) { ", marked" } else { "" };
        DrawnPanel {
            name: panel.train.map(name),
            is_row,
            tiles: panel.tiles.iter().map(tile).collect(),
            ends: panel.ends.iter().map(end).collect(),
        }
    };
    view.tableau(WIDTH).into_iter().filter(|it| !it.tiles.is_empty()).map(panel).collect()
}
