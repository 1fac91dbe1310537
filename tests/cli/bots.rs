//! Real child processes as players.
#![cfg(unix)]

mod faults;
mod seats;

use std::collections::BTreeMap;
use std::process::Command;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::runs::wait_until;
use crate::sandbox::Sandbox;

/// `next` reads a request, and sets `move` to what heaviest-first would play.
const PRELUDE: &str = r#"
echo $$ >> pids
next() {
    read -r request || return
    rest=${request#*'"legal":['} best=-1
    while [ "${rest#\"}" != "$rest" ]; do
        rest=${rest#\"}; entry=${rest%%\"*}; rest=${rest#*\"}; rest=${rest#,}
        tile=${entry%% *}; weight=$(( (${tile%-*} + ${tile#*-}) * 100 + ${tile#*-} ))
        if [ $weight -gt $best ]; then best=$weight move=$entry; fi
    done
}
play() { while next; do echo "$move"; done; }
"#;

const BOT: &str = "--bot 'mine=sh bot.sh'";

fn with_bot(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", format!("{PRELUDE}{script}\n"));
    sandbox
}

fn pids(sandbox: &Sandbox) -> Vec<String> {
    let text = std::fs::read_to_string(sandbox.path("pids")).unwrap_or_default();
    text.lines().map(String::from).collect()
}

fn assert_all_ended(sandbox: &Sandbox) {
    // An orphan stays a zombie until the system reaps it, which in a container may be never.
    let is_running = |pid: &String| match std::fs::read_to_string(format!("/proc/{pid}/stat")) {
        Ok(stat) => !stat.contains(") Z"),
        Err(_) => {
            Command::new("sh").args(["-c", "kill -0 $0", pid]).output().unwrap().status.success()
        }
    };
    wait_until("the bots end", || !pids(sandbox).iter().any(is_running));
}

/// The bot's row of `pairings.csv`, or that of `strategy`, without the name.
fn figures(sandbox: &Sandbox, folder: &str, strategy: &str) -> BTreeMap<String, String> {
    let rows = sandbox.rows(&format!("{folder}/pairings.csv"));
    let mut row = rows.into_iter().find(|row| row["strategy"] == strategy).unwrap();
    row.remove("strategy");
    row
}

fn assert_plays_as_heaviest_first(sandbox: &Sandbox, options: &str) {
    sandbox.ok(&format!("tournament most-suits {BOT} {options} --out bot --force"));
    sandbox.ok(&format!("tournament most-suits heaviest-first {options} --out own --force"));
    assert_eq!(figures(sandbox, "bot", "mine"), figures(sandbox, "own", "heaviest-first"));
}

#[test]
fn a_copy_of_heaviest_first_gives_its_figures() {
    let sandbox = with_bot("play");
    for rules in ["classic", "block", "cuban", "classic --rule players=3"] {
        assert_plays_as_heaviest_first(&sandbox, &format!("--games 60 --rules {rules}"));
    }
    assert_plays_as_heaviest_first(&sandbox, "--games 4 --rules all-fives");
    assert_plays_as_heaviest_first(&sandbox, "--games 4 --rules fives-and-threes");
    assert_plays_as_heaviest_first(&sandbox, "--games 4 --rules mexican-train --rule length=2");
    assert_plays_as_heaviest_first(&sandbox, "--games 4 --rules chicken-foot --rule length=2");
}

#[test]
fn answers_are_read_in_any_spelling() {
    for answer in [
        r#"printf '%s\r\n' "$move""#,
        r#"printf '\357\273\277 %s \n' "$move""#,
        r#"echo "\"$move\"""#,
        r#"tile=${move% *}; echo "${move#* } (${tile#*-},${tile%-*})""#,
        r#"echo "$move" | tr -d -"#,
        r#"tile=${move% *}; case $move in *head) end=LEFT;; *) end=T;; esac; echo "[${tile#*-} | ${tile%-*}] $end""#,
    ] {
        assert_plays_as_heaviest_first(
            &with_bot(&format!("while next; do {answer}; done")),
            "--games 20",
        );
    }
}

#[test]
fn any_amount_of_standard_error_is_harmless() {
    let sandbox = with_bot("yes | head -n 200000 >&2; play");
    assert_plays_as_heaviest_first(&sandbox, "--games 4");
}

#[test]
fn a_request_holds_its_seats_view_and_nothing_more() {
    let sandbox = with_bot(r#"while next; do echo "$request" >> requests; echo "$move"; done"#);
    sandbox.ok(&format!("tournament random {BOT} --games 2 --threads 1 --record --out run"));
    let parse = |line: &str| serde_json::from_str::<Value>(line).unwrap();
    let records: Vec<Value> = sandbox.read("run/games.jsonl").lines().map(parse).collect();
    // The preset as docs/rules.md gives it.
    let classic = json!({
        "set": 6, "players": 2, "teams": false, "hand": 6, "draw": "until-playable", "reserve": 0,
        "lead": "highest-double", "winner": "first-out", "blocked": "lightest-side",
        "points": "opponents", "spinner": false, "fives": false, "target": 0, "next-lead": "rotate",
    });
    for request in sandbox.read("requests").lines().map(parse) {
        let keys: Vec<&str> = request.as_object().unwrap().keys().map(String::as_str).collect();
        let expected =
            "protocol rules seat hand ends history hand_sizes boneyard scores legal seed";
        assert_eq!(keys.join(" "), expected);
        assert_eq!(request["rules"], classic);
        assert!(request["legal"].as_array().unwrap().len() > 1);
        assert!(request["seed"].as_u64().unwrap() < 1 << 32);

        // The record has every tile, so the seat's view can be worked out from it.
        let seat = request["seat"].as_u64().unwrap() as usize;
        let record = records.iter().find(|record| record["players"][seat] == "mine").unwrap();
        let strings = |list: &Value| serde_json::from_value::<Vec<String>>(list.clone()).unwrap();
        let mut hands = [0, 1].map(|seat| strings(&record["hands"][seat]));
        let mut boneyard = strings(&record["boneyard"]);
        for (turn, event) in request["history"].as_array().unwrap().iter().enumerate() {
            assert_eq!(event["move"], record["moves"][turn]);
            let hand = &mut hands[event["seat"].as_u64().unwrap() as usize];
            match event["move"].as_str().unwrap() {
                "draw" => hand.push(boneyard.remove(0)),
                play => hand.retain(|tile| !play.starts_with(tile)),
            }
        }
        hands[seat].sort();
        assert_eq!(request["hand"], json!(hands[seat]));
        assert_eq!(request["hand_sizes"], json!(hands.map(|hand| hand.len())));
        assert_eq!(request["boneyard"], boneyard.len());
    }
}

#[test]
fn each_seat_has_one_process_which_is_ended_by_closing_its_input() {
    let sandbox = with_bot("play; echo goodbye; echo $$ >> ended");
    sandbox.ok(&format!("tournament random {BOT} --rules partners --games 20 --threads 1"));
    assert_eq!((pids(&sandbox).len(), sandbox.read("ended").lines().count()), (2, 2));
}

#[test]
fn a_short_run_is_shared_among_the_threads() {
    // Neither process answers until both have started.
    let sandbox = with_bot("until [ $(wc -l < pids) -ge 2 ]; do sleep 0.01; done; play");
    sandbox.ok(&format!("tournament random {BOT} --games 50 --threads 2 --bot-timeout 60"));
}

#[test]
fn no_process_outlives_a_run_however_it_ends() {
    let stubborn = "trap '' HUP INT TERM; sleep 600 & echo $! >> pids";
    for (signal, code) in
        [(Signal::INT, Some(130)), (Signal::TERM, Some(130)), (Signal::KILL, None)]
    {
        let sandbox = with_bot(&format!("{stubborn}; wait"));
        let running =
            sandbox.start(&format!("tournament random {BOT} --threads 2 --bot-timeout 600"));
        wait_until("both bots have a child", || pids(&sandbox).len() == 4);
        assert_eq!(running.stop(signal).code, code);
        assert_all_ended(&sandbox);
    }
    let sandbox = with_bot(&format!("{stubborn}; play; wait"));
    sandbox.ok(&format!("tournament random {BOT} --games 4"));
    assert_all_ended(&sandbox);
}

#[test]
fn a_bot_goes_by_any_name_and_may_meet_itself() {
    let sandbox = with_bot("play");
    sandbox.ok("tournament +1+1 +1+1 --bot '+1+1=sh bot.sh' --bot '<script>=sh bot.sh' --games 2 --out run");
    let mut names: Vec<String> =
        sandbox.rows("run/standings.csv").iter().map(|row| row["strategy"].clone()).collect();
    names.sort();
    assert_eq!(names, ["'+1+1", "'+1+1#2", "<script>"]);
}

#[test]
fn a_bot_gets_its_hashes_and_backslashes_unless_its_run_began_without_them() {
    let sandbox = with_bot("play");
    sandbox.write("told.sh", r#"printf '%s;' "$@" > told; exec sh bot.sh"#);
    let run =
        r"tournament random --bot 'mine=sh told.sh C:\bots\a #1' --threads 1 --out run --resume";
    for games in [4, 8] {
        sandbox.ok(&format!("{run} --games {games}"));
        assert_eq!(sandbox.read("told"), r"C:\bots\a;#1;");
    }
    // Earlier releases wrote the command down as it was typed.
    for file in ["run/run.json", "run/checkpoint.json"] {
        sandbox.edit(file, r"C:\\\\bots\\\\a \\#1", r"C:\\bots\\a #1");
    }
    sandbox.ok(&format!("{run} --games 12"));
    assert_eq!(sandbox.read("told"), "C:botsa;");
}

#[test]
fn bad_bot_options_are_refused() {
    let sandbox = Sandbox::new();
    for (options, message) in [
        ("--bot cat", "write it as NAME=COMMAND"),
        ("--bot =cat", "name is empty"),
        ("--bot 'a= '", "command is empty"),
        ("--bot \"a=cat 'b\"", "ends inside quotes"),
        ("--bot a=cat --bot a=true", "`a` is defined twice"),
        ("--bot 'a#2=cat'", "can't hold `#`"),
        ("--bot 'a\x1bb=cat'", "control characters"),
        ("BLOCKER --bot blocker=cat", "both called `blocker`"),
        ("--bot a=cat --bot-timeout 0", "a bot's time-out must be"),
        ("--bot a=cat --bot-timeout -1", "a bot's time-out must be"),
        ("--bot a=cat --bot-timeout nan", "a bot's time-out must be"),
        ("--bot a=cat --bot-timeout 1e300", "a bot's time-out must be"),
    ] {
        sandbox.refuses(&format!("tournament random {options}"), message);
    }
    assert!(!sandbox.path("results").exists());
}
