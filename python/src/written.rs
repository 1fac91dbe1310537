//! Tiles, moves and ends as a person at a table gives them: as text, or in Python's own containers.

use boneyard::{Encoder, MatchState, Move};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::convert::{OrRaise, size, whole};

/// Text as it is; or the entries of a list or a dict, with commas between. An entry that is a pair is a tile.
pub(crate) struct Written(pub String);

impl<'py> FromPyObject<'_, 'py> for Written {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let entry = |entry: Bound<PyAny>| match entry.extract::<[i64; 2]>() {
            Ok([top, bottom]) => Ok(format!("{top}-{bottom}")),
            Err(_) => entry.str().map(|text| text.to_string()),
        };
        let entries: PyResult<Vec<String>> = if let Ok(text) = given.cast::<PyString>() {
            Ok(vec![text.to_string()])
        } else if let Ok(named) = given.cast::<PyDict>() {
            named.iter().map(|(name, value)| Ok(format!("{name}={}", entry(value)?))).collect()
        } else {
            given.try_iter()?.map(|it| entry(it?)).collect()
        };
        Ok(Self(entries?.join(", ")))
    }
}

/// The move of `view` that is `given` as text or as an action number.
pub(crate) fn to_move(view: &boneyard::View, given: &Bound<PyAny>) -> PyResult<Move> {
    let found = match given.cast::<PyString>() {
        Ok(text) => view.find_moves(&text.to_cow()?).or_raise()?,
        Err(_) if !given.hasattr("__index__")? => {
            let message =
                format!("a move is text such as \"2-5 head\", or an action number, not {given:?}");
            return Err(PyTypeError::new_err(message));
        }
        Err(_) => {
            Encoder::new(view.rules()).to_move(view, size("move", given)?).into_iter().collect()
        }
    };
    let listed = |moves: &[Move]| moves.iter().map(Move::to_string).collect::<Vec<_>>().join(", ");
    Err(PyValueError::new_err(match found[..] {
        [play] => return Ok(play),
        [] => format!(
            "action {given} is illegal; the moves are {}",
            listed(&view.moves().collect::<Vec<_>>())
        ),
        _ => format!("{given:?} could be any of {}; name the end", listed(&found)),
    }))
}

pub(crate) fn match_state(
    [scores, hand_number, carried]: [Option<&Bound<PyAny>>; 3],
) -> PyResult<MatchState> {
    let mut state = MatchState::default();
    state.scores = scores.map(|scores| numbers("scores", scores)).transpose()?;
    state.hand_number = hand_number.map(|it| number("hand_number", it)).transpose()?;
    state.carried = carried.map_or(Ok(0), |it| number("carried", it))?;
    Ok(state)
}

/// The small whole numbers in the argument called `name`.
pub(crate) fn numbers(name: &str, given: &Bound<PyAny>) -> PyResult<Vec<u32>> {
    given.try_iter()?.map(|it| number(name, &it?)).collect()
}

pub(crate) fn number(name: &str, given: &Bound<PyAny>) -> PyResult<u32> {
    let too_large = |_| PyValueError::new_err(format!("`{name}` can't be as large as {given}"));
    whole(name, given)?.try_into().map_err(too_large)
}
