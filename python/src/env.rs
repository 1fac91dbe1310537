//! What `Env` wraps.

use std::sync::{Mutex, MutexGuard};

use boneyard::{Error, Step};
use numpy::{IntoPyArray, PyArray1, PyArrayMethods};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arrays::{actions, rows, unfilled};
use crate::caller::{Caller, Entered};
use crate::classes::Game;
use crate::convert::{OrRaise, maybe_whole, size, whole};
use crate::rules::{Rules, warn};

#[pyclass(frozen, module = "boneyard_dominoes._native")]
pub(crate) struct Env {
    env: Mutex<boneyard::Env>,
    pub games: usize,
    forfeits: bool,
    caller: Caller,
    /// The policies among the opponents and the partner, or `None` in self-play, where a step is too short to need attending.
    policies: Option<Policies>,
}

/// The name of each policy, and its place among the functions.
type Policies = Vec<(String, usize)>;
/// The library's bytes, and the fields above that `_restore` can't work out.
type State = (Vec<u8>, usize, bool, Option<Policies>);

#[pymethods]
impl Env {
    #[new]
    fn new(
        rules: &Rules,
        games: &Bound<PyAny>,
        seed: &Bound<PyAny>,
        opponents: Option<Vec<Entered>>,
        partner: Option<Entered>,
        threads: &Bound<PyAny>,
        forfeits: bool,
    ) -> PyResult<Self> {
        let (games, caller) = (size("games", games)?, Caller::new(false));
        let env = boneyard::Env::new(rules.0, games, whole("seed", seed)?).or_raise()?;
        let mut env = env.threads(size("threads", threads)?).stop_on(caller.stop.clone());
        if forfeits {
            env = env.forfeit_illegal();
        }
        let entrant = |player| {
            let entrant = caller.entrant(player, &[], &rules.0)?;
            warn(seed.py(), entrant.untrained_notes(&rules.0)).map(|()| entrant)
        };
        if let Some(pool) = &opponents {
            env = env
                .opponents(&pool.iter().map(entrant).collect::<PyResult<Vec<_>>>()?)
                .or_raise()?;
        }
        if let Some(partner) = &partner {
            env = env.partner(&entrant(partner)?).or_raise()?;
        }
        let policies =
            opponents.map(|it| it.iter().chain(&partner).flat_map(Entered::policies).collect());
        Ok(Self { env: Mutex::new(env), games, forfeits, caller, policies })
    }

    fn reset<'py>(
        &self,
        py: Python<'py>,
        seed: Option<&Bound<PyAny>>,
        functions: Vec<Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let seed = maybe_whole("seed", seed)?;
        self.play(py, &functions, |env, observation| env.reset(seed, observation))
    }

    #[pyo3(signature = (given, waiting, functions))]
    fn step<'py>(
        &self,
        given: &Bound<'py, PyAny>,
        waiting: Option<&Bound<PyArray1<bool>>>,
        functions: Vec<Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let waiting = waiting.map(|it| it.to_vec()).transpose()?.unwrap_or_default();
        let takes_illegal = |game| self.forfeits || waiting.get(game) == Some(&true);
        let actions = actions(given, self.games, takes_illegal)?;
        self.play(given.py(), &functions, |env, observation| {
            env.step_except(&waiting, &actions, observation)
        })
    }

    fn game(&self, i: &Bound<PyAny>) -> PyResult<Game> {
        let number = size("i", i)?;
        self.lock()?.game(number).map(Game).or_raise()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, State)> {
        let state = (self.lock()?.to_bytes(), self.games, self.forfeits, self.policies.clone());
        Ok((py.get_type::<Self>().getattr("_restore")?, state))
    }

    #[staticmethod]
    fn _restore(
        bytes: &[u8],
        games: usize,
        forfeits: bool,
        policies: Option<Policies>,
    ) -> PyResult<Self> {
        let caller = Caller::new(false);
        let own = policies.iter().flatten().map(|(name, function)| caller.policy(name, *function));
        let env = boneyard::Env::from_bytes(bytes, &own.collect::<Vec<_>>()).or_raise()?;
        let env = Mutex::new(env.stop_on(caller.stop.clone()));
        Ok(Self { env, games, forfeits, caller, policies })
    }
}

impl Env {
    pub(crate) fn rules(&self) -> PyResult<boneyard::Rules> {
        Ok(*self.lock()?.rules())
    }

    /// It never waits, since whoever has it may be waiting for this thread, or be lost in a fork.
    fn lock(&self) -> PyResult<MutexGuard<'_, boneyard::Env>> {
        self.env.try_lock().map_err(|_| {
            PyRuntimeError::new_err("this Env is in the middle of a step; give each thread its own")
        })
    }

    /// Runs a `job` that asks no policy, and watches for Ctrl-C meanwhile.
    pub fn attend<T: Send>(
        &self,
        py: Python,
        job: impl FnOnce(&boneyard::Env) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let env = &mut *self.lock()?;
        self.caller.attend(py, &[], || Ok(()), move || job(env))
    }

    fn play<'py>(
        &self,
        py: Python<'py>,
        functions: &[Bound<PyAny>],
        play: impl FnOnce(&mut boneyard::Env, &mut [f32]) -> Result<Step, Error> + Send,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (env, games) = (&mut *self.lock()?, self.games);
        let observation = unfilled(py, games, env.encoder().observation_size())?;
        let mut writable = observation.readwrite();
        let values = writable.as_slice_mut()?;
        let step = match self.policies {
            Some(_) => self.caller.attend(py, functions, || Ok(()), || play(env, values))?,
            None => py.detach(|| play(env, values)).or_raise()?,
        };
        let seats: Vec<i64> = step.seat.into_iter().map(|seat| seat as i64).collect();
        (
            &observation,
            rows(py, step.action_mask, games)?,
            seats.into_pyarray(py),
            rows(py, step.reward, games)?,
            step.terminated.into_pyarray(py),
        )
            .into_pyobject(py)
    }
}
