//! What can be wrong in a PGN text.

use thiserror::Error;

use super::tags::on_one_line;
use crate::notation::coordinates::MoveError;
use crate::notation::fen::FenError;

/// A fault in a PGN text.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("line {line}: {}", on_one_line(&cause.to_string()))]
pub struct PgnError {
    pub line: usize,
    pub cause: PgnErrorKind,
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum PgnErrorKind {
    #[error("a tag must read [Name \"value\"]")]
    Tag,
    #[error("a comment is never closed")]
    OpenComment,
    #[error("the brackets round a variation do not match")]
    Variation,
    #[error("invalid FEN: {0}")]
    Fen(#[from] FenError),
    #[error(transparent)]
    Move(#[from] MoveError),
}
