//! A dominoes simulator and strategy benchmark: which way of playing wins more, and how sure can we be?
//!
//! This library does all that the `boneyard` command does. Turn off the default `cli` feature to
//! leave the command's terminal code out.
//!
//! | to | start from |
//! |---|---|
//! | test a strategy | [`Strategy`], [`View`] and [`Tournament`] |
//! | test one at vector speed | [`Evaluator`] |
//! | test a priority list, and each of its lines | [`Tournament::enter`], [`Entrant::terms`] and [`Tournament::explain`] |
//! | step through a game | [`Game`], or [`Position`] for one hand |
//! | ask a built-in strategy or a bot for a move | [`Player`] |
//! | search | [`View::sample_positions`], [`Position::play_out`] and [`Position::solve`] |
//! | get advice at a real table | [`Position::from_history`], [`Snapshot`] or [`ToldHand`], and [`View::hint`] or [`View::advice`] |
//! | give a person a game, with hints and reviews | [`CoachedGame`] |
//! | draw the table | [`View::tableau`] |
//! | find where a game went wrong | [`Story`], [`Reviewer`], [`ReviewTotals`] and [`ReviewPages`] |
//! | read, check and write records | [`Record`], [`RecordChecker`], [`Position::to_record`] and [`Record::decisions`] |
//! | choose rules | [`Rules::preset`], [`Rules::presets`], [`Rules::from_file`] and [`Rules::with`] |
//! | watch or stop a run, or see each game | [`Tournament::start`] and [`Run::play`] |
//! | enter a bot | [`Entrant::bot`] |
//! | save, open, resume and merge runs | [`Tournament::save_to`], [`Tournament::resume`] and [`Summary`] |
//! | mix the players at a table | [`Entrant::pair`] and [`Tournament::one_table`] |
//! | vary the rules, or split scores by the deal | [`Sweep`] and [`Tournament::by`] |
//! | compare two players, or tune weights | [`Tournament::compare`] and [`Tuner`] |
//! | train a network | [`Trainer`] |
//! | train a model of your own, and judge it | [`Env`], [`Encoder`] and [`Entrant::policy`] |
//! | find the best reply to a strategy | [`Exploit`] |
//! | run in WebAssembly | [`missing_networks`] |
//! | tell errors apart | [`Error::kind`] and [`Error::remedy`] |
//!
//! # Test a strategy
//!
//! A [`Strategy`] sees one seat's [`View`], which holds no hidden tile. Every figure in the [`Results`] comes
//! with a 95% interval.
//!
//! ```
//! use boneyard::{Move, Rules, Strategy, Tournament, View};
//!
//! struct KeepDoubles;
//!
//! impl Strategy for KeepDoubles {
//!     fn choose(&mut self, view: &View) -> Move {
//!         view.best_move(|play| !play.domino().is_double())
//!     }
//! }
//!
//! let results = Tournament::new(Rules::default())
//!     .enter_own("keep-doubles", || KeepDoubles)
//!     .enter("doubles-first")?
//!     .games(10_000)
//!     .run()?;
//! assert_eq!(results.standings[0].strategy, "doubles-first");
//! # Ok::<(), boneyard::Error>(())
//! ```
//!
//! # Step through a game, and keep its record
//!
//! ```
//! use boneyard::{ErrorKind, Game, Player, Record, Rules};
//!
//! let rules = Rules::preset("partners")?;
//! let (mut game, mut player) = (Game::new(rules, 1), Player::named("blocker", &rules)?);
//! let lead = game.moves().next().unwrap();
//! while let Some(seat) = game.turn() {
//!     game.play(player.choose(&game.view(seat)?)?)?;
//! }
//! assert_eq!(game.play(lead).unwrap_err().kind(), ErrorKind::IllegalMove);
//!
//! let json = game.position().to_record(&[], None);
//! let replayed = Record::read(json.as_bytes()).next().unwrap()?.position()?;
//! assert_eq!(replayed.result(), game.position().result());
//! # Ok::<(), boneyard::Error>(())
//! ```
//!
//! # Search, or ask for advice
//!
//! ```
//! use boneyard::{Position, Rules};
//!
//! let moves = "5-5, 5-6 tail, 1-5 head";
//! let table = Position::from_history(Rules::default(), "0-1 1-4 2-6 3-3 3-6", moves, None)?;
//! let view = table.view(table.turn().unwrap())?;
//! let advice = view.advice();
//! let (best, worst) = (advice[0].play, advice[3].play);
//! assert_eq!(worst.to_string(), "2-6 tail");
//!
//! // The best move, tried in positions that fit: played out, and solved.
//! for mut position in view.sample_positions().take(3) {
//!     position.play(best)?;
//!     let points_ahead = position.solve(1_000_000)?.value;
//!     let result = position.play_out(|view| Ok(view.best_move(|play| play.domino().weight())))?;
//!     println!("{points_ahead:+} for side 0 at best; we scored {}", result.win_chance(view.seat()));
//! }
//! # Ok::<(), boneyard::Error>(())
//! ```
//!
//! # Watch a run, save it, and come back to it
//!
//! ```
//! use boneyard::{IfExists, Rules, Summary, Tournament};
//!
//! # let scratch = tempfile::tempdir()?;
//! # let folder = scratch.path();
//! let mut run = Tournament::new(Rules::default())
//!     .enter("most-suits")?
//!     .enter("random")?
//!     .games(1000)
//!     .report_games()
//!     .save_to(folder, IfExists::Refuse)
//!     .start()?;
//! let mut ties = 0;
//! run.play(|update| ties += update.games().filter(|game| game.result().winner().is_none()).count())?;
//! assert_eq!(run.summary().results().pairings[0].games.ties, ties as u64);
//! drop(run); // It holds the folder's lock.
//!
//! Tournament::resume(folder)?.games(5000).run()?;
//! assert!(Summary::load(folder)?.to_html().contains("5,000 games"));
//! # Ok::<(), boneyard::Error>(())
//! ```
//!
//! # Play until you know which is better
//!
//! ```
//! use boneyard::{Rules, Tournament, Verdict};
//!
//! let pair = Tournament::new(Rules::default()).enter("doubles-first")?.enter("random")?;
//! let mut run = pair.compare(0.0, 5.0).start()?;
//! run.play(|_| {})?;
//! assert_eq!(run.summary().comparison().unwrap().verdict, Verdict::Accepted);
//! # Ok::<(), boneyard::Error>(())
//! ```

// WebAssembly has no processes or files, and without SIMD128 nothing there calls the kernel.
#![cfg_attr(target_family = "wasm", allow(unused, unfulfilled_lint_expectations))]

mod bot;
// Public only for the binary and the Python package. It may change in any release.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod coach;
mod cpu;
mod engine;
mod error;
mod exploit;
mod game;
mod inference;
mod input;
mod report;
mod rules;
mod run;
mod simd;
mod solver;
mod stats;
mod store;
mod strategy;
mod text;
mod threads;
mod tile;
mod tournament;
mod train;

pub use coach::{
    CoachedGame, Decision, Hint, Names, NextMove, Note, NoteKind, PlayerTotal, Review,
    ReviewTotals, Reviewer, SeatReview, Stage, Story, ToldHand,
};
pub use engine::{Fact, Forfeit, Step};
pub use error::{Error, ErrorKind, Remedy};
pub use exploit::{BestReply, ReplyMethod};
pub use game::{
    Action, Bonus, Encoder, End, Ending, Event, Foot, Game, GameResult, HandResult, Move, OpenEnd,
    Panel, PlacedTile, Position, Record, RecordChecker, View,
};
pub use inference::{MatchState, Snapshot, SnapshotBuilder};
pub use input::read_moves;
pub use report::ReviewPages;
pub use rules::Rules;
pub use run::{
    Comparison, Entrant, Env, Exploit, PlayedGame, Player, Run, StrategyInfo, Summary, Sweep,
    SweepSummary, Tournament, Trained, Trainer, TrainingUpdate, Tuned, Tuner, Update,
};
pub use solver::Solution;
pub use stats::{Estimate, Verdict};
pub use store::IfExists;
pub use strategy::{
    Advice, Candidate, Evaluator, Number, Seat, Strategy, TermInfo, Tiles, missing_networks,
    supply_network,
};
pub use text::parse_count;
pub use tile::{Domino, Pile, TileSet};
pub use tournament::{
    Character, ExplainedLine, Explanation, Games, Pairing, Results, Split, Standing,
};
