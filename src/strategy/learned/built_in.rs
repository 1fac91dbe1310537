//! The networks that come with the program. `scripts/train_built_in.sh` makes them.

use std::sync::LazyLock;

use super::file::NetworkFile;
use crate::rules::{RuleFamily, Rules};

macro_rules! networks {
    ($($name:literal),*) => {
        &[$(include_bytes!(concat!("networks/", $name, ".safetensors"))),*]
    };
}

/// Those for a few rules come before those for many. As a `static`, each is in the binary once.
static FILES: &[&[u8]] = networks![
    "classic",
    "block",
    "partners",
    "two-players",
    "teams",
    "cuban",
    "all-fives",
    "fives-and-threes",
    "trains",
    "tree"
];

/// The rules that each was trained by.
static FAMILIES: LazyLock<Vec<RuleFamily>> = LazyLock::new(|| {
    FILES
        .iter()
        .map(|it| NetworkFile::family(it).expect("the built-in networks are sound"))
        .collect()
});

/// The file of one that was trained by these `rules`, or else by the same with another `target` or `length`.
///
/// That does as well, since a network rates the hand, and what that is worth in the match is worked out for it.
pub(crate) fn built_in(rules: &Rules) -> Option<&'static [u8]> {
    let differs_in_length =
        |it: &RuleFamily| it.lacks(rules).iter().all(|key| ["target", "length"].contains(&key.0));
    // Those for many rules come last, and only they have met matches.
    trained_by(rules).or_else(|| Some(FILES[FAMILIES.iter().rposition(differs_in_length)?]))
}

/// The file of one that was trained by these very `rules`.
pub(crate) fn trained_by(rules: &Rules) -> Option<&'static [u8]> {
    Some(FILES[FAMILIES.iter().position(|family| family.lacks(rules).is_empty())?])
}
