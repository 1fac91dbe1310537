//! The scalar engine, which plays any strategy by any rules: one game at a time, or many in step for a policy.

use std::sync::atomic::AtomicBool;

use arrayvec::ArrayVec;
use fearless_simd::Level;

use super::arena::{Arena, OnFault};
use super::facts::FirstHand;
use super::forfeits::Forfeit;
use super::in_step::{Answer, play_in_step};
use super::job::{GameLog, JobResult};
use super::lineup::{Lineup, Occupant};
use crate::cpu::accelerated;
use crate::error::{Error, Result};
use crate::game::seeds::PlayerSeed;
use crate::game::{Deal, GameResult, Match, Table, write_record};
use crate::rules::MAX_SEATS;
use crate::strategy::{Fault, Policy, SeatedPlayer};
use crate::threads::go_on_unless;

pub(super) struct ScalarEngine<'a> {
    arena: &'a Arena,
    halt: &'a AtomicBool,
    /// For each entrant, one for each seat that it can hold in a game.
    players: Vec<Box<dyn SeatedPlayer>>,
}

/// A game in progress, and what is noted of it besides its log.
struct Playing {
    game: Match,
    /// Blank unless the run counts facts.
    first_hand: FirstHand,
    forfeits: Vec<Forfeit>,
}

impl<'a> ScalarEngine<'a> {
    pub fn new(arena: &'a Arena, halt: &'a AtomicBool) -> Self {
        let seats = 0..arena.rules.players();
        let players = (arena.entrants.iter())
            .flat_map(|entrant| seats.clone().map(|copy| entrant.player(copy).new_player()));
        Self { arena, halt, players: players.collect() }
    }

    /// Plays `rounds` in each of `groups`, one game after another.
    pub fn play(&mut self, rounds: &[u64], groups: &[usize], result: &mut JobResult) -> Result<()> {
        // Dispatching gets the CPU's instructions for counting bits, which a portable build lacks.
        accelerated(
            Level::new(),
            #[inline(always)]
            || {
                // A group plays many rounds in a row, so that the CPU learns its players' branches.
                let mut deals = Vec::with_capacity(rounds.len());
                for &round in rounds {
                    deals.push(self.arena.dealer.deal(round, 0));
                }
                let (mut playing, mut later) = (self.start_game(&deals[0]), Vec::new());
                for &group in groups {
                    for (&round, deal) in rounds.iter().zip(&deals) {
                        later.clear();
                        self.play_round((round, group), (deal, &mut later), &mut playing, result)?;
                    }
                }
                Ok(())
            },
        )
    }

    /// Unless they are unpaired, the games of a round share its `first` deal and its `later` ones.
    #[inline(always)]
    fn play_round(
        &mut self,
        (round, group): (u64, usize),
        (first, later): (&Deal, &mut Vec<Deal>),
        playing: &mut Playing,
        result: &mut JobResult,
    ) -> Result<()> {
        let arena = self.arena;
        arena.tally_round(
            round,
            group,
            result,
            #[inline(always)]
            |lineup, log, result| {
                go_on_unless(self.halt)?;
                let own_dealer = lineup.own_dealer.as_deref();
                let own_deal = own_dealer.map(|dealer| dealer.deal(round, 0));
                playing.game.restart(own_deal.as_ref().unwrap_or(first));
                playing.forfeits.clear();
                self.check_in(lineup, playing, log);
                let deal = |hand: u32| {
                    if own_dealer.is_some() || hand as usize > later.len() {
                        later.truncate(hand as usize - 1);
                        later.push(arena.dealer_of(lineup).deal(round, hand));
                    }
                    later[hand as usize - 1]
                };
                self.play_on::<false>(lineup, playing, log, deal, None);
                self.count(lineup, playing, log, result)
            },
        )
    }

    /// Plays `rounds` in one group that has a policy, with the same results as one game after another.
    pub fn play_batch(
        &mut self,
        rounds: &[u64],
        group: usize,
        result: &mut JobResult,
    ) -> Result<()> {
        let (arena, mut games) = (self.arena, Vec::new());
        let deal = |lineup: &Lineup, round, hand| arena.dealer_of(lineup).deal(round, hand);
        for (lineup, mut log) in rounds.iter().flat_map(|&round| arena.games(group, round)) {
            let mut playing = self.start_game(&deal(lineup, log.round, 0));
            self.check_in(lineup, &mut playing, &mut log);
            games.push((lineup, playing, log));
        }
        play_in_step(
            &mut games,
            |(lineup, Playing { game, .. }, log)| {
                let seeds = lineup.seats[game.table.state().seat()].seeds;
                game.table.view(PlayerSeed::new(seeds, log.round, game.hand_number()))
            },
            |(lineup, playing, log), answer| {
                go_on_unless(self.halt)?;
                let round = log.round;
                Ok(self.play_on::<true>(
                    lineup,
                    playing,
                    log,
                    |hand| deal(lineup, round, hand),
                    answer,
                ))
            },
        )?;
        let mut games = games.into_iter();
        for &round in rounds {
            arena.tally_round(round, group, result, |lineup, log, result| {
                let playing;
                (_, playing, *log) = games.next().expect("each game of the round was played");
                self.count(lineup, &playing, log, result)
            })?;
        }
        Ok(())
    }

    fn start_game(&self, deal: &Deal) -> Playing {
        let (first_hand, forfeits) = Default::default();
        Playing { game: Match::new(&self.arena.rules, deal), first_hand, forfeits }
    }

    /// Plays until the game is over. With `IN_STEP` it stops when a policy has to choose, and returns that policy;
    /// the next call brings its `answer`.
    #[inline(always)]
    fn play_on<const IN_STEP: bool>(
        &mut self,
        lineup: &Lineup,
        Playing { game, first_hand, forfeits }: &mut Playing,
        log: &mut GameLog,
        mut deal: impl FnMut(u32) -> Deal,
        mut answer: Option<Answer>,
    ) -> Option<&'a Policy> {
        if !forfeits.is_empty() {
            return None;
        }
        let (arena, mut seats, mut seated_for) =
            (self.arena, [(0, PlayerSeed::default()); MAX_SEATS], None);
        while game.advance(&mut deal, |ended| note_hand(arena, lineup, ended, first_hand, log)) {
            let hand = game.hand_number();
            if seated_for.replace(hand) != Some(hand) {
                for (player, seat) in seats.iter_mut().zip(&lineup.seats) {
                    *player = (self.place_of(seat), PlayerSeed::new(seat.seeds, log.round, hand));
                }
            }
            let seat = game.table.state().seat();
            if IN_STEP
                && answer.is_none()
                && game.table.state().only_move().is_none()
                && let Some(policy) = &arena.player(&lineup.seats[seat]).policy
            {
                return Some(policy);
            }
            let (place, seed) = seats[seat];
            match answer.take().unwrap_or_else(|| self.players[place].choose(&game.table, seed)) {
                Ok(play) => game.table.play(play),
                Err(fault) => {
                    record(arena, lineup, &game.table, log);
                    forfeits.push(self.forfeit(game, seat, Some(log.round), fault, log));
                    return None;
                }
            }
        }
        log.result = *game.result();
        None
    }

    /// Adds a game's facts to `result`, or else its forfeits, if the run may go on after those.
    #[inline(always)]
    fn count(
        &self,
        lineup: &Lineup,
        Playing { first_hand, forfeits, .. }: &Playing,
        log: &GameLog,
        result: &mut JobResult,
    ) -> Result<()> {
        if forfeits.is_empty() {
            self.arena.tally_facts(log.round, lineup, (first_hand, log.result.winner()), result);
        } else {
            self.may_go_on(forfeits)?;
            forfeits.iter().for_each(|forfeit| forfeit.add_to(&mut result.forfeits));
        }
        Ok(())
    }

    #[inline]
    fn place_of(&self, seat: &Occupant) -> usize {
        seat.entrant * self.arena.rules.players() + seat.copy
    }

    /// Where faults are forfeits, notes one by each entrant that has been given up on.
    #[inline(always)]
    fn check_in(&mut self, lineup: &Lineup, playing: &mut Playing, log: &mut GameLog) {
        if self.arena.setup.on_fault == OnFault::Stop {
            return;
        }
        for (number, seat) in lineup.seats.iter().enumerate() {
            let (place, entrant) = (self.place_of(seat), &self.arena.entrants[seat.entrant]);
            if seat.copy < entrant.players().len()
                && !log.forfeits[log.seating.member(number)]
                && let Err(fault) = self.players[place].check_in(&self.arena.rules)
            {
                playing.forfeits.push(self.forfeit(&playing.game, number, None, fault, log));
            }
        }
    }

    /// Logs a forfeit by `seat`. If one entrant is left it wins, and if several are they tie.
    #[cold]
    fn forfeit(
        &self,
        game: &Match,
        seat: usize,
        round: Option<u64>,
        fault: Fault,
        log: &mut GameLog,
    ) -> Forfeit {
        let leader =
            if game.hand_number() == 0 { game.table.leader() as u8 } else { game.result().leader };
        log.forfeits[log.seating.member(seat)] = true;
        let member = |side: u8| log.seating.member(side.into());
        let mut left = (0..self.arena.rules.sides() as u8).filter(|&it| !log.forfeits[member(it)]);
        let winner = left.next().filter(|&first| left.all(|side| member(side) == member(first)));
        log.result = GameResult { winner, leader, ..GameResult::default() };
        Forfeit::new(&self.arena.entrants[log.entrant(seat)].spec.label, round, fault)
    }

    fn may_go_on(&self, forfeits: &[Forfeit]) -> Result<()> {
        match self.arena.setup.on_fault {
            OnFault::Forfeit => Ok(()),
            OnFault::ForfeitWhilePlaying if !forfeits.iter().any(Forfeit::is_unplayed) => Ok(()),
            _ => Err(Error::player(
                forfeits.iter().map(Forfeit::to_string).collect::<Vec<_>>().join("\n"),
            )),
        }
    }
}

/// Notes what the run wants to know of a hand that has `ended`.
#[inline(always)]
fn note_hand(
    arena: &Arena,
    lineup: &Lineup,
    ended: &Table,
    first: &mut FirstHand,
    log: &mut GameLog,
) {
    if arena.setup.counts_play_stats {
        log.stats.add_hand(ended);
    }
    if ended.start().hand_number == 0 && !arena.facts.is_empty() {
        *first = FirstHand::of(ended);
    }
    record(arena, lineup, ended, log);
}

#[inline(always)]
fn record(arena: &Arena, lineup: &Lineup, table: &Table, log: &mut GameLog) {
    if arena.setup.logs_records {
        let label = |seat: &Occupant| arena.player(seat).spec.label.as_str();
        let players: ArrayVec<&str, MAX_SEATS> = lineup.seats.iter().map(label).collect();
        log.records += &(write_record(table, &players, Some((log.round, log.game)), 0) + "\n");
    }
}
