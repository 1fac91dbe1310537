use crate::game::{End, Move, View};
use crate::strategy::Strategy;
use crate::strategy::chain::Chain;
use crate::tile::TileSet;

/// Plans the longest chain that its own train can take, and gets rid of its other tiles, the spares, elsewhere.
///
/// Without trains, it plays the move after which it could lay the longest chain at the same end.
pub(crate) struct LongestTrain;

impl Strategy for LongestTrain {
    fn choose(&mut self, view: &View) -> Move {
        let rest = |play: Move| view.hand() - TileSet::only(play.tile);
        let own =
            End::train_of(view.seat()).and_then(|end| Some((end, view.layout().number(end)?)));
        let Some((own, number)) = own else {
            return view.best_move(|play| Chain::longest(rest(play), play.fresh()).tiles.len());
        };
        let plan = Chain::longest(view.hand(), number);
        let follows_plan = |play: Move| play.end == own && Some(play.tile) == plan.first;
        let keeps_plan = |play: Move| play.end != own && !plan.tiles.has(play.tile);
        if !view.moves().any(|play| follows_plan(play) || keeps_plan(play)) {
            // It has to cover a double with a tile of the plan, so it gives up the one that it can best do without.
            let from = |play: Move| if play.end == own { play.fresh() } else { number };
            return view.best_move(|play| Chain::longest(rest(play), from(play)).tiles.len());
        }
        view.best_move(|play| match follows_plan(play) {
            // While its train is marked, anyone could spoil the plan.
            true if view.is_marked(own) => 5,
            true => 3,
            false if !keeps_plan(play) => 0,
            // A double earns another move, which has to cover it: with a spare if possible.
            false if play.tile.is_double() => match rest(play) & TileSet::showing(play.covered) {
                covers if covers.is_empty() => 2,
                covers if (covers - plan.tiles).is_empty() => 1,
                _ => 4,
            },
            false => 4,
        })
    }
}
