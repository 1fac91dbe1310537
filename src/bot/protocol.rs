//! What a bot is sent, and how its answer is read.

use serde::Serialize;
use serde_with::{DisplayFromStr, Map, serde_as};

use crate::error::{Result, bail};
use crate::game::{End, Move, View};
use crate::tile::Tile;

const VERSION: u32 = 1;

/// `R` is the rules, which may have been written already.
#[derive(Serialize)]
pub(super) struct Request<'a, R> {
    protocol: u32,
    rules: R,
    seat: usize,
    hand: Vec<&'a str>,
    #[serde(flatten)]
    table: Table,
    #[serde(skip_serializing_if = "Option::is_none")]
    marked: Option<Vec<String>>,
    history: Vec<HistoryItem>,
    hand_sizes: Vec<usize>,
    boneyard: usize,
    scores: &'a [u32],
    #[serde(skip_serializing_if = "Option::is_none")]
    hand_number: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    carried: Option<u32>,
    legal: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u32>,
}

#[serde_as]
#[derive(Serialize)]
#[serde(untagged)]
enum Table {
    Named {
        #[serde_as(as = "Map<DisplayFromStr, _>")]
        ends: Vec<(End, u8)>,
    },
    Tree {
        ends: Vec<u8>,
        foot: Option<Foot>,
    },
}

#[derive(Serialize)]
struct Foot {
    number: u8,
    owed: u8,
}

#[derive(Serialize)]
struct HistoryItem {
    seat: usize,
    r#move: &'static str,
}

pub(super) fn request<'a, R>(view: &'a View, rules: R, seed: Option<u32>) -> Request<'a, R> {
    let mut legal: Vec<Move> = view.moves().collect();
    // A stable sort leaves each tile's ends in the order that breaks ties.
    legal.sort_by_key(|play| play.domino());
    let history = view.history().iter();
    let marked = view.ends().filter(|&(end, _)| view.is_marked(end));
    Request {
        protocol: VERSION,
        rules,
        seat: view.seat(),
        hand: view.hand().sorted().map(Tile::text).collect(),
        table: match view.rules().has_tree() {
            true => Table::Tree {
                ends: view.ends().map(|(_, number)| number).collect(),
                foot: view.foot().map(|it| Foot { number: it.number, owed: it.owed }),
            },
            false => Table::Named { ends: view.ends().collect() },
        },
        marked: view.rules().has_trains().then(|| marked.map(|(end, _)| end.to_string()).collect()),
        history: history
            .map(|event| HistoryItem { seat: event.seat(), r#move: event.action().text() })
            .collect(),
        hand_sizes: (0..view.rules().players()).map(|seat| view.hand_size(seat)).collect(),
        boneyard: view.boneyard_size(),
        scores: view.scores(),
        hand_number: view.rules().numbers_hands().then(|| view.hand_number()),
        carried: (view.carried() > 0).then(|| view.carried()),
        legal: legal.into_iter().map(Move::text).collect(),
        seed,
    }
}

/// Makes `line` the request for this decision.
pub(super) fn write_request(view: &View, line: &mut Vec<u8>) {
    line.clear();
    serde_json::to_writer(&mut *line, &request(view, view.rules(), Some(view.seed())))
        .expect("a request is plain data");
    line.push(b'\n');
}

/// The legal move that `reply` names, in any spelling, bare or as a JSON string.
pub(super) fn read_reply(view: &View, reply: &str) -> Result<Move> {
    match view.find_moves(reply)?[..] {
        [play] => Ok(play),
        _ => {
            bail!("it fits more than one end ({}); say which", view.table().state().describe_ends())
        }
    }
}
