//! The run folder, written and read back.

mod checkpoint;
mod command;
mod disk;
mod folder;
mod lock;
mod log_check;
mod logs;
mod manifest;
mod merge;
mod settings;
mod summary;
mod sweep;
mod versioned;
mod writer;

pub(crate) use checkpoint::Checkpoint;
pub(crate) use command::{command_line, sweep_command_line};
pub(crate) use disk::write_whole;
pub(crate) use folder::Folder;
pub use folder::IfExists;
#[cfg(feature = "cli")]
pub(crate) use folder::unwritable;
pub(crate) use manifest::{Manifest, Status};
pub(crate) use merge::merge;
pub(crate) use settings::Settings;
pub(crate) use summary::{
    Along, MixResult, along_each_key, breakdown_table, pairings_table, read_results,
    standings_table, sweep_table, with_results,
};
pub(crate) use sweep::{SweepFolder, read_grid, read_run};
pub(crate) use writer::RunWriter;

pub(crate) const MANIFEST: &str = "run.json";
pub(crate) const PAIRINGS: &str = "pairings.csv";
pub(crate) const STANDINGS: &str = "standings.csv";
pub(crate) const REPORT: &str = "report.html";
const SWEEP: &str = "sweep.json";
const SWEEP_CSV: &str = "sweep.csv";
const BREAKDOWN: &str = "breakdown.csv";
const CHECKPOINT: &str = "checkpoint.json";
const LOCK: &str = ".lock";
const GAMES: &str = "games.csv";
const RECORDS: &str = "games.jsonl";
