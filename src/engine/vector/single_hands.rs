//! The short cut for rounds of two one-hand games, which need no scoresheets.

use std::hint::select_unpredictable;

use super::VectorEngine;
use crate::cpu::accelerated;
use crate::engine::job::JobResult;
use crate::engine::tally::{Tally, Totals};
use crate::game::Scoresheet;
use crate::game::seeds::PlayerSeed;
use crate::rules::MAX_SEATS;
use crate::simd::{Finish, Finishes};

impl VectorEngine<'_> {
    /// Plays the deals that were made. Each member of the pairing leads one game of a round.
    pub(super) fn play_mirrored(&mut self, rounds: &[u64], group: usize, result: &mut JobResult) {
        match self.arena.lineups[group].len() {
            2 => self.play_as_dealt(rounds, group),
            _ => self.play_by_seating(rounds, group),
        }
        accelerated(
            self.level,
            #[inline(always)]
            || {
                add_rounds(result.tally(group), rounds, &self.both_games, |game, _| game as u32);
                if !self.arena.facts.is_empty() {
                    self.add_facts(rounds, group, result);
                }
            },
        );
    }

    /// Deals and plays at most half a block of `rounds`, in which each game has its own deal.
    pub(super) fn play_unpaired(&mut self, rounds: &[u64], group: usize, result: &mut JobResult) {
        let arena = self.arena;
        self.deals.deal((0..2 * rounds.len()).map(|game| {
            let (round, lineup) =
                (rounds[game / 2], &arena.round(group, rounds[game / 2])[game % 2]);
            arena.dealer_of(lineup).seed(round, 0)
        }));
        self.play_by_seating(rounds, group);
        let leaders = self.leaders.each_ref().map(|it| &it[..rounds.len()]);
        accelerated(
            self.level,
            #[inline(always)]
            || {
                add_rounds(result.tally(group), rounds, &self.both_games, |game, nth| {
                    leaders[game][nth]
                })
            },
        );
    }

    /// With only two seatings, the deals are played as they stand, twice.
    fn play_as_dealt(&mut self, rounds: &[u64], group: usize) {
        let lineups = &self.arena.lineups[group];
        let seeds = [0, 1].map(|game| [0, 1].map(|seat| lineups[game].seats[seat].seeds));
        for (turned, finishes) in self.both_games.iter_mut().enumerate() {
            let player_seed = |later: usize, at: usize| {
                let leader = self.deals.leader(at);
                PlayerSeed::new(seeds[(turned + leader) % 2][(leader + later) % 2], rounds[at], 0)
            };
            self.block.load_all(&self.deals);
            self.block.play(
                &self.arena.lane_players(&lineups[turned]),
                true,
                player_seed,
                finishes,
            );
        }
    }

    /// With a mixed pair or unpaired deals, the deal decides which player leads, so the games are sorted first.
    fn play_by_seating(&mut self, rounds: &[u64], group: usize) {
        let (arena, rules, lineups) = (self.arena, &self.arena.rules, &self.arena.lineups[group]);
        let entry = |game: usize| {
            let deal = if arena.is_unpaired { game } else { game / 2 };
            let entry = self.deals.entry(rules, game as u16, deal as u16, None);
            (
                arena.round(group, rounds[game / 2])[game % 2].turned
                    [usize::from(entry.leader) % MAX_SEATS],
                entry,
            )
        };
        self.sorted.fill(lineups.len(), (0..2 * rounds.len()).map(entry));
        self.both_games.iter_mut().for_each(|it| it.hands.resize(rounds.len(), Finish::default()));
        self.leaders.iter_mut().for_each(|it| it.resize(rounds.len(), 0));
        for (turned, entries) in
            lineups.iter().zip(&self.sorted.lists).filter(|(_, it)| !it.is_empty())
        {
            let player_seed = |later: usize, at: usize| {
                let (entry, round) = (entries[at], rounds[usize::from(entries[at].game / 2)]);
                let seats = &arena.round(group, round)[usize::from(entry.game % 2)].seats;
                PlayerSeed::new(seats[rules.seat_later(entry.leader.into(), later)].seeds, round, 0)
            };
            let (players, blank) = (arena.lane_players(turned), Scoresheet::default());
            self.block.load(&self.deals, entries, &players, |_| &blank);
            self.block.play(&players, true, player_seed, &mut self.finishes);
            let leader = turned.seating.member(0);
            let (hands, leaders) = (
                self.both_games.each_mut().map(|it| &mut it.hands[..]),
                self.leaders.each_mut().map(|it| &mut it[..]),
            );
            for (entry, &finish) in entries.iter().zip(&self.finishes.hands) {
                let game = usize::from(entry.game);
                let which = if arena.is_unpaired { game } else { leader } % 2;
                (hands[which][game / 2], leaders[which][game / 2]) = (finish, leader as u32);
            }
        }
    }

    #[inline(always)]
    fn add_facts(&self, rounds: &[u64], group: usize, result: &mut JobResult) {
        let (arena, rules) = (self.arena, &self.arena.rules);
        for (deal, &round) in rounds.iter().enumerate() {
            let mut first = self.first_hand(deal);
            for lineup in arena.round(group, round) {
                let finish = self.both_games[lineup.seating.member(first.leader)].hands[deal];
                first.opening = Some(finish.opening(rules));
                let winner = finish.winner(rules, first.leader);
                arena.tally_facts(round, lineup, (&first, winner), result);
            }
        }
    }
}

/// Tallies the two `games` of each round. `leader` gives the member that led either, in the round at some place.
#[inline(always)]
fn add_rounds(
    tally: &mut Tally,
    rounds: &[u64],
    games: &[Finishes; 2],
    leader: impl Fn(usize, usize) -> u32,
) {
    let games = games.each_ref().map(|it| &it.hands[..rounds.len()]);
    let of_first = |game: Finish, leader: u32| {
        select_unpredictable(leader == 0, game.half_points(), 2 - game.half_points())
    };
    for (nth, &round) in rounds.iter().enumerate() {
        let (one, other) = (games[0][nth], games[1][nth]);
        tally.first.add(round, of_first(one, leader(0, nth)) + of_first(other, leader(1, nth)));
        tally.leader.add(round, one.half_points() + other.half_points());
    }
    let (count, games) = (2 * rounds.len() as u64, (games, &leader));
    tally.totals += Totals {
        half_points: sum(games, of_first),
        ties: sum(games, |game, _| game.half_points() % 2),
        games_led: sum(games, |_, leader| u32::from(leader == 0)),
        half_points_leading: sum(games, |game, leader| game.half_points() * u32::from(leader == 0)),
        points: [
            sum(games, |game, leader| game.points(leader as usize)),
            sum(games, |game, leader| game.points(leader as usize ^ 1)),
        ],
        forfeits: [0; 2],
        finished: count,
        hands: count,
        blocked_hands: sum(games, |game, _| game.was_blocked().into()),
        tiles: sum(games, |game, _| game.tiles()),
    };
}

#[inline(always)]
fn sum(
    ([one, other], leader): ([&[Finish]; 2], &impl Fn(usize, usize) -> u32),
    figure: impl Fn(Finish, u32) -> u32,
) -> u64 {
    let mut sum = 0;
    for nth in 0..one.len() {
        sum += figure(one[nth], leader(0, nth)) + figure(other[nth], leader(1, nth));
    }
    sum.into()
}
