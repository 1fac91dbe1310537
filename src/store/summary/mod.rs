//! The CSVs of results: `pairings.csv`, `standings.csv`, `breakdown.csv` and `sweep.csv`.

mod mix;
mod read;
mod table;
mod write;

pub(crate) use mix::{Along, MixResult, along_each_key, with_results};
pub(crate) use read::read_results;
pub(crate) use write::{breakdown_table, pairings_table, standings_table, sweep_table};
