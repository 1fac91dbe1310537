//! A person's game against computer players, with a coach.

use super::review::Hand;
use super::{Decision, Hint, Names, Note, Review, Reviewer, Story};
use crate::error::{Error, bail};
use crate::game::seeds::PlayerSeed;
use crate::game::{Action, Game, HandResult, Move, Position, Record, Start, Table, View};
use crate::rules::Rules;
use crate::tile::TileSet;

/// A game for a person, shown one event at a time. It tells of no hidden tile until the hand is over.
///
/// A clone is cheap, and shares what the coach has worked out, so slow work can be done on another thread.
///
/// ```
/// use boneyard::{CoachedGame, Player, Rules, Stage};
///
/// let rules = Rules::preset("block")?;
/// let (mut game, mut computer) = (CoachedGame::new(rules, 1), Player::named("level-2", &rules)?);
/// while game.stage() != Stage::GameOver {
///     match game.stage() {
///         Stage::YourMove => game.play(game.hint().advice()[0].play)?,
///         Stage::HandOver => game.next_hand()?,
///         _ => game.step(|position| computer.choose_in(position))?,
///     }
/// }
/// game.log().iter().for_each(|note| println!("{note}"));
/// assert!(game.review()?.seats()[0].mistakes().is_empty());
/// # Ok::<(), boneyard::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CoachedGame {
    /// The last is the one on the table.
    hands: Vec<Hand>,
    seat: usize,
    seed: u64,
    names: Names,
    log: Vec<Note>,
    coach: Reviewer,
}

/// What a [`CoachedGame`] is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// For the person to [play](CoachedGame::play).
    YourMove,
    /// For a [step](CoachedGame::step), in which this seat draws or passes, or the computer plays it.
    Waiting(usize),
    /// For the [next hand](CoachedGame::next_hand) of the match.
    HandOver,
    /// For nothing more.
    GameOver,
}

impl CoachedGame {
    /// Deals the tiles of [`Game::new`], with the person in seat 0.
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self::from_position(Game::new(rules, seed).hands()[0].rewind(0), 0, seed)
            .expect("every table has a seat 0")
    }

    /// Goes on from `position`, with the person in `seat`. `seed` fixes any later deals, and the computer's random choices.
    pub fn from_position(position: Position, seat: usize, seed: u64) -> Result<Self, Error> {
        Self::of(vec![Hand::new(position.table, 1, None)], seat, seed)
    }

    /// Goes on with the game that gave these [`records`](Self::records), and had this `seat` and `seed`.
    pub fn from_records(records: &str, seat: usize, seed: u64) -> Result<Self, Error> {
        let mut stories = Story::from_records(Record::read(records.as_bytes()));
        let (Some(story), None) = (stories.next().transpose()?, stories.next()) else {
            bail!("the records aren't those of one game")
        };
        // A record may leave out which hand it is, and the next deal depends on that.
        let first = story.hands[0].table.start().hand_number;
        let numbered = |(hand, hand_number): (Hand, u32)| {
            let (old, start) = (&hand.table, Start { hand_number, ..*hand.table.start() });
            match Table::replay(old.rules(), old.deal(), start, old.history()) {
                Some(table) => Ok(Hand { table, ..hand }),
                None => bail!("line {}: this isn't the next hand of its game", hand.line),
            }
        };
        let hands = story.hands.into_iter().zip(first..).map(numbered);
        Self::of(hands.collect::<Result<_, _>>()?, seat, seed)
    }

    fn of(mut hands: Vec<Hand>, seat: usize, seed: u64) -> Result<Self, Error> {
        let Hand { table, taken_back, .. } = hands.pop().expect("a game has a hand");
        Position::of(table.clone()).view(seat)?;
        let (names, coach) =
            (Names::round_the_table(*table.rules(), seat), Reviewer::new().seat(seat));
        let mut game = Self { hands, seat, seed, names, log: Vec::new(), coach };
        game.put_down(table, taken_back);
        Ok(game)
    }

    /// What fixes its deals.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// What has to happen next.
    pub fn stage(&self) -> Stage {
        let state = self.table().state();
        match state.outcome() {
            Some(outcome) if outcome.ends_game(&self.names.rules) => Stage::GameOver,
            Some(_) => Stage::HandOver,
            None if state.seat() == self.seat && state.forced().is_none() => Stage::YourMove,
            None => Stage::Waiting(state.seat()),
        }
    }

    /// What the person can see.
    pub fn view(&self) -> View<'_> {
        View::of_seat(self.table(), self.seat, PlayerSeed::default())
    }

    /// Makes the person's move. An illegal one is an error, and changes nothing.
    pub fn play(&mut self, play: Move) -> Result<(), Error> {
        if self.stage() != Stage::YourMove {
            bail!(IllegalMove, "it isn't your move");
        }
        self.lay(play)
    }

    /// Makes one draw or pass, or the move that the `computer` chooses, if the game is waiting for that.
    pub fn step(
        &mut self,
        computer: impl FnOnce(&Position) -> Result<Move, Error>,
    ) -> Result<(), Error> {
        match self.stage() {
            Stage::Waiting(_) if self.table().state().forced().is_none() => {
                self.lay(computer(&self.position())?)?
            }
            Stage::Waiting(_) => self.change(|hand| _ = hand.table.draw_or_pass()),
            _ => {}
        }
        Ok(())
    }

    /// Deals again, once a hand is over and its match isn't.
    pub fn next_hand(&mut self) -> Result<(), Error> {
        if self.stage() != Stage::HandOver {
            bail!(IllegalMove, "no hand is due to be dealt");
        }
        self.put_down(
            Game::from_position(self.position(), self.seed).hands()[1].table.rewound(0),
            0,
        );
        Ok(())
    }

    /// Goes back to the person's latest choice in this hand, and tells whether there was one.
    pub fn take_back(&mut self) -> bool {
        let table = self.table();
        let was_a_choice = |&events: &usize| {
            let event = table.history()[events];
            let choices = || table.rewound(events).view(PlayerSeed::default()).choices();
            event.seat() == self.seat
                && matches!(event.action(), Action::Play(_))
                && choices().len() > 1
        };
        (0..table.history().len())
            .rfind(was_a_choice)
            .inspect(|&events| self.go_back(events))
            .is_some()
    }

    /// Goes back to a `decision` from a review of this hand as it stands, and tells whether that move is there.
    pub fn retry(&mut self, decision: &Decision) -> bool {
        let made = self.table().history().get(decision.moment.events);
        let is_here = decision.line == self.hand().line
            && made.is_some_and(|it| {
                (it.seat(), it.action()) == (self.seat, Action::Play(decision.play))
            });
        if is_here {
            self.go_back(decision.moment.events);
        }
        is_here
    }

    /// What the person should play. It takes up to a second or so, unless it has been asked before.
    pub fn hint(&self) -> Hint {
        self.coach.hint(&self.names, &self.view())
    }

    /// The review of the person's play in this hand so far.
    pub fn review_hand(&self) -> Result<Review, Error> {
        self.review_of(vec![self.hand().clone()])
    }

    /// The same for the whole game.
    pub fn review(&self) -> Result<Review, Error> {
        self.review_of(self.hands.clone())
    }

    /// A line of JSON for each hand, as from [`Position::to_record`], which says if moves were taken back. It has every tile.
    pub fn records(&self, players: &[&str], round: u64) -> Vec<String> {
        self.hands.iter().map(|hand| hand.record(players, Some((round, 0)))).collect()
    }

    /// What has happened in this hand.
    pub fn log(&self) -> &[Note] {
        &self.log
    }

    /// What the seats are called: `You`, `Computer`, `West`, `Partner` and so on.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// Each side's total, with the points of this hand once it is over.
    pub fn totals(&self) -> Vec<u32> {
        self.names.totals(self.table())
    }

    /// Such as `You 35, Computer 20`.
    pub fn score_in_words(&self) -> String {
        self.names.score(&self.totals())
    }

    /// How the hand ended, and each seat's tiles, once it is over.
    pub fn result(&self) -> Option<(HandResult, Vec<TileSet>)> {
        Some((
            self.table().result()?,
            self.table().state().hands[..self.names.rules.players()].to_vec(),
        ))
    }

    /// Such as `West goes out. Their team takes 11 points.`, once the hand is over.
    pub fn hand_in_words(&self) -> Option<String> {
        self.names.hand_result(self.table())
    }

    /// Such as `You win the match!`, if the hand has settled the game or wiped its scores.
    pub fn game_in_words(&self) -> Option<String> {
        self.names.game_result(self.table())
    }

    fn hand(&self) -> &Hand {
        &self.hands[self.hands.len() - 1]
    }

    fn table(&self) -> &Table {
        &self.hand().table
    }

    fn position(&self) -> Position {
        Position { table: self.table().clone(), seed: self.seed }
    }

    fn put_down(&mut self, table: Table, taken_back: u32) {
        self.log = self.names.notes(&table, |seat| seat == self.seat);
        self.hands.push(Hand { taken_back, ..Hand::new(table, self.hands.len() as u64 + 1, None) });
    }

    fn change(&mut self, change: impl FnOnce(&mut Hand)) {
        let mut hand = self.hands.pop().expect("a game has a hand");
        change(&mut hand);
        self.put_down(hand.table, hand.taken_back);
    }

    fn lay(&mut self, play: Move) -> Result<(), Error> {
        // A copy checks the move, since a `Position` would also make the draws and passes that follow.
        self.position().play(play)?;
        self.change(|hand| hand.table.play(play));
        Ok(())
    }

    fn go_back(&mut self, events: usize) {
        self.change(|hand| {
            (hand.table, hand.taken_back) = (hand.table.rewound(events), hand.taken_back + 1)
        });
    }

    fn review_of(&self, hands: Vec<Hand>) -> Result<Review, Error> {
        let story = Story::new(hands, self.names.players.clone());
        Ok(self.coach.run(&story, |_, _| {})?.expect("nothing stops it"))
    }
}
