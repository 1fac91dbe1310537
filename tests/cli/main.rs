//! Tests that run the real binary, a module for each command.
#![cfg(feature = "cli")]

mod advise;
mod arguments;
mod bots;
mod breakdown;
mod chicken_foot;
mod compare;
mod compatibility;
mod exploit;
mod files;
mod levels;
mod lists;
mod merge;
mod networks;
mod play;
mod regional;
mod replay;
mod report;
mod resume;
mod review;
mod rules;
mod runs;
mod sandbox;
mod snapshot;
mod solve;
mod sweep;
mod sweep_changes;
mod sweep_findings;
mod tables;
mod tournament;
mod train;
mod tune;
