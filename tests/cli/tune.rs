use crate::sandbox::Sandbox;

const QUICK: &str = "tune --generations 5 --games 1500 --against random self";

#[test]
fn tuned_weights_beat_doubles_first_and_repeat() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok(&format!("{QUICK} --out mine.toml")).contains("never tuned on"));
    sandbox.ok(&format!("{QUICK} --out again.toml --threads 1"));
    assert_eq!(sandbox.read("mine.toml"), sandbox.read("again.toml"));

    sandbox.ok("tournament weighted:file=mine.toml doubles-first --games 5000 --out run");
    let best = &sandbox.rows("run/standings.csv")[0];
    assert!(
        best["strategy"] == "weighted:file=mine.toml" && best["clear_of_next"] == "yes",
        "{best:?}"
    );
}

#[test]
fn a_file_is_not_overwritten_or_found_unwritable_after_the_search() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "pips = 1");
    sandbox.refuses("tune --out mine.toml", "--force");
    sandbox.refuses("tune --out nowhere/mine.toml", "can't write nowhere/mine.toml");
    assert_eq!(sandbox.read("mine.toml"), "pips = 1");
}

#[test]
fn weights_files_as_people_save_them_give_the_same_games() {
    let sandbox = Sandbox::new();
    let wins = |weights: &str| {
        sandbox.ok(&format!("tournament {weights} random --games 2000 --out run --force"));
        sandbox.rows("run/pairings.csv")[0]["wins"].clone()
    };
    sandbox.write("w.toml", "\u{feff}PIPS = 0.5\r\n\r\nNext_Draws = 3 # note\r\n");
    assert_eq!(wins("weighted:file=w.toml"), wins("weighted:pips=0.5,next-draws=3"));
    assert_eq!(wins("weighted:file=w.toml,next-draws=0"), wins("weighted:pips=1"));
    sandbox.write("w.toml", "pips = 1\ndouble = inf\n");
    sandbox.refuses(
        "tournament weighted:file=w.toml random",
        "w.toml: line 2: the weight of `double`",
    );
}
