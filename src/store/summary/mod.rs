//! The CSVs of results: `pairings.csv`, `standings.csv`, `breakdown.csv` and `sweep.csv`.

mod mix;
mod read;
mod write;

pub(crate) use mix::{Along, MixResult, along_each_key, with_results};
pub(crate) use read::read_results;
pub(crate) use write::{breakdown_csv, pairings_csv, standings_csv, sweep_csv};
