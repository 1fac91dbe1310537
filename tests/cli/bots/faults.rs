//! Bots that fail, under both settings of `--on-fault`.

use super::{BOT, PRELUDE, assert_all_ended, figures, with_bot};
use crate::sandbox::Sandbox;

/// What a bot does once it has read a request, and what the report says of it.
const FAULTS: [(&str, &str); 9] = [
    ("exit 3", "exited with status 3"),
    ("sleep 600 & echo $! >> pids; exit 4", "exited with status 4"),
    ("kill -s KILL $$", "exited on signal: 9"),
    ("echo pass; play", "answered the illegal move `pass`"),
    ("echo 9-9 head; play", "answered the illegal move `9-9 head`"),
    (r"printf '\033[2J\377\n'; play", "answered the illegal move `\u{fffd}[2J\u{fffd}`"),
    ("yes \"$move\"", "flooded its output: it answered with more than one line"),
    ("yes | tr -d '\\n'", "flooded its output: it wrote a line of over 1024 bytes"),
    ("exec >&-; sleep 600", "closed its output"),
];

/// Runs a bot that always fails under both settings of `--on-fault`.
fn assert_fault(sandbox: &Sandbox, options: &str, report: &[&str]) {
    let command = format!("tournament random {options} --games 40 --threads 1");
    let stopped = sandbox.run(&format!("{command} --out stopped"));
    let forfeited = sandbox.run(&format!("{command} --on-fault forfeit --out forfeited"));
    for (ran, code) in [(&stopped, 1), (&forfeited, 0)] {
        assert_eq!(ran.code, Some(code), "{ran:?}");
        for part in ["round 0: mine ", r#"request: {"protocol":1,"#].iter().chain(report) {
            assert!(ran.err.contains(part), "expected `{part}` in {}", ran.err);
        }
    }
    assert_eq!(sandbox.manifest("stopped")["status"], "partial");
    assert_eq!(forfeited.err.matches("forfeit: ").count(), 5);
    assert!(forfeited.err.contains("forfeits the rest unplayed"));
    let row = figures(sandbox, "forfeited", "mine");
    assert!(forfeited.out.contains(&format!("mine forfeited {} games", row["forfeits"])));
    // A game in which the bot has no choice to make is played out.
    assert!(row["forfeits"].parse::<u32>().unwrap() >= 38, "{row:?}");
    assert_all_ended(sandbox);
}

#[test]
fn faults_are_reported_and_stop_the_run_or_forfeit() {
    for (misdeed, report) in FAULTS {
        let sandbox = with_bot(&format!("next; seq 1000 >&2; echo last words >&2; {misdeed}"));
        assert_fault(&sandbox, BOT, &[report, "    1000\n    last words"]);
    }
}

#[test]
fn a_bot_that_wont_start_is_a_fault() {
    assert_fault(&Sandbox::new(), "--bot mine=./absent", &["could not be started: `./absent`"]);
}

#[test]
fn a_bot_that_hangs_is_a_fault() {
    let sandbox = with_bot("sleep 600 & echo $! >> pids; wait");
    assert_fault(&sandbox, &format!("{BOT} --bot-timeout 0.1"), &["no answer within 0.1 s"]);
}

#[test]
fn output_between_requests_is_a_fault() {
    // The opponent holds up the game until the stray line is written.
    let sandbox = with_bot(
        r#"await() { until [ -e $1 ]; do sleep 0.01; done; }
        if [ "$1" ]; then
            while next; do if [ -e answered ]; then : > read; await wrote; fi; echo "$move"; done
        else
            next; : > answered; echo "$move"; await read; echo stray; : > wrote; play
        fi"#,
    );
    let bots = format!("{BOT} --bot 'other=sh bot.sh opponent'");
    let ran = sandbox.run(&format!("tournament {bots} --rules block --games 2"));
    assert!(ran.code == Some(1) && ran.err.contains("without being asked, `stray`"), "{ran:?}");
}

#[test]
fn a_restarted_bot_plays_on_while_its_faults_are_apart() {
    let sandbox = with_bot(r#"for _ in $(seq 25); do next; echo "$move"; done; next; exit 1"#);
    let options = "--games 100 --threads 1 --on-fault forfeit --per-game --out run";
    let ran = sandbox.run(&format!("tournament random {BOT} {options}"));
    let faults = ran.err.matches("forfeit: ").count();
    assert!(faults > 5 && !ran.err.contains("unplayed"), "{ran:?}");
    assert_eq!(figures(&sandbox, "run", "mine")["forfeits"], faults.to_string());
    let games = sandbox.rows("run/games.csv");
    let forfeited = games.iter().filter(|game| game["forfeit"] == "strategy");
    assert_eq!(forfeited.filter(|game| game["result"] == "loss").count(), faults);
}

#[test]
fn a_run_stopped_by_a_fault_resumes_once_the_bot_is_mended() {
    let sandbox = with_bot(r#"for _ in $(seq 40); do next; echo "$move"; done; next; exit 1"#);
    // The quotes, the tab and the dashes all have to survive being printed.
    let command =
        "tournament random --bot=\"-it's \\$5=sh\tbot.sh\" --games 100 --per-game --record";
    let stopped = sandbox.run(&format!("{command} --threads 1 --out=-run"));
    assert_eq!(stopped.code, Some(1));
    assert_ne!(sandbox.manifest("-run")["games_played"], 0);
    sandbox.refuses("tournament --out=-run --resume", "a command found in a file is never run");

    sandbox.write("bot.sh", format!("{PRELUDE}play"));
    let resumed = sandbox.resume_as_told(&stopped);
    assert_eq!(resumed.code, Some(0), "{resumed:?}");
    sandbox.ok(&format!("{command} --out straight"));
    sandbox.assert_same_run("-run", "straight");
}
