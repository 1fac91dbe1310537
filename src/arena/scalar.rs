//! Rounds on the scalar engine, which plays any strategy by any rules.

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Level, dispatch};

use super::Arena;
use super::job::{GameLog, Harvest, Job, OnFault};
use super::tally::Totals;
use crate::error::{Error, Result};
use crate::game::seeds::{Key, Luck};
use crate::game::{Deal, Dealer, GameResult, Record, Scoresheet, Table};
use crate::rules::MOST_SEATS;
use crate::strategy::{Fault, Player};

pub(super) struct ScalarEngine<'a> {
    arena: &'a Arena,
    halt: &'a AtomicBool,
    /// For each strategy, one for each seat that it can hold in a game.
    players: Vec<Box<dyn Player>>,
    /// By pairing and game.
    lineups: Vec<Vec<Lineup>>,
}

/// What is the same in every round about one game of a pairing.
struct Lineup {
    /// By seat, as places in the engine's players.
    players: [usize; MOST_SEATS],
    /// For the pairing's first strategy and its second.
    luck_keys: [Key; 2],
    /// In an unpaired run, the dealer of this game alone.
    own_dealer: Option<Dealer>,
}

impl<'a> ScalarEngine<'a> {
    pub fn new(arena: &'a Arena, halt: &'a AtomicBool) -> Self {
        let seats = arena.plan.rules.players();
        let players = arena
            .entrants
            .iter()
            .flat_map(|entrant| (0..seats).map(|_| entrant.new_player()))
            .collect();
        let lineup = |pairing: usize, game: usize| {
            let strategy = |seat| arena.pairings[pairing][arena.seatings[game].holder(seat)];
            let copies_before =
                |seat| (0..seat).filter(|&earlier| strategy(earlier) == strategy(seat)).count();
            let labels = (0..seats).map(|seat| arena.label(strategy(seat)));
            Lineup {
                players: std::array::from_fn(|seat| strategy(seat) * seats + copies_before(seat)),
                luck_keys: arena.luck_keys(pairing, game),
                own_dealer: arena.plan.unpaired.then(|| arena.dealer.unpaired(labels)),
            }
        };
        let games = 0..arena.seatings.len();
        let lineups = (0..arena.pairings.len())
            .map(|pairing| games.clone().map(|game| lineup(pairing, game)).collect());
        Self { arena, halt, players, lineups: lineups.collect() }
    }

    /// Plays `rounds` in each of `pairings`.
    pub fn play(
        &mut self,
        rounds: &[u64],
        pairings: &[usize],
        job: &Job,
        harvest: &mut Harvest,
    ) -> Result<()> {
        // Dispatching gets the CPU's instructions for counting bits, which a portable build lacks.
        dispatch!(Level::new(), _ => {
            for &round in rounds {
                let deal = self.arena.dealer.deal(round, 0);
                for &pairing in pairings {
                    self.play_fixture(round, &deal, pairing, job, harvest)?;
                }
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn play_fixture(
        &mut self,
        round: u64,
        deal: &Deal,
        pairing: usize,
        job: &Job,
        harvest: &mut Harvest,
    ) -> Result<()> {
        let arena = self.arena;
        let (mut half_points, mut leader_half_points) = (0, 0);
        let tally = &mut harvest.tallies[pairing - job.pairings.start];
        for (game, lineup) in self.lineups[pairing].iter().enumerate() {
            if self.halt.load(Ordering::Relaxed) {
                return Err(Error::failure("the run was stopped"));
            }
            let mut log = arena.blank_log(round, pairing, game);
            let mut referee = Referee { arena, lineup, players: &mut self.players, log: &mut log };
            if let Err(report) = referee.play_game(deal) {
                match arena.setup.on_fault {
                    OnFault::Stop => return Err(Error::failure(report)),
                    OnFault::Forfeit => harvest.faults.push(report),
                }
            }
            let totals = totals_of(&log);
            tally.totals += totals;
            half_points += totals.half_points as u32;
            let leading_side = arena.plan.rules.side_of(log.result.leader.into());
            leader_half_points += log
                .result
                .winner
                .map_or(1, |side| 2 * u32::from(usize::from(side) == leading_side));
            if arena.setup.logs_games || arena.setup.logs_records {
                harvest.games.push(log);
            }
        }
        tally.first.add(round, half_points);
        tally.leader.add(round, leader_half_points);
        Ok(())
    }
}

/// Sees one game through, and fills in its log.
struct Referee<'a> {
    arena: &'a Arena,
    lineup: &'a Lineup,
    players: &'a mut [Box<dyn Player>],
    log: &'a mut GameLog,
}

impl Referee<'_> {
    /// Fails with the report of a fault, having logged the game as forfeited.
    #[inline(always)]
    fn play_game(&mut self, shared_deal: &Deal) -> Result<(), String> {
        let (rules, round) = (&self.arena.plan.rules, self.log.round);
        let mut sheet = Scoresheet::default();
        while let Some(start) = sheet.next_hand() {
            let hand = sheet.result().hands;
            let own_deal;
            let deal = match (&self.lineup.own_dealer, hand) {
                (None, 0) => shared_deal,
                (own_dealer, _) => {
                    own_deal = own_dealer.as_ref().unwrap_or(&self.arena.dealer).deal(round, hand);
                    &own_deal
                }
            };
            let mut table = Table::new(rules, deal, start);
            if hand == 0 && self.arena.setup.on_fault == OnFault::Forfeit && self.mark_withdrawn() {
                self.award_forfeit(&sheet, &table);
                return Ok(());
            }
            let played = self.play_hand(&mut table, hand);
            if self.arena.setup.logs_records {
                self.record(&table);
            }
            if let Err(fault) = played {
                return Err(self.report(&fault, &sheet, &table));
            }
            sheet.enter(&table);
        }
        self.log.result = *sheet.result();
        if self.arena.setup.on_fault == OnFault::Forfeit {
            self.lineup.players[..rules.players()]
                .iter()
                .for_each(|&player| self.players[player].game_over());
        }
        Ok(())
    }

    #[inline(always)]
    fn play_hand(&mut self, table: &mut Table, hand: u32) -> Result<(), Fault> {
        let [first, second] = self.lineup.luck_keys;
        let luck =
            [Luck::new(first, self.log.round, hand), Luck::new(second, self.log.round, hand)];
        while !table.position().is_over() {
            let seat = table.position().seat();
            self.players[self.lineup.players[seat]]
                .take_turn(table, luck[self.log.seating.holder(seat)])?;
        }
        Ok(())
    }

    /// Marks a forfeit by each strategy that has withdrawn, and tells whether any has.
    fn mark_withdrawn(&mut self) -> bool {
        for seat in 0..self.arena.plan.rules.players() {
            self.log.forfeits[self.log.seating.holder(seat)] |=
                self.players[self.lineup.players[seat]].has_withdrawn();
        }
        self.log.forfeits.contains(&true)
    }

    /// Gives the game to the first side that hasn't forfeited, if there is one.
    fn award_forfeit(&mut self, sheet: &Scoresheet, table: &Table) {
        let GameLog { result, forfeits, seating, .. } = self.log;
        let winner =
            (0..table.rules().sides() as u8).find(|&side| !forfeits[seating.holder(side.into())]);
        let leader =
            if sheet.result().hands == 0 { table.leader() as u8 } else { sheet.result().leader };
        *result = GameResult { winner, leader, ..GameResult::default() };
    }

    #[cold]
    fn report(&mut self, fault: &str, sheet: &Scoresheet, table: &Table) -> String {
        let holder = self.log.seating.holder(table.position().seat());
        self.log.forfeits[holder] = true;
        self.award_forfeit(sheet, table);
        let label = self.arena.label(self.log.pair[holder]);
        let mut report = format!("round {}: {label} {fault}", self.log.round);
        let player = &self.players[self.lineup.players[table.position().seat()]];
        if self.arena.setup.on_fault == OnFault::Forfeit && player.has_withdrawn() {
            report += &format!(
                "\n{label} has failed too often in a row, and forfeits the rest unplayed."
            );
        }
        report
    }

    fn record(&mut self, table: &Table) {
        let GameLog { round, game, pair, seating, .. } = *self.log;
        let players = (0..table.rules().players())
            .map(|seat| self.arena.label(pair[seating.holder(seat)]).to_owned());
        let record = Record {
            table: table.clone(),
            players: players.collect(),
            round: Some(round),
            game: Some(game),
        };
        self.log.records += &record.to_json();
        self.log.records.push('\n');
    }
}

/// One game's part in its pairing's totals.
#[inline(always)]
fn totals_of(log: &GameLog) -> Totals {
    let (result, half_points) = (&log.result, log.half_points());
    let led = 1 - log.seating.holder(result.leader.into()) as u64;
    Totals {
        half_points,
        ties: half_points % 2,
        games_led: led,
        half_points_leading: led * half_points,
        points: log.points(),
        forfeits: log.forfeits.map(u64::from),
        finished: (result.hands > 0).into(),
        hands: result.hands.into(),
        blocked_hands: result.blocked_hands.into(),
        tiles: result.tiles.into(),
    }
}
