//! The `boneyard` command, which the binary and the Python package both call.
//!
//! It plays dominoes only through the library's public items, so that any program can do what it does.
//! Of the private ones, it shares the plumbing for errors, text and files.

mod arguments;
mod commands;
mod entrants;
mod exit;
mod interrupt;
mod options;
mod output;
mod pick;
mod play;
mod progress;
mod show;
#[cfg(test)]
mod testing;
mod told;

use std::ffi::OsString;

use self::exit::{Exit, with_remedy};

/// Runs the command whose `words` start with the program's name, and gives its exit status.
pub fn run(words: Vec<OsString>) -> u8 {
    let exit = arguments::parse(words).and_then(commands::run).unwrap_or_else(|error| {
        let exit = Exit::from(&error);
        if exit != Exit::Done {
            output::complain(with_remedy(&error));
        }
        exit
    });
    exit as u8
}
