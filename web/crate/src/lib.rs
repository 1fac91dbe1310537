//! The WebAssembly module under the JavaScript package and the site. It holds no rules of its own.
//!
//! `game.rs` and `jobs.rs` serve the package. `site/` serves only the site, and the package doesn't export it.

mod convert;
mod game;
mod jobs;
mod site;
