//! A tree's tiles in the order that they lie, which only a picture of it needs.

use crate::game::View;
use crate::tile::Domino;

impl View<'_> {
    /// On a tree, each row of tiles, oldest first, with every tile's top half inwards. On other layouts there are none.
    ///
    /// A row starts with the double that it grows from, and ends open, or with a double that takes toes.
    /// Of two rows that show one number, a tile goes on the older.
    pub fn branches(&self) -> Vec<Vec<Domino>> {
        let (rules, mut rows) = (self.rules(), Vec::<Vec<Domino>>::new());
        let Some(mut foot) = self.engine().filter(|_| rules.has_tree()) else { return rows };
        let is_closed = |last: &Domino| last.is_double() && rules.toes > 0;
        let mut owed = rules.arms;
        for play in self.table().plays() {
            let tile = Domino::new(play.covered, play.fresh());
            let fits = |last: &Domino| last.bottom() == play.covered && !is_closed(last);
            match rows.iter_mut().find(|row| owed == 0 && row.last().is_some_and(fits)) {
                Some(row) => row.push(tile),
                None => {
                    rows.push(vec![foot, tile]);
                    owed -= 1;
                }
            }
            if is_closed(&tile) {
                (foot, owed) = (tile, rules.toes);
            }
        }
        rows
    }
}
