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

/// The file of one that was trained by these `rules`, or else by the same in a shorter match.
pub(crate) fn built_in(rules: &Rules) -> Option<&'static [u8]> {
    let lacks: Vec<_> = FAMILIES.iter().map(|family| family.lacks(rules)).collect();
    // A network rates the hand, and what that is worth in the match is worked out for it.
    let is_longer =
        |keys: &Vec<(&str, _)>| keys.iter().all(|it| ["target", "length"].contains(&it.0));
    let place = lacks.iter().position(Vec::is_empty).or_else(|| lacks.iter().rposition(is_longer));
    place.map(|place| FILES[place])
}
