//! The results of a sweep, mix by mix and along each key.

use crate::store::Manifest;
use crate::tournament::{Character, Grid, Mix, Pairing, Results};

#[derive(Clone, Copy)]
pub(crate) struct MixResult<'a> {
    pub mix: &'a Mix,
    pub manifest: &'a Manifest,
    pub results: &'a Results,
    pub character: Character,
}

/// How the game changes along one key.
pub(crate) struct Along<'a> {
    pub key: &'a str,
    /// Each of its values that has results.
    pub values: Vec<(String, Character)>,
    /// In words, the mixes of the other keys that every value's figures are of, if there are other keys.
    pub scope: Option<String>,
}

/// Those of the `runs` that have results, in the order in which they are shown.
pub(crate) fn with_results<'a>(grid: &Grid, runs: &[MixResult<'a>]) -> Vec<MixResult<'a>> {
    let mut shown = runs.to_vec();
    shown.retain(|run| !run.results.standings.is_empty());
    shown.sort_by_cached_key(|run| grid.place_of(run.mix));
    shown
}

pub(crate) fn along_each_key<'a>(grid: &'a Grid, runs: &[MixResult]) -> Vec<Along<'a>> {
    // Games that were all forfeited say nothing of the rules.
    let mut played = runs.to_vec();
    played.retain(|run| run.results.pairings.iter().any(Pairing::was_played));
    (0..grid.varied.len()).map(|axis| Along::new(grid, axis, &played)).collect()
}

impl<'a> Along<'a> {
    fn new(grid: &'a Grid, axis: usize, played: &[MixResult]) -> Self {
        let at = |value: &String| played.iter().filter(|run| run.mix.0[axis].1 == *value).collect();
        let mut rows: Vec<Vec<&MixResult>> =
            grid.varied[axis].sorted_values().into_iter().map(at).collect();
        rows.retain(|row| !row.is_empty());

        // Means compare only if they are over the same mixes of the other keys.
        let is_in_every_row =
            |mix: &Mix| rows.iter().all(|row| row.iter().any(|run| run.mix.without(axis) == *mix));
        let others = rows.iter().take(1).flatten().map(|run| run.mix.without(axis));
        let shared: Vec<Mix> = others.filter(is_in_every_row).collect();
        let mean = |row: &Vec<&MixResult>| {
            let like = row.iter().filter(|run| shared.contains(&run.mix.without(axis)));
            let characters: Vec<Character> = like.map(|run| run.character).collect();
            (row[0].mix.name_on(axis), Character::mean(&characters))
        };
        let planned = grid.mixes().len() / grid.varied[axis].values.len();
        let scope = match &shared[..] {
            _ if grid.varied.len() == 1 => None,
            all if all.len() == planned => Some("on average over the other keys".to_owned()),
            [only] => Some(format!("with {} only", only.in_words())),
            some => Some(format!(
                "on average over {} of the {planned} mixes of the other keys, the same for each value",
                some.len()
            )),
        };
        let values = rows.iter().filter(|_| !shared.is_empty()).map(mean).collect();
        Self { key: &grid.varied[axis].key, values, scope }
    }
}
