//! The tiles on the table in the order that they lie, which only a picture of it needs.

use crate::game::{End, View};
use crate::tile::Domino;

impl View<'_> {
    /// The tiles that lead to `end`, each with its bottom half towards it. There are none if it isn't open.
    ///
    /// For the tail that is the whole line from the head. An arm starts with the spinner, and a train with the engine.
    /// A tree has [`branches`](Self::branches) instead.
    pub fn tiles_to(&self, end: End) -> Vec<Domino> {
        let plays = self.table().plays();
        let laid_at = |end: End| {
            let there = plays.clone().filter(move |play| play.end() == Some(end));
            there.map(|play| Domino::new(play.covered, play.fresh()))
        };
        let (lead, tiles) = (plays.clone().next(), plays.clone().map(|play| play.domino()));
        let inner: Vec<Domino> = match (end, lead.map(|lead| lead.domino())) {
            _ if self.layout().number(end).is_none() || end.on_number().is_some() => {
                return Vec::new();
            }
            (End::Head, lead) => laid_at(End::Tail).rev().chain(lead).map(flipped).collect(),
            (End::Tail, lead) => laid_at(End::Head).rev().map(flipped).chain(lead).collect(),
            (End::Up | End::Down, _) => tiles.filter(Domino::is_double).take(1).collect(),
            _ => self.engine().into_iter().collect(),
        };
        inner.into_iter().chain(laid_at(end)).collect()
    }
}

fn flipped(domino: Domino) -> Domino {
    Domino::new(domino.bottom(), domino.top())
}
