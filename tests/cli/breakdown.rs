//! `tournament --by`.

use std::collections::BTreeMap;

use boneyard::{Fact, Rules, Split, Tournament};
use serde_json::Value;

use crate::report::level_lines;
use crate::sandbox::Sandbox;

const FACTS: &str = "--by doubles pips longest-suit seat opening";

/// By fact, value and strategy: the wins, losses and ties.
type Counts = BTreeMap<[String; 3], [u64; 3]>;

fn halves(tile: &Value) -> [u64; 2] {
    let (low, high) = tile.as_str().unwrap().split(' ').next().unwrap().split_once('-').unwrap();
    [low, high].map(|half| half.parse().unwrap())
}

/// The facts of a `seat` in the record of a game's first hand.
fn facts_of(record: &Value, seat: usize) -> Vec<(&'static str, String)> {
    let tiles = |hand: &Value| hand.as_array().unwrap().iter().map(halves).collect::<Vec<_>>();
    let hands: Vec<_> = record["hands"].as_array().unwrap().iter().map(tiles).collect();
    let (hand, mut lead) = (&hands[seat], halves(&record["moves"][0]));
    lead.sort_unstable();
    let leader = hands.iter().position(|hand| hand.contains(&lead)).unwrap();
    let suit = |number| hand.iter().filter(|tile| tile.contains(&number)).count();
    let mut facts = vec![
        ("doubles", hand.iter().filter(|[low, high]| low == high).count().to_string()),
        ("pips", hand.as_flattened().iter().sum::<u64>().to_string()),
        ("longest-suit", (0..=12).map(suit).max().unwrap().to_string()),
        ("seat", ((seat + hands.len() - leader) % hands.len()).to_string()),
    ];
    facts.extend((seat == leader).then(|| ("opening", format!("[{}|{}]", lead[0], lead[1]))));
    facts
}

fn counted_from_records(records: &[Value]) -> Counts {
    let mut counts = Counts::new();
    for hands in records
        .chunk_by(|one, next| (&one["round"], &one["game"]) == (&next["round"], &next["game"]))
    {
        let (first, last) = (&hands[0], hands.last().unwrap());
        let sides = last["points"].as_array().unwrap().len();
        let total =
            |side| hands.iter().map(|hand| hand["points"][side].as_u64().unwrap()).sum::<u64>();
        let winner =
            match hands.len() > 1 || first["rules"]["target"].as_u64().is_some_and(|it| it > 0) {
                true => (0..sides).max_by_key(|&side| total(side)),
                false => first["winner"].as_u64().map(|side| side as usize),
            };
        for (seat, player) in first["players"].as_array().unwrap().iter().enumerate() {
            let player = player.as_str().unwrap();
            let strategy =
                if ["lightest-first", "most-suits"].contains(&player) { "mix" } else { player };
            for (fact, value) in facts_of(first, seat) {
                let result = winner.map_or(2, |side| usize::from(side != seat % sides));
                counts.entry([fact.to_owned(), value, strategy.to_owned()]).or_default()[result] +=
                    1;
            }
        }
    }
    counts
}

#[test]
fn a_breakdown_is_the_count_of_the_records_on_any_engine_and_threads() {
    let sandbox = Sandbox::new();
    for options in [
        "blocker random weighted",
        "doubles-first random --rules block --unpaired",
        "blocker random --rule players=3",
        "blocker random weighted --one-table --rule players=3",
        "mix=lightest-first+most-suits random blocker --rules partners",
        "mix=lightest-first+most-suits random --rules cuban",
        "blocker random --rules partners --rule target=60",
    ] {
        let run = format!("tournament {options} {FACTS} --games 600 --force");
        sandbox.ok(&format!("{run} --record --out kept"));
        let split = |row: BTreeMap<String, String>| {
            let counts = ["wins", "losses", "ties"].map(|column| row[column].parse().unwrap());
            (["fact", "value", "strategy"].map(|column| row[column].clone()), counts)
        };
        let found: Counts = sandbox.rows("kept/breakdown.csv").into_iter().map(split).collect();
        assert_eq!(found, counted_from_records(&sandbox.records("kept/games.jsonl")), "{options}");
        for engine in ["--threads 1", "--threads 5", "--kernel scalar", "--per-game"] {
            sandbox.ok(&format!("{run} {engine} --out run"));
            assert!(
                sandbox.read("run/breakdown.csv") == sandbox.read("kept/breakdown.csv"),
                "{options} {engine}"
            );
        }
    }
    let header = "fact,value,strategy,games,wins,losses,ties,score,score_low,score_high\n";
    assert!(sandbox.read("run/breakdown.csv").starts_with(header));
    assert!(sandbox.read("run/report.html").contains("<h2>By opening</h2>"));
}

#[test]
fn splitting_changes_no_other_result_and_replaces_no_file_of_the_users() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament --games 500 --by Longest_Suit,pips --out split");
    sandbox.ok("tournament --games 500 --out plain");
    assert_eq!(sandbox.read("split/pairings.csv"), sandbox.read("plain/pairings.csv"));
    sandbox.ok("tournament --games 500 --out split --force");
    assert!(!sandbox.path("split/breakdown.csv").exists());

    sandbox.write("plain/breakdown.csv", "mine");
    sandbox.ok("tournament --games 600 --out plain --resume");
    sandbox.refuses("tournament --by seat --out plain --force", "breakdown.csv: belongs to no run");
    sandbox.refuses("tournament --by seat --out plain --resume", "`by` is");
    assert_eq!(sandbox.read("plain/breakdown.csv"), "mine");
    sandbox.refuses("tournament --by double", "unknown fact `double`; did you mean doubles?");
}

/// It prints each share, of which `docs/statistics.md` quotes one.
#[test]
fn a_breakdowns_intervals_cover_the_long_run_score() {
    for (rules, players, names) in [
        ("classic", "2", "heaviest-first doubles-first most-suits"),
        ("partners", "4", "blocker heaviest-first+doubles-first"),
        ("classic", "3", "blocker random doubles-first"),
    ] {
        let splits = |games, seed| {
            let mut run = Tournament::new(
                Rules::preset(rules).unwrap().with([("players", players)]).unwrap(),
            );
            run = names.split(' ').fold(run, |it, name| it.enter(name).unwrap());
            run = if players == "3" { run.one_table() } else { run };
            let facts = [Fact::Doubles, Fact::Pips, Fact::LongestSuit, Fact::Seat, Fact::Opening];
            facts
                .into_iter()
                .fold(run, Tournament::by)
                .games(games)
                .seed(seed)
                .threads(1)
                .run()
                .unwrap()
                .breakdown
        };
        let key = |split: &Split| (split.fact, split.value.clone(), split.strategy.clone());
        let truth: BTreeMap<_, _> =
            splits(1_200_000, 0).iter().map(|it| (key(it), it.score.value)).collect();
        let mut by_fact = BTreeMap::<Fact, [f64; 2]>::new();
        for split in
            (1..=200).flat_map(|seed| splits(3000, seed)).filter(|it| it.games.total() >= 100)
        {
            let [covered, all] = by_fact.entry(split.fact).or_default();
            *covered += f64::from(split.score.covers(truth[&key(&split)]));
            *all += 1.0;
        }
        for (fact, [covered, all]) in by_fact {
            println!("{rules}, {players} players, {fact}: {:.1}% of {all}", 100.0 * covered / all);
            assert!(
                (0.93..=0.975).contains(&(covered / all)),
                "{names}, {fact}: {covered} of {all}"
            );
        }
    }
}

#[test]
fn a_seat_among_four_is_level_at_a_quarter() {
    let sandbox = Sandbox::new();
    let rules = "--rules block --rule players=4 --rule hand=2";
    let out = sandbox
        .ok(&format!("tournament blocker random {rules} --by doubles --games 960 --out run"));
    assert!(out.contains("a level one is 25.0%"), "{out}");

    // The four seats share each game, tied or not.
    let rows = sandbox.rows("run/breakdown.csv");
    let of = |row: &BTreeMap<String, String>, column: &str| row[column].parse::<f64>().unwrap();
    let points: f64 = rows.iter().map(|row| of(row, "score") * of(row, "games")).sum();
    assert!(rows.iter().any(|row| of(row, "ties") > 10.0) && (points - 960.0).abs() < 0.01);

    let page = sandbox.read("run/report.html");
    assert_eq!(level_lines(page.split_once("id=\"by-doubles\"").unwrap().1), [25.0]);

    // Version 0.1.0 gave a seat half of a tie, and its files must still open.
    let [wins, ties, games] = ["wins", "ties", "games"].map(|column| of(&rows[0], column));
    let scores = ["score", "score_low", "score_high"].map(|column| &*rows[0][column]).join(",");
    sandbox.edit("run/breakdown.csv", &scores, &format!("{},0,1", (wins + ties / 2.0) / games));
    std::fs::remove_file(sandbox.path("run/checkpoint.json")).unwrap();
    sandbox.ok("report run");
}
