//! The package's one exception.

use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, create_exception};

create_exception!(khanjar, Error, PyValueError, "A name, a FEN, a move or a request was refused.");

pub fn refusal(cause: impl std::fmt::Display) -> PyErr {
    Error::new_err(cause.to_string())
}
