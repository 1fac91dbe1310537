//! How large a table a line needs, so that the size of the tiles can be chosen before the hand.

use crate::game::seeds::PlayerSeed;
use crate::game::{Dealer, Start, Table, View};
use crate::rules::Rules;

/// The hands that are tried. About one more in as many would need a larger table.
const HANDS: u64 = 1000;
const WIDTHS: [u8; 6] = [28, 36, 44, 52, 64, 80];

impl Rules {
    /// The width for [`View::tableau`] and a height, around the lead, that hold all but about one line in a thousand.
    ///
    /// Of those, it gives the largest tiles on a screen of this `shape`, which is its width over its height.
    pub fn table_size(&self, shape: f32) -> [u8; 2] {
        let (dealer, mut heights) = (Dealer::new(*self, 0).apart("table size"), [0; WIDTHS.len()]);
        for round in 0..HANDS {
            let mut table = Table::new(self, &dealer.deal(round, 0), Start::default());
            while table.skip_to_play() {
                let view = table.view(PlayerSeed(round as u32));
                let play = view.moves().nth(view.seed() as usize % view.move_count());
                table.play(play.expect("it is one of the moves"));
            }
            let view = View::of_seat(&table, 0, PlayerSeed::default());
            for (height, width) in heights.iter_mut().zip(WIDTHS) {
                let [_, top, _, down] = view.tableau(width)[0].bounds();
                *height = (2 * (top + down).max(-top)).max(*height);
            }
        }
        let sizes =
            WIDTHS.into_iter().zip(heights).map(|(across, down)| [across, down.min(254) as u8]);
        let span = |&[across, down]: &[u8; 2]| f32::from(across).max(shape * f32::from(down));
        sizes.min_by(|one, other| span(one).total_cmp(&span(other))).expect("there are widths")
    }
}
