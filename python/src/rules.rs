//! `Rules`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use boneyard::Encoder;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PySlice, PyString};

use crate::convert::{Halves, OrRaise, halves, size};

/// A set of rules: a preset's name, a rules file or other rules, with some keys changed.
///
/// For example `Rules("partners", target=100, next_lead="rotate")`.
#[pyclass(frozen, eq, module = "boneyard_dominoes")]
#[derive(PartialEq)]
pub(crate) struct Rules(pub boneyard::Rules);

/// Reads whatever may stand for rules, and warns of a strange deal unless that was done when they were made.
pub(crate) fn to_rules(given: &Bound<PyAny>) -> PyResult<boneyard::Rules> {
    let rules = read(given)?;
    if !given.is_instance_of::<Rules>() {
        warn(given.py(), rules.deal_note())?;
    }
    Ok(rules)
}

fn read(given: &Bound<PyAny>) -> PyResult<boneyard::Rules> {
    if let Ok(rules) = given.cast::<Rules>() {
        return Ok(rules.get().0);
    }
    let path: PathBuf = given.extract().map_err(|_| {
        PyTypeError::new_err(format!("rules are a preset's name, a path or a Rules, not {given:?}"))
    })?;
    // After `./`, a name can be neither a preset nor standard input.
    let may_be_preset = given.is_instance_of::<PyString>() && path != Path::new("-");
    let folder = Path::new(if may_be_preset { "" } else { "." });
    let rules = boneyard::Rules::preset_or_file(folder.join(&path)).or_raise()?;
    let note = || format!("{} is empty, so it gives the classic rules", path.display());
    warn(given.py(), rules.is_none().then(note))?;
    Ok(rules.unwrap_or_default())
}

pub(crate) fn warn(py: Python, notes: impl IntoIterator<Item = String>) -> PyResult<()> {
    notes
        .into_iter()
        .try_for_each(|note| py.import("warnings")?.call_method1("warn", (note,)).map(drop))
}

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (base = None, **keys))]
    fn new(base: Option<&Bound<PyAny>>, keys: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let Some(keys) = keys else {
            return Ok(Self(base.map(to_rules).transpose()?.unwrap_or_default()));
        };
        let (py, base) = (keys.py(), base.map(read).transpose()?.unwrap_or_default());
        let as_text = |(key, value): (Bound<PyAny>, Bound<PyAny>)| {
            Ok((key.str()?.to_string(), value.str()?.to_string()))
        };
        let keys: Vec<_> = keys.iter().map(as_text).collect::<PyResult<_>>()?;
        let rules = base.with(keys.iter().map(|(key, value)| (&**key, &**value))).or_raise()?;
        warn(py, rules.deal_note()).map(|()| Self(rules))
    }

    /// Each preset's name, with a line on what it is.
    #[staticmethod]
    fn presets(py: Python) -> PyResult<Bound<PyDict>> {
        pyo3::types::IntoPyDict::into_py_dict(boneyard::Rules::presets(), py)
    }

    /// The rules that the text of a rules file gives.
    #[staticmethod]
    fn from_toml(text: &str) -> PyResult<Self> {
        boneyard::Rules::from_toml(text).map(Self).or_raise()
    }

    /// The text of a rules file.
    fn to_toml(&self) -> String {
        self.0.to_toml()
    }

    /// How many seats there are. They count from 0 and play in that order.
    #[getter]
    fn players(&self) -> usize {
        self.0.players()
    }

    /// How many sides there are: two with teams, and otherwise one for each seat.
    #[getter]
    fn sides(&self) -> usize {
        self.0.sides()
    }

    /// The side that a seat plays for.
    fn side_of(&self, seat: &Bound<PyAny>) -> PyResult<usize> {
        let seat = size("seat", seat)?;
        boneyard::Game::new(self.0, 0).view(seat).map(|_| self.0.side_of(seat)).or_raise()
    }

    /// The tiles of the set, in the order that observations and actions number them.
    #[getter]
    fn tiles(&self) -> Vec<Halves> {
        Encoder::new(&self.0).tiles().map(halves).collect()
    }

    /// How many numbers an observation has.
    #[getter]
    fn observation_size(&self) -> usize {
        Encoder::new(&self.0).observation_size()
    }

    /// How many action numbers there are: the tiles times the ends.
    #[getter]
    fn action_count(&self) -> usize {
        Encoder::new(&self.0).action_count()
    }

    /// The name and the slice of each part of an observation.
    #[getter]
    fn observation_layout<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let layout = PyDict::new(py);
        for (name, place) in Encoder::new(&self.0).layout() {
            layout.set_item(name, py.get_type::<PySlice>().call1((place.start, place.end))?)?;
        }
        Ok(layout)
    }

    fn __repr__(&self) -> String {
        format!("<Rules {}>", self.0.title())
    }

    fn __str__(&self) -> String {
        self.0.title()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.title().hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("from_toml")?, (self.0.to_toml(),)))
    }
}
