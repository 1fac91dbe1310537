//! The vector engine: rounds of games, played a hand at a time on the kernel.
//!
//! The kernel wants a block in which every leader, and every seat after it, has the same strategy.
//! So each hand goes with the others that have its seating when counted from the leader.

mod games;
mod single_hands;

use std::sync::atomic::AtomicBool;

use fearless_simd::Level;

use super::arena::Arena;
use super::facts::FirstHand;
use super::job::JobResult;
use super::lineup::Lineup;
use super::play_stats::PlayStats;
use crate::cpu::accelerated;
use crate::error::Result;
use crate::game::Scoresheet;
use crate::simd::{BLOCK, Block, Deals, Entry, Finishes, keeps_totals};
use crate::threads::go_on_unless;

pub(super) struct VectorEngine<'a> {
    arena: &'a Arena,
    halt: &'a AtomicBool,
    level: Level,
    deals: Box<Deals>,
    block: Block,
    /// Those of the last block.
    finishes: Finishes,
    /// Those of the two games of each round that needs no scoresheets: on one deal by the member that led, and else in order.
    both_games: [Finishes; 2],
    /// For games that were sorted, the member that led each of those.
    leaders: [Vec<u32>; 2],
    rounds: Rounds<'a>,
    sorted: BySeating,
}

/// Hands in lists, each with one seating from the leader, so that the kernel can play them together.
#[derive(Default)]
struct BySeating {
    lists: Vec<Vec<Entry>>,
    unsorted: Vec<(usize, Entry)>,
}

impl BySeating {
    /// Makes so many `lists` of the `entries`, each of which comes with the place of its list.
    #[inline(always)]
    fn fill(&mut self, lists: usize, entries: impl Iterator<Item = (usize, Entry)>) {
        // In one pass, each entry would wait for the CPU to find out where the last one went.
        self.unsorted.clear();
        self.unsorted.extend(entries);
        self.lists.resize(lists, Vec::new());
        self.lists.iter_mut().for_each(Vec::clear);
        let lists = &mut self.lists[..];
        self.unsorted.iter().for_each(|&(list, entry)| lists[list].push(entry));
    }
}

/// Some rounds of one group. A game is known by its place in `games`, which is by round.
///
/// It is used again and again, since fresh memory for each block would cost a third of the time.
#[derive(Default)]
struct Rounds<'a> {
    games: Vec<(u64, &'a Lineup)>,
    sheets: Vec<Scoresheet>,
    /// These two are empty unless the run counts facts, or play statistics.
    first_hands: Vec<FirstHand>,
    play_stats: Vec<PlayStats>,
    /// The games that aren't over, and the hand that they have got to.
    going: Vec<u16>,
    hand: u32,
}

impl<'a> VectorEngine<'a> {
    pub fn new(arena: &'a Arena, halt: &'a AtomicBool, level: Level) -> Self {
        let (deals, mut block) = (Deals::new(level, arena.rules), Block::new(level, arena.rules));
        block.moves_listed = arena.setup.counts_play_stats.then_some(0);
        let (finishes, both_games, leaders, rounds, sorted) = Default::default();
        Self { arena, halt, level, deals, block, finishes, both_games, leaders, rounds, sorted }
    }

    /// Plays at most a [`BLOCK`] of `rounds` in each of `groups`.
    pub fn play(&mut self, rounds: &[u64], groups: &[usize], result: &mut JobResult) -> Result<()> {
        let Arena { rules, setup, dealer, is_unpaired, games_per_round, .. } = self.arena;
        let is_one_plain_hand = rules.sides() == 2 && !rules.is_match() && !keeps_totals(rules);
        let needs_no_sheets = is_one_plain_hand && !setup.logs_games;
        if needs_no_sheets && !is_unpaired {
            self.deals.deal(rounds.iter().map(|&round| dealer.seed(round, 0)));
            groups.iter().for_each(|&group| self.play_mirrored(rounds, group, result));
        } else if needs_no_sheets && self.arena.facts.is_empty() {
            for rounds in rounds.chunks(BLOCK / 2) {
                groups.iter().for_each(|&group| self.play_unpaired(rounds, group, result));
            }
        } else {
            for rounds in rounds.chunks(if *is_unpaired { BLOCK / games_per_round } else { BLOCK })
            {
                for &group in groups {
                    go_on_unless(self.halt)?;
                    self.play_and_tally(rounds, group, result)?;
                }
            }
        }
        result.play_stats.choices += self.block.moves_listed.as_mut().map_or(0, std::mem::take);
        Ok(())
    }

    fn play_and_tally(
        &mut self,
        rounds: &[u64],
        group: usize,
        result: &mut JobResult,
    ) -> Result<()> {
        let (arena, mut played) = (self.arena, std::mem::take(&mut self.rounds));
        self.play_games(rounds, group, &mut played);
        self.rounds = played;
        let (mut sheets, mut first_hands) =
            (self.rounds.sheets.iter(), self.rounds.first_hands.iter());
        let mut play_stats = self.rounds.play_stats.iter();
        accelerated(
            self.level,
            #[inline(always)]
            || {
                for &round in rounds {
                    arena.tally_round(
                        round,
                        group,
                        result,
                        #[inline(always)]
                        |lineup, log, result| {
                            log.result = *sheets.next().expect("each game has a sheet").result();
                            log.stats = play_stats.next().copied().unwrap_or_default();
                            if let Some(first) = first_hands.next() {
                                arena.tally_facts(
                                    round,
                                    lineup,
                                    (first, log.result.winner()),
                                    result,
                                );
                            }
                            Ok(())
                        },
                    )?;
                }
                Ok(())
            },
        )
    }

    /// One of the deals that were made, as the first hand of a game, but for its opening.
    #[inline(always)]
    fn first_hand(&self, deal: usize) -> FirstHand {
        FirstHand { hands: self.deals.hands(deal), leader: self.deals.leader(deal), opening: None }
    }
}
