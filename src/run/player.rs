//! An entrant in one seat, outside any tournament.

use std::fmt;

use super::entrant::Entrant;
use crate::bot::ProcessPool;
use crate::error::{Error, Result, bail};
use crate::game::seeds::PlayerSeed;
use crate::game::{Move, Position, Table, View};
use crate::rules::Rules;
use crate::strategy::SeatedPlayer;

/// An [`Entrant`] that you can ask for moves, to wrap it in a strategy or to test against it.
///
/// ```
/// use boneyard::{Game, Player, Rules};
///
/// let rules = Rules::preset("block")?;
/// let (game, mut player) = (Game::new(rules, 1), Player::named("heaviest-first", &rules)?);
/// let view = game.view(0)?;
/// assert_eq!(player.choose(&view)?, view.best_move(|play| play.domino().weight()));
/// # Ok::<(), boneyard::Error>(())
/// ```
pub struct Player {
    entrant: Entrant,
    /// The player, and the rules that it is set up for. Dropping it before the pool lets a bot end by itself.
    seated: Option<(Rules, Box<dyn SeatedPlayer>)>,
    pool: ProcessPool,
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").field("entrant", &self.entrant).finish_non_exhaustive()
    }
}

impl Player {
    /// Seats `entrant`, unless it is a pair. A bot has `bot_timeout` seconds for a move, or by default 10.
    pub fn new(entrant: &Entrant, bot_timeout: Option<f64>) -> Result<Self, Error> {
        if entrant.players().len() > 1 {
            bail!("`{}` is a pair, and a seat takes one player", entrant.label());
        }
        Ok(Self { entrant: entrant.clone(), seated: None, pool: ProcessPool::new(bot_timeout)? })
    }

    /// Seats a [built-in strategy](Entrant::built_in).
    pub fn named(strategy: &str, rules: &Rules) -> Result<Self, Error> {
        Self::new(&Entrant::built_in(strategy, rules)?, None)
    }

    /// Its move from what one seat can see.
    ///
    /// It fails if that seat has no move, if a bot fails, for a [`Snapshot`](crate::Snapshot), and for `oracle`,
    /// which needs [`choose_in`](Self::choose_in).
    pub fn choose(&mut self, view: &View) -> Result<Move, Error> {
        if self.entrant.cheats() {
            bail!("{} sees every tile, so it can't play from a view", self.entrant.label());
        } else if view.is_snapshot() {
            bail!("a player needs the history, and this view has none; ask for its advice");
        } else if view.playable().is_empty() {
            bail!(IllegalMove, "seat {} has no move to make", view.seat());
        }
        self.decide(view.table(), view.player_seed())
    }

    /// Its move for the seat to move, with random choices fixed by the game's seed, its label and the seat.
    ///
    /// Only `oracle` is shown more than that seat's view.
    pub fn choose_in(&mut self, position: &Position) -> Result<Move, Error> {
        let Some(seat) = position.turn().filter(|_| position.forced().is_none()) else {
            bail!(IllegalMove, "there is no move to make");
        };
        let seeds = PlayerSeed::sequence(position.seed, self.entrant.label(), [seat].into_iter());
        self.decide(&position.table, PlayerSeed::new(seeds, 0, position.table.start().hand_number))
    }

    fn decide(&mut self, table: &Table, seed: PlayerSeed) -> Result<Move> {
        if let Some(only) = table.state().only_move() {
            return Ok(only);
        }
        let rules = table.rules();
        let (_, player) = match &mut self.seated {
            Some(seated) if seated.0 == *rules => seated,
            other => other.insert((*rules, self.entrant.factory(rules, &self.pool)?.new_player())),
        };
        player
            .decide(table, seed)
            .map_err(|fault| Error::player(format_args!("{} {fault}", self.entrant.label())))
    }
}
