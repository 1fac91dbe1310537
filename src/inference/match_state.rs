//! Where a match stands, as a player tells it.

use crate::error::{Result, bail};
use crate::game::{Start, question};
use crate::rules::{MAX_HANDS, MAX_SCORE, NextLead, Rules};
use crate::text::counted;

/// Where a match stands in the hand that a player tells of. The default is the first hand of a game.
///
/// ```
/// use boneyard::{MatchState, Position, Rules};
///
/// let mut state = MatchState::default();
/// (state.scores, state.carried) = (Some(vec![4, 2]), 1);
/// let hand = "0-5 0-6 2-2 2-3 3-3 4-6 5-6";
/// let position = Position::from_history_in(Rules::preset("brazilian")?, &state, hand, "6-6")?;
/// assert_eq!(position.view(1)?.carried(), 1);
/// # Ok::<(), boneyard::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchState {
    /// Each side's total, own side first: before the hand, or for a [`Snapshot`](crate::Snapshot) as they stand.
    ///
    /// In a match they mark a later hand, which is led with any tile unless the last was tied or wiped.
    pub scores: Option<Vec<u32>>,
    /// Which hand of the game it is, from 0. With trains, a `length` or an `early-bonus`, a later hand needs it.
    pub hand_number: Option<u32>,
    /// Under `carry`, the tied hands since the last one that was won.
    pub carried: u32,
}

impl MatchState {
    /// How the hand starts, with the teller's side first in the scores.
    pub(crate) fn start(&self, rules: &Rules) -> Result<Start> {
        self.after_points(rules, 0)
    }

    /// The same, if the scores may include up to so many points that were scored `in_this_hand`.
    pub(super) fn after_points(&self, rules: &Rules, in_this_hand: u32) -> Result<Start> {
        let (scores, carried) = (self.scores.as_deref(), self.carried);
        let is_later = scores.is_some() && rules.has_many_hands();
        if self.hand_number.is_none() && is_later && rules.numbers_hands() {
            let why = "by these rules it matters which hand this is; give its number, from 0,";
            return Err(question("hand-number", why));
        }
        let hand = self.hand_number.unwrap_or(carried.max(is_later.into()));
        let mut start = Start { hand_number: hand, carried, ..Start::default() };
        start.check_carried(rules)?;
        let hands = rules.length().unwrap_or(MAX_HANDS);
        let points = || scores.into_iter().flatten().copied();
        let (lowest, highest) = (points().min().unwrap_or(0), points().max().unwrap_or(0));
        let all = points().fold(0, u32::saturating_add);
        match (scores, rules.target()) {
            (None, _) if hand == 0 => return Ok(start),
            (Some(_), _) if !rules.is_match() && !rules.scores_in_play() => {
                bail!("there are scores, but these rules have no match; set one with a `target`")
            }
            _ if !rules.is_match() && hand > 0 => {
                bail!("there is no hand {hand}: a game is one hand, number 0")
            }
            _ if hand >= hands => bail!("there is no hand {hand}: they are 0 to {}", hands - 1),
            (Some(scores), _) if scores.len() != rules.sides() => {
                bail!(
                    "the scores should be {}, one for each side",
                    counted(rules.sides() as u64, "whole number")
                )
            }
            (_, Some(target)) if highest >= target => {
                bail!("by these scores, the match to {target} is already over")
            }
            _ if hand == 0 && in_this_hand > 0 && all > in_this_hand => {
                bail!("the tiles on the table can't have scored {all} points")
            }
            _ if highest > MAX_SCORE || hand == 0 && all > in_this_hand => {
                bail!("no side can have {highest} points before hand {hand}")
            }
            _ if self.hand_number == Some(carried) && highest > 0 && !rules.scores_in_play() => {
                bail!("no side can have {highest} points if every hand so far was tied")
            }
            (Some(scores), _) if scores.iter().any(|it| (1..rules.get_in.into()).contains(it)) => {
                bail!("a side has no points, or at least the `get-in` of {}", rules.get_in)
            }
            _ if rules.six_love && lowest > in_this_hand => {
                bail!("under `six-love` no hand starts with points on every side; all go back to 0")
            }
            (Some(scores), _) => start.scores[..scores.len()].copy_from_slice(scores),
            (None, _) => {}
        }
        let rotates = rules.numbers_seats() && rules.next_lead == NextLead::Rotate;
        let lead_governs = hand == 0 || carried > 0 || rules.six_love && highest == 0;
        start.leader =
            (!lead_governs).then_some(if rotates { hand as usize % rules.players() } else { 0 });
        Ok(start)
    }
}
