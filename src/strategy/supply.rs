//! How a WebAssembly module is given the networks that it leaves out.

use std::sync::atomic::Ordering::Relaxed;

use super::frozen;
use super::learned::{self, NetworkFile};
use super::shipped::Shipped;
use crate::error::{Error, bail};
use crate::text::excerpt;

fn all() -> impl Iterator<Item = &'static Shipped> {
    learned::NETWORKS.iter().chain(&frozen::NETWORKS)
}

/// The built-in networks that players have failed for lack of since this was last called, such as `learned/classic`.
///
/// Only in WebAssembly are there any. [Supply](supply_network) them, and make the player again.
/// Advice and reviews panic without the network of `expert`, so make that player before you ask for them.
pub fn missing_networks() -> Vec<&'static str> {
    all().filter(|it| it.was_missed.swap(false, Relaxed)).map(|it| it.name).collect()
}

/// Takes the `file` of a [missing network](missing_networks). That of `learned/classic` is `src/strategy/learned/networks/classic.safetensors`.
pub fn supply_network(name: &str, file: Vec<u8>) -> Result<(), Error> {
    let Some(network) = all().find(|it| it.name == name) else {
        bail!("there is no network `{}`", excerpt(name))
    };
    NetworkFile::read(&file).map_err(|error| error.at(format_args!("the network {name}")))?;
    if !file.starts_with(network.header) {
        bail!("the network {name} is from another version");
    }
    network.supplied.get_or_init(|| file);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::supply_network;

    #[test]
    fn only_the_very_file_is_taken() {
        let file = include_bytes!("learned/networks/block.safetensors");
        let refusal =
            |name, file: &[u8]| supply_network(name, file.into()).unwrap_err().to_string();
        assert!(refusal("learned/classic", file).ends_with("is from another version"));
        assert!(refusal("learned/block", &file[..9000]).contains("is cut short"));
        assert!(refusal("learned/block", b"<!doctype html>").ends_with("is not a network file"));
        assert_eq!(supply_network("learned/block", file.into()), Ok(()));
    }
}
