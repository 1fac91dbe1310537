//! Tests that run the real binary, a module for each command.
#![cfg(feature = "cli")]

mod replay;
mod report;
mod rules;
mod sandbox;
