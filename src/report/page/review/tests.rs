use super::ReviewPages;
use crate::game::Table;
use crate::game::testing::{rules, table};
use crate::{Game, MatchState, Position, Record, Review, Reviewer, Story};

fn review(story: &Story, seat: usize) -> Review {
    Reviewer::new().seat(seat).run(story, |_, _| {}).unwrap().unwrap()
}

fn page_of(table: Table, players: &[&str], seat: usize) -> String {
    let record = Position::of(table).to_record(players, None);
    let story = Story::from_records(Record::read(record.as_bytes())).next().unwrap().unwrap();
    Review::page(&[review(&story, seat)])
}

/// Everything that lies between `start` and the next `end`.
fn all<'a>(page: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    page.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

/// The words of some HTML, with each tile as `2-5`.
fn words(html: &str) -> String {
    let part = |it: &str| {
        let (tag, text) = it.split_once('>').unwrap_or(("", it));
        all(tag, "role=\"img\" aria-label=\"", "\"").concat() + " " + text
    };
    let text: Vec<String> = html.split('<').map(part).collect();
    text.join(" ").split_whitespace().collect::<Vec<_>>().join(" ").replace("&#39;", "'")
}

fn played(rules_text: &str, seed: u64) -> Game {
    let mut game = Game::new(rules(rules_text), seed);
    while let Some(play) = { game.moves().next() } {
        game.play(play).unwrap();
    }
    game
}

#[test]
fn the_moves_have_their_points_the_running_score_and_ones_own_draws() {
    let hands = ["5-5 0-0 1-2", "0-5 1-6 3-3"];
    let moves = "5-5, 0-5 tail, 0-0 tail, draw, 4-5 head, draw, 0-1 tail";
    let table = table("all-fives hand=3 target=100", &hands, "4-5 0-1", moves);
    let said = words(&page_of(table, &["Ana", "Luis"], 0));
    for line in [
        "1 Ana leads 5-5 for 10 points. Ana 10, Luis 0",
        "2 Luis plays 0-5 on the 5 for 10 points. Ana 10, Luis 10",
        "3 Ana plays 0-0 on the 0 for 10 points. Ana 20, Luis 10",
        "Luis draws 1 tile.",
        "Ana draws 0-1 .",
    ] {
        assert!(said.contains(line), "{line}\n{said}");
    }
}

#[test]
fn a_move_shows_the_table_and_the_hand_from_before_it_with_the_spinners_arms() {
    let hands = ["5-5 2-5 1-5 0-0", "0-5 2-6 3-3 1-1"];
    let moves = "5-5, 0-5 tail, 2-5 head, 2-6 head, 1-5 up";
    let page = page_of(table("all-fives hand=4", &hands, "", moves), &[], 0);
    let last = all(&page, "id=\"game-1-move-1-5\">", "</details>")[0];
    // Four tiles and four open ends, and then the hand with the 1-5 still in it.
    assert!(
        words(last).starts_with("5-5 5-0 2-5 2-6 6 0 5 5 Held 0-0 1-5 Played"),
        "{}",
        words(last)
    );
    assert_eq!(all(last, "class=\"tile ", "\"")[0], "a5 b5 spinner");
    assert_eq!(all(last, "class=\"end", "\""), ["", "", " marked", ""]);
}

#[test]
fn a_match_names_the_partners_and_each_result_and_every_link_has_a_target() {
    let game = played("partners set=3 hand=2 lead=any target=12", 1);
    let page = Review::page(&[review(&Story::from_game(&game, &["A", "B", "C", "D"]), 0)]);
    let summaries = all(&page, "<summary><b>Hand ", "</summary>");
    let (scores, winner) = (game.result().unwrap().scores, game.result().unwrap().winner());
    let last = format!(
        "{}'s team wins the match. A's team {}, B's team {}",
        ["A", "B"][winner.unwrap()],
        scores[0],
        scores[1]
    );
    assert!(summaries.len() > 1 && summaries.len() == game.hands().len());
    assert!(words(summaries[summaries.len() - 1]).ends_with(&last), "{summaries:?}");
    assert!(page.contains("A and C are partners, against B and D."));
    assert_eq!(page.matches("<circle").count(), page.matches("\"><title>").count());
    for id in all(&page, "href=\"#", "\"") {
        assert_eq!(page.matches(&format!("id=\"{id}\"")).count(), 1, "{id}");
    }
}

#[test]
fn a_swing_leads_to_the_move_of_the_other_player_who_caused_it() {
    // Every tile is dealt. Ana's lead loses, and Luis's reply gives the game back.
    let (rules, moves) = (rules("block set=2 hand=3"), "Ana 0-1, Luis 1-2, Ana 2-2");
    let story = Story::from_moves(rules, &MatchState::default(), "0-1 0-2 2-2", moves);
    let page = Review::page(&[review(&story.unwrap(), 0)]);
    let points = all(&page, "<a href=\"#game-1-move-", "</a>");
    assert!(points[0].starts_with("1-1\"><title>After move 1: 0.0%") && points[0].contains("slip"));
    assert!(
        points[1].starts_with("1-2\"><title>After move 2: 100.0%") && points[1].contains("swing")
    );
}

#[test]
fn a_name_that_looks_like_a_tile_stays_text() {
    let table = table("block set=2 hand=3", &["0-1 0-2 2-2", "1-2 0-0 1-1"], "", "0-1");
    assert!(page_of(table, &["[1|1]", "B"], 0).contains("[1|1] leads [0|1]."));
}

#[test]
fn many_games_go_on_pages_that_lead_to_each_other() {
    let one = review(&Story::from_game(&played("block set=2 hand=3", 1), &[]), 0);
    let (mut linked, mut alone) = (ReviewPages::linked("a #1.html"), ReviewPages::first_only());
    let mut files = Vec::from_iter((0..31).filter_map(|_| linked.add(&one)));
    files.extend(linked.finish());
    files.sort();
    let names = Vec::from_iter(files.iter().map(|(name, _)| name.replace("a #1", "a%20%231")));
    assert_eq!(names[1..], [2, 3, 4].map(|page| format!("a%20%231.page-{page}.html")));
    for (place, (_, page)) in files.iter().enumerate() {
        assert_eq!(page.matches("class=\"listed\"").count(), [31, 10, 10, 1][place]);
        assert_eq!(page.contains("Next page"), place < 3);
        for link in all(page, "href=\"", "\"") {
            let (file, id) = link.split_once('#').unwrap_or((link, "games"));
            let to = if file.is_empty() {
                place
            } else {
                names.iter().position(|it| it == file).unwrap()
            };
            assert!(files[to].1.contains(&format!("id=\"{id}\"")), "{link}");
        }
    }
    assert!((0..12).all(|_| alone.add(&one).is_none()));
    let [(_, page)] = &alone.finish()[..] else { panic!("one page") };
    assert!(page.contains("12 games") && page.contains("This page shows 10 games."));
    assert!(all(page, "href=\"", "\"").iter().all(|link| link.starts_with('#')));
}
