//! `sweep`.

use std::fs;

use crate::sandbox::Sandbox;

const FIELD: &str = "weighted blocker random --seed 3";
const VARIED: &str = "--vary hand=4..5,7 --vary Draw=ONE,none";

#[test]
fn each_row_equals_the_tournament_run_alone() {
    let sandbox = Sandbox::new();
    let out = sandbox
        .ok(&format!("sweep {FIELD} {VARIED} --rule players=3 --games 600 --by seat --out all"));
    assert!(
        out.contains("hand=7,draw=none") && out.lines().all(|line| line.chars().count() <= 80),
        "{out}"
    );

    let sweep = sandbox.read("all/sweep.csv");
    let mut lines = sweep.lines();
    let header = lines.next().unwrap();
    for (hand, draw) in ["4", "5", "7"].into_iter().flat_map(|hand| [(hand, "one"), (hand, "none")])
    {
        sandbox.ok(&format!("tournament {FIELD} --rule players=3 --rule hand={hand} --rule draw={draw} --games 600 --by seat --out alone --force"));
        assert!(
            sandbox.contents("alone") == sandbox.contents(&format!("all/hand={hand},draw={draw}"))
        );

        let standings = sandbox.read("alone/standings.csv");
        let (columns, rows) = standings.split_once('\n').unwrap();
        assert_eq!(
            header,
            format!(
                "hand,draw,{columns},leader_score,leader_score_low,leader_score_high,blocked_rate,tiles_per_game,\
                 hands_per_game,tie_rate,choices_per_turn,comeback_rate"
            )
        );
        let leader = sandbox.manifest("alone")["leader_score"]["value"].as_f64().unwrap();
        let tiles = sandbox
            .rows("alone/pairings.csv")
            .into_iter()
            .map(|row| row["tiles_per_game"].parse::<f64>().unwrap());
        let tiles = tiles.sum::<f64>() / 6.0;
        for row in rows.lines() {
            let line = lines.next().unwrap();
            assert!(line.starts_with(&format!("{hand},{draw},{row},{leader:.6},")), "{line}");
            assert!(
                (line.rsplit(',').nth(4).unwrap().parse::<f64>().unwrap() - tiles).abs() < 2e-6
            );
        }
    }
    assert_eq!(lines.next(), None);

    let page = sandbox.read("all/report.html");
    assert_eq!((page.matches("<figure").count(), page.matches("<circle").count()), (2, 18));
    fs::remove_file(sandbox.path("all/report.html")).unwrap();
    sandbox.ok("report all");
    assert_eq!(sandbox.read("all/report.html"), page);
}

#[test]
fn a_sweep_is_extended_and_repeated_from_its_folder() {
    let sandbox = Sandbox::new();
    // By themselves these rules need more tiles than the set has.
    let sweep = format!("sweep {FIELD} --rule players=4 --rule hand=9 --vary set=9,12");
    sandbox.ok(&format!("{sweep} --games 400 --out whole"));
    sandbox.ok(&format!("{sweep} --games 80 --out part"));
    sandbox.ok("sweep --games 400 --out part --resume");
    let found = boneyard::SweepSummary::load(sandbox.path("whole")).unwrap();
    sandbox.ok(found.command("boneyard", &["--out=again"]).trim_start_matches("boneyard"));
    sandbox.ok(&format!("{sweep} --games 400 --out cut"));
    fs::remove_dir_all(sandbox.path("cut/set=9")).unwrap();
    sandbox.ok(&format!("{sweep} --out cut --resume"));
    assert!(
        boneyard::Sweep::resume(sandbox.path("cut"))
            .unwrap()
            .run(|_, _, _| {})
            .unwrap()
            .is_complete()
    );
    for folder in ["part", "again", "cut"] {
        for file in ["sweep.csv", "report.html"] {
            assert_eq!(
                sandbox.read(&format!("{folder}/{file}")),
                sandbox.read(&format!("whole/{file}"))
            );
        }
    }
    sandbox.refuses(
        "sweep --vary set=12,9 --out part --resume",
        "which varies set=9,12, not set=12,9",
    );
    sandbox.refuses("sweep --games 8 --out part --resume", "has played more than 8 games");
    sandbox.refuses("sweep --out nowhere --resume", "holds no sweep");
    sandbox.refuses("sweep --seed 4 --out part --resume", "`seed` is 3 there");
}

#[test]
fn each_mix_keeps_its_own_weights_and_rounding_when_it_is_resumed() {
    use std::sync::Arc;

    use boneyard::{IfExists, Rules, Sweep, Tournament};

    let sandbox = Sandbox::new();
    let stopped_at_once = |games, if_exists| {
        let duel =
            Tournament::new(Rules::default()).enter("weighted").unwrap().enter("blocker").unwrap();
        let duel = duel
            .games(games)
            .stop_on(Arc::new(true.into()))
            .save_to(sandbox.path("cut"), if_exists);
        let sweep = Sweep::new(duel).vary("players", "4,3").unwrap().vary("fives", "false,true");
        assert!(!sweep.unwrap().run(|_, _, _| {}).unwrap().is_complete());
    };
    for (games, if_exists) in [(100, IfExists::Refuse), (500, IfExists::Resume)] {
        stopped_at_once(games, if_exists);
        // An extension that is stopped keeps the rows of the mixes that it didn't reach.
        assert_eq!(sandbox.rows("cut/sweep.csv").len(), if games == 100 { 0 } else { 8 });
        sandbox.ok("sweep --out cut --resume");
        sandbox.ok(&format!("sweep weighted blocker --vary players=4,3 fives=false,true --games {games} --out whole --force"));
        assert_eq!(sandbox.read("cut/sweep.csv"), sandbox.read("whole/sweep.csv"));
        assert!(sandbox.read("cut/report.html").contains(&format!("--games {games} ")));
    }
    let weights = |mix: &str| {
        sandbox.manifest(&format!("cut/players=3,{mix}"))["strategies"][1]["options"].clone()
    };
    assert_ne!(weights("fives=false"), weights("fives=true"));
}

#[cfg(unix)]
#[test]
fn a_stopped_sweep_resumes() {
    use rustix::process::Signal;

    // The bot dawdles in the second tournament, for as long as there is a file called `slow`.
    let script = r#"while read -r line; do
        case $line in *'"hand":5,'*) touch reached; [ -e slow ] && sleep 1;; esac
        rest=${line#*'"legal":["'}; echo "${rest%%\"*}"
    done"#;
    let sweep = "sweep random mine --bot 'mine=sh bot.sh' --vary hand=4..6 --games 60";
    for signal in [Signal::INT, Signal::KILL] {
        let sandbox = Sandbox::new();
        sandbox.write("bot.sh", script);
        sandbox.write("slow", "");
        let running = sandbox.start(&format!("{sweep} --out cut"));
        crate::runs::wait_until("the second tournament begins", || {
            sandbox.path("reached").exists()
        });
        let stopped = running.stop(signal);
        fs::remove_file(sandbox.path("slow")).unwrap();
        if signal == Signal::INT {
            assert!(stopped.code == Some(130) && stopped.out.contains("PARTIAL"), "{stopped:?}");
            assert!(sandbox.read("cut/report.html").contains("1 of its 3 tournaments complete"));
            assert_eq!(sandbox.resume_as_told(&stopped).code, Some(0));
        } else {
            sandbox.ok(&format!("{sweep} --out cut --resume"));
        }
        sandbox.ok(&format!("{sweep} --out whole"));
        assert_eq!(sandbox.read("cut/sweep.csv"), sandbox.read("whole/sweep.csv"));
    }
}

#[test]
fn a_bad_sweep_is_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    for (arguments, message) in [
        ("--vary hnad=5,6", "unknown rule key `hnad`; did you mean hand?"),
        ("--vary hand", "should be written KEY=VALUE"),
        ("--vary hand=7..5", "`7..5` is not a range"),
        ("--vary target=50..200:0", "the step of `50..200:0` must be a whole number, from 1"),
        ("--vary players/hand=2/7,3", "`players/hand` is 2 keys, but `3` is 1 value"),
        ("--vary players/hand=2/7 hand=5", "`hand` is varied twice"),
        ("--vary rules/hand=block/5", "can't move together"),
        ("--vary rules=block,blokc", "did you mean block?"),
        ("--vary rules=block,gone.toml", "gone.toml"),
        ("--vary rules=block,draw --rules cuban", "both set and varied"),
        ("--vary hand=5,", "rule `hand`: must be a whole number"),
        (
            "--vary target=1,000",
            "rule `target`: commas separate the values, so write `1,000` without",
        ),
        ("--vary target=500,2,050", "write `2,050` without"),
        ("--vary target=998..1,002", "write `998..1,002` without"),
        ("--vary hand=4..6,5", "has the value 5 twice"),
        ("--vary hand=5 --vary HAND=6", "is varied twice"),
        ("--vary hand=5,6 --rule hand=7", "both set and varied"),
        ("--vary target=0..18446744073709551615", "more values than the limit of 256"),
        ("--vary target=1..100 hand=5..7", "more mixes than the limit of 256"),
        (
            "--vary hand=7,8 players=3,4",
            "1 of the sweep's 4 tournaments can't be played, so none was:\n  hand=8,players=4: 4 players",
        ),
        (
            "blocker random most-suits --one-table --vary players=2,3",
            "players=2: one table takes a strategy for each seat",
        ),
        ("blocker --vary hand=5,6", "error: a tournament needs at least two"),
    ] {
        sandbox.refuses(&format!("sweep {arguments}"), message);
        assert!(sandbox.contents("").is_empty(), "{arguments}");
    }
}

#[test]
fn force_replaces_a_sweeps_files_and_no_others() {
    let sandbox = Sandbox::new();
    sandbox.ok("sweep --vary hand=4..6 --games 2 --out all");
    sandbox.write("all/hand=4/notes.txt", "mine");
    sandbox.refuses("sweep --vary hand=4..6 --out all", "already holds a sweep");
    sandbox.refuses("tournament --out all --force", "holds a sweep");

    sandbox.write("all/hand=6/games.csv", "mine");
    sandbox.refuses(
        "sweep --vary hand=4..6 --per-game --out all --force",
        "games.csv: belongs to no run",
    );
    sandbox.ok("tournament --games 2 --out all/hand=5 --force");
    sandbox
        .refuses("sweep --vary hand=4..6 --out all --force", "hand=5: holds a run by other rules");
    sandbox.refuses("report all", "hand=5: holds a run by other rules");
    assert!(sandbox.path("all/hand=4/standings.csv").exists());

    sandbox.ok("tournament --games 2 --rule hand=5 --out all/hand=5 --force");
    sandbox.ok("tournament --games 2 --out all/hand=7");
    sandbox.refuses("sweep --vary hand=6,7 --out all --force", "hand=7: belongs to no run");
    sandbox.refuses("sweep --vary hand=6,7 --out all/hand=7 --force", "belongs to no run");
    sandbox.ok("sweep --vary hand=6,8 --games 2 --out all --force");
    assert_eq!(sandbox.contents("all/hand=4").len(), 1);
    assert!(!sandbox.path("all/hand=5").exists() && sandbox.path("all/hand=7/run.json").exists());

    sandbox.edit("all/sweep.json", "\"8\"", "\"../..\"");
    sandbox.refuses("sweep --out all --resume", "sweep.json: rule `hand`");
}

#[test]
fn a_players_file_is_read_once() {
    use boneyard::{Entrant, Rules, Sweep, Tournament};

    let sandbox = Sandbox::new();
    let rest = "blocker --rules partners --vary hand=5,6 --games 96 --force";
    for player in ["mine=weighted:", "random+mine=weighted:"] {
        sandbox.ok(&format!("sweep {player}pips=1 {rest} --out inline"));
        let ran =
            sandbox.run_with_input(&format!("sweep {player}file=- {rest} --out piped"), "pips = 1");
        assert_eq!(ran.code, Some(0), "{ran:?}");
        assert_eq!(sandbox.read("piped/sweep.csv"), sandbox.read("inline/sweep.csv"));
    }

    for (name, prefix, text, edited) in [
        ("mine.toml", "weighted:file=", "pips = 1", "pips = -1"),
        ("mine.strategy", "", "most pips", "least pips"),
    ] {
        sandbox.write(name, text);
        let (rules, word) = (Rules::default(), format!("{prefix}{}", sandbox.path(name).display()));
        let duel = Tournament::new(rules).entrant(Entrant::built_in(&word, &rules).unwrap());
        let sweep =
            Sweep::new(duel.enter("random").unwrap().games(100)).vary("hand", "4,5").unwrap();
        let unedited = sweep.clone().run(|_, _, _| {}).unwrap();
        let found = sweep.run(|_, _, _| sandbox.write(name, edited)).unwrap();
        assert_eq!(
            found.runs().last().unwrap().1.results(),
            unedited.runs().last().unwrap().1.results()
        );
    }
}

#[test]
fn a_mix_with_no_run_yet_is_set_up_from_another() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "pips = 1");
    sandbox.write("club.strategy", "prefer double");
    let field = "weighted weighted ours=weighted:file=mine.toml+weighted club.strategy --gauntlet";
    for (field, resumed) in [(field, ""), ("", "--vary fives=false,true")] {
        for lost in ["fives=false", "fives=true"] {
            for folder in ["cut", "whole"] {
                sandbox.ok(&format!("sweep {field} --rules partners --vary fives=false,true --games 32 --out {folder} --force"));
            }
            fs::remove_dir_all(sandbox.path(&format!("cut/{lost}"))).unwrap();
            sandbox.ok(&format!("sweep {resumed} --out cut --resume"));
            sandbox.assert_same_run(&format!("cut/{lost}"), &format!("whole/{lost}"));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_sweep_goes_on_after_any_failed_write() {
    let sweep = "sweep blocker weighted --vary hand=5,6 --games 200";
    // A limit on the size of files, in blocks of 512 bytes, fails a write just as a full disk does.
    for (blocks, more, file) in
        [(1, "", "run.json"), (6, "", "report.html"), (40, "--record", "games.jsonl")]
    {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{sweep} {more} --out whole"));
        for folder in ["told", "typed"] {
            let command = format!("{sweep} {more} --out {folder} --resume");
            let stopped =
                sandbox.shell(&format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {command}"));
            assert!(stopped.code == Some(1) && stopped.err.contains(file), "{stopped:?}");
            if blocks == 1 {
                sandbox
                    .refuses(&format!("sweep --out {folder} --resume"), "give its whole command");
            }
            let resumed = if folder == "told" {
                sandbox.resume_as_told(&stopped)
            } else {
                sandbox.run(&command)
            };
            assert_eq!(resumed.code, Some(0), "{resumed:?}");
            assert_eq!(
                sandbox.read(&format!("{folder}/sweep.csv")),
                sandbox.read("whole/sweep.csv")
            );
        }
    }
}

#[test]
fn values_that_look_like_one_number_get_a_note() {
    let sandbox = Sandbox::new();
    for (values, has_note) in [("1,500", true), ("50,100", false), ("0,100", false)] {
        let ran = sandbox.run(&format!(
            "sweep random blocker --vary target={values} --games 2 --out all --force"
        ));
        assert_eq!((ran.code, ran.err.contains("For one value, write")), (Some(0), has_note));
        assert_eq!(sandbox.rows("all/sweep.csv").len(), 4);
    }
}
