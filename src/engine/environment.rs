//! Games that wait for a learner's actions, and start again as soon as they end.

mod saved;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use fearless_simd::Level;

pub(crate) use saved::SavedSlot;

use super::in_step::{Answer, play_in_step};
use super::step::Rows;
use crate::cpu::accelerated;
use crate::error::{Error, Result, bail};
use crate::game::seeds::{PlayerSeed, SeedSequence};
use crate::game::{Action, Dealer, Encoder, Game, Move, Scoresheet, Start, Table, View};
use crate::rules::Rules;
use crate::strategy::{PlayerFactory, Policy, SeatedPlayer};
use crate::threads::go_on_unless;

/// After so many games in a row that ask nothing, the rules are taken to leave no choice.
const MOST_SKIPPED: u32 = 10_000;

/// What all the games share.
pub(crate) struct EnvSetup {
    pub rules: Rules,
    pub encoder: Encoder,
    pub dealer: Dealer,
    pub seeds: SeedSequence,
    pub opponent: Option<PlayerFactory>,
    pub stop: Arc<AtomicBool>,
}

/// One game after another.
struct Slot {
    /// Its place among all the slots, and how many games it has begun.
    number: usize,
    begun: u64,
    /// How many of those in a row have asked nothing.
    unasked: u32,
    /// The seed of a [`Game`] that has the same deals.
    seed: u64,
    sheet: Scoresheet,
    /// The plays of this game's finished hands, from which a copy of it is made.
    moves: Vec<Move>,
    table: Table,
}

/// Some games that one thread plays at a time, with their own opponents.
pub(crate) struct Slots {
    slots: Vec<Slot>,
    /// Two for each seat, since a mixed pair changes places.
    opponents: Vec<Box<dyn SeatedPlayer>>,
}

impl Slots {
    /// The slots with these `numbers`, before their first games.
    pub fn new(env: &EnvSetup, numbers: Range<usize>) -> Self {
        let table = Table::new(&env.rules, &env.dealer.deal(0, 0), Start::default());
        let slot = |number| {
            let (begun, unasked, seed, sheet, moves) = Default::default();
            Slot { number, begun, unasked, seed, sheet, moves, table: table.clone() }
        };
        let seated = |opponent: &PlayerFactory| {
            (0..2 * env.rules.players()).map(|place| opponent.player(place).new_player()).collect()
        };
        Self {
            slots: numbers.map(slot).collect(),
            opponents: env.opponent.as_ref().map_or(Vec::new(), seated),
        }
    }

    /// Takes each game's action, or with none deals afresh, and plays on until the learner has a choice in each.
    ///
    /// An illegal action forfeits its game. One that is `waiting` takes none.
    pub fn step(
        &mut self,
        env: &EnvSetup,
        actions: Option<&[usize]>,
        waiting: &[bool],
        mut rows: Rows,
    ) -> Result<()> {
        let (first, Self { slots, opponents }) = (self.slots[0].number, self);
        accelerated(
            Level::new(),
            #[inline(always)]
            || {
                play_in_step(
                    slots,
                    Slot::view,
                    #[inline(always)]
                    |slot, answer| {
                        let row = slot.number - first;
                        match (answer, actions) {
                            (Some(answer), _) => slot.table.play(slot.opponents_move(env, answer)?),
                            (None, Some(_)) if waiting.get(slot.number) == Some(&true) => {}
                            (None, Some(actions)) => {
                                slot.act(env, actions[slot.number], &mut rows, row)
                            }
                            (None, None) => slot.begin(env),
                        }
                        let policy = slot.advance(env, opponents, &mut rows, row)?;
                        if policy.is_none() {
                            rows.observe(row, &slot.view());
                        }
                        Ok(policy)
                    },
                )
            },
        )
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// A copy of the game in its `nth` slot.
    pub fn game(&self, env: &EnvSetup, nth: usize) -> Game {
        let slot = &self.slots[nth];
        let mut game = Game::new(env.rules, slot.seed);
        for play in slot.moves.iter().copied().chain(plays(&slot.table)) {
            game.play(play).expect("a game's own moves replay");
        }
        game
    }
}

impl Slot {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        let (hand, seat) = (self.table.start().hand_number, self.table.state().seat());
        self.table.view(PlayerSeed::of_seat(self.seed, hand, seat))
    }

    #[inline(always)]
    fn begin(&mut self, env: &EnvSetup) {
        self.seed = env.seeds.number(self.number as u64).number(self.begun).rng_state()[0];
        (self.begun, self.unasked) = (self.begun + 1, self.unasked + 1);
        self.sheet = Scoresheet::default();
        self.moves.clear();
        self.deal(env, Start::default());
    }

    #[inline(always)]
    fn deal(&mut self, env: &EnvSetup, start: Start) {
        let deal = env.dealer.reseeded(self.seed).deal(0, start.hand_number);
        self.table = Table::new(&env.rules, &deal, start);
    }

    /// Scores the hand that has ended, and tells whether its game has another.
    #[inline(always)]
    fn deal_next_hand(&mut self, env: &EnvSetup) -> bool {
        self.sheet.enter(self.table.state(), self.table.leader());
        let Some(start) = self.sheet.next_hand() else { return false };
        self.moves.extend(plays(&self.table));
        self.deal(env, start);
        true
    }

    #[inline(always)]
    fn act(&mut self, env: &EnvSetup, action: usize, rows: &mut Rows, row: usize) {
        if let Some(play) = env.encoder.to_move(&self.table.view(PlayerSeed::default()), action) {
            return self.table.play(play);
        }
        let (loser, others) = (self.table.state().side(), env.rules.sides() - 1);
        rows.end(row, |side| if side == loser { 0.0 } else { 1.0 / others as f32 });
        self.begin(env);
    }

    /// Plays on until the learner has a choice, or else an opposing policy does, which it then returns.
    #[inline(always)]
    fn advance<'a>(
        &mut self,
        env: &'a EnvSetup,
        opponents: &mut [Box<dyn SeatedPlayer>],
        rows: &mut Rows,
        row: usize,
    ) -> Result<Option<&'a Policy>> {
        loop {
            while self.table.skip_to_play() {
                if let Some(only) = self.table.state().only_move() {
                    self.table.play(only);
                    continue;
                }
                let Some((opponent, place)) = self.opponent_to_move(env) else {
                    self.unasked = 0;
                    return Ok(None);
                };
                go_on_unless(&env.stop)?;
                if let Some(policy) = &opponent.policy {
                    return Ok(Some(policy));
                }
                let answer = opponents[place].decide(&self.table, self.view().player_seed());
                self.table.play(self.opponents_move(env, answer)?);
            }
            if self.deal_next_hand(env) {
                continue;
            }
            let (winner, tie) = (self.sheet.result().winner(), 1.0 / env.rules.sides() as f32);
            match self.unasked {
                0 => rows.end(row, |side| winner.map_or(tie, |winner| f32::from(winner == side))),
                MOST_SKIPPED.. => bail!(
                    "by {}, the learner had no choice to make in {MOST_SKIPPED} games",
                    env.rules.title()
                ),
                _ => {}
            }
            self.begin(env);
        }
    }

    /// The opponent whose turn it is, and its place among the seated ones. The learner takes each side in turn.
    #[inline(always)]
    fn opponent_to_move<'a>(&self, env: &'a EnvSetup) -> Option<(&'a PlayerFactory, usize)> {
        let (opponent, state) = (env.opponent.as_ref()?, self.table.state());
        // The seed picks the first side, so that one game that is seeded afresh each time isn't stuck with one.
        let first = usize::from(env.seeds.rng_state()[0] as u16);
        let (turn, sides) = (first + self.number + self.begun as usize, env.rules.sides());
        let member = (state.seat() / 2 + turn / sides) % 2;
        (state.side() != turn % sides).then(|| (opponent.player(member), 2 * state.seat() + member))
    }

    fn opponents_move(&self, env: &EnvSetup, answer: Answer) -> Result<Move> {
        answer.map_err(|fault| {
            let label = self.opponent_to_move(env).map_or("", |it| &it.0.spec.label);
            Error::player(format_args!("game {}: {label} {fault}", self.number))
        })
    }
}

fn plays(table: &Table) -> impl Iterator<Item = Move> {
    table.history().iter().filter_map(|event| match event.action() {
        Action::Play(play) => Some(play),
        Action::Draw | Action::Pass => None,
    })
}
