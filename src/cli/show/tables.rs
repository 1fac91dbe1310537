//! Standings and the head-to-head table, in 80 columns.

use console::{Alignment, measure_text_width, pad_str, style};

use super::notes::{cautions, cheat_note, games_each, network_notes};
use super::text::{self, WIDTH, wrap};
use super::{names, scores};
use crate::{Estimate, Pairing, Results, Standing, Summary};

const WIDEST_LABEL: usize = 23;
const RANK_WIDTH: usize = 4;
const CELL_WIDTH: usize = 7;
const TOO_CLOSE: char = '~';
const CHEATS: &str = " (cheats)";

/// The whole summary of a run, as lines.
pub(crate) fn summary(summary: &Summary) -> Vec<String> {
    let results = summary.results();
    let played = results.pairings.iter().map(|pairing| pairing.games.total()).min().unwrap_or(0);
    let mut heading = format!(
        "{}: {}, seed {}",
        summary.rules().title(),
        games_each(summary, played),
        summary.seed()
    );
    if let Some((index, count)) = summary.shard() {
        heading += &format!(", shard {index}/{count}");
    }
    if !summary.is_complete() {
        heading += " (PARTIAL: the run stopped early)";
    }
    let mut lines = text::heading(&heading);
    if results.standings.is_empty() {
        lines.push("No whole round has been played, so there are no results.".into());
        return lines;
    }
    let tables = Tables::new(summary);
    match summary.gauntlet() {
        _ if results.standings.len() == 2 => lines.extend(tables.duel()),
        Some(featured) => lines.extend(tables.gauntlet(featured)),
        None => lines.extend([tables.standings(), tables.head_to_head()].concat()),
    }
    let shares = summary.is_one_table().then(|| {
        let level = 100.0 / results.standings.len() as f64;
        format!("At one table a level score is {level:.1}%. Head to head, a game that neither won is a tie.")
    });
    lines.extend(scores::breakdown(summary));
    lines.extend(shares.iter().chain(&tables.notes()).flat_map(|note| wrap(note, 2)));
    lines.extend([network_notes(summary), cautions(summary)].concat());
    lines
}

struct Tables<'a> {
    results: &'a Results,
    /// By rank, padded to one width.
    names: Vec<String>,
    /// Only a field in which more than two all meet has Elo, and a grid of its pairings.
    is_league: bool,
    cheats: Vec<&'a str>,
}

impl<'a> Tables<'a> {
    fn new(summary: &'a Summary) -> Self {
        let results = summary.results();
        let labels: Vec<&str> =
            results.standings.iter().map(|standing| &*standing.strategy).collect();
        let cheats: Vec<&str> =
            labels.iter().copied().filter(|label| summary.cheats(label)).collect();
        let [whole, marked] =
            [0, CHEATS.len()].map(|less| names::abridged(&labels, WIDEST_LABEL - less));
        let name = |rank: usize| match cheats.contains(&labels[rank]) {
            true => format!("{}{CHEATS}", marked[rank]),
            false => whole[rank].clone(),
        };
        let names: Vec<String> = (0..labels.len()).map(name).collect();
        let width =
            names.iter().map(|name| measure_text_width(name)).fold("strategy".len(), usize::max);
        let padded = |name: &String| pad_str(name, width, Alignment::Left, None).into_owned();
        let is_league = labels.len() > 2 && summary.gauntlet().is_none();
        Self { results, names: names.iter().map(padded).collect(), is_league, cheats }
    }

    fn head_width(&self) -> usize {
        RANK_WIDTH + measure_text_width(&self.names[0])
    }

    /// A header, and a row for each name with its score and whether that is too close to call.
    fn score_table(&self, title: &str, rows: &[(&str, Estimate, bool)]) -> Vec<String> {
        let width = self.head_width() - RANK_WIDTH;
        let places = rows.iter().map(|row| row.1.percent_decimals(2)).max().unwrap_or_default();
        let row = |(&(name, score, is_close), rank): (&(&str, Estimate, bool), u32)| {
            let [value, low, high] = [score.value, score.low, score.high].map(|it| 100.0 * it);
            let (mark, interval) = (
                if is_close { TOO_CLOSE } else { ' ' },
                format!("{low:.places$} to {high:.places$}"),
            );
            format!("{rank:>3} {name}  {value:>7.places$}{mark} {interval:>16}")
        };
        let header = format!("  # {title:width$}  score %      95% interval");
        [header].into_iter().chain(rows.iter().zip(1..).map(row)).collect()
    }

    fn scores(&self) -> Vec<String> {
        let ranked = self.names.iter().zip(&self.results.standings);
        let rows = ranked.map(|(name, it)| (name.as_str(), it.score, !it.clear_of_next));
        self.score_table("strategy", &rows.collect::<Vec<_>>())
    }

    fn duel(&self) -> Vec<String> {
        finished(self.scores())
    }

    fn standings(&self) -> Vec<String> {
        let elos = self.results.standings.iter().map(|standing| standing.elo.elo_text());
        let elos = [["Elo", "95% interval"].map(String::from)].into_iter().chain(elos);
        let row = |(row, [elo, interval]): (String, [String; 2])| {
            format!("{row} {elo:>7} {interval:>17}").trim_end().to_owned()
        };
        finished(self.scores().into_iter().zip(elos).map(row).collect())
    }

    /// Every score is the `featured` strategy's own.
    fn gauntlet(&self, featured: &str) -> Vec<String> {
        let ranked = || self.names.iter().zip(&self.results.standings);
        let rows = ranked().filter_map(|(name, opponent)| {
            let score = self.results.pairing(featured, &opponent.strategy)?.score;
            Some((name.as_str(), score, score.covers(0.5)))
        });
        let mut lines = Vec::new();
        if let Some((name, own)) = ranked().find(|(_, standing)| standing.strategy == featured) {
            let (name, score) = (name.trim_end(), own.score.with_interval());
            lines = wrap(&format!("{name} scores {score} over the field, and against each:"), 2);
        }
        [lines, finished(self.score_table("opponent", &rows.collect::<Vec<_>>()))].concat()
    }

    /// A large field is cut into several tables, each with as many opponents as fit.
    fn head_to_head(&self) -> Vec<String> {
        let standings = &self.results.standings;
        let ranked: Vec<(u32, &Standing)> = (1..).zip(standings).collect();
        let mut lines = vec!["Head to head: the row's score % against the column".to_owned()];
        for columns in ranked.chunks((WIDTH - self.head_width()) / CELL_WIDTH) {
            let ranks: String =
                columns.iter().map(|(rank, _)| format!("{:>6} ", format!("#{rank}"))).collect();
            lines.push(
                style(format!("{:1$}{ranks}", "", self.head_width()).trim_end()).dim().to_string(),
            );
            for ((rank, standing), name) in ranked.iter().zip(&self.names) {
                let meetings = columns
                    .iter()
                    .map(|(_, other)| self.results.pairing(&standing.strategy, &other.strategy));
                lines.push(
                    format!("{rank:>3} {name}{}", meetings.map(cell).collect::<String>())
                        .trim_end()
                        .to_owned(),
                );
            }
            lines.push(String::new());
        }
        lines
    }

    fn notes(&self) -> Vec<String> {
        let Results { standings, pairings, .. } = self.results;
        let mut notes = Vec::new();
        let has_close_ranks = self.is_league && standings.iter().any(|it| !it.clear_of_next);
        if has_close_ranks || pairings.iter().any(|pairing| pairing.score.covers(0.5)) {
            let which = ": against the next rank down, or against that opponent";
            notes.push(format!(
                "{TOO_CLOSE} too close to call{}",
                if self.is_league { which } else { "" }
            ));
        }
        notes.extend(self.cheats.iter().map(|label| cheat_note(label)));
        if pairings.iter().any(|it| it.forfeits + it.opponent_forfeits > it.games.total()) {
            notes.push("A game that both sides forfeit is a tie.".to_owned());
        }
        match standings.iter().filter(|standing| standing.elo.elo_text()[1].is_empty()).count() {
            unrated if unrated == 0 || !self.is_league => {}
            all if all == standings.len() => notes.push(
                "No Elo is finite, since no two entrants took points from each other in play."
                    .into(),
            ),
            _ => notes.push(
                "An entrant that won or lost every game against the rest has no finite Elo.".into(),
            ),
        }
        notes
    }
}

/// A table with its header dimmed, and a blank line under it.
fn finished(mut table: Vec<String>) -> Vec<String> {
    table[0] = style(&table[0]).dim().to_string();
    table.push(String::new());
    table
}

fn cell(pairing: Option<&Pairing>) -> String {
    let Some(Pairing { score, .. }) = pairing else { return format!("{:>6} ", "-") };
    let figure = format!("{:>6.1}", 100.0 * score.value);
    match score {
        _ if score.covers(0.5) => format!("{figure}{TOO_CLOSE}"),
        _ if score.value > 0.5 => format!("{} ", style(figure).cyan()),
        _ => format!("{} ", style(figure).yellow()),
    }
}
