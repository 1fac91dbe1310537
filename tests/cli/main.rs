//! Tests that run the real binary, a module for each command.
#![cfg(feature = "cli")]

mod replay;
mod rules;
mod sandbox;
