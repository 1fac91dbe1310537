//! Setting a block up from new deals, and playing it.

use super::SEATS;
use super::block::{Block, Needs, order_bits};
use super::deal::Deals;
use super::lanes::column::{BLOCK, Column};
use super::layout::line::CLOSED;
use super::lead::ForcedLead;
use super::policy::LanePlayer;
use super::scoring::finish::Finishes;
use super::tile::bits::words_for;
use crate::game::Scoresheet;
use crate::game::seeds::PlayerSeed;
use crate::rules::{Lead, MAX_SEATS, Rules};

/// A hand that is to be played.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// Its game's place in the caller's list.
    pub game: u16,
    /// Its place among the deals.
    pub deal: u16,
    /// The real seat that leads it.
    pub leader: u16,
    /// How many turns after the deal's own leader that seat plays.
    shift: u16,
}

impl Deals {
    /// The hand that is played from a `deal` if `leader` is given the lead, and else as a first hand.
    #[inline]
    pub fn entry(&self, rules: &Rules, game: u16, deal: u16, leader: Option<usize>) -> Entry {
        let first = self.leader(deal.into());
        let leader = leader.unwrap_or(first);
        let shift = rules.turns_between(first, leader);
        Entry { game, deal, leader: leader as u16, shift: shift as u16 }
    }
}

impl Block {
    /// Loads each of `deals` as the only hand of a game that [keeps no totals](super::keeps_totals).
    pub fn load_all(&mut self, deals: &Deals) {
        let (rules, count) = (self.games.rules, deals.count);
        let copy = |to: &mut Column, from: &Column| to.0[..count].copy_from_slice(&from.0[..count]);
        for word in 0..words_for(&rules) {
            for (to, from) in
                self.games.columns.hands[..rules.players()].iter_mut().zip(&deals.hands)
            {
                copy(&mut to[word], &from[word]);
            }
        }
        self.load_boneyards(deals, copy);
        self.games.count = count;
    }

    /// Loads at most a [`BLOCK`] of `entries`, each turned round to its leader, for these `players`, with the `sheet` of each one's game.
    pub fn load<'a>(
        &mut self,
        deals: &Deals,
        entries: &[Entry],
        players: &[&dyn LanePlayer],
        sheet: impl Fn(Entry) -> &'a Scoresheet,
    ) {
        let (rules, games) = (self.games.rules, &mut self.games.columns);
        for (later, hand) in games.hands[..rules.players()].iter_mut().enumerate() {
            for (word, hand) in hand[..words_for(&rules)].iter_mut().enumerate() {
                let dealt =
                    [0, 1, 2, 3].map(|shift| &deals.hands[rules.seat_later(later, shift)][word]);
                gather(hand, entries, |it| {
                    dealt[usize::from(it.shift) % SEATS].0[usize::from(it.deal) % BLOCK]
                });
            }
        }
        let needs_scores = Needs::of(players, &rules).scores(&rules);
        for later in (0..rules.sides()).filter(|_| needs_scores) {
            let side = |entry: Entry| rules.side_of(rules.seat_later(entry.leader.into(), later));
            gather(&mut games.scores[later], entries, |entry| {
                sheet(entry).result().scores[side(entry) % MAX_SEATS]
            });
        }
        if rules.has_stakes() {
            gather(&mut games.stakes, entries, |it| {
                let start = sheet(it).start();
                rules.stakes(start.hand_number, start.carried)
            });
        }
        self.load_boneyards(deals, |to, from| {
            to.gather(from, entries.iter().map(|it| it.deal.into()))
        });
        self.games.count = entries.len();
    }

    fn load_boneyards(&mut self, deals: &Deals, copy: impl Fn(&mut Column, &Column)) {
        let (rules, games) = (self.games.rules, &mut self.games.columns);
        for word in (0..words_for(&rules)).filter(|_| rules.drawable() > 0) {
            copy(&mut games.boneyard[word], &deals.boneyard[word]);
            for (to, from) in games.order[..order_bits(&rules)].iter_mut().zip(&deals.order) {
                copy(&mut to[word], &from[word]);
            }
        }
    }

    /// Plays the hands that were loaded, with `players` by seat from the leader's. Unless `lead` governs them, any tile may be led.
    ///
    /// `player_seed` gives the stream of such a seat in the hand at some place in the block.
    pub fn play(
        &mut self,
        players: &[&dyn LanePlayer],
        lead_governs: bool,
        player_seed: impl Fn(usize, usize) -> PlayerSeed,
        finishes: &mut Finishes,
    ) {
        let (rules, count) = (self.games.rules, self.games.count);
        (self.games.needs, self.games.awaits_lead) = (Needs::of(players, &rules), true);
        self.games.leader = 0;
        let games = &mut self.games.columns;
        games.ends.iter_mut().for_each(|end| end.0[..count].fill(CLOSED));
        let history =
            games.voids[..rules.players()].iter_mut().chain(&mut games.opened[..rules.players()]);
        for tiles in history.filter(|_| self.games.needs.history).chain([&mut games.laid]) {
            tiles[..words_for(&rules)].iter_mut().for_each(|word| word.0[..count].fill(0));
        }
        let is_seeded =
            |&side: &usize| players[side..].iter().step_by(rules.sides()).any(|it| it.is_random());
        for side in (0..rules.sides()).filter(is_seeded) {
            for (at, word) in games.player_seeds[side].0[..count].iter_mut().enumerate() {
                *word = player_seed(side, at).0;
            }
        }
        let is_forced = lead_governs && rules.lead != Lead::Any;
        let opener = if is_forced { &ForcedLead } else { players[0] };
        self.play_out(opener, players, false, &mut |_, _| {}, finishes);
    }
}

fn gather(column: &mut Column, entries: &[Entry], word: impl Fn(Entry) -> u32) {
    column.0.iter_mut().zip(entries).for_each(|(to, &entry)| *to = word(entry));
}
