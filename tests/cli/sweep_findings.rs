//! What a sweep's tables and headline say, with copies, gauntlets and unfinished tournaments.

use std::fs;

use boneyard::SweepSummary;

use crate::report::{after, finding, level_lines, table};
use crate::sandbox::Sandbox;

const PAGE: &str = "run/report.html";

/// A `column` of `sweep.csv`, in the rows that have these cells.
fn figures(sandbox: &Sandbox, column: &str, cells: &[(&str, &str)]) -> Vec<f64> {
    let rows = sandbox.rows("run/sweep.csv").into_iter();
    let own = rows.filter(|row| cells.iter().all(|&(name, cell)| row[name] == cell));
    own.map(|row| row[column].parse().unwrap()).collect()
}

#[test]
fn rules_that_set_nothing_or_leave_nothing_to_draw_get_their_notes() {
    let sandbox = Sandbox::new();
    sandbox.write("blank.toml", "# nothing yet\n");
    let ran = sandbox
        .run("sweep random blocker --vary rules=block,blank.toml --vary hand=7,14 --games 10");
    assert!(ran.err.contains("blank.toml is empty"), "{}", ran.err);
    assert!(ran.err.contains("no tiles to draw"), "{}", ran.err);
}

#[test]
fn a_stopped_sweep_compares_like_with_like() {
    let sandbox = after("sweep weighted blocker --vary hand=4..6 draw=one,none --games 2000");
    // This leaves it as if it had stopped in its third tournament.
    for mix in ["hand=5,draw=none", "hand=6,draw=one", "hand=6,draw=none"] {
        fs::remove_dir_all(sandbox.path("run").join(mix)).unwrap();
    }
    sandbox.ok(
        "tournament weighted blocker --rule hand=5 --rule draw=one --games 1000 --out run/hand=5,draw=one --force",
    );
    let found = SweepSummary::load(sandbox.path("run")).unwrap();
    let blocks = |mix: &str| {
        let rows = sandbox.rows(&format!("run/{mix}/pairings.csv"));
        rows[0]["blocked_rate"].parse::<f64>().unwrap()
    };
    let shown = found.characters().into_iter().flat_map(|(_, values)| values).collect::<Vec<_>>();
    let mixes = ["hand=4,draw=one", "hand=5,draw=one", "hand=4,draw=one", "hand=4,draw=none"];
    assert_eq!(shown.len(), mixes.len());
    for ((value, character), mix) in shown.iter().zip(mixes) {
        assert!((character.blocked_rate - blocks(mix)).abs() < 1e-6, "{value}");
        assert_eq!(character.is_partial, value == "5");
    }
    let (page, csv) = (found.to_html(), found.to_csv());
    for words in ["with draw=one only", "with hand=4 only", ">5*<", "draw=one*<", "so far"] {
        assert!(page.contains(words), "{words}");
    }
    assert!(csv.lines().all(|row| row.starts_with("5,") == row.contains("partial run")), "{csv}");
}

#[cfg(unix)]
#[test]
fn the_terminal_marks_what_is_unfinished() {
    let sandbox = Sandbox::new();
    // The bot leaves the second tournament, once there is a file called `leave`.
    let script = r#"while read -r line; do
        case $line in *'"hand":5,'*) [ -e leave ] && exit;; esac
        rest=${line#*'"legal":["'}; echo "${rest%%\"*}"
    done"#;
    sandbox.write("bot.sh", script);
    let sweep = "sweep random mine --bot 'mine=sh bot.sh' --vary hand=4,5 --out run";
    sandbox.ok(&format!("{sweep} --games 10"));
    sandbox.write("leave", "");
    let out = sandbox.run(&format!("{sweep} --games 20 --resume")).out;
    let starred: Vec<&str> = out.split_whitespace().filter(|it| it.starts_with('*')).collect();
    assert_eq!(starred, ["*", "*hand=5", "*5"], "{out}");
}

#[test]
fn a_strategy_is_not_held_against_its_own_copies() {
    let sandbox = Sandbox::new();
    let out =
        sandbox.ok("sweep random weighted --one-table --vary players=3,4 --games 6000 --out run");
    assert_eq!(finding(&sandbox), "weighted is the strongest in 2 of 2 tournaments.");
    assert!(!out.contains("weighted#2") && !sandbox.read(PAGE).contains("weighted#2"), "{out}");
    assert_eq!(level_lines(&sandbox.read(PAGE)), [33.3, 25.0]);
    for (players, copies) in [("3", 2.0), ("4", 3.0)] {
        // The copies share whatever `random` leaves, so its interval gives theirs too.
        for (pooled, own) in [("score", "score"), ("score_low", "score_high")] {
            let of = |column, name| {
                figures(&sandbox, column, &[("players", players), ("strategy", name)])[0]
            };
            let column = format!("pooled_{pooled}");
            assert!((of(&column, "weighted#2") - (1.0 - of(own, "random")) / copies).abs() < 2e-6);
        }
    }
    fs::remove_file(sandbox.path("run/players=4/checkpoint.json")).unwrap();
    sandbox.ok("report run");
    assert_eq!(finding(&sandbox), "weighted is the strongest in 2 of 2 tournaments.");
}

#[test]
fn in_a_round_robin_copies_count_as_one_entrant() {
    // None of these players draws on chance, so a copy plays just as the first does.
    let [once, twice] = ["", "blocker"].map(|copy| {
        after(&format!("sweep blocker weighted heaviest-first {copy} --vary hand=5,7 --games 2000"))
    });
    for strategy in ["blocker", "weighted", "heaviest-first"] {
        let own = [("strategy", strategy)];
        let (alone, pooled) =
            (figures(&once, "score", &own), figures(&twice, "pooled_score", &own));
        assert!(
            alone.iter().zip(&pooled).all(|(it, too)| (it - too).abs() < 2e-6),
            "{alone:?} {pooled:?}"
        );
    }
}

#[test]
fn the_headline_tells_of_a_change_of_winner_and_numbers_are_in_order() {
    let sandbox = Sandbox::new();
    let sweep = "sweep heaviest-first most-suits --rules block --games 40000 --out run --force";
    let out = sandbox.ok(&format!("{sweep} --vary hand=12,3,10,4"));
    assert_eq!(
        finding(&sandbox),
        "The strongest changes with hand: most-suits at 3 to 4 and heaviest-first at 10 to 12."
    );
    let page = sandbox.read(PAGE);
    let plotted: Vec<String> =
        table(&page, "sweep").into_iter().map(|row| row[0].clone()).collect();
    assert_eq!(plotted, ["3", "4", "10", "12"]);
    assert!(out.split_whitespace().filter_map(|it| it.strip_prefix("hand=")).eq(&plotted), "{out}");
    assert!(!page.contains("leader&#39;s score") && !page.contains("leader's score"));

    sandbox.ok(&format!("{sweep} --vary hand=3,10,12 draw=none"));
    let counts =
        "The strongest changes over 3 tournaments: heaviest-first in 2 and most-suits in 1.";
    assert_eq!(finding(&sandbox), counts);
}

#[test]
fn a_gauntlet_is_about_its_first_player() {
    let sandbox = after("sweep blocker weighted random --gauntlet --vary hand=5,7 --games 4000");
    let expected = "Of 2 tournaments, blocker loses to weighted in 2 and beats random in 2.";
    assert_eq!(finding(&sandbox), expected);
    assert_eq!(table(&sandbox.read(PAGE), "mixes")[0][1..4], ["weighted", "beats", "blocker"]);
    let found = SweepSummary::load(sandbox.path("run")).unwrap();
    let edge = figures(&sandbox, "score", &[("hand", "5"), ("strategy", "blocker")])[0] - 0.5;
    assert!((found.characters()[0].1[0].1.best_edge.unwrap() - edge).abs() < 1e-6);
}
