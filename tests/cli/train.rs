use std::fs;

use crate::sandbox::Sandbox;

/// House rules that no built-in network suits.
const SMALL: &str = "--rules block --rule set=4 --rule hand=4";

/// With `net`, a barely trained network for the small rules.
fn with_network() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("train {SMALL} --games 600 --out net"));
    sandbox
}

fn bytes(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    fs::read(sandbox.path(name)).unwrap()
}

/// The lower end of the interval of the first of two `players`.
pub(crate) fn least_score(sandbox: &Sandbox, players: &str, options: &str) -> f64 {
    sandbox.ok(&format!("tournament first={players} {options} --out run --force"));
    let rows = sandbox.rows("run/pairings.csv");
    rows.iter().find(|row| row["strategy"] == "first").unwrap()["score_low"].parse().unwrap()
}

#[test]
fn house_rules_are_refused_with_the_command_that_learns_them() {
    let sandbox = Sandbox::new();
    let refusal = sandbox.run(&format!("tournament learned random {SMALL}")).err;
    let command = refusal.lines().last().unwrap().strip_prefix("boneyard ").expect(&refusal);
    assert!(sandbox.ok(&format!("{command} --games 15000")).contains("never trained on"));
    let players = "learned:file=mine.safetensors heaviest-first";
    assert!(least_score(&sandbox, players, &format!("{SMALL} --games 5000")) > 0.55);
}

#[test]
fn one_network_learns_trains_for_any_set_and_seats_but_plays_on_no_tree() {
    let sandbox = Sandbox::new();
    let small = "--rule set=6 --rule length=1 --rule hand=5";
    for (preset, other) in [("mexican-train", "chicken-foot"), ("chicken-foot", "mexican-train")] {
        let rules = format!("--rules {preset} {small}");
        sandbox.ok(&format!("train {rules} --vary players=2..4 --games 12000 --out net --force"));
        let options = format!("{rules} --rule players=3 --games 3000");
        assert!(least_score(&sandbox, "learned:file=net lightest-first", &options) > 0.55);
        sandbox.ok(&format!("tournament learned:file=net random --rules {preset} --games 2"));
        let elsewhere = format!("tournament learned:file=net random --rules {other}");
        sandbox.refuses(&elsewhere, "net: is a network for ");
    }
}

#[test]
fn rules_that_one_network_could_not_learn_are_refused_at_once() {
    let sandbox = Sandbox::new();
    for (options, cause) in [
        ("--vary players=2,3", "2 seats, and also for a double-6 set and 3 seats"),
        ("--vary rules=mexican-train", "also for trains"),
        ("--vary hand=5,20", "hand=20 can't be played: 2 players with a `hand` of 20"),
        ("--vary hand=5 --vary hand=6", "varied twice"),
        ("--vary hnad=5", "did you mean hand"),
        ("--vary hand", "KEY=VALUES"),
        ("--vary rules=missing.toml", "missing.toml"),
        ("--vary hand=5 --against random", "--against"),
    ] {
        sandbox.refuses(&format!("train {options} --games 1e9 --out net"), cause);
    }
}

#[test]
fn a_network_is_the_same_on_any_threads_and_differs_by_seed() {
    let sandbox = Sandbox::new();
    for options in [
        "--rule players=3 --rule target=20 --games 70",
        "--vary target=0,9 --games 500",
        "--against random blocker --games 600",
    ] {
        let train = |more: &str| {
            sandbox.ok(&format!("train {SMALL} {options} {more} --out net --force"));
            bytes(&sandbox, "net")
        };
        let one = train("--threads 1");
        assert!(
            one == train("--threads 5") && one[1000..] != train("--seed 1")[1000..],
            "{options}"
        );
    }
}

#[test]
fn training_goes_on_from_a_network() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("train {SMALL} --games 15000 --out net"));
    sandbox.ok(&format!("train {SMALL} --games 256 --from net --out more"));
    sandbox.ok(&format!("train {SMALL} --games 256 --out fresh"));
    let players = "learned:file=more learned:file=fresh";
    assert!(least_score(&sandbox, players, &format!("{SMALL} --games 4000")) > 0.55);
}

#[test]
fn a_bad_network_is_refused_by_name() {
    let sandbox = with_network();
    let good = bytes(&sandbox, "net");
    let replaced = |old: &[u8], new: &[u8]| {
        let at = good.windows(old.len()).position(|it| it == old).unwrap();
        [&good[..at], new, &good[at + old.len()..]].concat()
    };
    // The floats come first, straight after the header.
    let floats = 8 + usize::from(u16::from_le_bytes([good[0], good[1]]));
    let zeroed = [&good[..good.len() / 2], &vec![0; good.len().div_ceil(2)]].concat();
    let flipped = |at: usize| [&good[..at], &[good[at] ^ 1], &good[at + 1..]].concat();
    for (contents, message) in [
        (good[..good.len() - 1].to_vec(), "is cut short"),
        (good[..100].to_vec(), "is cut short"),
        (Vec::new(), "is not a network file"),
        (b"double = 2.5\npips = 1\n".to_vec(), "is not a network file"),
        (vec![0; 5 << 20], "is larger than the limit of 4 MiB"),
        (
            [&good[..floats], &f32::NAN.to_le_bytes(), &good[floats + 4..]].concat(),
            "holds a weight that is NaN",
        ),
        (zeroed, "is damaged"),
        (flipped(floats), "is damaged"),
        (flipped(good.len() - 1), "is damaged"),
        (replaced(br#"hand\":4"#, br#"hand\":5"#), "is damaged"),
        (replaced(b"\"boneyard\"", b"\"graveyar\""), "is a safetensors file, but not a network"),
        (replaced(br#"version\":2"#, br#"version\":3"#), "has format version 3"),
        (replaced(br#"set\":4"#, br#"set\":5"#), "has no tensor `first`"),
    ] {
        sandbox.write("bad", contents);
        let message = format!("bad: {message}");
        sandbox.refuses(&format!("tournament learned:file=bad random {SMALL}"), &message);
        sandbox.refuses(&format!("train --from bad --out new {SMALL}"), &message);
    }
    let other = "net: is a network for a double-4 set and 2 seats, but these rules have";
    sandbox.refuses("tournament learned:file=net random", other);
    sandbox.refuses(&format!("train --from net --out new {SMALL} --rule players=3"), other);
    sandbox.refuses(&format!("train --out net {SMALL}"), "--force");
    sandbox.refuses(&format!("train --out net/ {SMALL}"), "name a file");
    assert!(good == bytes(&sandbox, "net") && !sandbox.path("new").exists());
}

#[test]
fn a_run_keeps_its_network_and_needs_the_file_no_more() {
    let sandbox = with_network();
    let run = format!("tournament learned:file=net random {SMALL}");
    sandbox.ok(&format!("{run} --games 400 --out whole"));
    sandbox.ok(&format!("{run} --games 200 --out half"));
    for shard in 1..=2 {
        sandbox.ok(&format!("{run} --games 200 --shard {shard}/2 --out part-{shard}"));
    }
    sandbox.ok(&format!(
        "sweep learned:file=net random {SMALL} --vary lead=any --games 200 --out sweep"
    ));
    fs::remove_file(sandbox.path("net")).unwrap();

    sandbox.ok(&format!("{run} --games 300 --out half --resume"));
    sandbox.refuses(&format!("{run} blocker --games 300 --out half --resume"), "net");
    sandbox.ok(&format!(
        "sweep learned:file=net random {SMALL} --vary lead=any --games 300 --out sweep --resume"
    ));
    sandbox.ok("merge part-1 part-2 --out merged");
    for (command, out, run) in [
        ("tournament", "half", "half"),
        ("tournament", "merged", "merged"),
        ("sweep", "sweep", "sweep/lead=any"),
    ] {
        sandbox.ok(&format!("{command} --out {out} --resume --games 400"));
        assert_eq!(
            sandbox.read(&format!("{run}/pairings.csv")),
            sandbox.read("whole/pairings.csv")
        );
    }

    let names = || fs::read_dir(sandbox.path("half")).unwrap().map(|it| it.unwrap().file_name());
    let copy = names().find(|name| name.to_string_lossy().starts_with("network-")).unwrap();
    fs::remove_file(sandbox.path("half").join(&copy)).unwrap();
    sandbox.ok("report half");
    sandbox
        .refuses("tournament --out half --resume --games 800", "is missing from the run's folder");
    sandbox.write(&format!("part-2/{}", copy.display()), "changed");
    sandbox.refuses("merge part-1 part-2 --out again", "part-2: network-");
    sandbox.ok("tournament random blocker --games 2 --out whole --force");
    assert_eq!(fs::read_dir(sandbox.path("whole")).unwrap().count(), names().count());
}

#[test]
fn the_best_reply_to_a_network_is_worked_out() {
    let found = with_network()
        .ok("exploit learned:file=net --rules block --rule set=4 --rule hand=2 --csv");
    assert!(found.contains(",exact,0.5"), "{found}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_has_been_learned() {
    let sandbox = Sandbox::new();
    let running = sandbox.start(&format!("train {SMALL} --games 1e9 --out net"));
    crate::runs::wait_until("it has a score", || sandbox.read("stderr").contains("against"));
    sandbox.write("net", "another's");
    let stopped = running.stop(rustix::process::Signal::INT);
    assert!(stopped.code == Some(130) && stopped.err.contains("--from=net.2"), "{stopped:?}");
    assert_eq!(sandbox.read("net"), "another's");
    let (_, command) = stopped.err.split_once("To go on:\n").unwrap();
    let games =
        command.split('\'').flat_map(|it| it.split(' ')).find(|it| it.starts_with("--games=99"));
    assert!(command.contains("--seed=1"), "{command}");
    assert_eq!(sandbox.shell(&command.replace(games.unwrap(), "--games=10")).code, Some(0));
}

#[cfg(unix)]
#[test]
fn a_hangup_saves_a_training_or_a_run_and_under_nohup_stops_neither() {
    use crate::runs::wait_until;
    use rustix::process::Signal;
    use std::sync::atomic::AtomicBool;

    let sandbox = Sandbox::new();
    // These tests may be under `nohup` themselves, and a child inherits no handler.
    static HUNG_UP: AtomicBool = AtomicBool::new(false);
    signal_hook::flag::register(Signal::HUP.as_raw(), &HUNG_UP).unwrap();
    let running = sandbox.start(&format!("train {SMALL} --games 1e9 --out net"));
    wait_until("it has a score", || sandbox.read("stderr").contains("against"));
    assert_eq!(running.stop(Signal::HUP).code, Some(130));
    sandbox.ok(&format!("tournament learned:file=net random {SMALL} --games 2"));

    let run = "tournament random blocker --games 1e11 --threads 1 --out";
    let running = sandbox.start(&format!("{run} run"));
    wait_until("it has begun", || sandbox.path("run/checkpoint.json").exists());
    assert_eq!(running.stop(Signal::HUP).code, Some(130));
    assert!(sandbox.read("run/standings.csv").contains("partial"));

    let running = sandbox.start_shell(&format!("exec nohup $0 {run} on"));
    wait_until("it has begun", || sandbox.path("on/run.json").exists());
    running.send(Signal::HUP);
    let mut checkpoints = std::collections::BTreeSet::new();
    wait_until("it has saved twice more", || {
        checkpoints.extend(fs::read(sandbox.path("on/checkpoint.json")));
        checkpoints.len() > 2
    });
}

#[test]
fn the_frozen_network_resumes_and_takes_no_file() {
    let sandbox = with_network();
    sandbox.ok("tournament learned-1 weighted-1 --games 20 --out run");
    sandbox.ok("tournament --out run --resume --games 40");
    sandbox.ok("tournament learned-1 weighted-1 --games 60 --out run --resume");
    sandbox.refuses(&format!("tournament learned-1:file=net random {SMALL}"), "none to set");
    sandbox.refuses("tournament weighted-1:pips=1 random", "none to set");
}
