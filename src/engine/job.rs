//! A batch of games to play, and what came of it.

use std::ops::Range;

use super::arena::Arena;
use super::facts::FactTallies;
use super::forfeits::Forfeit;
use super::lineup::Seating;
use super::play_stats::{PlayStats, PlayTally};
use super::tally::{SharedForfeits, Tally, Totals};
use crate::game::GameResult;
use crate::rules::MAX_SEATS;

/// One game of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameLog {
    pub round: u64,
    /// The game's number within its round, over all groups.
    pub game: u64,
    /// The members of its group, as places in the plan.
    pub members: [u8; MAX_SEATS],
    pub seating: Seating,
    pub result: GameResult,
    /// Blank unless the run counts these.
    pub stats: PlayStats,
    /// By member, whether it forfeited.
    pub forfeits: [bool; MAX_SEATS],
    /// A line of JSON for each hand, if records were asked for.
    pub records: String,
}

impl GameLog {
    /// The entrant in `seat`, as a place in the plan.
    pub fn entrant(&self, seat: usize) -> usize {
        self.members[self.seating.member(seat)].into()
    }

    /// What the sides of one `member` scored.
    pub fn points(&self, member: usize) -> u64 {
        self.seating.share_of(member, &self.result.scores).into()
    }

    /// The members that forfeited, a bit each, if that left several of the `members` to share the game.
    pub fn shared_forfeit(&self, members: usize) -> Option<u8> {
        let bits: u8 = (0..members).map(|member| u8::from(self.forfeits[member]) << member).sum();
        (1..members - 1).contains(&(bits.count_ones() as usize)).then_some(bits)
    }

    /// This game's part in the totals of two members, among so many `sides`. To them it is a tie if a third one won, and
    /// one that forfeited has lost to one that didn't.
    #[inline(always)]
    pub(super) fn totals(&self, pair @ [first, second]: [usize; 2], sides: usize) -> Totals {
        let result = &self.result;
        let holds = |member, seat: u8| u64::from(self.seating.member(seat.into()) == member);
        let forfeits = pair.map(|member| u64::from(self.forfeits[member]));
        let half_points = match result.winner {
            Some(side) => 1 + holds(first, side) - holds(second, side),
            None => 1 + forfeits[1] - forfeits[0],
        };
        let led = holds(first, result.leader);
        let points = |member| self.seating.share_of(member, &result.scores[..sides]).into();
        Totals {
            half_points,
            ties: half_points % 2,
            games_led: led,
            half_points_leading: led * half_points,
            points: [points(first), points(second)],
            forfeits,
            finished: (result.hands > 0).into(),
            hands: result.hands.into(),
            blocked_hands: result.blocked_hands.into(),
            tiles: result.tiles.into(),
        }
    }
}

/// Some rounds of some groups: either whole rounds, or part of one.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub first_round: u64,
    /// From one round's number to the next, which is more than 1 in a shard.
    pub stride: u64,
    pub rounds: u64,
    pub groups: Range<usize>,
}

impl Job {
    pub fn fixtures(&self) -> u64 {
        self.rounds * self.groups.len() as u64
    }
}

#[derive(Debug)]
pub(crate) struct JobResult {
    /// In order of round, group and game, if they were asked for.
    pub games: Vec<GameLog>,
    pub forfeits: Vec<Forfeit>,
    /// For each pairing in the job's groups.
    pub tallies: Vec<Tally>,
    pub facts: FactTallies,
    pub shared_forfeits: SharedForfeits,
    pub play_stats: PlayTally,
    first_group: usize,
}

impl JobResult {
    pub(super) fn new(job: &Job, arena: &Arena) -> Self {
        let pairings = job.groups.len() + arena.other_pairs.len();
        Self {
            games: Vec::new(),
            forfeits: Vec::new(),
            tallies: vec![Tally::new(arena.games_per_round); pairings],
            facts: FactTallies::new(arena.facts.len(), arena.entrants.len()),
            shared_forfeits: SharedForfeits::default(),
            play_stats: PlayTally::default(),
            first_group: job.groups.start,
        }
    }

    /// The tally of a group's first two members.
    #[inline]
    pub(super) fn tally(&mut self, group: usize) -> &mut Tally {
        &mut self.tallies[group - self.first_group]
    }
}
