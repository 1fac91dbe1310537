//! A whole game, for users to step through.

use super::deal::Dealer;
use super::moves::Move;
use super::position::Position;
use super::public_state::Start;
use super::scoring::{GameResult, Scoresheet};
use super::table::Table;
use super::view::View;
use crate::error::Error;
use crate::rules::Rules;

/// A whole game: one hand, or a match. Draws, passes and new deals are made for you.
///
/// ```
/// use boneyard::{Game, Rules};
///
/// let mut game = Game::new(Rules::preset("all-fives")?, 7);
/// while let Some(seat) = game.turn() {
///     let view = game.view(seat)?;
///     game.play(view.best_move(|play| view.points_for(play)))?;
/// }
/// let result = game.result().unwrap();
/// assert!(result.score(result.winner().unwrap()) >= 150);
/// assert_eq!(game.hands().len(), result.hands() as usize);
/// # Ok::<(), boneyard::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    /// Never empty.
    hands: Vec<Position>,
    sheet: Scoresheet,
}

impl Game {
    /// Deals the tiles that round 0 of a tournament has with this seed.
    pub fn new(rules: Rules, seed: u64) -> Self {
        let table = Table::new(&rules, &Dealer::new(rules, seed).deal(0, 0), Start::default());
        Self::from_position(Position::of(table), seed)
    }

    /// Goes on from `position`. `seed` fixes any later deals, and [`View::seed`].
    ///
    /// The scores carry on, but the result counts hands and tiles from this hand.
    pub fn from_position(position: Position, seed: u64) -> Self {
        let mut game =
            Self { hands: vec![Position { seed, ..position }], sheet: Scoresheet::default() };
        game.deal_if_due();
        game
    }

    /// What fixes its later deals, and [`View::seed`].
    pub fn seed(&self) -> u64 {
        self.position().seed
    }

    /// The hand being played, or the last one, with every tile visible.
    pub fn position(&self) -> &Position {
        &self.hands[self.hands.len() - 1]
    }

    /// Every hand so far, ending with the [current one](Self::position).
    pub fn hands(&self) -> &[Position] {
        &self.hands
    }

    /// The seat to move, which has at least one move, or `None` once the game is over.
    pub fn turn(&self) -> Option<usize> {
        self.position().turn()
    }

    /// What `seat` can see. It fails if there is no such seat.
    pub fn view(&self, seat: usize) -> Result<View<'_>, Error> {
        self.position().view(seat)
    }

    /// The legal moves of the seat to move, in the order of [`View::moves`].
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone + use<'_> {
        self.position().moves()
    }

    /// Makes a move for the seat to move. An illegal one is an error, and changes nothing.
    pub fn play(&mut self, play: Move) -> Result<(), Error> {
        self.hands.last_mut().expect("a game has a hand").play(play)?;
        self.deal_if_due();
        Ok(())
    }

    /// `None` until the game is over.
    pub fn result(&self) -> Option<GameResult> {
        self.turn().is_none().then(|| *self.sheet.result())
    }

    fn deal_if_due(&mut self) {
        let (&rules, seed, mut ended) = (self.position().rules(), self.seed(), Vec::new());
        let current = self.hands.len() - 1;
        let goes_on = self.sheet.advance(
            &mut self.hands[current].table,
            |hand| Dealer::new(rules, seed).deal(0, hand),
            |table| ended.push(Position { table: table.clone(), seed }),
        );
        // The last hand of a game stays on the table.
        ended.truncate(ended.len() - usize::from(!goes_on));
        self.hands.splice(current..current, ended);
    }
}
