//! The results of a run that has no checkpoint, read back from the CSVs that it wrote.

use std::path::Path;
use std::str::FromStr;

use serde::Deserialize;
use serde_with::{Map, serde_as};

use crate::engine::Fact;
use crate::error::{Error, Result, bail};
use crate::input::read_text;
use crate::stats::Estimate;
use crate::store::manifest::Manifest;
use crate::store::{BREAKDOWN, MANIFEST, PAIRINGS, STANDINGS};
use crate::text::excerpt;
use crate::text::spreadsheet::as_text;
use crate::tournament::{
    Games, Pairing, Plan, Results, Split, Standing, forfeits_of, pooled_without_tallies,
};

const MAX_MIB: u64 = 16;

/// A row of one of the files: each cell, after its column.
#[serde_as]
#[derive(Deserialize)]
#[serde(transparent)]
struct Row(#[serde_as(as = "Map<_, _>")] Vec<(String, String)>);

impl Row {
    fn cells(&self, column: &str) -> Vec<&str> {
        self.0.iter().filter(|(name, _)| name == column).map(|(_, cell)| cell.as_str()).collect()
    }

    fn get<T: FromStr>(&self, column: &str) -> Result<T> {
        match self.cells(column)[..] {
            [cell] => cell.parse().or_else(|_| bail!("`{column}` can't be `{}`", excerpt(cell))),
            [] => bail!("missing field `{column}`"),
            _ => bail!("duplicate field `{column}`"),
        }
    }

    fn unless_blank(&self, column: &str) -> Result<Option<f64>> {
        let is_blank = self.cells(column).iter().all(|cell| cell.is_empty());
        (!is_blank).then(|| self.get(column)).transpose()
    }
}

pub(crate) fn read_results(folder: &Path, manifest: &Manifest) -> Result<Results> {
    let plan = &manifest.settings.plan;
    let pairing = |strategy, games: Games, score, row: &Row| {
        Ok(Pairing {
            strategy,
            opponent: label(row, "opponent", plan)?,
            games,
            score,
            points_per_game: row.get("points_per_game")?,
            opponent_points_per_game: row.get("opponent_points_per_game")?,
            blocked_rate: row.get("blocked_rate")?,
            tiles_per_game: row.get("tiles_per_game")?,
            score_leading: row.unless_blank("score_leading")?,
            score_following: row.unless_blank("score_following")?,
            forfeits: games.total().min(row.get("forfeits")?),
            opponent_forfeits: games.total().min(row.get("opponent_forfeits")?),
        })
    };
    let mut pairings = rows(&folder.join(PAIRINGS), plan, [0.5; 2], pairing)?;
    // At one table, a forfeit leaves fewer to share a tie.
    let has_forfeits = pairings.iter().any(|pairing| pairing.forfeits > 0);
    let standing = |strategy: String, games, score, row: &Row| {
        let Estimate { value, low, high } = Estimate::UNKNOWN;
        let elo = Estimate::new(
            row.unless_blank("elo")?.unwrap_or(value),
            row.unless_blank("elo_low")?.unwrap_or(low),
            row.unless_blank("elo_high")?.unwrap_or(high),
        );
        let clear_of_next = row.get::<String>("clear_of_next")?.eq_ignore_ascii_case("yes");
        let (rank, forfeits) = (row.get::<u64>("rank")?, forfeits_of(plan, &strategy, &pairings));
        Ok((rank, Standing { strategy, games, score, elo, clear_of_next, forfeits }))
    };
    let worth_of_a_tie = [plan.level(), if has_forfeits { 0.5 } else { plan.level() }];
    let mut ranked = rows(&folder.join(STANDINGS), plan, worth_of_a_tie, standing)?;
    ranked.sort_by_key(|&(rank, _)| rank);
    pairings.sort_by_cached_key(|pairing| [pairing.strategy.clone(), pairing.opponent.clone()]);
    let standings: Vec<_> = ranked.into_iter().map(|(_, standing)| standing).collect();
    let pooled = pooled_without_tallies(plan, &standings);
    let breakdown = match plan.by.is_empty() {
        true => Vec::new(),
        false => read_breakdown(&folder.join(BREAKDOWN), manifest, has_forfeits)?,
    };
    let leader_score = manifest.leader_score.unwrap_or_default();
    let results = Results { standings, pairings, leader_score, breakdown, pooled };
    if !is_whole(&results, manifest) {
        let place = folder.display();
        bail!(
            "{place}: {PAIRINGS}, {STANDINGS} and {MANIFEST} disagree on who played how many games"
        );
    }
    Ok(results)
}

fn read_breakdown(path: &Path, manifest: &Manifest, has_forfeits: bool) -> Result<Vec<Split>> {
    let plan = &manifest.settings.plan;
    let split = |strategy: String, games, score, row: &Row| {
        let (fact, value): (Fact, String) = (row.get("fact")?, row.get("value")?);
        let Some(number) = (0..fact.limit(&plan.rules)).find(|&it| fact.text(it) == value) else {
            bail!("`{}` is no value of `{fact}`", excerpt(&value));
        };
        Ok(((fact, number, strategy.clone()), Split { fact, value, strategy, games, score }))
    };
    // A stored file counts a tie either as an equal share or as the standings do.
    let mut splits = rows(path, plan, [plan.par(), plan.level()], split)?;
    splits.sort_by(|one, other| one.0.cmp(&other.0));
    let has_every_game = |&fact: &Fact| {
        let own = splits.iter().filter(|(_, split)| split.fact == fact);
        let seats = if fact == Fact::Opening { 1 } else { plan.rules.players() as u128 };
        let counted: u128 = own.map(|(_, split)| u128::from(split.games.total())).sum();
        counted == seats * u128::from(manifest.games_played)
    };
    let has_results = manifest.leader_score.is_some();
    if has_results && !has_forfeits && !plan.by.iter().all(has_every_game) {
        bail!(
            "{}: doesn't add up to the games in {MANIFEST}; is a row missing or repeated?",
            path.display()
        );
    }
    Ok(splits.into_iter().map(|(_, split)| split).collect())
}

/// `worth_of_a_tie` is the least and the most that a tie may count for.
fn rows<T>(
    path: &Path,
    plan: &Plan,
    worth_of_a_tie: [f64; 2],
    build: impl Fn(String, Games, Estimate, &Row) -> Result<T>,
) -> Result<Vec<T>> {
    let text = read_text(path, MAX_MIB)?;
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(text.as_bytes());
    let read = |row: csv::Result<Row>| {
        let row = row.map_err(Error::unreadable)?;
        let (wins, losses, ties) = (row.get("wins")?, row.get("losses")?, row.get("ties")?);
        let (score, low, high) = (row.get("score")?, row.get("score_low")?, row.get("score_high")?);
        let strategy = label(&row, "strategy", plan)?;
        let games = Games { wins, losses, ties };
        let is_sound = wins.max(losses).max(ties) < 1 << 48 && {
            let scores =
                worth_of_a_tie.map(|tie| (wins as f64 + ties as f64 * tie) / games.total() as f64);
            (scores[0] - 1e-6..scores[1] + 1e-6).contains(&score)
        };
        if !is_sound || !(0.0..=score).contains(&low) || !(score..=1.0).contains(&high) {
            let strategy = excerpt(&strategy);
            bail!("a score of `{strategy}` doesn't go with its games; was it edited or rounded?");
        }
        build(strategy, games, Estimate::new(score, low, high), &row)
    };
    let advice = format!(
        "{}: with no checkpoint, it must be comma-separated, as the run wrote it",
        path.display()
    );
    reader.deserialize().map(read).collect::<Result<_>>().map_err(|error| error.at(advice))
}

/// The label that a cell names. A spreadsheet may drop the `'` that guards it.
fn label(row: &Row, column: &str, plan: &Plan) -> Result<String> {
    let cell: String = row.get(column)?;
    let mut labels = plan.strategies.iter().map(|spec| &spec.label);
    match labels.find(|label| [label, &as_text(label)].iter().any(|text| text.trim() == cell)) {
        Some(label) => Ok(label.clone()),
        None => bail!("`{}` is not among the strategies in {MANIFEST}", excerpt(&cell)),
    }
}

/// Whether there is a row for each strategy and each side of each pairing, with all the games.
fn is_whole(Results { standings, pairings, .. }: &Results, manifest: &Manifest) -> bool {
    let plan = &manifest.settings.plan;
    if manifest.leader_score.is_none() {
        return standings.is_empty() && pairings.is_empty();
    }
    let mut planned: Vec<_> =
        plan.pairings().into_iter().flat_map(|[one, other]| [[one, other], [other, one]]).collect();
    planned.sort_unstable();
    let planned = planned.into_iter().map(|pair| pair.map(|place| &plan.strategies[place].label));
    let played = |label: &String| {
        pairings.iter().filter(|it| it.strategy == *label).map(|it| it.games.total()).sum::<u64>()
    };
    let members = plan.members() as u64;
    let is_ranked = |label: &String| {
        standings
            .iter()
            .any(|it| it.strategy == *label && it.games.total() == played(label) / (members - 1))
    };
    planned.eq(pairings.iter().map(|pairing| [&pairing.strategy, &pairing.opponent]))
        && standings.len() == plan.strategies.len()
        && plan.strategies.iter().all(|spec| is_ranked(&spec.label))
        && standings.iter().map(|standing| standing.games.total()).sum::<u64>() / members
            == manifest.games_played
}
