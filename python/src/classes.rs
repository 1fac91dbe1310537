//! `Game`, `View` and `Player`. Their methods take or give one another, so they are declared apart from those.

use std::sync::Mutex;

use boneyard::{Encoder, Entrant, Position, Snapshot};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::OrRaise;

/// One game, which is a hand or a match. Draws, passes and new deals are made for you.
///
/// It is dealt as round 0 of a tournament with that seed is. It can be copied and pickled.
#[pyclass(module = "boneyard_dominoes")]
pub(crate) struct Game(pub boneyard::Game);

/// What one seat can see: its hand, the table, the history and the counts. No hidden tile can be reached from it.
///
/// A tile is a pair of numbers, the smaller first.
#[pyclass(frozen, module = "boneyard_dominoes")]
pub(crate) struct View {
    table: Table,
    /// Whose view it is.
    #[pyo3(get)]
    pub seat: usize,
}

#[pyclass(frozen, module = "boneyard_dominoes._native")]
pub(crate) struct Player {
    /// It keeps any file as it was read, and is settled again for each set of rules.
    pub entrant: Entrant,
    /// It is out while it is being asked, and whoever asks meanwhile makes another.
    pub idle: Mutex<Option<boneyard::Player>>,
    pub last_rules: Mutex<Option<boneyard::Rules>>,
}

enum Table {
    Played(Position),
    Snapshot(Snapshot),
}

impl View {
    pub fn new(position: Position, seat: usize) -> PyResult<Self> {
        position.view(seat).or_raise()?;
        Ok(Self { table: Table::Played(position), seat })
    }

    pub fn of_snapshot(snapshot: Snapshot) -> Self {
        Self { table: Table::Snapshot(snapshot), seat: 0 }
    }

    pub fn view(&self) -> boneyard::View<'_> {
        match &self.table {
            Table::Played(position) => position.view(self.seat).expect("the seat was checked"),
            Table::Snapshot(snapshot) => snapshot.view(),
        }
    }

    /// Fails with what is `wanted`, if there is no history.
    pub fn position(&self, wanted: &str) -> PyResult<&Position> {
        match &self.table {
            Table::Played(position) => Ok(position),
            Table::Snapshot(_) => Err(PyValueError::new_err(format!(
                "{wanted} needs a history, and this view has none"
            ))),
        }
    }

    pub fn encoder(&self) -> Encoder {
        Encoder::new(self.view().rules())
    }
}
