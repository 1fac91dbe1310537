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
use crate::game::{Dealer, Draws, Encoder, Game, Match, Move, View};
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
    /// Each game has one of them. With none, the learner plays every seat.
    pub opponents: Vec<PlayerFactory>,
    /// It has one of the two seats of the learner's side.
    pub partner: Option<PlayerFactory>,
    pub stop: Arc<AtomicBool>,
}

impl EnvSetup {
    /// The opponents, and then any partner.
    pub fn others(&self) -> impl Iterator<Item = &PlayerFactory> {
        self.opponents.iter().chain(&self.partner)
    }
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
    /// The plays of this game's finished hands, from which a copy of it is made.
    moves: Vec<Move>,
    game: Match,
    /// Those of the hand on the table, as far as it has been observed.
    draws: Draws,
}

/// Some games that one thread plays at a time, with their own opponents and partner.
pub(crate) struct Slots {
    slots: Vec<Slot>,
    /// For each of the [others](EnvSetup::others), two for each seat, since a mixed pair changes places.
    others: Vec<Box<dyn SeatedPlayer>>,
}

impl Slots {
    /// The slots with these `numbers`, before their first games.
    pub fn new(env: &EnvSetup, numbers: Range<usize>) -> Self {
        let game = Match::new(&env.rules, &env.dealer.deal(0, 0));
        let slot = |number| {
            let (begun, unasked, seed, moves, draws) = Default::default();
            Slot { number, begun, unasked, seed, moves, game: game.clone(), draws }
        };
        let places = 0..2 * env.rules.players();
        let seated =
            env.others().flat_map(|it| places.clone().map(|at| it.player(at).new_player()));
        Self { slots: numbers.map(slot).collect(), others: seated.collect() }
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
        let (first, Self { slots, others }) = (self.slots[0].number, self);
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
                            (Some(answer), _) => {
                                slot.game.table.play(slot.others_move(env, answer)?)
                            }
                            (None, Some(_)) if waiting.get(slot.number) == Some(&true) => {}
                            (None, Some(actions)) => {
                                slot.act(env, actions[slot.number], &mut rows, row)
                            }
                            (None, None) => slot.begin(env),
                        }
                        let policy = slot.advance(env, others, &mut rows, row)?;
                        if policy.is_none() {
                            rows.observe(
                                row,
                                &slot.game.table.view(PlayerSeed::default()),
                                &mut slot.draws,
                            );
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

    /// What the seat to move can see in each game.
    pub fn views(&self) -> impl Iterator<Item = View<'_>> {
        self.slots.iter().map(Slot::view)
    }

    /// A copy of the game in its `nth` slot.
    pub fn game(&self, env: &EnvSetup, nth: usize) -> Game {
        let slot = &self.slots[nth];
        let mut game = Game::new(env.rules, slot.seed);
        for play in slot.plays() {
            game.play(play).expect("a game's own moves replay");
        }
        game
    }
}

impl Slot {
    #[inline(always)]
    fn view(&self) -> View<'_> {
        let (hand, seat) = (self.game.hand_number(), self.game.table.state().seat());
        self.game.table.view(PlayerSeed::of_seat(self.seed, hand, seat))
    }

    #[inline(always)]
    fn begin(&mut self, env: &EnvSetup) {
        self.seed = env.seeds.number(self.number as u64).number(self.begun).rng_state()[0];
        (self.begun, self.unasked) = (self.begun + 1, self.unasked + 1);
        self.moves.clear();
        self.draws = Draws::default();
        self.game.restart(&env.dealer.reseeded(self.seed).deal(0, 0));
    }

    /// Whether a seat has a tile to lay, once any draws, passes and deals are made.
    #[inline(always)]
    fn goes_on(&mut self, env: &EnvSetup) -> bool {
        self.game.advance(
            #[inline(always)]
            |hand| env.dealer.reseeded(self.seed).deal(0, hand),
            #[inline(always)]
            |ended| {
                if env.rules.is_match() {
                    self.moves.extend(ended.plays());
                    self.draws = Draws::default();
                }
            },
        )
    }

    /// Every tile that has been laid in this game, which goes on.
    fn plays(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().copied().chain(self.game.table.plays())
    }

    #[inline(always)]
    fn act(&mut self, env: &EnvSetup, action: usize, rows: &mut Rows, row: usize) {
        if let Some(play) =
            env.encoder.to_move(&self.game.table.view(PlayerSeed::default()), action)
        {
            return self.game.table.play(play);
        }
        let (loser, others) = (self.game.table.state().side(), env.rules.sides() - 1);
        rows.end(row, |side| if side == loser { 0.0 } else { 1.0 / others as f32 });
        self.begin(env);
    }

    /// Plays on until the learner has a choice, or else a policy does, which it then returns.
    #[inline(always)]
    fn advance<'a>(
        &mut self,
        env: &'a EnvSetup,
        others: &mut [Box<dyn SeatedPlayer>],
        rows: &mut Rows,
        row: usize,
    ) -> Result<Option<&'a Policy>> {
        loop {
            while self.goes_on(env) {
                if let Some(only) = self.game.table.state().only_move() {
                    self.game.table.play(only);
                    continue;
                }
                let Some((other, place)) = self.other_to_move(env) else {
                    self.unasked = 0;
                    return Ok(None);
                };
                go_on_unless(&env.stop)?;
                if let Some(policy) = &other.policy {
                    return Ok(Some(policy));
                }
                let answer = others[place].decide(&self.game.table, self.view().player_seed());
                self.game.table.play(self.others_move(env, answer)?);
            }
            let (winner, tie) = (self.game.result().winner(), 1.0 / env.rules.sides() as f32);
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

    /// The opponent or partner whose turn it is, and its place among the seated ones. The learner takes each side in turn.
    #[inline(always)]
    fn other_to_move<'a>(&self, env: &'a EnvSetup) -> Option<(&'a PlayerFactory, usize)> {
        if env.opponents.is_empty() {
            return None;
        }
        let state = self.game.table.state();
        // The seed picks the first side, so that one game that is seeded afresh each time isn't stuck with one.
        let first = usize::from(env.seeds.rng_state()[0] as u16);
        let (turn, sides) = (first + self.number + self.begun as usize, env.rules.sides());
        let drawn = (self.seed >> 32) as usize % env.opponents.len();
        // Which of its side's two players has this seat. They change places once the learner has had every side.
        let member = (state.seat() / 2 + turn / sides) % 2;
        let (nth, other) = match state.side() == turn % sides {
            true => (env.opponents.len(), env.partner.as_ref().filter(|_| member == 1)?),
            false => (drawn, &env.opponents[drawn]),
        };
        Some((other.player(member), 2 * (nth * env.rules.players() + state.seat()) + member))
    }

    fn others_move(&self, env: &EnvSetup, answer: Answer) -> Result<Move> {
        answer.map_err(|fault| {
            let label = self.other_to_move(env).map_or("", |it| &it.0.spec.label);
            Error::player(format_args!("game {}: {label} {fault}", self.number))
        })
    }
}
