//! An entrant in one seat, outside any tournament.

use std::fmt;

use super::entrant::Entrant;
use super::env::Env;
use crate::bot::ProcessPool;
use crate::error::{Error, Result, bail};
use crate::game::seeds::PlayerSeed;
use crate::game::{Move, Position, Table, View};
use crate::rules::Rules;
use crate::strategy::{PlayerFactory, SeatedPlayer};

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
    /// Dropping it before the pool lets a bot end by itself.
    seated: Option<Seated>,
    pool: ProcessPool,
}

/// The entrant as it is set up for some rules, with a player for each thread that has asked it.
struct Seated {
    rules: Rules,
    players: Vec<Box<dyn SeatedPlayer>>,
    factory: PlayerFactory,
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").field("entrant", &self.entrant).finish_non_exhaustive()
    }
}

impl Player {
    /// Seats `entrant`, unless it is a pair. A bot has `bot_timeout` seconds for a move, or by default 10.
    pub fn new(entrant: &Entrant, bot_timeout: Option<f64>) -> Result<Self, Error> {
        entrant.check_is_one()?;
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
        self.check_is_fair()?;
        if view.is_snapshot() {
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

    /// The action that it would take in each of the games of `env`, which don't change.
    ///
    /// It fails before the first reset, if a bot fails, and for `oracle`.
    ///
    /// ```
    /// use boneyard::{Env, Player, Rules};
    ///
    /// let rules = Rules::preset("block")?;
    /// let (mut env, mut teacher) = (Env::new(rules, 64, 0)?, Player::named("learned", &rules)?);
    /// let mut observation = vec![0.0; 64 * env.encoder().observation_size()];
    /// env.reset(None, &mut observation)?;
    /// env.step(&teacher.actions(&env)?, &mut observation)?;
    /// # Ok::<(), boneyard::Error>(())
    /// ```
    pub fn actions(&mut self, env: &Env) -> Result<Vec<usize>, Error> {
        self.check_is_fair()?;
        let Seated { players, factory, .. } = self.seated_for(env.rules())?;
        env.actions_of(factory, players)
    }

    /// A row for each of the games of `env`: by action, its chance of winning after each listed move, and NaN elsewhere.
    ///
    /// It fails for a player that puts no chance on a move, which is any but a network.
    pub fn values(&mut self, env: &Env) -> Result<Vec<f32>, Error> {
        let factory = &self.seated_for(env.rules())?.factory;
        match &factory.network {
            Some(network) => env.values_of(network),
            None => bail!("`{}` puts no chance on a move; `learned` does", factory.spec.label),
        }
    }

    fn check_is_fair(&self) -> Result<()> {
        if self.entrant.cheats() {
            bail!("{} sees every tile, so it can't play from a view", self.entrant.label());
        }
        Ok(())
    }

    fn seated_for(&mut self, rules: &Rules) -> Result<&mut Seated> {
        let seated = match self.seated.take().filter(|it| it.rules == *rules) {
            Some(seated) => seated,
            None => {
                let factory = self.entrant.factory(rules, &self.pool)?;
                Seated { rules: *rules, players: vec![factory.new_player()], factory }
            }
        };
        Ok(self.seated.insert(seated))
    }

    fn decide(&mut self, table: &Table, seed: PlayerSeed) -> Result<Move> {
        if let Some(only) = table.state().only_move() {
            return Ok(only);
        }
        let play = self.seated_for(table.rules())?.players[0].decide(table, seed);
        play.map_err(|fault| Error::player(format_args!("{} {fault}", self.entrant.label())))
    }
}
