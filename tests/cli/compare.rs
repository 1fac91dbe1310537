//! The sequential test, from the command line.

use crate::report::between;
use crate::sandbox::Sandbox;

fn verdict(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.ok(&format!("compare {arguments}")).lines().last().unwrap().to_owned()
}

#[test]
fn the_last_line_is_the_verdict_on_the_first_strategy() {
    let sandbox = Sandbox::new();
    // Under `block`, heaviest-first scores 0.59 against random: a lead of over 60 Elo.
    for (arguments, start) in [
        ("heaviest-first random", "accepted: heaviest-first is stronger than random"),
        (
            "random heaviest-first",
            "rejected: random is weaker than heaviest-first, with a score of 4",
        ),
        ("random random", "rejected: random does not lead random#2 by as much as 5 Elo"),
        ("heaviest-first random --elo0 100 --elo1 110", "rejected: heaviest-first is stronger"),
        ("heaviest-first random --elo0 -5 --elo1 0", "accepted: heaviest-first is stronger"),
        ("random heaviest-first --elo0 -110 --elo1 -100", "accepted: random is weaker"),
        (
            "random heaviest-first --elo0 -5 --elo1 0",
            "rejected: random is weaker than heaviest-first",
        ),
        ("heaviest-first random --max-games 100", "undecided: 100 games"),
        ("heaviest-first lightest-first --rule players=3", "accepted"),
    ] {
        let verdict = verdict(&sandbox, &format!("{arguments} --rules block"));
        assert!(verdict.starts_with(start), "{arguments}: {verdict}");
    }
}

#[test]
fn a_lead_far_beyond_both_bounds_is_not_said_to_fit_them_and_is_given_once() {
    let arguments = "greedy-score random --rules fives-and-threes --rule hand=9 --max-games 300";
    let out = Sandbox::new().ok(&format!("compare {arguments}"));
    let expected = "undecided: 300 games are too few to tell +0 Elo from +5, though greedy-score is stronger than random, with a score of 99.0%";
    assert!(out.lines().last().unwrap().starts_with(expected), "{out}");
    // 400 log10(99) is the lead. Half of it is a rating, which would only confuse.
    assert!(out.contains("+798.3 Elo") && !out.contains("399"), "{out}");
}

#[test]
fn identical_players_are_rejected_at_the_first_look() {
    let verdict = verdict(&Sandbox::new(), "most-suits most-suits");
    assert!(verdict.starts_with("rejected") && verdict.ends_with("(1,000 games)"), "{verdict}");
}

#[test]
fn a_lopsided_comparison_is_decided_at_its_last_game_or_says_how_many_it_needs() {
    let sandbox = Sandbox::new();
    let compare = |games: &str| {
        verdict(&sandbox, &format!("weighted lightest-first --elo1 100 --max-games {games}"))
    };
    let decided = compare("800");
    assert!(decided.starts_with("accepted") && decided.ends_with("(800 games)"), "{decided}");

    let early = compare("40");
    assert!(early.starts_with("undecided: 40 games"), "{early}");
    let needed = early.split("about ").nth(1).unwrap().split(' ').next().unwrap();
    assert!((42..=200).contains(&needed.parse::<u32>().unwrap()), "{early}");
    assert!(compare("200").starts_with("accepted"));
}

#[test]
fn the_stopping_point_depends_on_neither_threads_nor_kernel_nor_pauses() {
    let sandbox = Sandbox::new();
    let compare = |options: &str| {
        verdict(&sandbox, &format!("heaviest-first random --elo1 4 --per-game {options}"))
    };
    let straight = compare("--threads 1 --out straight");
    assert_eq!(compare("--threads 5 --kernel scalar --out threads"), straight);
    sandbox.assert_same_run("straight", "threads");

    assert!(compare("--max-games 1234 --out paused").starts_with("undecided"));
    assert_eq!(verdict(&sandbox, "--out paused --resume --max-games 10M"), straight);
    sandbox.assert_same_run("straight", "paused");
    assert_eq!(verdict(&sandbox, "--out paused --resume"), straight);
    assert!(straight.starts_with(sandbox.manifest("paused")["verdict"].as_str().unwrap()));
}

#[test]
fn bad_comparisons_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("compare random", "two strategies or bots, not 1");
    sandbox.refuses("compare random blocker --bot third=cat", "two strategies or bots, not 3");
    sandbox.refuses("compare random blocker --elo0 5", "elo0 must be less than elo1");
    sandbox.refuses("compare random blocker --elo1 nan", "elo0 must be less than elo1");

    sandbox.ok("compare random most-suits --max-games 10 --out run");
    sandbox.refuses("compare --out run --resume --elo1 9", "elo1` is 5.0 there, not 9.0");
    sandbox.refuses("compare most-suits random --out run --resume", "challenger");
    sandbox.refuses("tournament --out run --resume", "resume it with `boneyard compare`");
    sandbox.refuses("merge run --out merged", "holds a comparison");
}

#[test]
fn a_player_is_not_called_weaker_than_its_own_copy() {
    let sandbox = Sandbox::new();
    let is_called_weaker = |seed: &u32| {
        let command =
            format!("compare random random --rules block --seed {seed} --out run --force");
        sandbox.ok(&command).contains("weaker")
    };
    // A plain 95% interval would say so at about one stop in fourteen.
    assert!((1..=60).filter(is_called_weaker).count() <= 1);
}

#[test]
fn one_look_is_judged_by_the_ordinary_interval_and_the_page_says_as_much() {
    let sandbox = Sandbox::new();
    let options = "--rules partners --max-games 200 --seed 3";
    let out = sandbox.ok(&format!("compare learned=learned-1 weighted {options} --out run"));
    let (line, page) = (out.lines().last().unwrap(), sandbox.read("run/report.html"));
    let stronger = "though learned is stronger than weighted, with a score of 60.8% (53.9 to 67.2)";
    assert!(line.starts_with("undecided: 200 games") && line.contains(stronger), "{line}");
    // The interval reaches about 7 points, and 400 log10(57 / 43) is 49.
    let least: f64 = between(line, "a lead of roughly ", " Elo").parse().unwrap();
    assert!((46.0..=52.0).contains(&least), "{line}");

    let figures = [("learned: ", " Elo"), (" Elo (", ")"), ("ratio ", " "), ("needs", " at")];
    let unwrapped = out.replace("\n  ", " ");
    let figures = figures.map(|(start, end)| between(&unwrapped, start, end));
    for said in line.split("; ").map(|clause| &clause[1..]).chain(figures) {
        assert!(page.contains(said), "{said}");
    }
}

#[test]
fn several_looks_ask_for_more_than_the_ordinary_interval() {
    let sandbox = Sandbox::new();
    for (games, is_called) in [(1000, true), (1002, false)] {
        let field = "most-suits random --elo1 1 --seed 3";
        let line = verdict(&sandbox, &format!("{field} --max-games {games} --out run --force"));
        assert!(sandbox.rows("run/standings.csv")[0]["score_low"].parse::<f64>().unwrap() > 0.5);
        assert_eq!(line.contains("most-suits is stronger"), is_called, "{line}");
    }
}
