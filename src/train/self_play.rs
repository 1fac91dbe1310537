//! Playing games to learn from.
//!
//! At each decision the best two moves are both tried on the real deal, as far as that seat's next
//! decision, whose rating is their target. The two share the luck of the deal, so the gap between
//! them shows through far less noise than it would in separate games.

use super::gradient::Snapshot;
use crate::error::{Error, Result};
use crate::game::seeds::PlayerSeed;
use crate::game::{Dealer, Match, Move, Table};
use crate::rules::{MAX_SEATS, Rules};
use crate::strategy::learned::{Inputs, Parameters, Ratings, Standing};
use crate::strategy::{PlayerFactory, SeatedPlayer};

/// One move in so many is any at all, which shows the network the tables that other players bring about.
const STRAYS_ONE_IN: u32 = 50;
/// A match that drags on is left after so many hands, or it would swamp its step.
const MOST_HANDS: u32 = 24;

/// A seat's last decision, which waits for the rating at its next.
#[derive(Default)]
struct Pending {
    /// After the move that was made, and after the other.
    afterstates: [Inputs; 2],
    standing: Standing,
    /// The target of the other move.
    other: Option<f32>,
}

/// One thread's players and working space.
pub(super) struct Learner {
    /// By opponent, its label and a player for each seat.
    opponents: Vec<(String, Vec<Box<dyn SeatedPlayer>>)>,
    /// In the game being played: the opponent, if it isn't self-play, and the side that learns.
    meeting: Option<(usize, usize)>,
    seed: PlayerSeed,
    ratings: Ratings,
    pending: [Pending; MAX_SEATS],
    pub gradient: Parameters,
    /// The sum of the squares of the slopes that made the gradient.
    pub squares: f32,
}

impl Learner {
    pub fn new(rules: &Rules, opponents: &[PlayerFactory]) -> Self {
        let seated = |it: &PlayerFactory| {
            let players = (0..rules.players()).map(|seat| it.player(seat / 2).new_player());
            (it.spec.label.clone(), players.collect())
        };
        let (meeting, seed, ratings, pending) = Default::default();
        let opponents = opponents.iter().map(seated).collect();
        Self {
            opponents,
            meeting,
            seed,
            ratings,
            pending,
            gradient: Parameters::zero(rules),
            squares: 0.0,
        }
    }

    /// Plays the game with this `number`, and adds what it teaches to the gradient.
    pub fn play_game(&mut self, now: &Snapshot, dealer: &Dealer, number: u64) -> Result<()> {
        let mut game = Match::new(dealer.rules(), &dealer.deal(number, 0));
        let (sides, opponents) = (dealer.rules().sides() as u64, self.opponents.len() as u64);
        let opponent = (number / sides).checked_rem(opponents);
        self.meeting = opponent.map(|opponent| (opponent as usize, (number % sides) as usize));
        while game.advance(|hand| dealer.deal(number, hand), |table| self.settle_all(now, table))
            && game.hand_number() < MOST_HANDS
        {
            self.seed = PlayerSeed::new(dealer.seed(number, game.hand_number()), 0, 0);
            let table = &mut game.table;
            if let Some((chance, places)) = self.next_decision(now, table)? {
                let (seat, [play, other]) =
                    (table.state().seat(), places.map(|place| self.ratings.moves[place].0));
                self.settle(now, seat, chance);
                for (kept, place) in self.pending[seat].afterstates.iter_mut().zip(places) {
                    kept.copy(&self.ratings.inputs[place]);
                }
                self.pending[seat].standing = self.ratings.standing;
                self.pending[seat].other = Some(self.try_out(now, table.clone(), other)?);
                table.play(play);
            }
        }
        Ok(())
    }

    /// Plays on until the network has a choice, unless the hand ends first.
    ///
    /// It returns the chance after the best move, and the places in the ratings of the move to make and of the best other.
    fn next_decision(
        &mut self,
        now: &Snapshot,
        table: &mut Table,
    ) -> Result<Option<(f32, [usize; 2])>> {
        while table.skip_to_play() {
            if let Some(play) = self.forced_or_opponents(table)? {
                table.play(play);
                continue;
            }
            let view = table.view(self.seed);
            now.network.rate_moves(&view, &mut self.ratings);
            let moves = &self.ratings.moves;
            let best_but = |left_out: Option<usize>| {
                let places = (0..moves.len()).rev().filter(|&place| Some(place) != left_out);
                places.max_by_key(|&place| moves[place].1).expect("there is a choice")
            };
            let best = best_but(None);
            let made = match view.seed().is_multiple_of(STRAYS_ONE_IN) {
                true => (view.seed() / STRAYS_ONE_IN) as usize % moves.len(),
                false => best,
            };
            return Ok(Some((moves[best].1.chance(), [made, best_but(Some(made))])));
        }
        Ok(None)
    }

    /// The move of the seat to move, unless it is the network's to choose.
    fn forced_or_opponents(&mut self, table: &Table) -> Result<Option<Move>> {
        let state = table.state();
        let Some((opponent, _)) = self.meeting.filter(|&(_, side)| side != state.side()) else {
            return Ok(state.only_move());
        };
        let (label, players) = &mut self.opponents[opponent];
        let play = players[state.seat()].choose(table, self.seed.for_rollout(0));
        play.map(Some).map_err(|fault| Error::player(format_args!("{label} {fault}")))
    }

    /// The chance that the seat to move would have at its next decision, after `play`.
    fn try_out(&mut self, now: &Snapshot, mut table: Table, play: Move) -> Result<f32> {
        let seat = table.state().seat();
        table.play(play);
        while let Some((chance, [made, _])) = self.next_decision(now, &mut table)? {
            if table.state().seat() == seat {
                return Ok(chance);
            }
            table.play(self.ratings.moves[made].0);
        }
        Ok(final_chance(&table, seat))
    }

    fn settle_all(&mut self, now: &Snapshot, ended: &Table) {
        (0..ended.rules().players()).for_each(|it| self.settle(now, it, final_chance(ended, it)));
    }

    /// Learns from the last decision of `seat`, now that the move that it made has come to this `chance`.
    fn settle(&mut self, now: &Snapshot, seat: usize, chance: f32) {
        let Pending { afterstates, standing, other } = &mut self.pending[seat];
        if let Some(other) = other.take() {
            self.squares +=
                now.learn((afterstates, *standing), [chance, other], &mut self.gradient);
        }
    }
}

/// That of the side of `seat` in the whole game, once the hand is over.
fn final_chance(table: &Table, seat: usize) -> f32 {
    let outcome = table.state().outcome().expect("the hand is over");
    outcome.chance(table.rules(), table.rules().side_of(seat))
}
