//! Games read from Portable Game Notation.

use pyo3::prelude::*;

use crate::error::refusal;
use crate::game::Game;

/// A game as a PGN text has it.
#[pyclass(module = "khanjar", frozen)]
pub struct PgnGame {
    /// Its main line, played to the end.
    #[pyo3(get)]
    game: Py<Game>,
    read: khanjar::PgnGame,
}

#[pymethods]
impl PgnGame {
    /// `1-0`, `0-1`, `1/2-1/2` or `*`, as the text gives it.
    #[getter]
    fn result(&self) -> &'static str {
        self.read.result
    }

    /// The value of a tag, such as `White`.
    fn tag(&self, name: &str) -> Option<&str> {
        self.read.tag(name)
    }
}

/// The games of a PGN text, without their comments and variations. One with no `Variant` tag is chess.
#[pyfunction]
pub fn read_pgn(py: Python<'_>, text: &str) -> PyResult<Vec<PgnGame>> {
    let convert = |read: Result<khanjar::PgnGame, _>| {
        py.check_signals()?;
        let read = read.map_err(refusal)?;
        Ok(PgnGame { game: Py::new(py, Game(read.game.clone()))?, read })
    };
    khanjar::read_pgn(text).map(convert).collect()
}
