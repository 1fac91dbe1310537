use proptest::prelude::*;

use super::*;
use crate::game::testing::{rules, seeded};

/// The moves of `text` in a plain spelling, or why it is refused.
fn read(preset: &str, text: &str) -> String {
    let plain = |written: &Written| match written {
        Written::Play(domino, None) => domino.to_string(),
        Written::Play(domino, Some(Spot::End(end))) => format!("{domino} {end}"),
        Written::Play(domino, Some(Spot::On(number))) => format!("{domino} on {number}"),
        Written::Draw { count, named } if named.is_empty() => format!("draw {count}"),
        Written::Draw { named, .. } => format!("draw {named}"),
        Written::Pass => "pass".to_owned(),
    };
    match Transcript::read(text, &rules(preset)) {
        Ok(list) => list.moves.iter().map(plain).collect::<Vec<_>>().join(", "),
        Err(error) => error.to_string(),
    }
}

#[test]
fn lists_are_read_as_people_write_them() {
    for (text, moves) in [
        ("(6,6);<6:3> R\r\n\r\n[2 6]l,", "6/6, 6/3 tail, 2/6 head"),
        ("[6|6][6|3](3,2)", "6/6, 6/3, 3/2"),
        ("66 63 t 3 2", "6/6, 6/3 tail, 3/2"),
        ("6 6\n6 3 on 6 3 2", "6/6, 6/3 on 6, 3/2"),
        (r#"["6-6", "6-3 tail", "draw"]"#, "6/6, 6/3 tail, draw 1"),
        ("6-6 6-3 L 6-2", "6/6, 6/3 head, 6/2"),
        ("6-6, 6-3, L 6-2", "6/6, 6/3, 6/2 head"),
        ("L 6-6 R 6-3", "6/6 head, 6/3 tail"),
        ("Passes knock PASO", "pass, pass, pass"),
        ("draws, draw 3, draws [1|2], draw 06", "draw 1, draw 3, draw [1|2], draw [0|6]"),
        ("draw 2 6-3 draw 2 6 3 draw 6 3", "draw 2, 6/3, draw 2, 6/3, draw [3|6]"),
        ("6-6, draws 1 tile [4|5], 4-6 on the 6", "6/6, draw [4|5], 4/6 on 6"),
        ("6x6 6 X 3, 3×2 draw 2x1", "6/6, 6/3, 3/2, draw [1|2]"),
        ("1. 6-6 2. 6-4", "6/6, 6/4"),
        ("1) 66 2) 6 4 on 6 3) draw 4) draw 2 5) 4-1", "6/6, 6/4 on 6, draw 1, draw 2, 4/1"),
        ("9.6-6\n10. 64\n11. draws 2.\n12. pass", "6/6, 6/4, draw 2, pass"),
        ("66. 64. 41.", "6/6, 6/4, 4/1"),
        ("[5:3] on the left side, then 3-1 to the right", "5/3 head, 3/1 tail"),
        ("5-5 5-6 tail draws 1-5 head", "5/5, 5/6 tail, draw 1, 1/5 head"),
        ("5-5 draws 1-5 head 1-2 head", "5/5, draw 1, 1/5 head, 1/2 head"),
        ("5-5 draws 1-2 L 5-6", "5/5, draw [1|2], 5/6 head"),
        ("Computer draws 1-2 1-5 head.", "draw [1|2], 1/5 head"),
        ("draw\n63", "draw 1, 6/3"),
        ("6-6 draws [1|2] [2|6]", "6/6, draw [1|2], 2/6"),
        ("6-6, draws [1|2] [2|6]", "6/6, draw [1|2] [2|6]"),
        ("6-6, draws [2|6] [2|6]", "6/6, draw [2|6], 2/6"),
        ("pase, se pasa, Passou, пас, paso\u{301}", "pass, pass, pass, pass, pass"),
        ("sale con el doble 6, 6-4 por la derecha", "6/6, 6/4 tail"),
        ("Doble 6 pasa, Por la izquierda 6-4", "6/6, pass, 6/4 head"),
        ("6-6, 6-3 and L 6-2", "6/6, 6/3, 6/2 head"),
        ("6-6, draws 1-2 2-6, 6-4 y pasa", "6/6, draw [1|2] [2|6], 6/4, pass"),
        ("6-6, draws 1-2 and 2-6, 6-4 e passou", "6/6, draw [1|2] [2|6], 6/4, pass"),
        ("Juan: 6-6, pass Ana: 6-4", "6/6, pass, 6/4"),
        ("Juan: 6-6. Pass. Ana: 6-4", "6/6, pass, 6/4"),
        ("doble 6-6, 6-3 a la derecha", "6/6, 6/3 tail"),
        ("6-6, Drew 6-5", "6/6, draw [5|6]"),
        ("6-6 draw draw 6-3 tail 3-2 tail", "6/6, draw 1, draw 1, 6/3 tail, 3/2 tail"),
    ] {
        assert_eq!(read("classic", text), moves, "{text}");
    }
}

#[test]
fn what_boneyard_prints_is_read_back() {
    for (text, moves) in [
        ("You lead [5|5] for 10 points. West passes.", "5/5, pass"),
        ("Computer plays [2|5] at the head end.", "2/5 head"),
        ("You draw [1|2] [3|4].", "draw [1|2] [3|4]"),
        ("East draws 12 tiles.\nPartner draws 1 tile.", "draw 12, draw 1"),
        ("Computer [2|5] up +10\nYou drew [1|2]\nYou passed", "2/5 up, draw [1|2], pass"),
        ("  1) [2|5] head scores 10", "2/5 head"),
        ("300  seat 1  passes  (marks train1)", "pass"),
        ("  1  seat 0  plays [5|5]         head 5, tail 5; scores 10", "5/5"),
        (
            " 12  seat 1  plays [1|2] tail    head 2, tail 1, up 5; total 8\n 13  seat 0  draws [0|0]",
            "1/2 tail, draw [0|0]",
        ),
    ] {
        assert_eq!(read("classic", text), moves, "{text}");
    }
}

#[test]
fn a_move_may_follow_any_name() {
    for (text, first, second) in [
        ("Juan plays 6-6, Ana plays 6-4", "Juan", "Ana"),
        ("juan: 6-6 josé : 6-4 head", "juan", "josé"),
        ("Juan 66 Xavi 6 4", "Juan", "Xavi"),
        ("1. P1: 6-6 2. Mary-Jo passes", "P1", "Mary-Jo"),
        ("O'Neil leads [6|6].\n李 draws 2 tiles.", "O'Neil", "李"),
        ("C: 6-6 L, D: R 6-4", "C", "D"),
        ("Gail: 6-6, Paco 6-4", "Gail", "Paco"),
        ("Juan Luis: 6-6 Ana  María: 6-4", "Juan Luis", "Ana María"),
        ("juan de la cruz: 6-6, La Tía: pass", "juan de la cruz", "La Tía"),
        ("J.P.: 6-6, E. Smith: 6-4", "J.P.", "E. Smith"),
        ("J.P. plays 6-6 L. Ana: 6-4", "J.P.", "Ana"),
        ("Drew: 6-6 Pass: 6-4", "Drew", "Pass"),
        ("L: 6-6, Right: 6-4", "L", "Right"),
        ("Drew Smith: 6-6, Nancy Drew: 6-4", "Drew Smith", "Nancy Drew"),
        ("Drew plays 6-6, Nancy Drew passes", "Drew", "Nancy Drew"),
        ("Juan Luis plays 6-6 L Ana María se pasa", "Juan Luis", "Ana María"),
        ("Player 1: 6-6, Player 2 plays 6-4", "Player 1", "Player 2"),
        ("Juan 6:6 Ana 6 : 4", "Juan", "Ana"),
        ("P1:6:6 P2: L6:4", "P1", "P2"),
        ("Juan plays: 6-6. Then Ana: 6-4", "Juan", "Ana"),
        ("juan sale 6-6 y ana se pasa", "juan", "ana"),
        ("Mrs. Li: 6-6, Con plays 6-4", "Mrs. Li", "Con"),
        ("A 6-6, a passes", "A", "a"),
        ("L: 6-6, R: 6-4 left", "L", "R"),
        ("N 6-6, E 6-4", "N", "E"),
        ("Иван 6-6, Пётр пас", "Иван", "Пётр"),
        ("Mari\u{301}a 6-6, Jose\u{301} passes", "María", "José"),
        ("You 6-6 West knocks", "You", "West"),
    ] {
        let list = Transcript::read(text, &rules("classic")).unwrap();
        let names = [(0, Name::Word(first.into())), (1, Name::Word(second.into()))];
        assert_eq!((list.moves.len(), &list.names[..]), (2, &names[..]), "{text}");
    }
    assert!(Written::read("error: 6-6", &rules("classic")).is_err());
}

#[test]
fn a_piece_with_two_readings_or_none_is_quoted() {
    for (preset, text, message) in [
        ("classic", "6-6, draw 12", "move 2: `draw 12` could be a count or a tile"),
        ("classic set=12", "6-6, 112", "move 2: `112` is not a tile"),
        ("classic set=12", "11", "move 1: `11` is not a tile"),
        ("classic", "6-6, L 6-3 R", "move 2: `L 6-3 R` has an end with no tile"),
        ("classic", "6-6 6-3 L 3-2 L R, 2-1", "move 3: `3-2 L R` has an end with no tile"),
        ("classic", "6-6, tail, 6-3", "move 2: `tail` has an end with no tile"),
        ("classic", "6-6 draws 1-2 L 6-3 3-", "move 4: `3-` is not a tile"),
        ("classic", "6-6 6-3 draw 12", "move 3: `draw 12` could be"),
        ("classic", "6-6 6-3 train9", "move 2: there is no `train9`"),
        ("classic", "6-6, draws 1-2 2-6, fold", "move 3: `fold` is not a move"),
        ("classic", "1. 6-6 3. 6-4", "move 2: the list's numbers go from 1 to 3"),
        ("classic", "6-6, pas 6-4", "move 2: `pas 6-4` is not a move"),
        ("classic", "6-6 6-3 tial draws", "move 2: `tial` is not an end"),
        ("classic", "6-6, Pas, 6-4", "move 2: `Pas` is not a move"),
        ("classic", "Juan Luis 6-6", "move 1: no move comes between `Juan` and `Luis`"),
        ("classic", "5-5, Right plays 5-6", "move 2: `Right` could be an end or a name"),
        ("classic", "6-6, Right: 6-5, 5-4 right", "move 2: `Right` could be an end or a name"),
        ("all-fives", "5-5, D passes", "move 2: `D` could be an end or a name"),
        ("classic", "5-5, Juan drew: 5-6", "`: 5-6` is not a tile"),
        ("classic", "5-5, doble", "move 2: `doble` is not a tile"),
        ("classic", "5-5, Tial 5-6", "move 2: `Tial` could be a name or a slip for `tail`"),
        ("classic", "5.5, 5.6", "move 1: `5.5` is not a tile"),
        ("classic", "66, 64)", "`)` is not a tile"),
        ("classic", "66+65+54", "`+65+54` is not a tile"),
        ("classic", "6 6 3", "move 2: `3` is not a tile"),
        ("classic", "6-6 6-3 sideways", "move 2: `sideways` is not an end"),
        ("classic", "6-6, fold, 6-3", "move 2: `fold` is not a move"),
        ("classic", "6-6, draw 0", "`draw 0` is neither"),
    ] {
        assert!(read(preset, text).contains(message), "{text}: {}", read(preset, text));
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_read_or_refused_at_its_place(
        text in "([0-9]|[ ,;.\n|:+()<>é🁄-]|\\[|\\]|draws? |on |seat |L|tiles|plays |x|Ana|you |Drew|J\\.|doble |y ){0,12}"
    ) {
        let read = Transcript::read(&text, &rules("classic"));
        prop_assert!(read.err().is_none_or(|error| error.to_string().starts_with("move ")));
    }
}
