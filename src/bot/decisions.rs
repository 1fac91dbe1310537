//! A record as the requests that bots in its seats would have got.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::protocol::{Request, request};
use crate::error::Error;
use crate::game::seeds::PlayerSeed;
use crate::game::{Action, HandResult, Record, Table};
use crate::text::json_line;

#[derive(Serialize)]
struct Decision<'a> {
    #[serde(flatten)]
    request: Request<'a, &'a RawValue>,
    player: Option<&'a String>,
    round: Option<u64>,
    game: Option<u64>,
    r#move: &'a str,
    winner: Option<usize>,
    points: Option<&'a [u32]>,
    game_winner: Option<usize>,
    game_points: Option<&'a [u32]>,
}

impl Record {
    /// A line of JSON for each turn that had a choice of moves. It fails where [`position`](Self::position) does.
    ///
    /// Each is a bot's request without `seed`, plus `player`, `round`, `game`, the `move` that was
    /// played, the hand's `winner` and `points`, and the `game_winner` and `game_points`. What the record
    /// doesn't tell is `null`.
    pub fn decisions(&self) -> Result<Vec<String>, Error> {
        self.decision_lines(None)
    }

    /// The same, with the result of its match taken from that of the `last` hand.
    pub fn decisions_until(&self, last: HandResult) -> Result<Vec<String>, Error> {
        self.decision_lines(Some(last))
    }

    fn decision_lines(&self, last: Option<HandResult>) -> Result<Vec<String>, Error> {
        let mut position = self.position()?;
        position.table.skip_to_play();
        let (of_game, end) =
            (last.or(position.result()).filter(HandResult::ends_game), position.table);
        let (rules, outcome) = (end.rules(), end.state().outcome());
        let points = outcome.map(|outcome| outcome.points_since(&end.start().scores));
        let written_rules = to_raw_value(rules).expect("rules are plain data");

        let (mut table, mut lines) = (Table::new(rules, end.deal(), *end.start()), Vec::new());
        for event in end.history() {
            let Action::Play(play) = event.action() else { continue };
            table.skip_to_play();
            if table.state().only_move().is_none() {
                let view = table.view(PlayerSeed::default());
                // A record may name either of two ends that come to the same move, and one of them is listed.
                let listed = view.moves().find(|&it| it == play);
                let listed = listed.or_else(|| view.moves().find(|&it| view.are_alike(it, play)));
                let decision = Decision {
                    request: request(&view, &*written_rules, None),
                    player: self.players().get(event.seat()),
                    round: self.round(),
                    game: self.game(),
                    r#move: listed.unwrap_or(play).text(),
                    winner: outcome.and_then(|outcome| outcome.winner),
                    points: points.as_ref().map(|points| &points[..rules.sides()]),
                    game_winner: of_game.and_then(|last| last.game_winner()),
                    game_points: of_game.as_ref().map(|last| &last.outcome.scores[..rules.sides()]),
                };
                lines.push(json_line(&decision));
            }
            table.play(play);
        }
        Ok(lines)
    }
}
