//! What `explain` found, as a table and in words.

use console::style;

use super::text::{self, wrap, wrap_to};
use crate::text::chance_in_percent;
use crate::text::{counted, excerpt, group_by_key, listed};
use crate::{Entrant, Estimate, ExplainedLine, Explanation, Rules};

/// The widest that the column of lines gets, which leaves the table within 80 columns.
const WIDEST_TEXT: usize = 40;

/// From this score up, a line that matters against an equal opponent can gain next to nothing.
const ONE_SIDED: f64 = 0.9;

const LEGEND: &str = "`used` is how often the line dropped a move, when there was a choice. `gain` \
is the points of score that the list loses without it, on the same deals. Lines that do the same \
work each show little gain, so take out one at a time.";

pub(crate) fn in_words(
    found: &Explanation,
    list: &Entrant,
    opponents: &[Entrant],
    rules: &Rules,
    seed: u64,
) -> Vec<String> {
    let heading =
        format!("{}: {} a pairing, seed {seed}", rules.title(), counted(found.games, "game"));
    let mut lines = text::heading(&heading);
    lines.extend(table(&found.lines));
    lines.push(String::new());
    let sentences = [score(found.score, list, opponents)]
        .into_iter()
        .chain(verdicts(&found.lines))
        .chain(mismatch(found.score, opponents));
    lines.extend(sentences.flat_map(|sentence| wrap(&sentence, 2)));
    lines.push(String::new());
    lines.extend(wrap(LEGEND, 0));
    lines
}

fn table(lines: &[ExplainedLine]) -> Vec<String> {
    let width = lines.iter().map(|line| line.text.len()).max().unwrap_or(0).min(WIDEST_TEXT);
    let row = |number: &str, text: &str, [used, gain, interval]: [&str; 3]| {
        format!("{number:>3} {text:width$} {used:>6} {gain:>8} {interval:>19}")
    };
    let mut rows =
        vec![style(row("#", "line", ["used %", "gain", "95% interval"])).bold().to_string()];
    for (line, number) in lines.iter().zip(1..) {
        let places = line.gain.percent_decimals(2);
        let [gain, low, high] =
            [line.gain.value, line.gain.low, line.gain.high].map(|figure| match figure {
                0.0 => "0".to_owned(),
                _ => format!("{:+.places$}", 100.0 * figure),
            });
        let interval =
            if is_exact(line) { "exactly".to_owned() } else { format!("{low} to {high}") };
        let text = wrap_to(&line.text, width, 2);
        rows.push(row(
            &format!("{number}"),
            &text[0],
            [&chance_in_percent(line.used, 1), &gain, &interval],
        ));
        rows.extend(text[1..].iter().map(|more| format!("    {more}")));
    }
    rows
}

fn score(score: Estimate, list: &Entrant, opponents: &[Entrant]) -> String {
    let name =
        if list.label().contains(':') { "The list".to_owned() } else { excerpt(list.label()) };
    let marked = |it: &Entrant| excerpt(it.label()) + if it.cheats() { " (cheats)" } else { "" };
    let opponents = listed(opponents.iter().map(marked).collect());
    format!("{name} scores {} against {opponents}.", score.with_interval())
}

/// A warning if the games are so one-sided that no line has room to show its worth.
pub(crate) fn mismatch(score: Estimate, opponents: &[Entrant]) -> Option<String> {
    let (result, better, candidates) = match score.value {
        ONE_SIDED.. => ("wins", "stronger", &["weighted", "expert"][..]),
        value if value <= 1.0 - ONE_SIDED => ("loses", "weaker", &["heaviest-first", "random"][..]),
        _ => return None,
    };
    let has_met = |name: &&str| opponents.iter().any(|opponent| opponent.label() == *name);
    let example = match candidates.rsplit(has_met).next().and_then(<[_]>::first) {
        Some(&"expert") => ", such as --against expert --games 2000".to_owned(),
        Some(name) => format!(", such as --against {name}"),
        None => String::new(),
    };
    Some(format!(
        "The list {result} nearly every game, which hides what its lines are worth. Try a {better} opponent{example}."
    ))
}

/// A sentence for each kind of line that the list has.
fn verdicts(lines: &[ExplainedLine]) -> Vec<String> {
    const REPEATS: [&str; 2] = [
        "can go: another line, or the tie-break to the heavier tile, does its work",
        "can each go, but not all at once: other lines, or the tie-break, do their work",
    ];
    let has_twin =
        |line: &ExplainedLine| lines.iter().filter(|it| it.text == line.text).count() > 1;
    let verdict = |line: &ExplainedLine| match line.gain {
        _ if is_exact(line) && (line.used > 0.0 || has_twin(line)) => REPEATS,
        _ if line.used == 0.0 => ["never dropped a move in these games"; 2],
        Estimate { low, .. } if low > 0.0 => ["helps", "help"],
        Estimate { high, .. } if high < 0.0 => [
            "hurts: the list scores more without it",
            "hurt: the list scores more without any one of them",
        ],
        Estimate { value: 0.0, .. } => ["made no difference to the score in these games"; 2],
        _ => ["can't be told from nothing in this many games"; 2],
    };
    let kinds = group_by_key(lines.iter().map(verdict).zip((1..).map(|it: u32| it.to_string())));
    let sentence = |([one, many], numbers): ([&str; 2], Vec<String>)| match &numbers[..] {
        [number] => format!("Line {number} {one}."),
        _ => format!("Lines {} {many}.", listed(numbers)),
    };
    kinds.into_iter().map(sentence).collect()
}

fn is_exact(line: &ExplainedLine) -> bool {
    line.gain.low == line.gain.high
}
