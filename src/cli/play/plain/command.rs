//! What a person may type in the line game.

use crate::error::{Result, bail};
use crate::text::excerpt;
use crate::{End, ErrorKind, Move, View};

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Command {
    /// One move, or the ways to lay one tile, which the person has yet to choose from.
    Moves(Vec<Move>),
    Hint,
    Undo,
    Retry,
    Rules,
    Help,
    Quit,
}

impl Command {
    /// Reads `text` as an answer to the numbered moves in `listed`.
    pub fn parse(text: &str, view: &View, listed: &[Move]) -> Result<Self> {
        let word = text.trim().to_lowercase();
        let ways = match (word.as_str(), view.find_moves(text)) {
            ("hint", _) => return Ok(Self::Hint),
            ("undo" | "back", _) => return Ok(Self::Undo),
            ("retry", _) => return Ok(Self::Retry),
            ("rules", _) => return Ok(Self::Rules),
            ("help" | "?", _) => return Ok(Self::Help),
            ("quit" | "q" | "exit", _) => return Ok(Self::Quit),
            ("", _) if listed.len() == 1 => listed.to_vec(),
            ("", _) => bail!("type a number from the list or a tile, or `help`"),
            // A number on the list is that move. Any other may be a tile, such as `63` or `01`.
            (_, found) => {
                match (listed.iter().zip(1..).find(|(_, number)| word == number.to_string()), found)
                {
                    (Some((&play, _)), _) => vec![play],
                    (None, Ok(mut ways)) => {
                        let is_forced = view.choices().len() == 1;
                        ways.dedup_by(|one, other| is_forced || view.are_alike(*one, *other));
                        ways
                    }
                    (None, Err(error)) if error.kind() == ErrorKind::IllegalMove => {
                        return Err(error);
                    }
                    _ if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                        let (typed, last) = (excerpt(text), listed.len());
                        bail!(
                            "there is no move {typed}: the list ends at {last}, and a tile is typed as 2-5"
                        )
                    }
                    _ if word.chars().all(char::is_alphabetic) => {
                        vec![at_named_end(text, view, listed)?]
                    }
                    (None, Err(error)) => return Err(error),
                }
            }
        };
        Ok(Self::Moves(ways))
    }
}

/// An end alone will do when just one listed move goes there.
fn at_named_end(text: &str, view: &View, listed: &[Move]) -> Result<Move> {
    let is_here = |end: &End| view.engine().is_none() || view.ends().any(|it| it.0 == *end);
    let Some(end) = text.parse::<End>().ok().filter(is_here) else {
        bail!(
            "`{}` is not a tile such as 2-5, a listed number or a command; try `help`",
            excerpt(text)
        );
    };
    match listed.iter().filter(|play| play.end() == Some(end)).collect::<Vec<_>>()[..] {
        [&play] => Ok(play),
        [] => bail!("no listed move goes at the {end} end"),
        _ => bail!("say which tile goes at the {end} end, as in `2-5 {end}`"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::testing::position;

    /// What `text` comes to when the ends are head 6, tail 2 and the person holds `hand` and [6|6].
    fn read(hand: &str, text: &str) -> String {
        let size = 1 + hand.split(' ').count();
        let theirs = ["2-6", "3-3", "3-4", "4-4"][..size].join(" ");
        let hands = [&format!("6-6 {hand}"), theirs.as_str()];
        let table = position(&format!("classic hand={size}"), &hands, "6-6, 2-6 tail");
        let view = table.view(0).unwrap();
        match Command::parse(text, &view, &view.choices()) {
            Ok(Command::Moves(ways)) => ways.iter().map(|way| format!("{way};")).collect(),
            Ok(command) => format!("{command:?}"),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn a_move_is_a_number_or_a_tile_either_way_round() {
        for text in [
            "2",
            "2-5",
            "5-2",
            " [5 | 2] RIGHT",
            "5/2 t",
            "tail",
            "52",
            "(2,5)",
            "R 2 5",
            "5-2 on 2",
        ] {
            assert_eq!(read("1-6 2-5 0-0", text), "2-5 tail;", "{text}");
        }
        assert_eq!(read("2-5 0-0", ""), "2-5 tail;");
        assert_eq!(read("2-5 0-0", " QUIT "), "Quit");
    }

    #[test]
    fn a_wrong_entry_is_explained() {
        for (text, cause) in [
            ("0", "there is no move 0"),
            ("99999999999999999999999", "the list ends at 2"),
            ("3-3", "you don't hold [3|3]"),
            ("9-9", "not in a double-6 set"),
            ("0-0", "[0|0] doesn't fit: the ends are head 6, tail 2"),
            ("2-5 head", "doesn't fit at the head"),
            ("2-5 sideways", "`sideways` is not an end"),
            ("up", "no listed move goes at the up end"),
            ("pass", "you can't pass"),
            ("", "type a number"),
            ("\x1b[2J", "`\u{fffd}[2J` is not a tile"),
            ("knock", "you can't pass"),
            ("2-5 on 6", "[2|5] doesn't fit on a 6"),
        ] {
            let answer = read("1-6 2-5 0-0", text);
            assert!(answer.contains(cause), "{text}: {answer}");
        }
    }

    #[test]
    fn the_end_is_left_open_only_when_it_matters() {
        let ways = |rules: &str, hands: &[&str]| {
            let table = position(&format!("block {rules}"), hands, "1-2, 2-3 tail");
            let Ok(Command::Moves(ways)) = Command::parse("3-1", &table.view(0).unwrap(), &[])
            else {
                panic!()
            };
            ways.len()
        };
        assert_eq!(ways("hand=3", &["1-2 1-3 0-0", "2-3 5-5 6-6"]), 2);
        assert_eq!(ways("hand=2", &["1-2 1-3", "2-3 5-5"]), 1);
        assert_eq!(ways("hand=2 fives=true", &["1-2 1-3", "2-3 5-5"]), 2);
    }
}
