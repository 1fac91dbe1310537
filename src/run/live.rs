//! A run in progress.

use std::fmt;

use super::summary::{Comparison, Summary};
use crate::bot::ProcessPool;
use crate::engine::{Forfeit, GameLog, PlayTally};
use crate::error::{Error, bail};
use crate::game::GameResult;
use crate::store::{RunWriter, Settings};
use crate::tournament::{Plan, Progress, Runner};

/// A [`Tournament`](crate::Tournament) that has [started](crate::Tournament::start).
///
/// Dropping it lets go of its folder, and ends its bots.
pub struct Run {
    pub(super) settings: Settings,
    pub(super) runner: Runner,
    pub(super) progress: Progress,
    pub(super) writer: Option<RunWriter>,
    pub(super) forfeits: Vec<Forfeit>,
    pub(super) pool: ProcessPool,
    pub(super) has_played: bool,
    /// Of the games that it has played itself, if it counts them.
    pub(super) play_stats: PlayTally,
}

impl Run {
    /// Plays until the run is complete, is stopped or fails, and then writes any folder's summaries.
    ///
    /// `observe` is called on this thread after each batch of games, in order. However this returns,
    /// [`summary`](Self::summary) has the games so far. A run plays only once.
    pub fn play(&mut self, mut observe: impl FnMut(&Update)) -> Result<(), Error> {
        if std::mem::replace(&mut self.has_played, true) {
            bail!("this run has been played; to go on, resume its folder");
        }
        let Self { settings, runner, progress, writer, forfeits, play_stats, .. } = self;
        let played = runner.run(progress, |progress, batch| {
            *play_stats += batch.play_stats;
            let known = forfeits.len();
            batch.forfeits.iter().for_each(|forfeit| forfeit.add_to(forfeits));
            observe(&Update {
                settings,
                progress,
                games: &batch.games,
                new_forfeits: &forfeits[known..],
            });
            writer.as_mut().map_or(Ok(()), |writer| writer.append(progress, &batch.games))
        });
        if !self.progress.is_complete(&self.settings.plan) {
            self.pool.kill();
        }
        let summary = self.summary();
        let writer = self.writer.as_mut().filter(|writer| !writer.is_broken());
        match (played, writer.map_or(Ok(()), |writer| summary.save(writer, &self.progress))) {
            (Err(first), Err(second)) => Err(Error::io(format_args!("{first}\n{second}"))),
            (played, saved) => played.and(saved),
        }
    }

    /// The settings, and the results so far.
    pub fn summary(&self) -> Summary {
        Summary::new(&self.settings, &self.progress, self.forfeits.clone())
    }

    /// How many games this run has in all, over all pairings. A comparison may need fewer.
    pub fn games_planned(&self) -> u64 {
        self.settings.plan.games_in_all()
    }

    /// Which engine plays, in words such as `vector kernel (AVX2)`, and why if it is the scalar one.
    pub fn engine(&self) -> String {
        self.runner.arena.engine_in_words()
    }

    /// Whether its folder is on a file system that has no locks, so that nothing keeps other runs out.
    pub fn is_unlocked(&self) -> bool {
        self.writer.as_ref().is_some_and(|writer| !writer.folder.is_locked())
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("settings", &self.settings).finish_non_exhaustive()
    }
}

/// How a run stands after a batch of games.
#[derive(Debug)]
pub struct Update<'a> {
    settings: &'a Settings,
    progress: &'a Progress,
    games: &'a [GameLog],
    new_forfeits: &'a [Forfeit],
}

impl<'a> Update<'a> {
    /// How many games have been played so far, over all pairings.
    pub fn games_played(&self) -> u64 {
        self.progress.games(&self.settings.plan)
    }

    /// This batch's games in order, if the tournament [reports them](crate::Tournament::report_games).
    pub fn games(&self) -> impl Iterator<Item = PlayedGame<'a>> + use<'a> {
        let plan = &self.settings.plan;
        self.games.iter().map(move |log| PlayedGame { plan, log })
    }

    /// Each fault in this batch that is the first of its kind by its bot.
    pub fn new_forfeits(&self) -> &'a [Forfeit] {
        self.new_forfeits
    }

    /// The settings, and the results so far. It leaves out the forfeits.
    pub fn summary(&self) -> Summary {
        Summary::new(self.settings, self.progress, Vec::new())
    }

    /// How the test stands, if the run is a comparison.
    pub fn comparison(&self) -> Option<Comparison> {
        self.settings.plan.comparison()?;
        self.summary().comparison()
    }
}

/// One game of a run.
#[derive(Clone, Copy, Debug)]
pub struct PlayedGame<'a> {
    plan: &'a Plan,
    log: &'a GameLog,
}

impl<'a> PlayedGame<'a> {
    /// Its round, from 0. The games of a round share their deal, unless the run is unpaired.
    pub fn round(&self) -> u64 {
        self.log.round
    }

    /// Its number within its round, from 0, over all pairings.
    pub fn game(&self) -> u64 {
        self.log.game
    }

    /// The label of whoever sat in each seat, which for a mixed pair is one of its two. Side *n* is that of seat *n*.
    pub fn players(&self) -> Vec<&'a str> {
        let label = |seat| {
            let players = self.plan.strategies[self.log.entrant(seat)].players();
            &*players[self.log.seating.player(seat)].label
        };
        (0..self.plan.rules.players()).map(label).collect()
    }

    /// How it went. A game that was forfeited has no hands and no points.
    pub fn result(&self) -> GameResult {
        self.log.result
    }
}
