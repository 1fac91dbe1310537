//! The results of a run that has no checkpoint, read back from the CSVs that it wrote.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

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

/// The columns that every file has.
#[derive(Deserialize)]
struct Shared {
    strategy: String,
    wins: u64,
    losses: u64,
    ties: u64,
    score: f64,
    score_low: f64,
    score_high: f64,
}

#[derive(Deserialize)]
struct PairingRow {
    opponent: String,
    points_per_game: f64,
    opponent_points_per_game: f64,
    blocked_rate: f64,
    tiles_per_game: f64,
    score_leading: Option<f64>,
    score_following: Option<f64>,
    forfeits: u64,
    opponent_forfeits: u64,
}

#[derive(Deserialize)]
struct StandingRow {
    rank: usize,
    elo: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
    clear_of_next: String,
}

#[derive(Deserialize)]
struct SplitRow {
    fact: String,
    value: String,
}

pub(crate) fn read_results(folder: &Path, manifest: &Manifest) -> Result<Results> {
    let plan = &manifest.settings.plan;
    let mut pairings =
        rows(&folder.join(PAIRINGS), plan, [0.5; 2], |strategy, games, score, row: PairingRow| {
            Ok(Pairing {
                strategy,
                opponent: label(&row.opponent, plan)?,
                games,
                score,
                points_per_game: row.points_per_game,
                opponent_points_per_game: row.opponent_points_per_game,
                blocked_rate: row.blocked_rate,
                tiles_per_game: row.tiles_per_game,
                score_leading: row.score_leading,
                score_following: row.score_following,
                forfeits: row.forfeits.min(games.total()),
                opponent_forfeits: row.opponent_forfeits.min(games.total()),
            })
        })?;
    // At one table, a forfeit leaves fewer to share a tie.
    let has_forfeits = pairings.iter().any(|pairing| pairing.forfeits > 0);
    let mut ranked = rows(
        &folder.join(STANDINGS),
        plan,
        [plan.level(), if has_forfeits { 0.5 } else { plan.level() }],
        |strategy, games, score, row: StandingRow| {
            let Estimate { value, low, high } = Estimate::UNKNOWN;
            let elo = Estimate::new(
                row.elo.unwrap_or(value),
                row.elo_low.unwrap_or(low),
                row.elo_high.unwrap_or(high),
            );
            let clear_of_next = row.clear_of_next.eq_ignore_ascii_case("yes");
            let forfeits = forfeits_of(plan, &strategy, &pairings);
            Ok((row.rank, Standing { strategy, games, score, elo, clear_of_next, forfeits }))
        },
    )?;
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
    // A stored file counts a tie either as an equal share or as the standings do.
    let mut splits = rows(
        path,
        plan,
        [plan.par(), plan.level()],
        |strategy, games, score, SplitRow { fact, value }| {
            let fact: Fact = fact.parse()?;
            let Some(number) =
                (0..fact.limit(&plan.rules)).find(|&number| fact.text(number) == value)
            else {
                bail!("`{}` is no value of `{fact}`", excerpt(&value));
            };
            Ok(((fact, number, strategy.clone()), Split { fact, value, strategy, games, score }))
        },
    )?;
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

/// `worth_of_a_tie` is the least and the most that one may count for.
fn rows<Row: DeserializeOwned, T>(
    path: &Path,
    plan: &Plan,
    worth_of_a_tie: [f64; 2],
    build: impl Fn(String, Games, Estimate, Row) -> Result<T>,
) -> Result<Vec<T>> {
    let text = read_text(path, MAX_MIB)?;
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(text.as_bytes());
    let header = reader.headers().cloned().unwrap_or_default();
    let read = |cells: csv::Result<csv::StringRecord>| {
        let cells = cells.map_err(Error::unreadable)?;
        let shared: Shared = cells.deserialize(Some(&header)).map_err(Error::unreadable)?;
        let Shared { wins, losses, ties, score, score_low, score_high, .. } = shared;
        let games = Games { wins, losses, ties };
        let is_sound = wins.max(losses).max(ties) < 1 << 48 && {
            let scores =
                worth_of_a_tie.map(|tie| (wins as f64 + ties as f64 * tie) / games.total() as f64);
            (scores[0] - 1e-6..scores[1] + 1e-6).contains(&score)
        };
        if !is_sound || !(0.0..=score).contains(&score_low) || !(score..=1.0).contains(&score_high)
        {
            bail!(
                "a score of `{}` doesn't go with its games; was it edited or rounded?",
                excerpt(&shared.strategy)
            );
        }
        let score = Estimate::new(score, score_low, score_high);
        build(
            label(&shared.strategy, plan)?,
            games,
            score,
            cells.deserialize(Some(&header)).map_err(Error::unreadable)?,
        )
    };
    let advice = format!(
        "{}: with no checkpoint, it must be comma-separated, as the run wrote it",
        path.display()
    );
    reader.records().map(read).collect::<Result<_>>().map_err(|error| error.at(advice))
}

/// The label that a cell names. A spreadsheet may drop the `'` that guards it.
fn label(cell: &str, plan: &Plan) -> Result<String> {
    let mut labels = plan.strategies.iter().map(|spec| &spec.label);
    match labels.find(|label| [label, &as_text(label)].iter().any(|text| text.trim() == cell)) {
        Some(label) => Ok(label.clone()),
        None => bail!("`{}` is not among the strategies in {MANIFEST}", excerpt(cell)),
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
