//! Files that version 1 wrote must open for ever, and its seeds must give the same games.
//!
//! Never remake the files in `tests/fixtures/v1`: a new format version gets a folder beside it.

use std::fs;
use std::path::Path;

use crate::sandbox::Sandbox;

fn with_fixtures() -> Sandbox {
    with_fixtures_of("v1")
}

fn with_fixtures_of(version: &str) -> Sandbox {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            match entry.path().is_dir() {
                true => copy(&entry.path(), &to.join(entry.file_name())),
                false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
            }
        }
    }
    let sandbox = Sandbox::new();
    copy(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(version),
        &sandbox.path(""),
    );
    sandbox
}

/// Version 1's intervals were too narrow over several pairings and in breakdowns, and its Elo intervals ended too soon.
fn was_corrected(file: &str, column: &str, is_a_duel: bool) -> bool {
    let is_an_end = column.ends_with("_low") || column.ends_with("_high");
    match file {
        _ if file.contains("pairings") => false,
        _ if file.contains("standings") && is_a_duel => is_an_end && column.starts_with("elo"),
        _ => is_an_end || column == "clear_of_next",
    }
}

/// Later versions may add columns, but every other old cell must stay.
#[track_caller]
fn assert_keeps_cells(sandbox: &Sandbox, old: &str, new: &str) {
    let (old_rows, new_rows) = (sandbox.rows(old), sandbox.rows(new));
    assert!(!old_rows.is_empty() && old_rows.len() == new_rows.len(), "{old}");
    for (old_row, new_row) in old_rows.iter().zip(&new_rows) {
        assert!(
            old_row.iter().all(|(column, cell)| new_row[column] == *cell
                || was_corrected(old, column, old_rows.len() == 2)),
            "{old}: {old_row:?} became {new_row:?}"
        );
    }
}

#[test]
fn seed_zero_deals_these_tiles() {
    // Worked out by a separate program, from the description in docs/long-runs.md.
    let sandbox = Sandbox::new();
    sandbox.ok("tournament random random --games 4 --record --out run");
    let second_round = &sandbox.records("run/games.jsonl")[2];
    assert_eq!(
        second_round["hands"].to_string(),
        r#"[["0-5","1-2","3-3","3-6","4-6","5-5"],["0-0","0-6","2-3","2-5","3-4","6-6"]]"#
    );
    assert_eq!(
        second_round["boneyard"].to_string(),
        r#"["0-4","1-1","5-6","1-3","4-4","1-6","0-1","2-6","2-4","3-5","1-4","0-2","4-5","1-5","0-3","2-2"]"#
    );
}

#[test]
fn the_fixed_strategies_give_the_same_results() {
    let sandbox = with_fixtures();
    let names = "random heaviest-first lightest-first doubles-first most-connections most-suits blocker greedy-score";
    for rules in ["classic", "partners", "all-fives", "rules.toml"] {
        sandbox.ok(&format!("tournament {names} weighted:file=weights.toml --rules {rules} --games 120 --out new --force"));
        assert_keeps_cells(
            &sandbox,
            &format!("standings/{}.csv", rules.trim_end_matches(".toml")),
            "new/standings.csv",
        );
    }
}

#[test]
fn a_run_folder_is_reported_and_extended() {
    let sandbox = with_fixtures();
    sandbox.ok("report run");
    assert!(sandbox.read("run/report.html").contains("most-suits"));
    sandbox.ok("tournament random most-suits --rules rules.toml --seed 7 --games 6 --per-game --record --out same");
    // The standings differ, since version 1 gave a finite Elo to this run's clean sweep.
    for file in ["pairings.csv", "games.csv"] {
        assert_keeps_cells(&sandbox, &format!("run/{file}"), &format!("same/{file}"));
    }
    sandbox.ok("tournament --out run --resume --games 12");
    sandbox.ok("tournament --out same --resume --games 12");
    assert_keeps_cells(&sandbox, "run/pairings.csv", "same/pairings.csv");
}

#[test]
fn a_stopped_run_resumes_to_the_results_of_a_straight_one() {
    let sandbox = with_fixtures();
    sandbox.ok("tournament --out stopped --resume");
    sandbox.ok("tournament random blocker heaviest-first --games 100k --out straight");
    assert_keeps_cells(&sandbox, "straight/standings.csv", "stopped/standings.csv");
}

/// Reports `folder`, plays it again, and extends both to twice as many `games`.
#[track_caller]
fn assert_repeats_and_extends(folder: &str, command: &str, games: u32) {
    let sandbox = with_fixtures();
    sandbox.ok(&format!("report {folder}"));
    sandbox.ok(&format!("{command} {games} --per-game --out new"));
    for file in ["pairings.csv", "standings.csv", "games.csv"] {
        assert_keeps_cells(&sandbox, &format!("{folder}/{file}"), &format!("new/{file}"));
    }
    for folder in [folder, "new"] {
        sandbox.ok(&format!("{command} {} --per-game --out {folder} --resume", 2 * games));
    }
    sandbox.assert_same_run(folder, "new");
}

#[test]
fn a_gauntlet_is_repeated_and_extended() {
    let command = "tournament blocker random most-suits --gauntlet --rules block --seed 3 --games";
    assert_repeats_and_extends("gauntlet", command, 40);
}

#[test]
fn a_comparison_is_repeated_and_extended() {
    let command = "compare doubles-first random --elo1 20 --seed 4 --max-games";
    assert_repeats_and_extends("comparison", command, 60);
}

#[cfg(unix)]
#[test]
fn a_run_with_a_bot_is_repeated_and_extended() {
    let bot = "--bot 'first=sh first.sh' --on-fault forfeit --bot-timeout 30";
    let command = format!("tournament heaviest-first {bot} --seed 6 --unpaired --games");
    assert_repeats_and_extends("bot", &command, 10);
}

/// As [`assert_repeats_and_extends`], and resumes `folder` from its own settings too.
#[track_caller]
fn assert_opens(folder: &str, settings: &str, games: u32) -> Sandbox {
    assert_repeats_and_extends(folder, &format!("tournament {settings} --games"), games);
    let sandbox = with_fixtures();
    let files =
        ["pairings.csv", "standings.csv", "breakdown.csv"].map(|file| format!("{folder}/{file}"));
    let files: Vec<_> = files.iter().filter(|file| sandbox.path(file).exists()).collect();
    for file in &files {
        fs::rename(sandbox.path(file), sandbox.path(&format!("{file}.old"))).unwrap();
    }
    sandbox.ok(&format!("tournament --out {folder} --resume"));
    files.iter().for_each(|file| assert_keeps_cells(&sandbox, &format!("{file}.old"), file));
    sandbox
}

#[test]
fn priority_lists_are_repeated_and_extended() {
    assert_opens("lists", "club.strategy 'light=priority:avoid double; least pips' --seed 8", 10);
}

#[test]
fn mixed_tables_are_repeated_and_extended() {
    assert_opens("pairs", "blocker+random most-suits --rules partners --seed 9", 16);
    assert_opens(
        "one-table",
        "blocker random most-suits --one-table --rule players=3 --seed 10",
        18,
    );
}

#[test]
fn a_breakdown_is_repeated_and_extended() {
    assert_opens(
        "breakdown",
        "blocker random --by doubles pips longest-suit seat opening --seed 11",
        8,
    );
}

#[test]
fn trains_are_repeated_extended_and_replayed() {
    let rules = "--rules mexican-train --rule set=6 --rule players=2 --rule hand=5 --rule length=2";
    let sandbox =
        assert_opens("trains", &format!("heaviest-first random {rules} --seed 12 --record"), 4);
    assert!(sandbox.ok("replay trains/games.jsonl --check").contains("8 records: no faults"));
}

#[test]
fn a_sweep_is_reported_resumed_and_extended() {
    let sandbox = with_fixtures();
    let command = "sweep blocker random --vary hand=4,5 draw=none --seed 13";
    sandbox.ok(&format!("{command} --games 20 --out straight"));
    fs::copy(sandbox.path("sweep/sweep.csv"), sandbox.path("whole.csv")).unwrap();
    for folder in ["sweep", "stopped-sweep"] {
        sandbox.ok(&format!("report {folder}"));
        assert!(sandbox.read(&format!("{folder}/report.html")).contains("blocker"));
        fs::remove_file(sandbox.path(&format!("{folder}/sweep.csv"))).unwrap();
        sandbox.ok(&format!("sweep --out {folder} --resume"));
        assert_keeps_cells(&sandbox, "whole.csv", &format!("{folder}/sweep.csv"));
        sandbox.ok(&format!("{command} --games 20 --out {folder} --resume"));
        for mix in ["hand=4,draw=none", "hand=5,draw=none"] {
            sandbox.assert_same_run(&format!("{folder}/{mix}"), &format!("straight/{mix}"));
        }
    }
}

#[test]
fn shards_are_merged_and_extended() {
    let sandbox = with_fixtures();
    sandbox.ok("merge shard-1 shard-2 --out all");
    for file in ["pairings.csv", "games.csv"] {
        assert_keeps_cells(&sandbox, &format!("merged/{file}"), &format!("all/{file}"));
    }
    for folder in ["shard-1", "shard-2", "all"] {
        sandbox.ok(&format!("tournament --out {folder} --resume --games 12"));
    }
    sandbox.ok("merge shard-1 shard-2 --out longer");
    sandbox.assert_same_run("all", "longer");
}

#[test]
fn records_check() {
    let sandbox = with_fixtures();
    let hands = sandbox.read("run/games.jsonl").lines().count();
    assert!(
        sandbox
            .ok("replay run/games.jsonl --check")
            .contains(&format!("{hands} records: no faults"))
    );
}

#[test]
fn a_run_goes_on_with_the_expert_that_began_it() {
    let sandbox = with_fixtures();
    let typed = "tournament expert weighted --seed 14 --per-game --games 40 --out expert --resume";
    sandbox
        .refuses(&typed.replacen("expert", "expert=expert:learned=true", 1), "network` is absent");
    sandbox.ok("tournament --out expert --resume --games 30");
    sandbox.ok(typed);
    assert!(sandbox.read("expert/report.html").contains("tournament expert=expert:learned=false "));
    assert_keeps_cells(&sandbox, "expert-games.csv", "expert/games.csv");
}

#[test]
fn an_expert_whose_run_kept_no_copy_of_its_network_goes_on_with_that_network() {
    let sandbox = with_fixtures();
    sandbox.ok("tournament --out expert-with-network --resume --games 20");
    let options = "--rules partners --seed 16 --per-game --games 40 --out expert-with-network";
    sandbox.ok(&format!("tournament expert weighted-1 {options} --resume"));
    assert_keeps_cells(&sandbox, "expert-with-network-games.csv", "expert-with-network/games.csv");
}

#[test]
fn networks_of_format_version_2_play_the_same_games() {
    let sandbox = with_fixtures_of("v2");
    let line = "block --rule set=3 --rule hand=3 --rule target=20 --rule capicu=10 --games 200";
    for (name, options) in [("line", line), ("trains", "mexican-train --games 40")] {
        let players = format!("learned:file={name}.safetensors heaviest-first");
        sandbox.ok(&format!("tournament {players} --rules {options} --out new --force"));
        assert_keeps_cells(&sandbox, &format!("{name}.csv"), "new/pairings.csv");
    }
}

#[test]
fn a_network_file_plays_the_same_games_and_trains_on() {
    let options = "--rules block --rule set=4 --rule hand=4";
    let sandbox = with_fixtures();
    let copy = fs::read_dir(sandbox.path("network")).unwrap().map(|it| it.unwrap().file_name());
    let copy = copy.map(|it| it.into_string().unwrap()).find(|it| it.starts_with("network-"));
    let file = format!("network/{}", copy.unwrap());
    assert_opens("network", &format!("mine=learned:file={file} blocker {options} --seed 15"), 60);
    sandbox.ok(&format!("train --from {file} {options} --games 10 --out more"));
}

#[test]
fn a_network_with_a_checksum_plays_and_trains_on_as_it_would_without() {
    let sandbox = with_fixtures();
    let options = "--rules block --rule set=2 --rule hand=2";
    let files = ["checksum.safetensors", "no-checksum.safetensors"].map(|file| {
        fs::copy(sandbox.path(file), sandbox.path("net")).unwrap();
        sandbox.ok(&format!("tournament learned:file=net random {options} --out new --force"));
        sandbox.ok(&format!("train --from net {options} --games 300 --out more --force"));
        ["new/pairings.csv", "more"].map(|it| fs::read(sandbox.path(it)).unwrap())
    });
    assert!(files[0] == files[1]);
}

/// Scores that people have cited depend on these. Improve `learned` and `weighted`, never the files.
#[test]
fn the_frozen_players_play_the_same_games() {
    let sandbox = with_fixtures();
    let files: Vec<_> = fs::read_dir(sandbox.path("frozen")).unwrap().collect();
    assert_eq!(files.len(), 18);
    for file in files.into_iter().map(|it| it.unwrap().file_name().into_string().unwrap()) {
        // The name is a preset, and any changes to it.
        let rules = file.trim_end_matches(".csv").replace(',', " --rule ");
        let learned = if rules == "mexican-train" { "" } else { "learned-1" };
        let games = if rules == "mexican-train" { 8 } else { 200 };
        sandbox.ok(&format!(
            "tournament heaviest-first weighted-1 {learned} --rules {rules} --games {games} --out new --force"
        ));
        assert_keeps_cells(&sandbox, &format!("frozen/{file}"), "new/pairings.csv");
    }
}

#[test]
fn a_record_with_a_take_back_still_says_so() {
    assert!(with_fixtures().ok("replay taken-back.jsonl").contains("with 1 take-back"));
}
