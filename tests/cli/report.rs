use std::collections::BTreeMap;
use std::fs;

use crate::sandbox::Sandbox;

const PAGE: &str = "run/report.html";
const SHEETS: [&str; 2] = ["run/pairings.csv", "run/standings.csv"];

/// A sandbox in which `arguments` have written the folder `run`.
pub fn after(arguments: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{arguments} --out run"));
    sandbox
}

pub fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

pub fn finding(sandbox: &Sandbox) -> String {
    between(&sandbox.read(PAGE), "<h1>", "</h1>").to_owned()
}

/// The words that a reader sees in each row of the table in the part with this `id`.
pub fn table(page: &str, id: &str) -> Vec<Vec<String>> {
    let body = between(between(page, &format!("id=\"{id}\""), "</table>"), "<tbody>", "</tbody>");
    let words = |row: &str| {
        let texts = row.split('<').filter_map(|piece| Some(piece.split_once('>')?.1));
        texts.flat_map(str::split_whitespace).map(str::to_owned).collect()
    };
    body.split("<tr>").skip(1).map(words).collect()
}

/// The percentage at which each stretch of the level line stands, as read off the first plot's scale.
pub fn level_lines(page: &str) -> Vec<f64> {
    let percent = |text, start| between(text, start, "%").parse::<f64>().unwrap();
    let ticks: Vec<&str> = between(page, "class=\"scale\"", "</svg>").split("<text").collect();
    let [bottom, top] = [ticks[1], ticks[ticks.len() - 1]].map(|tick| percent(tick, ">"));
    let lines = between(page, "<figure", "</figure>").split("class=\"even\"").skip(1);
    lines
        .map(|line| (10.0 * top - (top - bottom) * percent(line, "y1=\"") / 10.0).round() / 10.0)
        .collect()
}

/// Asserts that `shown` is `figure` to as many places as it has.
#[track_caller]
fn assert_shows(shown: &str, figure: f64) {
    let digits = shown.trim_end_matches('%').replace('−', "-");
    let places = digits.split_once('.').unwrap().1.len() as i32;
    let gap = (digits.parse::<f64>().unwrap() - figure).abs();
    assert!(gap <= 0.5001 * 0.1_f64.powi(places), "{shown} for {figure}");
}

fn number(row: &BTreeMap<String, String>, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn the_numbers_on_the_page_are_those_of_the_csvs() {
    let sandbox = after("tournament --games 2000");
    let (page, [pairings, standings]) = (sandbox.read(PAGE), SHEETS.map(|name| sandbox.rows(name)));
    let pairing = |strategy: &str, opponent: &str| {
        pairings.iter().find(|row| row["strategy"] == strategy && row["opponent"] == opponent)
    };
    let [shown, heat_map, details] =
        ["standings", "head-to-head", "pairings"].map(|id| table(&page, id));
    assert_eq!([shown.len(), heat_map.len(), details.len()], [6, 6, 15]);

    for (words, row) in shown.iter().zip(&standings) {
        let mark = if row["clear_of_next"] == "yes" { "" } else { "~" };
        assert_eq!(words[..2], [row["rank"].clone() + mark, row["strategy"].clone()]);
        for (place, suffix) in [(2, ""), (3, "_low"), (5, "_high")] {
            assert_shows(&words[place], 100.0 * number(row, &format!("score{suffix}")));
            assert_shows(&words[place + 4], number(row, &format!("elo{suffix}")));
        }
    }
    for words in heat_map {
        let mut cells = words[2..].iter().peekable();
        for row in standings.iter().filter_map(|other| pairing(&words[1], &other["strategy"])) {
            assert_shows(cells.next().unwrap(), 100.0 * number(row, "score"));
            let is_close = number(row, "score_low") <= 0.5 && 0.5 <= number(row, "score_high");
            assert_eq!(cells.next_if(|&word| word == "~").is_some(), is_close);
        }
        assert_eq!(cells.next(), None);
    }
    for words in details {
        let row = pairing(&words[0], &words[2]).unwrap();
        let columns = "score score_low - score_high score_leading score_following blocked_rate";
        for (word, column) in words[3..].iter().zip(columns.split(' ')) {
            if column != "-" {
                assert_shows(word, 100.0 * number(row, column));
            }
        }
        assert_shows(&words[10], number(row, "tiles_per_game"));
    }

    let mean = |column| pairings.iter().map(|row| number(row, column)).sum::<f64>() / 30.0;
    let headline = |title| between(page.split_once(title).unwrap().1, "<b>", "</b>");
    assert_shows(headline("advantage</h3>"), 100.0 * mean("score_leading"));
    assert_shows(headline("Blocked rate"), 100.0 * mean("blocked_rate"));
    assert_shows(headline("Game length"), mean("tiles_per_game"));
}

#[test]
fn a_gauntlet_shows_only_its_first_players_scores() {
    let (sandbox, field) = (Sandbox::new(), "doubles-first random blocker --gauntlet --games 2000");
    let out = sandbox.ok(&format!("tournament {field} --out run"));
    let swept = sandbox.ok(&format!("sweep {field} --vary hand=6,7 --out swept"));
    let (page, pairings) = (sandbox.read(PAGE), sandbox.rows(SHEETS[0]));
    let own: Vec<_> = pairings.iter().filter(|row| row["strategy"] == "doubles-first").collect();

    let printed = out.lines().skip_while(|line| !line.contains("# opponent")).skip(1).take(2);
    let printed = printed.map(|line| line.split_whitespace().map(String::from).collect());
    for rows in [table(&page, "standings"), printed.collect()] {
        assert_eq!(rows.len(), 2, "{out}");
        for (words, row) in rows.iter().zip(&own) {
            assert_eq!(words[1], row["opponent"]);
            assert_shows(&words[2], 100.0 * number(row, "score"));
        }
    }
    let with_six = swept.lines().find(|line| line.contains("hand=6")).unwrap().split_whitespace();
    let on_page = table(&sandbox.read("swept/report.html"), "sweep").remove(0);
    for (at, row) in own.iter().enumerate() {
        assert_shows(with_six.clone().nth(1 + 2 * at).unwrap(), 100.0 * number(row, "score"));
        assert_shows(&on_page[1 + 4 * at], 100.0 * number(row, "score"));
    }
}

#[test]
fn the_leader_at_a_table_of_four_takes_a_quarter_of_each_tie() {
    for format in ["", "weighted most-suits --one-table"] {
        let rules = "--rules block --rule players=4 --rule hand=2";
        let sandbox =
            after(&format!("tournament blocker random {format} {rules} --games 960 --record"));
        let records = sandbox.records("run/games.jsonl");
        let share = |game: &serde_json::Value| {
            let holds_lead =
                |hand: &serde_json::Value| hand.as_array().unwrap().contains(&game["moves"][0]);
            game["winner"]
                .as_u64()
                .map_or(0.25, |seat| holds_lead(&game["hands"][seat as usize]).into())
        };
        assert!(records.iter().filter(|game| game["winner"].is_null()).count() > 10);
        let (page, mean) = (sandbox.read(PAGE), records.iter().map(share).sum::<f64>() / 960.0);
        assert_shows(
            between(page.split_once("advantage</h3>").unwrap().1, "<b>", "</b>"),
            100.0 * mean,
        );
        assert!(page.contains("an even share is 25.0%"));
    }
}

#[test]
fn the_command_on_the_page_makes_the_same_page_elsewhere() {
    let sandbox =
        after("tournament random random --rules block --rule hand=5 --games 200 --seed 7");
    let page = sandbox.read(PAGE);
    let command = between(&page, "<code>boneyard ", "</code>");
    sandbox.ok(&format!("{command} --threads 1 --out again"));
    assert!(sandbox.read("again/report.html") == page);
}

#[test]
fn csvs_saved_by_a_spreadsheet_give_the_same_page() {
    let sandbox = after("tournament --games 200");
    let (page, sheets) = (sandbox.read(PAGE), SHEETS.map(|name| sandbox.read(name)));
    let resaves: [fn(&str) -> String; 5] = [
        str::to_owned,
        |csv| format!("\u{feff}{}", csv.replace(',', ";").replace('.', ",").replace('\n', "\r\n")),
        |csv| format!("sep=\t\nOur results\n\n{}\t\t\n", csv.replace(',', "\t")),
        |csv| {
            csv.lines().map(|line| line.rsplit(',').collect::<Vec<_>>().join(",") + "\n").collect()
        },
        |csv| {
            csv.lines()
                .take(1)
                .chain(csv.lines().skip(1).collect::<Vec<_>>().into_iter().rev())
                .collect::<Vec<_>>()
                .join("\n")
        },
    ];
    for resave in resaves {
        for (name, csv) in SHEETS.iter().zip(&sheets) {
            sandbox.write(name, resave(csv));
        }
        fs::remove_file(sandbox.path(PAGE)).unwrap();
        assert!(sandbox.ok("report run").contains("report.html"));
        assert!(sandbox.read(PAGE) == page, "{}", resave(&sheets[1]));
    }
}

#[test]
fn a_folder_with_no_checkpoint_is_read_from_its_csvs_unless_they_are_damaged() {
    let sandbox = after("tournament random most-suits doubles-first --games 200");
    sandbox.ok("tournament random most-suits doubles-first --games 400 --out other");
    let (page, [pairings, standings]) = (sandbox.read(PAGE), SHEETS.map(|name| sandbox.read(name)));
    fs::remove_file(sandbox.path("run/checkpoint.json")).unwrap();
    sandbox.write(SHEETS[0], format!("\u{feff}{}", pairings.replace('\n', "\r\n\r\n")));
    sandbox.ok("report run");
    assert_eq!(table(&sandbox.read(PAGE), "pairings"), table(&page, "pairings"));

    let (page, first) = (sandbox.read(PAGE), &sandbox.rows("other/pairings.csv")[0]["strategy"]);
    let last_row = pairings.lines().last().unwrap();
    for (sheet, damaged, cause) in [
        (0, String::new(), "disagree on who played"),
        (0, pairings.replace("ties", "draws"), "missing field `ties`"),
        (1, standings.replace("elo_low", "elo"), "duplicate field `elo`"),
        (0, pairings.replacen(",0.5", ",0.9", 2), "doesn't go with its games"),
        (
            0,
            pairings.replace(',', ";"),
            "pairings.csv: with no checkpoint, it must be comma-separated",
        ),
        (0, pairings[..pairings.len() - 30].to_owned(), "line: 7"),
        (0, pairings.replace(last_row, ""), "disagree on who played"),
        (0, format!("{pairings}\n{last_row}"), "disagree on who played"),
        (0, pairings.replacen(first, "triples-first", 1), "`triples-first` is not among"),
        (1, sandbox.read("other/standings.csv"), "disagree on who played"),
    ] {
        sandbox.write(SHEETS[sheet], damaged);
        sandbox.refuses("report run", cause);
        sandbox.write(SHEETS[sheet], [&pairings, &standings][sheet]);
    }
    for (name, missing) in [
        ("standings.csv", "standings.csv"),
        ("pairings.csv", "checkpoint.json"),
        ("run.json", "run.json"),
    ] {
        fs::remove_file(sandbox.path("run").join(name)).unwrap();
        sandbox.refuses("report run", missing);
    }
    sandbox.refuses("report nowhere", "nowhere: is not a folder");
    assert!(sandbox.read(PAGE) == page);
}

#[test]
fn a_name_stays_text_and_the_page_needs_nothing_else() {
    let sandbox = after("tournament blocker random --games 20");
    for (name, guard) in [("run/run.json", ""), (SHEETS[0], "'"), (SHEETS[1], "'")] {
        let text = sandbox.read(name).replace("blocker", &format!("{guard}+1+1"));
        sandbox.write(name, text.replace("random", "<script>"));
    }
    sandbox.ok("report run");
    let page = sandbox.read(PAGE);
    assert!(page.contains(">+1+1<") && page.contains(">&#60;script&#62;<"));
    for outside in ["<script", "src=", "href=", "url(", "@import"] {
        assert!(!page.contains(outside), "{outside}");
    }
}

#[test]
fn the_finding_suits_the_kind_of_run() {
    for (arguments, start) in [
        ("tournament random doubles-first --games 4000", "doubles-first beats random, with"),
        (
            "tournament most-suits most-suits --games 20",
            "most-suits scores 50.0% against most-suits#2, which is too close",
        ),
        (
            "tournament random lightest-first most-suits --games 4000",
            "most-suits is the strongest of 3",
        ),
        (
            "tournament heaviest-first lightest-first doubles-first heaviest-first --gauntlet --rules block --games 20000",
            "heaviest-first beats 1 of its 3 opponents and loses to 1, with 1 too close to call.",
        ),
        (
            "tournament random weighted weighted --one-table --rule players=3 --games 6000",
            "weighted is the strongest of 3 at one table",
        ),
        ("tournament random weighted weighted --games 2000", "weighted is the strongest of 2"),
        ("tournament random random random --games 2", "All 3 entrants are copies"),
        ("compare doubles-first random", "Accepted: doubles-first is stronger than random"),
        ("tournament --games 2 --shard 2/2", "No whole round has been played"),
    ] {
        let sandbox = after(arguments);
        assert!(finding(&sandbox).starts_with(start), "{arguments}: {}", finding(&sandbox));
    }
}

#[test]
fn partial_runs_shards_cheats_and_forfeits_are_flagged() {
    let sandbox = after("tournament oracle random --rules block --games 40 --shard 1/2");
    assert!(
        !sandbox.read(PAGE).contains("Partial run") && !sandbox.read(PAGE).contains("Forfeits")
    );
    fs::remove_file(sandbox.path("run/checkpoint.json")).unwrap();
    sandbox.write("run/run.json", sandbox.read("run/run.json").replace("complete", "partial"));
    sandbox.write(SHEETS[0], sandbox.read(SHEETS[0]).replacen(",0,0,oracle", ",2,0,oracle", 1));
    sandbox.ok("report run");
    let page = sandbox.read(PAGE);
    for flag in ["Partial run", "part 1 of 2", "oracle (cheats)", "oracle forfeited 2 games"] {
        assert!(page.contains(flag), "{flag}");
    }
}
