//! Every tile and move as Boneyard writes it. Long files hold little else, and a table is far quicker than formatting or parsing.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Spot, Written};
use crate::game::{Action, End, Move};
use crate::tile::{Dashed, Domino, HIGHEST_NUMBER, Tile};

const NUMBERS: usize = HIGHEST_NUMBER as usize + 1;
/// No end, and then each end.
const PLACES: usize = 1 + End::ALL.len();

static TEXTS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let text = |(domino, end): (Domino, Option<End>)| match end {
        Some(end) => format!("{} {end}", Dashed(domino)),
        None => Dashed(domino).to_string(),
    };
    every_play().map(text).collect()
});

static MEANINGS: LazyLock<FxHashMap<&str, Written>> = LazyLock::new(|| {
    let spot = |end: End| end.on_number().map_or(Spot::End(end), Spot::On);
    let plays =
        every_play().map(|(tile, end)| (text_of(tile, end), Written::Play(tile, end.map(spot))));
    plays.chain([Action::Draw, Action::Pass].map(|it| (it.text(), it.into()))).collect()
});

fn every_play() -> impl Iterator<Item = (Domino, Option<End>)> {
    (0..NUMBERS * NUMBERS * PLACES).map(|entry| {
        let (halves, place) = (entry / PLACES, entry % PLACES);
        let domino = Domino::new((halves / NUMBERS) as u8, (halves % NUMBERS) as u8);
        (domino, place.checked_sub(1).map(|end| End::ALL[end]))
    })
}

#[inline]
fn text_of(domino: Domino, end: Option<End>) -> &'static str {
    let halves = usize::from(domino.top()) * NUMBERS + usize::from(domino.bottom());
    &TEXTS[halves * PLACES + end.map_or(0, |end| 1 + end as usize)]
}

impl Tile {
    /// Such as `2-5`.
    #[inline]
    pub fn text(self) -> &'static str {
        text_of(self.domino(), None)
    }
}

impl Move {
    #[inline]
    pub(crate) fn text(self) -> &'static str {
        text_of(self.domino(), self.end())
    }
}

impl Action {
    #[inline]
    pub(crate) fn text(self) -> &'static str {
        match self {
            Self::Play(play) => play.text(),
            Self::Draw => "draw",
            Self::Pass => "pass",
        }
    }
}

impl Written {
    /// What `text` means, if it is spelt just as Boneyard would spell it.
    #[inline]
    pub fn own(text: &str) -> Option<Self> {
        MEANINGS.get(text).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::notation::reader::Reader;
    use crate::game::testing::rules;

    #[test]
    fn the_table_agrees_with_the_reader() {
        for rules in ["classic", "mexican-train", "chicken-foot"].map(rules) {
            for (text, &written) in &*MEANINGS {
                assert_eq!(Reader::of_list(text, &rules, None).only_move(text), Ok(written));
            }
        }
    }
}
