//! The network files that come with the program.
//!
//! A WebAssembly module holds only their headers, since a page shouldn't download networks that it never uses.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::{Result, bail};

pub(super) struct Shipped {
    /// Its path under `src/strategy`, less the `networks` folder and the extension, such as `learned/classic`.
    pub name: &'static str,
    /// The start of the file, which says what it was trained by.
    pub header: &'static [u8],
    pub embedded: Option<&'static [u8]>,
    pub supplied: OnceLock<Vec<u8>>,
    pub was_missed: AtomicBool,
}

/// The [`Shipped`] files with these names, in the `networks` folder beside the caller.
macro_rules! shipped {
    ($folder:literal: $($name:literal),*) => {
        [$({
            const FILE: &[u8] = include_bytes!(concat!("networks/", $name, ".safetensors"));
            // A safetensors file starts with the length of its header.
            const LENGTH: usize = 8 + u64::from_le_bytes(*FILE.first_chunk().unwrap()) as usize;
            const HEADER: [u8; LENGTH] = *FILE.first_chunk().unwrap();
            $crate::strategy::shipped::Shipped {
                name: concat!($folder, "/", $name),
                header: &HEADER,
                embedded: if cfg!(target_family = "wasm") { None } else { Some(FILE) },
                supplied: std::sync::OnceLock::new(),
                was_missed: std::sync::atomic::AtomicBool::new(false),
            }
        }),*]
    };
}
pub(super) use shipped;

impl Shipped {
    pub fn file(&self) -> Result<&[u8]> {
        let Some(file) = self.embedded.or(self.supplied.get().map(Vec::as_slice)) else {
            self.was_missed.store(true, Relaxed);
            bail!("the network {} hasn't been supplied", self.name)
        };
        Ok(file)
    }
}
