//! The compiled part of `boneyard_dominoes`, which reaches only the library's public items.

mod arrays;
mod caller;
mod classes;
mod convert;
mod env;
mod game;
mod player;
mod review;
mod rules;
mod runs;
mod view;
mod written;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        classes::{Game, Player, View},
        env::Env,
        review::review,
        rules::Rules,
        runs::{exploit, sweep, tournament},
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `boneyard` command, and gives its exit status.
    #[pyfunction]
    fn command(py: Python, words: Vec<OsString>) -> u8 {
        let status = py.detach(|| boneyard::cli::run(words));
        let _ = std::io::stdout().flush();
        status
    }
}
