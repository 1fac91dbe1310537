//! The methods of `Game`.

use boneyard::{Action, Position, Record};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::classes::{Game, View};
use crate::convert::{OrRaise, maybe_whole, size};
use crate::rules::{Rules, to_rules};
use crate::written::to_move;

/// The record of each hand, and the seed.
type State = (Vec<String>, u64);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules, seed = None), text_signature = "(rules, seed=0)")]
    fn new(rules: &Bound<PyAny>, seed: Option<&Bound<PyAny>>) -> PyResult<Self> {
        Ok(Self(boneyard::Game::new(to_rules(rules)?, maybe_whole("seed", seed)?.unwrap_or(0))))
    }

    /// The rules in force.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(*self.0.position().rules())
    }

    /// The seat to move, or None once the game is over.
    #[getter]
    fn turn(&self) -> Option<usize> {
        self.0.turn()
    }

    /// How it went, or None until it is over.
    #[getter]
    fn result<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let Some(it) = self.0.result() else { return Ok(None) };
        let scores: Vec<u32> = (0..self.rules().0.sides()).map(|side| it.score(side)).collect();
        let fields = (it.winner(), scores, it.leader(), it.hands(), it.blocked_hands(), it.tiles());
        CLASS.import(py, "boneyard_dominoes._results", "GameResult")?.call1(fields).map(Some)
    }

    /// The moves of the seat to move, such as "2-5 head", with the heaviest tile first.
    fn moves(&self) -> Vec<String> {
        self.0.moves().map(|play| play.to_string()).collect()
    }

    /// Makes a move, given as text or as an action number. An illegal one raises ValueError, and changes nothing.
    fn play(&mut self, r#move: &Bound<PyAny>) -> PyResult<()> {
        let seat = self.0.turn().ok_or_else(|| PyValueError::new_err("the game is over"))?;
        let play = to_move(&self.0.view(seat).or_raise()?, r#move)?;
        self.0.play(play).or_raise()
    }

    /// What a seat can see now. Later moves don't change it.
    fn view(&self, seat: &Bound<PyAny>) -> PyResult<View> {
        View::new(self.0.position().clone(), size("seat", seat)?)
    }

    /// The record of each hand so far, with every tile visible, as `boneyard replay` reads it.
    fn record<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let loads = py.import("json")?.getattr("loads")?;
        self.records().into_iter().map(|record| loads.call1((record,))).collect()
    }

    fn __repr__(&self) -> String {
        let state = match (self.0.turn(), self.0.result().and_then(|it| it.winner())) {
            (Some(seat), _) => format!("seat {seat} to move"),
            (None, Some(side)) => format!("won by side {side}"),
            (None, None) => "tied".into(),
        };
        format!("<Game of {}, {state}>", self.rules().0.title())
    }

    fn __copy__(&self) -> Self {
        Self(self.0.clone())
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.__copy__()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, State)> {
        // A sample starts in mid-match. Its later deals depend on a number that a record may leave out.
        let (mut records, number) =
            (self.records(), self.0.hands()[0].view(0).or_raise()?.hand_number());
        if !records[0].contains("hand_number") {
            records[0].insert_str(1, &format!(r#""hand_number":{number},"#));
        }
        Ok((py.get_type::<Self>().getattr("_restore")?, (records, self.0.seed())))
    }

    /// The later hands follow from the seed and their moves.
    #[staticmethod]
    fn _restore(records: Vec<String>, seed: u64) -> PyResult<Self> {
        let text = records.join("\n");
        let hands: Result<Vec<Position>, _> =
            Record::read(text.as_bytes()).map(|it| it?.position()).collect();
        let hands = hands.or_raise()?;
        let mut game = boneyard::Game::from_position(hands[0].clone(), seed);
        for event in hands[1..].iter().flat_map(Position::history) {
            if let Action::Play(play) = event.action() {
                game.play(play).or_raise()?;
            }
        }
        Ok(Self(game))
    }
}

impl Game {
    fn records(&self) -> Vec<String> {
        self.0.hands().iter().map(|hand| hand.to_record(&[], Some((0, 0)))).collect()
    }
}
