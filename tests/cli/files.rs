//! A user's files are never cut, mixed with ours or removed.

use std::fs;

use serde_json::Value;

use crate::sandbox::Sandbox;

const RUN: &str = "tournament random weighted:pips=1,double=2 --per-game --record --games 20";

/// What spreadsheets, editors and people do to a log.
const CHANGES: [fn(&str) -> String; 12] = [
    |text| text.replace('\n', "\r\n"),
    |text| format!("\u{feff}{text}"),
    |text| text.replace(',', ";"),
    |text| text.replace(',', ", "),
    |text| text.replace('\n', ",mine\n"),
    |text| text.replace("random", "RANDOM"),
    |text| text.trim_end().to_owned(),
    |text| format!("{text}my notes\n"),
    |text| format!("{text}my notes"),
    |text| format!("{text}{}\n", text.lines().nth(2).unwrap()),
    |text| text.lines().take(5).map(|line| format!("{line}\n")).collect(),
    |text| {
        let mut lines: Vec<&str> = text.lines().collect();
        lines[1..].reverse();
        lines.join("\n") + "\n"
    },
];

/// Leaves a checkpoint as the first release wrote it.
fn drop_checksums(sandbox: &Sandbox, folder: &str) {
    let name = format!("{folder}/checkpoint.json");
    let mut checkpoint: Value = serde_json::from_str(&sandbox.read(&name)).unwrap();
    checkpoint.as_object_mut().unwrap().remove("log_checksums").unwrap();
    sandbox.write(&name, checkpoint.to_string());
}

/// Makes each change to each log in `folder`, and expects `command` to refuse it and touch nothing.
fn assert_changes_are_refused(sandbox: &Sandbox, folder: &str, command: &str) {
    for log in ["games.csv", "games.jsonl"] {
        let name = format!("{folder}/{log}");
        let original = sandbox.read(&name);
        for change in CHANGES {
            sandbox.write(&name, change(&original));
            let before = sandbox.contents(folder);
            sandbox.refuses(command, &format!("{log}: is not as the run left it"));
            assert!(sandbox.contents(folder) == before, "{}", change(&original));
        }
        fs::remove_file(sandbox.path(&name)).unwrap();
        sandbox.refuses(command, "(it is missing), so nothing was changed\nTo go on, put");
        sandbox.write(&name, original);
    }
}

#[test]
fn a_changed_log_is_never_resumed() {
    for (has_checksums, status) in
        [(true, "complete"), (false, "complete"), (true, "partial"), (false, "partial")]
    {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{RUN} --out run"));
        sandbox.edit("run/run.json", "complete", status);
        if !has_checksums {
            drop_checksums(&sandbox, "run");
        }
        let resume = "tournament --out run --resume --games 40";
        assert_changes_are_refused(&sandbox, "run", resume);
        sandbox.ok(resume);
        sandbox.ok(&format!("{} --out straight", RUN.replace("20", "40")));
        sandbox.assert_same_run("run", "straight");
    }
}

#[test]
fn a_checksum_finds_an_edit_that_keeps_the_length_and_the_form() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --out run"));
    sandbox.edit("run/games.csv", "win", "tie");
    sandbox.refuses("tournament --out run --resume --games 40", "it has been edited");
}

#[test]
fn a_changed_log_is_never_merged() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --shard 1/2 --out one"));
    sandbox.ok(&format!("{RUN} --shard 2/2 --out two"));
    assert_changes_are_refused(&sandbox, "two", "merge one two --out all");
    drop_checksums(&sandbox, "two");
    assert_changes_are_refused(&sandbox, "two", "merge one two --out all");
    assert!(!sandbox.path("all").exists());
}

#[test]
fn force_removes_only_what_the_run_accounts_for() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament --games 10 --per-game --out run");
    sandbox.write("run/notes.txt", "mine");
    sandbox.write("run/games.jsonl", "mine too");
    let before = sandbox.contents("run");
    sandbox.refuses("tournament --games 20 --out run", "already holds a run");
    sandbox.refuses("tournament --record --out run --force", "games.jsonl: belongs to no run");
    assert!(sandbox.contents("run") == before);

    sandbox.ok("tournament --games 20 --out run --force");
    assert_eq!(
        [sandbox.read("run/notes.txt"), sandbox.read("run/games.jsonl")],
        ["mine", "mine too"]
    );
    assert!(!sandbox.path("run/games.csv").exists());
    assert_eq!(sandbox.rows("run/pairings.csv")[0]["games"], "20");
}

#[test]
fn force_replaces_no_file_in_a_folder_that_holds_no_run() {
    for name in ["run.json", "pairings.csv", "report.html", "games.csv", "games.jsonl"] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{RUN} --out shard"));
        fs::create_dir(sandbox.path("mine")).unwrap();
        sandbox.write(&format!("mine/{name}"), "{}");
        let before = sandbox.contents("mine");
        for command in
            [&format!("{RUN} --force"), &format!("{RUN} --resume"), "merge shard --force"]
        {
            sandbox.refuses(&format!("{command} --out mine"), name);
            assert!(sandbox.contents("mine") == before);
        }
    }
}

#[test]
fn the_next_run_removes_what_a_killed_write_left() {
    let sweep = "sweep random blocker --vary hand=5,6 --games 20";
    let users = [".run.json.backup", ".run.json.241229", ".run.json.swp", ".notes.txt.W89Dwt"];
    for (command, folders) in [(RUN, &["run"][..]), (sweep, &["run", "run/hand=6"])] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{command} --out run"));
        for again in ["--resume", "--force"] {
            let files = |names: &[&str]| -> Vec<String> {
                let within = |folder| names.iter().map(move |name| format!("{folder}/{name}"));
                folders.iter().flat_map(within).collect()
            };
            let ours = files(&[".run.json.W89Dwt", ".checkpoint.json.0aZ9bY", ".sweep.csv.AAAAA1"]);
            ours.iter().chain(&files(&users)).for_each(|name| sandbox.write(name, "{"));
            sandbox.refuses(&format!("{command} --out run"), "already holds");
            assert!(ours.iter().all(|name| sandbox.path(name).exists()));
            sandbox.ok(&format!("{command} --out run {again}"));
            assert!(!ours.iter().any(|name| sandbox.path(name).exists()), "{command} {again}");
            assert!(files(&users).iter().all(|name| sandbox.path(name).exists()));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_or_a_link_is_never_replaced_by_a_file_that_is_named() {
    use std::os::unix::fs::FileTypeExt;

    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{RUN} --out run"));
    sandbox.shell("mkfifo pipe && touch empty && ln -s empty link");
    for command in [
        "train --games 10 --force --out",
        "train --games 10 --out",
        "tune --generations 1 --games 10 --force --out",
        "review run/games.jsonl --line 1 --html",
    ] {
        sandbox.refuses(&format!("{command} pipe"), " file");
        sandbox.refuses(&format!("{command} link"), "link: it is a link, not a regular file");
    }
    sandbox.refuses("--play --record pipe", "already exists");
    assert!(sandbox.path("pipe").metadata().unwrap().file_type().is_fifo());
    assert!(sandbox.path("link").is_symlink() && sandbox.read("empty").is_empty());
}

#[cfg(unix)]
#[test]
fn a_pipe_in_a_folder_is_neither_replaced_nor_waited_for() {
    let sandbox = Sandbox::new();
    let sweep = "sweep random blocker --vary hand=5,6 --games 20";
    for (command, files) in [
        (RUN, &[".lock", "run.json", "checkpoint.json", "games.csv", "report.html"][..]),
        (sweep, &["sweep.json", "sweep.csv", "report.html", "hand=6/standings.csv"]),
    ] {
        sandbox.ok(&format!("{command} --out made"));
        for file in files {
            sandbox.shell(&format!("cp -R made run; rm -f run/{file}; mkfifo run/{file}"));
            for again in ["--resume", "--force"] {
                let ran = sandbox.shell(&format!("exec $0 {command} --out run {again}"));
                let cause = format!("{file}: is not a regular file");
                assert!(ran.code == Some(2) && ran.err.contains(&cause), "{again}: {ran:?}");
            }
            sandbox.shell("exec $0 report run");
            assert_eq!(sandbox.shell(&format!("test -p run/{file} && rm -r run")).code, Some(0));
        }
        fs::remove_dir_all(sandbox.path("made")).unwrap();
    }
}

#[test]
fn files_are_written_though_nobody_reads_what_is_printed() {
    let sandbox = Sandbox::new();
    sandbox.write("page.html", "<title>Boneyard review");
    for (command, file) in [
        (&*format!("{RUN} --out run"), "run/report.html"),
        ("sweep random blocker --vary hand=5,6 --games 20 --out sweep", "sweep/report.html"),
        ("merge run --out merged", "merged/report.html"),
        ("review run/games.jsonl --line 1 --html page.html", "page.html"),
        ("train --games 10 --out net", "net"),
        ("tune --generations 1 --games 10 --out weights", "weights"),
    ] {
        let (_, unread) = std::io::pipe().unwrap();
        let ran = sandbox.command(command).stdout(unread).output().unwrap();
        assert!(ran.status.success(), "{command}: {ran:?}");
        assert!(sandbox.path(file).metadata().unwrap().len() > 100, "{command}");
    }
}
