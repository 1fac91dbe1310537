//! Errors and numbers, from one language to the other.

use std::error::Error as _;
use std::io;

use boneyard::{Domino, Error, ErrorKind, Remedy};
use pyo3::exceptions::{
    PyFileExistsError, PyOSError, PyOverflowError, PyRuntimeError, PyTypeError, PyValueError,
};
use pyo3::prelude::*;

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(&error))
    }
}

fn exception(error: &Error) -> PyErr {
    let advice = match error.remedy() {
        Some(Remedy::AnotherFolder) => ", or give another `out`",
        Some(Remedy::Replace) => {
            "; give another `out`, or `force=True` to replace it, or for the very same players `resume=True`"
        }
        Some(Remedy::Command(command)) => &format!(":\n{command}"),
        Some(Remedy::Tell(option)) => &format!(" with `{}`", option.replace('-', "_")),
        _ => "",
    };
    let message = format!("{error}{advice}");
    let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
    match (error.kind(), cause.map(io::Error::kind)) {
        _ if error.remedy() == Some(&Remedy::Replace) => PyFileExistsError::new_err(message),
        (_, Some(kind)) if kind != io::ErrorKind::InvalidData => {
            io::Error::new(kind, message).into()
        }
        (ErrorKind::Input | ErrorKind::IllegalMove, _) => PyValueError::new_err(message),
        (ErrorKind::Io, _) => PyOSError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}

/// The argument called `name`, which is a count, a seed or an index.
pub(crate) fn whole(name: &str, value: &Bound<PyAny>) -> PyResult<u64> {
    value.extract().map_err(|error: PyErr| {
        let message = format!("`{name}` must be a whole number from 0 to 2**64 - 1, not {value:?}");
        match error.is_instance_of::<PyOverflowError>(value.py()) {
            true => PyValueError::new_err(message),
            false => PyTypeError::new_err(message),
        }
    })
}

/// The same, for one that may be left out.
pub(crate) fn maybe_whole(name: &str, value: Option<&Bound<PyAny>>) -> PyResult<Option<u64>> {
    value.map(|value| whole(name, value)).transpose()
}

/// The same, as a size.
pub(crate) fn size(name: &str, value: &Bound<PyAny>) -> PyResult<usize> {
    Ok(whole(name, value)?.try_into().unwrap_or(usize::MAX))
}

/// A tile as Python has it.
pub(crate) type Halves = (u8, u8);

pub(crate) fn halves(domino: Domino) -> Halves {
    (domino.top(), domino.bottom())
}
