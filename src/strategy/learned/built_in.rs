//! The networks that come with the program. `scripts/train_built_in.sh` makes them.

use std::sync::LazyLock;

use super::file::NetworkFile;
use crate::rules::{RuleFamily, Rules};
use crate::strategy::shipped::{Shipped, shipped};

/// Those for a few rules come before those for many.
pub(in crate::strategy) static NETWORKS: [Shipped; 10] = shipped![
    "learned":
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
    NETWORKS
        .iter()
        .map(|it| NetworkFile::family(it.header).expect("the built-in networks are sound"))
        .collect()
});

/// One that was trained by these `rules`, or else by the same with another `target` or `length`.
///
/// That does as well, since a network rates the hand, and what that is worth in the match is worked out for it.
pub(in crate::strategy) fn built_in(rules: &Rules) -> Option<&'static Shipped> {
    let differs_in_length =
        |it: &RuleFamily| it.lacks(rules).iter().all(|key| ["target", "length"].contains(&key.0));
    // Those for many rules come last, and only they have met matches.
    let general = || Some(&NETWORKS[FAMILIES.iter().rposition(differs_in_length)?]);
    trained_by(rules).or_else(general).filter(|_| !is_weak_by(rules))
}

/// One that was trained by these very `rules`.
pub(in crate::strategy) fn trained_by(rules: &Rules) -> Option<&'static Shipped> {
    let place = FAMILIES.iter().position(|family| family.lacks(rules).is_empty());
    Some(&NETWORKS[place.filter(|_| !is_weak_by(rules))?])
}

/// Corners of their training that came up too seldom, and where they lose to `weighted`.
fn is_weak_by(rules: &Rules) -> bool {
    let is_for_a_last_tile = rules.hand == 2 && rules.rewards_going_out();
    // Points for the ends come a few at a time, so a threshold or a rare bonus soon dwarfs them.
    let (usual, reach) = (rules.usual_stride(), if rules.counts_ends() { 1.5 } else { 3.0 });
    let is_hard_to_get_in = f32::from(rules.get_in) > reach * usual;
    let is_a_lottery =
        rules.counts_ends() && rules.rewards_rarer_ways_out() && rules.stride() > 3.0 * usual;
    // With six-love they also wipe the scores in nearly every hand, so only a shut-out wins.
    let needs_a_shut_out = rules.counts_ends() && rules.six_love;
    !rules.is_won_by_the_hand()
        && (is_for_a_last_tile || is_hard_to_get_in || is_a_lottery || needs_a_shut_out)
}
