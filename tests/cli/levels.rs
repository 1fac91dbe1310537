use crate::sandbox::Sandbox;

#[test]
fn each_level_beats_the_one_below_and_the_first_loses_to_doubles_first() {
    let sandbox = Sandbox::new();
    for rules in ["classic", "partners", "chicken-foot --rule length=1"] {
        let ladder = ["level-1", "doubles-first", "level-2", "level-3", "level-4"];
        sandbox.ok(&format!(
            "tournament {} --rules {rules} --games 4000 --out run --force",
            ladder.join(" ")
        ));
        let rows = sandbox.rows("run/pairings.csv");
        for [higher, lower] in [[1, 0], [2, 0], [3, 2], [4, 3]].map(|it| it.map(|at| ladder[at])) {
            let row = rows.iter().find(|it| it["strategy"] == higher && it["opponent"] == lower);
            assert!(row.unwrap()["score"].parse::<f64>().unwrap() > 0.5, "{rules}: {row:?}");
        }
    }
}

#[test]
fn a_run_of_levels_is_extended_as_if_it_had_never_stopped() {
    let sandbox = Sandbox::new();
    // Only the first has a network, since none is for three players.
    for (rules, has_network) in [("block", true), ("block --rule players=3", false)] {
        let command = format!("tournament level-2 level-5:samples=4 --rules {rules}");
        let out = sandbox.ok(&format!("{command} --games 20 --out straight --force"));
        assert_eq!(out.contains("level-2 plays a network trained for block"), has_network, "{out}");
        sandbox.ok(&format!("{command} --games 10 --out halves --force"));
        sandbox.ok("tournament --games 20 --out halves --resume");
        sandbox.assert_same_run("halves", "straight");
    }
}
