//! Observations, masks and actions as NumPy's arrays.

use numpy::{Element, IntoPyArray, PyArray2, PyArrayDescrMethods, PyArrayMethods};
use numpy::{PyArray1, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// Hands `values` over, with no copy, as a row for each of so many `games`.
pub(crate) fn rows<T: Element>(
    py: Python,
    values: Vec<T>,
    games: usize,
) -> PyResult<Bound<PyArray2<T>>> {
    let width = values.len() / games;
    values.into_pyarray(py).reshape([games, width])
}

/// A row of this `width` for each of so many `games`. It isn't zeroed, since only one thread could do that.
pub(crate) fn unfilled(py: Python, games: usize, width: usize) -> PyResult<Bound<PyArray2<f32>>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let array =
        EMPTY.import(py, "numpy", "empty")?.call1(((games, width), numpy::dtype::<f32>(py)))?;
    Ok(array.cast_into()?)
}

/// An action for each of so many `games`, from anything that NumPy takes for an array of integers.
///
/// In a game that `takes_illegal` actions, a negative one is passed on as illegal.
pub(crate) fn actions(
    given: &Bound<PyAny>,
    games: usize,
    takes_illegal: impl Fn(usize) -> bool,
) -> PyResult<Vec<usize>> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = given.py();
    let array = AS_ARRAY.import(py, "numpy", "asarray")?.call1((given,))?;
    let array = array.cast_into::<PyUntypedArray>()?;
    if !b"iu".contains(&array.dtype().kind()) {
        return Err(PyTypeError::new_err(format!(
            "actions must be integers, not {}",
            array.dtype()
        )));
    } else if array.shape() != [games] {
        let shape = array.getattr("shape")?;
        return Err(PyValueError::new_err(format!(
            "there must be an action for each game, in shape ({games},), not {shape}"
        )));
    }
    // The copy is aligned and in one piece, whatever was given.
    let copy = array.call_method1(intern!(py, "astype"), (numpy::dtype::<i64>(py),))?;
    let number = |(game, action): (usize, i64)| match usize::try_from(action) {
        Err(_) if !takes_illegal(game) => {
            Err(PyValueError::new_err(format!("game {game}: action {action} is negative")))
        }
        action => Ok(action.unwrap_or(usize::MAX)),
    };
    copy.cast_into::<PyArray1<i64>>()?.to_vec()?.into_iter().enumerate().map(number).collect()
}
