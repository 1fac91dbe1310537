//! Enters a strategy of your own in a tournament: `cargo run --release --example own_strategy`.

use boneyard::{Move, Rules, Strategy, Tournament, View};

/// Sheds doubles first, and otherwise keeps its own tiles playable.
struct Flexible;

impl Strategy for Flexible {
    fn choose(&mut self, view: &View) -> Move {
        view.best_move(|play| {
            let playable_after = (view.hand() & view.open_after(play)).len();
            (play.domino().is_double(), playable_after)
        })
    }
}

fn main() -> Result<(), boneyard::Error> {
    let results = Tournament::new(Rules::preset("classic")?)
        .enter_own("flexible", || Flexible)
        .enter("doubles-first")?
        .enter("most-connections")?
        .games(100_000)
        .run()?;
    for standing in &results.standings {
        let score = standing.score;
        println!(
            "{:18}{:.3} ({:.3} to {:.3})",
            standing.strategy, score.value, score.low, score.high
        );
    }
    Ok(())
}
