//! Any games, played a hand at a time, with the scalar rules keeping the score between hands.

use super::{Rounds, VectorEngine};
use crate::cpu::accelerated;
use crate::engine::facts::FirstHand;
use crate::game::Scoresheet;
use crate::game::seeds::PlayerSeed;
use crate::rules::MAX_SEATS;
use crate::simd::{BLOCK, Entry, LanePlayer};

impl<'a> VectorEngine<'a> {
    /// Plays the rounds with these `numbers` to their end, and leaves what came of each game in `rounds`.
    pub(super) fn play_games(&mut self, numbers: &[u64], group: usize, rounds: &mut Rounds<'a>) {
        let (arena, lineups) = (self.arena, &self.arena.lineups[group]);
        rounds.games.clear();
        for &round in numbers {
            rounds.games.extend(arena.round(group, round).iter().map(|lineup| (round, lineup)));
        }
        let count = rounds.games.len();
        rounds.sheets.clear();
        rounds.sheets.resize(count, Scoresheet::default());
        rounds
            .first_hands
            .resize(count * usize::from(!arena.facts.is_empty()), FirstHand::default());
        rounds.play_stats.clear();
        rounds
            .play_stats
            .resize(count * usize::from(arena.setup.counts_play_stats), Default::default());
        rounds.going.extend(0..count as u16);
        rounds.hand = 0;
        while !rounds.going.is_empty() {
            self.deal(rounds, lineups.len());
            let sorted = std::mem::take(&mut self.sorted);
            for (turned, by_lead) in lineups.iter().zip(sorted.lists.chunks(2)) {
                let players = arena.lane_players(turned);
                for (entries, lead_governs) in by_lead.iter().zip([false, true]) {
                    for block in entries.chunks(BLOCK) {
                        self.play_hands(rounds, block, &players, lead_governs);
                    }
                }
            }
            (self.sorted, rounds.hand) = (sorted, rounds.hand + 1);
            match arena.rules.is_match() {
                true => rounds.going.retain(|&it| !rounds.sheets[usize::from(it)].is_over()),
                false => rounds.going.clear(),
            }
        }
    }

    /// Deals the next hand of each game that goes on, and sorts them by their seating from the leader, and then by whether the rule `lead` governs them.
    fn deal(&mut self, rounds: &mut Rounds, seatings: usize) {
        let Rounds { games, sheets, going, hand, .. } = rounds;
        let (arena, game_at) = (self.arena, |game: u16| games[usize::from(game)]);
        let share_a_deal =
            |one: u16, other: u16| !arena.is_unpaired & (game_at(one).0 == game_at(other).0);
        let mut dealt = going.clone();
        dealt.dedup_by(|one, other| share_a_deal(*one, *other));
        self.deals.deal(dealt.iter().map(|&game| {
            let (round, lineup) = game_at(game);
            arena.dealer_of(lineup).seed(round, *hand)
        }));

        let mut deal = 0;
        let entry = |&game: &u16| {
            deal += u16::from(dealt.get(usize::from(deal) + 1) == Some(&game));
            let leader = if *hand == 0 { None } else { sheets[usize::from(game)].next_leader() };
            let entry = self.deals.entry(&arena.rules, game, deal, leader);
            let turned = game_at(game).1.turned[usize::from(entry.leader) % MAX_SEATS];
            (2 * turned + usize::from(leader.is_none()), entry)
        };
        self.sorted.fill(2 * seatings, going.iter().map(entry));
    }

    /// Plays one block of hands, with `players` by seat from the leader, and enters them on their sheets.
    fn play_hands(
        &mut self,
        rounds: &mut Rounds,
        entries: &[Entry],
        players: &[&dyn LanePlayer],
        lead_governs: bool,
    ) {
        let (rules, hand) = (&self.arena.rules, rounds.hand);
        let player_seed = |later: usize, at: usize| {
            let (round, lineup) = rounds.games[usize::from(entries[at].game)];
            let seat = rules.seat_later(entries[at].leader.into(), later);
            PlayerSeed::new(lineup.seats[seat].seeds, round, hand)
        };
        let sheet = |entry: Entry| &rounds.sheets[usize::from(entry.game)];
        self.block.load(&self.deals, entries, players, sheet);
        self.block.play(players, lead_governs, player_seed, &mut self.finishes);
        let finishes = &self.finishes;
        if hand == 0 && !rounds.first_hands.is_empty() {
            for (entry, finish) in entries.iter().zip(&finishes.hands) {
                let opening = Some(finish.opening(rules));
                rounds.first_hands[usize::from(entry.game)] =
                    FirstHand { opening, ..self.first_hand(entry.deal.into()) };
            }
        }
        accelerated(
            self.level,
            #[inline(always)]
            || {
                for (at, entry) in entries.iter().enumerate() {
                    let (sheet, leader) =
                        (&mut rounds.sheets[usize::from(entry.game)], entry.leader.into());
                    let outcome = finishes.outcome(at, rules, leader, &sheet.start());
                    sheet.enter_outcome(rules, &outcome, leader, finishes.hands[at].tiles());
                    if let Some(stats) = rounds.play_stats.get_mut(usize::from(entry.game)) {
                        stats.add_scores(rules, &outcome);
                    }
                }
            },
        );
    }
}
