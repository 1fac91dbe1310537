//! The version of the run folder's JSON files.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::disk::check_regular;
use crate::error::{Error, Result, bail};
use crate::input::read_text;

/// The version of `run.json` and `checkpoint.json` that this program writes, and the newest that it reads.
pub(super) const FORMAT_VERSION: u64 = 1;

/// Reads one of a run folder's JSON files, unless a newer program wrote it in a newer format.
pub(super) fn read_versioned<T: DeserializeOwned>(path: &Path) -> Result<T> {
    check_regular(path)?;
    let text = read_text(path, 256)?;
    let parse = || {
        let json: Value = serde_json::from_str(&text).map_err(Error::unreadable)?;
        match json.get("version").and_then(Value::as_u64) {
            Some(1..=FORMAT_VERSION) => serde_json::from_str(&text).map_err(Error::unreadable),
            Some(newer) => {
                bail!("has format version {newer}, but this boneyard reads up to {FORMAT_VERSION}")
            }
            None => bail!("has no `version` number, so boneyard didn't write it"),
        }
    };
    parse().map_err(|error| error.at(path.display()))
}
