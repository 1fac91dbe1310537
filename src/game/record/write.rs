//! A hand as one line of JSON.

use serde::Serialize;
use serde_with::skip_serializing_none;

use crate::game::position::Position;
use crate::game::table::Table;
use crate::rules::Rules;
use crate::text::{Listed, json_line};
use crate::tile::Tile;

pub(super) const VERSION: u32 = 1;

impl Position {
    /// The hand, finished or not, as one line of JSON without the line's end.
    ///
    /// `players` has a name for each seat, or none. The hands of one match should share their
    /// `round_and_game`, by which a [`RecordChecker`](crate::RecordChecker) links them.
    pub fn to_record(&self, players: &[&str], round_and_game: Option<(u64, u64)>) -> String {
        write_record(&self.table, players, round_and_game, 0)
    }
}

pub(crate) fn write_record(
    table: &Table,
    players: &[&str],
    round_and_game: Option<(u64, u64)>,
    taken_back: u32,
) -> String {
    let (rules, start, outcome) = (table.rules(), table.start(), table.state().outcome());
    let (round, game) = round_and_game.unzip();
    let line = Line {
        version: VERSION,
        rules: rules.preset_name().map_or(RulesField::Keys(rules), RulesField::Preset),
        round,
        game,
        players: (!players.is_empty()).then_some(players),
        leader: start.leader,
        scores: (start.hand_number > 0).then_some(&start.scores[..rules.sides()]),
        hand_number: (start.hand_number > 0 && rules.numbers_hands()).then_some(start.hand_number),
        carried: (start.carried > 0).then_some(start.carried),
        taken_back: (taken_back > 0).then_some(taken_back),
        hands: Listed(|| {
            table.deal().hands[..rules.players()]
                .iter()
                .map(|hand| Listed(|| hand.sorted().map(Tile::text)))
        }),
        boneyard: Listed(|| table.deal().boneyard().iter().map(|tile| tile.text())),
        moves: Listed(|| table.history().iter().map(|event| event.action().text())),
        winner: outcome.map(|outcome| outcome.winner),
        points: outcome
            .map(|outcome| outcome.points_since(&start.scores)[..rules.sides()].to_vec()),
    };
    json_line(&line)
}

#[skip_serializing_none]
#[derive(Serialize)]
struct Line<'a, Hands, Boneyard, Moves> {
    version: u32,
    rules: RulesField<'a>,
    round: Option<u64>,
    game: Option<u64>,
    players: Option<&'a [&'a str]>,
    leader: Option<usize>,
    scores: Option<&'a [u32]>,
    hand_number: Option<u32>,
    carried: Option<u32>,
    taken_back: Option<u32>,
    hands: Hands,
    boneyard: Boneyard,
    moves: Moves,
    winner: Option<Option<usize>>,
    points: Option<Vec<u32>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum RulesField<'a> {
    Preset(&'static str),
    Keys(&'a Rules),
}
