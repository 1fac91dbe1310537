//! Options for a hand that someone tells of, which `advise` and `review` share.

use std::path::PathBuf;

use crate::cli::options::RulesArgs;
use crate::error::{Result, bail};
use crate::text::excerpt;
use crate::{Error, MatchState, Rules, read_moves};

#[derive(clap::Args)]
pub(crate) struct ToldArgs {
    /// Everyone's moves in order, with every draw and pass
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// A file of those moves, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    moves_file: Option<PathBuf>,
    /// The scores before this hand (with --table, as they stand), own side first. In a match they mark a later hand, led with any tile
    #[arg(long, value_name = "A,B")]
    scores: Option<String>,
    /// Which hand of the game this is, from 0: it sets the engine, an early bonus, and the hands left of a `length`
    #[arg(long, value_name = "N")]
    hand_number: Option<u32>,
    /// Under `carry`, the hands tied since the last one that was won; the rules then chose the lead
    #[arg(long, value_name = "N")]
    carried: Option<u32>,
    #[command(flatten)]
    rules: RulesArgs,
}

/// What those options say.
#[derive(Clone, Copy)]
pub(crate) struct Told<'a> {
    pub rules: Rules,
    pub moves: &'a str,
    pub state: &'a MatchState,
}

impl ToldArgs {
    /// Has `read` make sense of them. If it could with a free lead, the refusal says how to ask for that.
    pub fn read<T>(&self, read: impl Fn(Told) -> Result<T, Error>) -> Result<T> {
        let scores = self.scores.as_deref().map(read_scores).transpose()?;
        let state = MatchState {
            scores,
            hand_number: self.hand_number,
            carried: self.carried.unwrap_or(0),
        };
        let rules = self.rules.resolve()?;
        let from_file = self.moves_file.as_ref().map(read_moves).transpose()?;
        let moves = from_file.as_deref().or(self.moves.as_deref()).unwrap_or_default();
        let told = Told { rules, moves, state: &state };
        read(told).or_else(|error| {
            if error.remedy().is_some() {
                return Err(error);
            } else if let Some(hand) = later_hand(told, &read) {
                let engine = rules.highest_number() - hand;
                bail!(
                    "{error}\nIf the engine is {engine}-{engine}, give --hand-number {hand}, and the totals so far with --scores."
                );
            }
            let free = rules.with([("lead", "any")]).and_then(|rules| read(Told { rules, ..told }));
            let way_out = match free {
                Err(refusal) if refusal.remedy().is_none() => "",
                _ if state.carried > 0 => {
                    "\nAfter a tied hand the rules choose the lead. If the last was won, leave out --carried."
                }
                _ if state.scores.is_some() => "",
                _ if rules.is_match() => {
                    "\nIf this is a later hand of the match, give the totals so far with --scores."
                }
                _ => {
                    "\nIf any tile may be led, add --rule lead=any. In a later hand of a match, give \
                     --rule target=N, and the totals so far with --scores."
                }
            };
            bail!("{error}{way_out}")
        })
    }
}

/// With an engine and no `--hand-number`, a later hand of the game in which what is `told` makes sense.
fn later_hand<T>(told: Told, read: impl Fn(Told) -> Result<T, Error>) -> Option<u8> {
    let Told { rules, state, .. } = told;
    let makes_sense = |&hand: &u8| {
        let (scores, hand_number) = (Some(vec![0; rules.sides()]), Some(hand.into()));
        let state = &MatchState { scores, hand_number, carried: 0 };
        read(Told { state, ..told }).is_ok()
    };
    let is_unknown = (rules.has_trains() || rules.has_tree()) && state.hand_number.is_none();
    (1..=rules.highest_number()).filter(|_| is_unknown).find(makes_sense)
}

/// As in `45,30` or `45-30`.
fn read_scores(text: &str) -> Result<Vec<u32>> {
    let sides: Vec<&str> = text.split('-').collect();
    let is_dashed = sides.iter().all(|side| side.trim().parse::<u32>().is_ok());
    numbers("--scores", &if is_dashed { sides.join(",") } else { text.to_owned() })
}

/// The whole numbers in the `text` of an `option`.
pub(crate) fn numbers(option: &str, text: &str) -> Result<Vec<u32>> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    match words.map(str::parse).collect::<Result<Vec<u32>, _>>() {
        Ok(numbers) if !numbers.is_empty() => Ok(numbers),
        _ => bail!("{option}: `{}` should be whole numbers, with commas between", excerpt(text)),
    }
}
