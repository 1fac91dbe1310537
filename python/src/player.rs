//! The methods of `Player`.

use std::sync::Mutex;

use boneyard::{Entrant, Error, Rules};
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::rows;
use crate::classes::{Player, View};
use crate::convert::OrRaise;
use crate::env::Env;
use crate::rules::warn;

#[pymethods]
impl Player {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        let entrant = by_any_rules(text).or_raise()?;
        if entrant.cheats() {
            let why = format!("`{}` sees every tile, so it can't be asked", entrant.label());
            return Err(PyValueError::new_err(why));
        }
        let idle = Mutex::new(Some(boneyard::Player::new(&entrant, None).or_raise()?));
        Ok(Self { entrant, idle, last_rules: Mutex::default() })
    }

    fn choose(&self, py: Python, view: &View) -> PyResult<String> {
        let view = view.view();
        self.caution(py, view.rules())?;
        let play = py.detach(|| self.ask(|player| player.choose(&view)));
        Ok(play.or_raise()?.to_string())
    }

    fn actions<'py>(&self, py: Python<'py>, env: &Env) -> PyResult<Bound<'py, PyArray1<i64>>> {
        self.caution(py, &env.rules()?)?;
        let actions = env.attend(py, |env| self.ask(|player| player.actions(env)))?;
        Ok(actions.into_iter().map(|it| it as i64).collect::<Vec<_>>().into_pyarray(py))
    }

    fn values<'py>(&self, py: Python<'py>, env: &Env) -> PyResult<Bound<'py, PyArray2<f32>>> {
        self.caution(py, &env.rules()?)?;
        let values = env.attend(py, |env| self.ask(|player| player.values(env)))?;
        rows(py, values, env.games)
    }
}

impl Player {
    /// Warns of a network that wasn't trained by these `rules`, unless they were the last that it was asked about.
    fn caution(&self, py: Python, rules: &Rules) -> PyResult<()> {
        let last = self.last_rules.lock().expect("nothing panics under this lock").replace(*rules);
        if last == Some(*rules) { Ok(()) } else { warn(py, self.entrant.untrained_notes(rules)) }
    }

    fn ask<T>(
        &self,
        ask: impl FnOnce(&mut boneyard::Player) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let idle = || self.idle.lock().expect("nothing panics under this lock");
        let taken = idle().take();
        let mut player = taken.map_or_else(|| boneyard::Player::new(&self.entrant, None), Ok)?;
        let answer = ask(&mut player);
        *idle() = Some(player);
        answer
    }
}

/// A network fits only one layout, and on a line one set and number of seats, and its refusal of any other comes with a remedy.
fn by_any_rules(text: &str) -> Result<Entrant, Error> {
    let table = |set: u8, players: u8| {
        let [set, players] = [set, players].map(|it| it.to_string());
        Rules::default().with([("hand", "1"), ("set", &set), ("players", &players)]).ok()
    };
    let tables = (1..=12).flat_map(|set| (2..=8).filter_map(move |players| table(set, players)));
    let presets = Rules::presets().filter_map(|(name, _)| Rules::preset(name).ok());
    presets.chain(tables).fold(Entrant::built_in(text, &Rules::default()), |found, rules| {
        match found {
            Err(error) if error.remedy().is_some() => Entrant::built_in(text, &rules),
            found => found,
        }
    })
}
