//! The kinds of player that `expert` expects to meet.

use crate::rules::Rules;
use crate::strategy::search::policies::Style;
use crate::strategy::simple::habits::Habit;

/// A kind of player that might be at the table.
#[derive(Clone, Copy)]
pub(super) struct OpponentType {
    pub style: Style,
    /// How common it is believed to be before anything is played.
    pub share: f64,
    /// How often it strays from its style to any move at all.
    pub strays: f64,
}

pub(super) const TYPES: usize = 4;

/// What the others are believed to be before anything is played.
#[derive(Clone, Copy)]
pub(crate) struct Prior {
    /// With types of one style side by side. The opponents are all taken to be the same.
    pub(super) opponents: [OpponentType; TYPES],
    pub(super) partner: OpponentType,
    /// Whether opponents of every type play on as the first does.
    pub(super) expects_their_best: bool,
    /// Whether guesses are weighed by the tiles that the others chose to lay.
    pub(super) reads_plays: bool,
}

impl Prior {
    /// Who is across the table is never known, only what they have played.
    pub const ANYONE: Self = Self {
        opponents: [
            OpponentType { style: Style::Careful, share: 0.35, strays: 0.03 },
            OpponentType { style: Style::Careful, share: 0.35, strays: 0.3 },
            OpponentType { style: Style::Habit(Habit::HeaviestFirst), share: 0.2, strays: 0.1 },
            OpponentType { style: Style::Habit(Habit::DoublesFirst), share: 0.1, strays: 0.1 },
        ],
        partner: OpponentType { style: Style::Careful, share: 1.0, strays: 0.4 },
        expects_their_best: false,
        reads_plays: true,
    };

    /// The same, where there is a network to stand for strong players.
    const WITH_A_NETWORK: Self = Self {
        opponents: [
            OpponentType { style: Style::Learned, share: 0.6, strays: 0.03 },
            OpponentType { style: Style::Careful, share: 0.2, strays: 0.05 },
            OpponentType { style: Style::Habit(Habit::HeaviestFirst), share: 0.13, strays: 0.1 },
            OpponentType { style: Style::Habit(Habit::DoublesFirst), share: 0.07, strays: 0.1 },
        ],
        partner: OpponentType { style: Style::Learned, share: 1.0, strays: 0.05 },
        expects_their_best: false,
        reads_plays: true,
    };

    /// For a search that `has_a_network`, or hasn't.
    pub fn usual(rules: &Rules, has_a_network: bool) -> Self {
        // With trains or a tree, the few guesses that a network has time for couldn't explain so many plays.
        let with_one = Self { reads_plays: !rules.has_engine(), ..Self::WITH_A_NETWORK };
        if has_a_network { with_one } else { Self::ANYONE }
    }

    /// For a chance that is to be quoted. A player may gain by hoping for weak opponents, but then both sides seem ahead.
    pub fn among_equals(self) -> Self {
        Self { expects_their_best: true, ..self }
    }

    /// For opponents who play the strategy that was told. One that isn't `predictable` is taken to make any move.
    pub fn told(self, is_predictable: bool) -> Self {
        // Some doubt remains, so that there are guesses left even if none explains every play.
        let strays = if is_predictable { 1e-4 } else { 1.0 };
        let told = OpponentType { style: Style::Told, share: 1.0 / TYPES as f64, strays };
        Self { opponents: [told; TYPES], ..self }
    }
}

/// The different styles of `types`, and the place of each type's among them.
pub(super) fn styles_of(types: &[OpponentType; TYPES]) -> (Vec<Style>, [usize; TYPES]) {
    let mut styles: Vec<Style> = types.iter().map(|it| it.style).collect();
    styles.dedup();
    let places = types.map(|kind| styles.iter().take_while(|&&it| it != kind.style).count());
    (styles, places)
}
