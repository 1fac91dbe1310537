//! Every built-in strategy. Parsing, `boneyard strategies` and error messages all read this list.

use super::options::{Budget, Options};
use super::search::{expert, ismcts, monte_carlo, oracle, pimc};
use super::simple::habits::Habit;
use super::{PlayerFactory, Weights, learned, levels, simple, weighted};
use crate::error::Result;

pub(crate) struct BuiltIn {
    pub name: &'static str,
    pub summary: &'static str,
    pub budgets: &'static [Budget],
    pub(super) build: fn(&mut Options) -> Result<PlayerFactory>,
}

impl BuiltIn {
    /// Each option as it is written, with its meaning.
    pub fn options(&self) -> Vec<(String, String)> {
        let describe = |it: &Budget| (format!("{}={}", it.key, it.default), it.meaning.to_owned());
        let others: &[_] = match self.name {
            "weighted" => &[
                ("file=FILE.toml", "weights from `boneyard tune`, or file=built-in"),
                ("FEATURE=WEIGHT", "one weight, for any of the move terms below"),
            ],
            learned::NAME => &[("file=FILE", "a network from `boneyard train`")],
            expert::NAME | levels::HIGHEST => &[
                ("file=FILE", "search with a network from `boneyard train`"),
                ("learned=false", "search with no network"),
            ],
            _ => &[],
        };
        let others = others.iter().map(|&(option, meaning)| (option.into(), meaning.into()));
        self.budgets.iter().map(describe).chain(others).collect()
    }
}

/// An entry whose options, if any, are all budgets.
macro_rules! built_in {
    ($name:literal, $summary:literal, $entrant:expr) => {
        built_in!($name, $summary, [], |[]: [u32; 0], _| $entrant)
    };
    ($name:literal, $summary:literal, $budgets:expr, $build:expr) => {
        BuiltIn {
            name: $name,
            summary: $summary,
            budgets: &$budgets,
            build: |options| Ok($build(options.budgets(&$budgets)?, options.rules)),
        }
    };
}

#[rustfmt::skip]
pub(crate) const CATALOGUE: &[BuiltIn] = &[
    built_in!("random", "any listed move, uniformly", PlayerFactory::vector(simple::random::Random)),
    built_in!("heaviest-first", "the heaviest playable tile", PlayerFactory::vector(Habit::HeaviestFirst)),
    built_in!("lightest-first", "the lightest playable tile", PlayerFactory::vector(Habit::LightestFirst)),
    built_in!("doubles-first", "a double if it can, else the heaviest tile", PlayerFactory::vector(Habit::DoublesFirst)),
    built_in!("most-connections", "leaves the most of its own tiles playable", PlayerFactory::evaluator(simple::hand_shape::MostConnections)),
    built_in!("most-suits", "leaves the most different numbers in its hand", PlayerFactory::evaluator(simple::hand_shape::MostSuits)),
    built_in!("blocker", "leaves the next opponent least likely to be able to play", PlayerFactory::evaluator(simple::blocker::Blocker)),
    built_in!("greedy-score", "scores the most at once, where plays score", PlayerFactory::evaluator(simple::greedy_score::GreedyScore)),
    built_in!("longest-train", "plans its own train, and sheds its other tiles elsewhere", PlayerFactory::fair(|| simple::longest_train::LongestTrain).quick()),
    BuiltIn { name: "weighted", summary: "the best weighted sum of named features", budgets: &[], build: weighted::build },
    BuiltIn { name: learned::NAME, summary: "the move that a small neural network rates highest", budgets: &[], build: learned::build },
    built_in!("weighted-1", "weighted, frozen for ever, for scores that are cited", [], |[]: [u32; 0], rules| Weights::frozen(rules).factory()),
    BuiltIn { name: "learned-1", summary: "learned, frozen for ever, for scores that are cited", budgets: &[], build: learned::build_frozen },
    built_in!("monte-carlo", "plays each move out on guesses at the hidden tiles", monte_carlo::BUDGETS, monte_carlo::factory),
    built_in!("pimc", "solves guesses at the hidden tiles exactly", pimc::BUDGETS, pimc::factory),
    built_in!("ismcts", "grows one search tree over many guesses", ismcts::BUDGETS, ismcts::factory),
    BuiltIn { name: expert::NAME, summary: "the strongest fair search, for the rules in force", budgets: &expert::BUDGETS, build: expert::build },
    BuiltIn { name: "level-1", summary: "an opponent that a beginner can beat", budgets: &[], build: levels::build::<1> },
    BuiltIn { name: "level-2", summary: "an opponent that slips often", budgets: &[], build: levels::build::<2> },
    BuiltIn { name: "level-3", summary: "an opponent that slips now and then", budgets: &[], build: levels::build::<3> },
    BuiltIn { name: "level-4", summary: "an opponent that seldom slips", budgets: &[], build: levels::build::<4> },
    BuiltIn { name: levels::HIGHEST, summary: "expert", budgets: &expert::BUDGETS, build: expert::build },
    built_in!("oracle", "CHEATS: best play with every tile visible", oracle::BUDGETS, oracle::factory),
];
