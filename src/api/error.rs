//! The library's one error.

/// Why a name, a FEN, a move or a request was refused. Its text names the cause.
#[derive(Clone, Debug, thiserror::Error, PartialEq, Eq)]
#[error("{0}")]
pub struct Error(String);

pub fn refusal(cause: impl std::fmt::Display) -> Error {
    Error(cause.to_string())
}
