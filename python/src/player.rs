//! What `Player` wraps.

use std::sync::Mutex;

use boneyard::{Error, Rules};
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::rows;
use crate::classes::View;
use crate::convert::OrRaise;
use crate::env::Env;

#[pyclass(frozen, module = "boneyard_dominoes._native")]
pub(crate) struct Player {
    text: String,
    /// It is out while it is being asked, and whoever asks meanwhile makes another.
    idle: Mutex<Option<boneyard::Player>>,
}

#[pymethods]
impl Player {
    #[new]
    fn new(text: String) -> PyResult<Self> {
        let idle = match boneyard::Entrant::built_in(&text, &Rules::default()) {
            // A network for another table has to wait for its rules.
            Err(error) if error.remedy().is_some() => None,
            Ok(entrant) if entrant.cheats() => {
                let why =
                    format!("`{}` sees every tile, so it can't play from a view", entrant.label());
                return Err(PyValueError::new_err(why));
            }
            entrant => Some(boneyard::Player::new(&entrant.or_raise()?, None).or_raise()?),
        };
        Ok(Self { text, idle: Mutex::new(idle) })
    }

    fn choose(&self, py: Python, view: &View) -> PyResult<String> {
        let view = view.view();
        let play = py.detach(|| self.ask(view.rules(), |player| player.choose(&view)));
        Ok(play.or_raise()?.to_string())
    }

    fn actions<'py>(&self, py: Python<'py>, env: &Env) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let actions = env.attend(py, |env| self.ask(env.rules(), |player| player.actions(env)))?;
        Ok(actions.into_iter().map(|it| it as i64).collect::<Vec<_>>().into_pyarray(py))
    }

    fn values<'py>(&self, py: Python<'py>, env: &Env) -> PyResult<Bound<'py, PyArray2<f32>>> {
        let values = env.attend(py, |env| self.ask(env.rules(), |player| player.values(env)))?;
        rows(py, values, env.games)
    }
}

impl Player {
    fn ask<T>(
        &self,
        rules: &Rules,
        ask: impl FnOnce(&mut boneyard::Player) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let idle = || self.idle.lock().expect("nothing panics under this lock");
        let taken = idle().take();
        let mut player = taken.map_or_else(|| boneyard::Player::named(&self.text, rules), Ok)?;
        let answer = ask(&mut player);
        *idle() = Some(player);
        answer
    }
}
