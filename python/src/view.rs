//! The methods of `View`.

use std::collections::BTreeMap;

use boneyard::{End, Position, Snapshot, SnapshotBuilder, TileSet};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList};

use crate::classes::{Game, View};
use crate::convert::{Halves, OrRaise, halves, maybe_whole, size};
use crate::rules::{Rules, to_rules};
use crate::written::{Written, match_state, number, numbers, to_move};

const MOST_SAMPLES: usize = 100_000;

fn tiles(set: TileSet) -> Vec<Halves> {
    set.iter().map(halves).collect()
}

#[pymethods]
impl View {
    /// What the player to move knows at a real table: their `hand` as it is now, and everyone's `moves`, with every draw and pass.
    ///
    /// Both are as `boneyard advise` takes them, or lists. `scores`, own side first, mark a later hand of a match.
    #[staticmethod]
    #[pyo3(signature = (rules, hand, moves, *, scores = None, hand_number = None, carried = None))]
    fn from_moves(
        rules: &Bound<PyAny>,
        hand: Written,
        moves: Written,
        scores: Option<&Bound<PyAny>>,
        hand_number: Option<&Bound<PyAny>>,
        carried: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let state = match_state([scores, hand_number, carried])?;
        let position =
            Position::from_history_in(to_rules(rules)?, &state, &hand.0, &moves.0).or_raise()?;
        let seat = position
            .turn()
            .ok_or_else(|| PyValueError::new_err("the hand is over after these moves"))?;
        Self::new(position, seat)
    }

    /// The same with no history, from the tiles on the `table` and its `ends`, such as [3, 5] or {"train0": 5}. The player is seat 0.
    ///
    /// `sizes` are the other hands in order of play, `lacks` is such as {"next": [3, 4]}, and `marked` lists trains.
    /// Where the table has two readings, a ValueError names the argument that settles it, such as `passes`.
    #[staticmethod]
    #[pyo3(signature = (rules, hand, table, ends, *, sizes = None, lacks = None, marked = None, passes = None, first_turn = None, scores = None, hand_number = None, carried = None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn from_table(
        rules: &Bound<PyAny>,
        hand: Written,
        table: Written,
        ends: Written,
        sizes: Option<&Bound<PyAny>>,
        lacks: Option<&Bound<PyDict>>,
        marked: Option<Written>,
        passes: Option<&Bound<PyAny>>,
        first_turn: Option<bool>,
        scores: Option<&Bound<PyAny>>,
        hand_number: Option<&Bound<PyAny>>,
        carried: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let mut known = Snapshot::builder(to_rules(rules)?, &hand.0, &table.0, &ends.0);
        known = marked.iter().fold(known, |known, marked| known.marked(&marked.0));
        known = first_turn.into_iter().fold(known, SnapshotBuilder::first_turn);
        if let Some(passes) = passes {
            known = known.passes(number("passes", passes)?);
        }
        if let Some(sizes) = sizes {
            known = known.sizes(&numbers("sizes", sizes)?);
        }
        for (who, lacked) in lacks.into_iter().flatten() {
            known = known.lacks(&who.to_string(), &numbers("lacks", &lacked)?);
        }
        let snapshot =
            known.in_match(&match_state([scores, hand_number, carried])?).build().or_raise()?;
        Ok(Self::of_snapshot(snapshot))
    }

    /// The rules in force.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(*self.view().rules())
    }

    /// This seat's tiles, lightest first.
    #[getter]
    fn hand(&self) -> Vec<Halves> {
        tiles(self.view().hand())
    }

    /// The tiles on the table, with any engine.
    #[getter]
    fn laid(&self) -> Vec<Halves> {
        tiles(self.view().laid())
    }

    /// The tiles in other hands or in the boneyard.
    #[getter]
    fn unseen(&self) -> Vec<Halves> {
        tiles(self.view().unseen())
    }

    /// The number at each open end, such as {"head": 5, "tail": 2}; with trains, at every train; on a tree, a list such as [2, 5, 5].
    #[getter]
    fn ends<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let ends = self.view().ends();
        Ok(match self.view().rules().has_tree() {
            true => PyList::new(py, ends.map(|it| it.1).collect::<Vec<_>>())?.into_any(),
            false => ends.map(|(end, it)| (end.to_string(), it)).into_py_dict(py)?.into_any(),
        })
    }

    /// On a tree, the double that has to get more tiles before any other play, such as {"number": 5, "owed": 2}.
    #[getter]
    fn foot(&self) -> Option<BTreeMap<&'static str, u8>> {
        self.view().foot().map(|foot| [("number", foot.number), ("owed", foot.owed)].into())
    }

    /// The ends that this seat could use on its turn, given a tile that fits.
    #[getter]
    fn usable_ends(&self) -> Vec<String> {
        let view = self.view();
        let usable = view.ends().filter(|it| view.may_play_on(it.0)).map(|it| it.0.to_string());
        let mut usable: Vec<String> = usable.collect();
        usable.dedup();
        view.foot().map_or(usable, |foot| vec![format!("on {}", foot.number)])
    }

    /// The trains that anyone may play on because their owners had to mark them.
    #[getter]
    fn marked(&self) -> Vec<String> {
        let view = self.view();
        view.ends().filter(|it| view.is_marked(it.0)).map(|it| it.0.to_string()).collect()
    }

    /// The train whose double has to be covered, if any.
    #[getter]
    fn open_double(&self) -> Option<String> {
        self.view().open_double().map(|end| end.to_string())
    }

    /// With trains or a tree, the double that the hand starts from.
    #[getter]
    fn engine(&self) -> Option<Halves> {
        self.view().engine().map(halves)
    }

    /// What the ends add up to, where a play can score for that.
    #[getter]
    fn end_total(&self) -> Option<u32> {
        self.view().end_total()
    }

    /// This hand's plays, draws and passes, oldest first, each as (seat, text).
    #[getter]
    fn history(&self) -> Vec<(usize, String)> {
        self.view().history().iter().map(|it| (it.seat(), it.action().to_string())).collect()
    }

    /// How many tiles each seat holds.
    #[getter]
    fn hand_sizes(&self) -> Vec<usize> {
        (0..self.view().rules().players()).map(|seat| self.view().hand_size(seat)).collect()
    }

    /// How many tiles are in the boneyard, the reserve included.
    #[getter]
    fn boneyard_size(&self) -> usize {
        self.view().boneyard_size()
    }

    /// Each side's points so far in the game.
    #[getter]
    fn scores(&self) -> Vec<u32> {
        self.view().scores().to_vec()
    }

    /// Which hand of its game this is, from 0.
    #[getter]
    fn hand_number(&self) -> u32 {
        self.view().hand_number()
    }

    /// Under `carry`, the tied hands since the last one that was won.
    #[getter]
    fn carried(&self) -> u32 {
        self.view().carried()
    }

    /// Whether the rules chose this hand's lead.
    #[getter]
    fn is_lead_forced(&self) -> bool {
        self.view().is_lead_forced()
    }

    /// For each seat, the numbers that it has shown it lacks, by drawing or passing.
    #[getter]
    fn lacks(&self) -> Vec<Vec<usize>> {
        let (view, rules) = (self.view(), self.view().rules());
        let lacked = |seat| (0..=rules.highest_number()).filter(move |&it| view.lacks(seat, it));
        (0..rules.players()).map(|seat| lacked(seat).map(usize::from).collect()).collect()
    }

    /// All this as float32, as an Env gives it.
    #[getter]
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        self.position("an observation")?;
        let mut observation = vec![0.0; self.encoder().observation_size()];
        self.encoder().observe(&self.view(), &mut observation);
        Ok(observation.into_pyarray(py))
    }

    /// For each action, whether it is one of the moves.
    #[getter]
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let mut mask = vec![false; self.encoder().action_count()];
        self.encoder().mask(&self.view(), &mut mask);
        mask.into_pyarray(py)
    }

    /// This seat's moves, which are none unless it is its turn.
    fn moves(&self) -> Vec<String> {
        self.view().moves().map(|play| play.to_string()).collect()
    }

    /// The action number of each of those moves.
    fn actions(&self) -> Vec<usize> {
        let (view, encoder) = (self.view(), self.encoder());
        view.moves().map(|play| encoder.to_action(&view, play)).collect()
    }

    /// What a move would score at once.
    fn points_for(&self, r#move: &Bound<PyAny>) -> PyResult<u32> {
        Ok(self.view().points_for(to_move(&self.view(), r#move)?))
    }

    /// Each move with its chance of winning, best first, as dicts of move, score, score_low and score_high.
    fn advice<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let row = |advice: boneyard::Advice| {
            let (row, score) =
                ([("move", advice.play.to_string())].into_py_dict(py)?, advice.score);
            let figures =
                [("score", score.value), ("score_low", score.low), ("score_high", score.high)];
            row.update(figures.into_py_dict(py)?.as_mapping()).map(|()| row)
        };
        py.detach(|| self.view().advice()).into_iter().map(row).collect()
    }

    /// With trains, the longest chain that this hand can lay on its own train, in order, each tile with its inner half first.
    fn chain(&self) -> Vec<Halves> {
        self.view().chain().into_iter().map(halves).collect()
    }

    /// Up to 100,000 games that this seat can't tell from the real one, each as likely as any other.
    ///
    /// The same view gives the same games, unless it is given another `seed`. There are none once the game is over.
    #[pyo3(signature = (n, seed = None))]
    fn sample(&self, n: &Bound<PyAny>, seed: Option<&Bound<PyAny>>) -> PyResult<Vec<Game>> {
        let (py, n) = (n.py(), size("n", n)?);
        if n > MOST_SAMPLES {
            return Err(PyValueError::new_err(format!("`n` may be 100,000 at most, not {n}")));
        }
        let seed = maybe_whole("seed", seed)?.unwrap_or(self.view().seed().into());
        let reseeded = boneyard::Game::from_position(self.position("a game")?.clone(), seed);
        let view = reseeded.view(self.seat).or_raise()?;
        // Their later hands must be dealt afresh too.
        let seeds = u64::from(view.seed()) << 32..;
        let game = |(position, seed)| Game(boneyard::Game::from_position(position, seed));
        Ok(py.detach(|| view.sample_positions().zip(seeds).take(n).map(game).collect()))
    }

    fn __repr__(&self) -> String {
        let view = self.view();
        let named = |(end, number): (End, u8)| match end.on_number() {
            Some(_) => format!(", {end}"),
            None => format!(", {end} {number}"),
        };
        let foot = view.foot().map(|foot| format!(", {foot}"));
        let ends: String = view.ends().map(named).chain(foot).collect();
        format!("<View of seat {}: {}{ends}>", self.seat, view.hand())
    }
}
