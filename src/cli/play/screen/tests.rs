use ratatui::buffer::{Buffer, Cell};
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use super::controls::{Controls, Extra};
use super::page;
use super::theme::Theme;
use crate::cli::play::coach::Topic;
use crate::cli::play::{Session, YOU};
use crate::cli::show::text::bracketed;
use crate::cli::testing::{any_rules, position, random_position, rules, seeded};
use crate::{CoachedGame, Entrant, Player, Position, Rules, Stage};

/// A game with its screen, and no terminal.
struct Sitting {
    session: Session,
    controls: Controls,
}

impl Sitting {
    fn new(rules: Rules, opponent: &str, seed: u64) -> Self {
        Self::of(CoachedGame::new(rules, seed), opponent)
    }

    fn at(position: Position) -> Self {
        Self::of(CoachedGame::from_position(position, 0, 0).unwrap(), "heaviest-first")
    }

    fn of(game: CoachedGame, opponent: &str) -> Self {
        let rules = *game.view().rules();
        let opponent = Entrant::built_in(opponent, &rules).unwrap();
        let players = (1..rules.players()).map(|_| Player::new(&opponent, None).unwrap()).collect();
        let session = Session::new(game, vec![opponent; rules.players() - 1], players, None);
        Self { session, controls: Controls::new(Theme::PLAIN) }
    }

    fn hear_coach(&mut self) {
        while !self.controls.hear_coach(&mut self.session).unwrap() {}
    }

    fn press(&mut self, key: KeyCode) {
        self.controls.press(key, &mut self.session).unwrap();
    }

    /// One step of the game, in which the person presses Enter.
    fn step(&mut self) {
        match self.session.game.stage() {
            Stage::Waiting(_) => while !self.session.step().unwrap() {},
            _ => self.press(KeyCode::Enter),
        }
    }

    fn play_until(&mut self, stage: Stage) {
        while self.session.game.stage() != stage {
            self.step();
        }
    }

    fn buffer(&self, width: u16, height: u16) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        page::draw(&mut buffer, &self.session.scene(), &self.controls);
        buffer
    }

    /// The screen at 80x24, with the blank parts of tiles shaded.
    fn text(&self) -> String {
        let shown = |cell: &Cell| match cell.symbol() {
            " " if cell.modifier.contains(Modifier::REVERSED | Modifier::DIM) => "░".to_owned(),
            " " if cell.modifier.contains(Modifier::REVERSED) => "▒".to_owned(),
            symbol => symbol.to_owned(),
        };
        let row = |cells: &[Cell]| cells.iter().map(shown).collect::<String>();
        self.buffer(80, 24)
            .content
            .chunks(80)
            .map(|cells| row(cells).trim_end().to_owned() + "\n")
            .collect()
    }
}

#[test]
fn the_opening() {
    let mut sitting = Sitting::new(rules("classic"), "heaviest-first", 1);
    sitting.play_until(Stage::YourMove);
    insta::assert_snapshot!(sitting.text());
}

#[test]
fn the_longest_train() {
    // Both hands of a double-12 set, played down to their last tiles.
    let rules = rules("block set=12 hand=45");
    let positions = (0..).map(|seed| random_position(&rules, seed, 88));
    let longest = positions.into_iter().find(|position| position.turn().is_some()).unwrap();
    insta::assert_snapshot!(Sitting::at(longest).text());
}

#[test]
fn a_spinner() {
    let hands = ["1-4 4-4 1-2 5-5 1-3 6-6 2-3", "1-1 3-4 1-5 0-5 2-6 0-0 4-6"];
    let moves =
        "1-4, 1-1 head, 4-4 tail, 3-4 tail, 1-2 head, 1-5 up, 5-5 up, 0-5 up, 1-3 down, 0-0 up";
    let mut sitting = Sitting::at(position("all-fives lead=any", &hands, moves));
    sitting.press(KeyCode::Char('1'));
    insta::assert_snapshot!(sitting.text());
}

#[test]
fn trains_with_a_mark_and_an_open_double() {
    let rules = rules("mexican-train");
    let is_wanted = |position: &Position| {
        let view = position.view(0).unwrap();
        let has_mark = view.ends().any(|(end, _)| view.is_marked(end));
        position.turn() == Some(0) && has_mark && view.open_double().is_some()
    };
    let position = (0..).map(|seed| random_position(&rules, seed, 40)).find(is_wanted).unwrap();
    insta::assert_snapshot!(Sitting::at(position).text());
}

#[test]
fn a_tree_with_a_foot_that_is_owed_two_toes() {
    let hands = ["1-6 3-6 3-3 0-3 0-0 2-5 4-4", "2-6 5-6 1-5 3-4 0-1 2-2 1-1"];
    let moves = "1-6, 2-6, 3-6, 5-6, 3-3, 3-4";
    let sitting = Sitting::at(position("chicken-foot set=6 players=2", &hands, moves));
    insta::assert_snapshot!(sitting.text());
}

#[test]
fn an_opening_bonus_is_announced_as_it_is_scored() {
    let rules = rules("dominican");
    let is_passed_at_once = |seed: &u64| {
        let first = random_position(&rules, *seed, 1);
        first.history().len() > 1 && first.history()[0].seat() != 0
    };
    let mut sitting = Sitting::new(rules, "blocker", (0..).find(is_passed_at_once).unwrap());
    sitting.step();
    assert!(!sitting.text().contains("bonus"), "{}", sitting.text());
    sitting.step();
    assert!(sitting.text().contains("opening▒bonus▒+25"), "{}", sitting.text());
}

#[test]
fn the_end() {
    let mut sitting = Sitting::new(rules("partners"), "heaviest-first", 1);
    sitting.play_until(Stage::GameOver);
    insta::assert_snapshot!(sitting.text());
}

#[test]
fn no_hidden_tile_shows_before_the_end() {
    let trains = "mexican-train length=0";
    for preset in [
        "classic",
        "partners",
        "cuban",
        "all-fives target=0",
        "draw players=3",
        trains,
        "chicken-foot length=0",
    ] {
        let mut sitting = Sitting::new(rules(preset), "random", 2);
        sitting.controls.look.theme = Theme::COLOUR;
        let mut other_hands = 0;
        while sitting.session.game.stage() != Stage::GameOver {
            let (screen, text, real) =
                (sitting.buffer(80, 24), sitting.text(), sitting.session.game.clone());
            let other = real.view().sample_positions().next().unwrap();
            sitting.session.game = CoachedGame::from_position(other, YOU, real.seed()).unwrap();
            assert!(screen == sitting.buffer(80, 24), "{preset}\n{text}");
            other_hands +=
                usize::from(sitting.session.game.records(&[], 0) != real.records(&[], 0));
            for domino in real.view().unseen().iter() {
                assert!(!text.contains(&bracketed(domino)), "{preset}\n{text}");
            }
            sitting.session.game = real;
            sitting.step();
        }
        assert!(other_hands > 3, "{preset}");
    }
}

#[test]
fn arrows_and_digits_choose_a_tile_and_then_its_end() {
    let last_move = |keys: &[KeyCode]| {
        let hands = ["1-2 0-1 1-3 3-6 4-4", "2-3 5-5 6-6 0-0 5-6"];
        let mut sitting = Sitting::at(position("block hand=5", &hands, "1-2, 2-3 tail"));
        keys.iter().for_each(|&key| sitting.press(key));
        sitting.session.game.view().history().last().unwrap().action().to_string()
    };
    use KeyCode::{Char, Enter, Esc, Left, Right};
    assert_eq!(last_move(&[Enter]), "0-1 head");
    assert_eq!(last_move(&[Left, Enter]), "3-6 tail");
    assert_eq!(last_move(&[Right, Enter, Enter]), "1-3 head");
    assert_eq!(last_move(&[Char('2'), Char('2')]), "1-3 tail");
    assert_eq!(last_move(&[Char('2'), Esc, Char('3')]), "3-6 tail");
    assert_eq!(last_move(&[Char('4'), Char('2'), Char('3')]), "2-3 tail", "no move is made");
}

#[test]
fn a_hint_rates_a_sure_win_and_a_sure_loss() {
    // The ends are 0 and 2, and every tile is dealt. [1|2] lets the computer play [0|1] to leave
    // 1 at both ends, and go out next; after [2|2], [1|2] is sure to fit.
    let hands = ["0-0 1-2 2-2", "0-2 0-1 1-1"];
    let mut sitting = Sitting::at(position("block set=2 hand=3", &hands, "0-0, 0-2 tail"));
    sitting.press(KeyCode::Char('h'));
    sitting.hear_coach();
    let text = sitting.text();
    assert!(
        text.contains("[2|2] tail      100.0%") && text.contains("[1|2] tail        0.0%"),
        "{text}"
    );
    assert!(text.contains("Best: [2|2] on the 2. It gets rid of a double."), "{text}");
}

#[test]
fn a_move_can_be_taken_back_and_a_mistake_tried_again() {
    // As in the test above, [1|2] loses and [2|2] wins.
    let hands = ["0-0 1-2 2-2", "0-2 0-1 1-1"];
    let mut sitting = Sitting::at(position("block set=2 hand=3", &hands, "0-0, 0-2 tail"));
    let before = sitting.text();
    sitting.press(KeyCode::Char('1'));
    sitting.press(KeyCode::Char('u'));
    assert_eq!(sitting.text(), before);

    sitting.play_until(Stage::GameOver);
    sitting.press(KeyCode::Enter);
    sitting.hear_coach();
    assert!(sitting.text().contains("Played: [1|2]") && sitting.text().contains("r retry"));
    // The lead lost as much, and came first.
    sitting.press(KeyCode::Char('r'));
    assert!(sitting.text().contains("Your lead"), "{}", sitting.text());
    assert!(sitting.session.game.records(&[], 0)[0].contains(r#""taken_back":2"#));
}

#[test]
fn a_cheat_is_marked_whatever_else_the_title_holds() {
    let sitting = Sitting::new(rules("all-fives players=4 target=100000"), "oracle", 0);
    assert!(sitting.text().starts_with(" Cheating oracle"), "{}", sitting.text());
}

#[test]
fn without_colour_no_cell_has_any() {
    let mut sitting = Sitting::new(rules("classic"), "random", 1);
    sitting.play_until(Stage::YourMove);
    let is_plain = |cell: &Cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset);
    assert!(sitting.buffer(80, 24).content.iter().all(is_plain));
}

#[test]
fn a_terminal_that_is_too_small_says_so() {
    let buffer = Sitting::new(rules("classic"), "random", 1).buffer(60, 10);
    let text: String = buffer.content.iter().map(Cell::symbol).collect();
    assert!(text.starts_with("The terminal is too small: 60x10"), "{text}");
}

proptest::proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_rules_play_to_the_end_at_any_size(
        rules in any_rules(12),
        (width, height) in (0..130_u16, 0..40_u16),
    ) {
        let mut sitting = Sitting::new(rules, "random", width.into());
        while !matches!(sitting.controls.extra, Extra::Coach(Topic::Hand, _)) || sitting.session.game.stage() != Stage::GameOver {
            sitting.step();
            sitting.buffer(width, height);
            sitting.buffer(72, 20);
        }
    }
}
