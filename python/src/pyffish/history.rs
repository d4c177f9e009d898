//! A FEN and the moves since, as each function of pyffish is given them.

use khanjar_rules::notation::coordinates::{self, MoveError};
use khanjar_rules::notation::fen::FenError;
use khanjar_rules::{Move, Position, Record, Setup, SetupError, Variant};
use pyo3::PyErr;

use crate::error::refusal;

/// A [`Record`] without its index of repetitions, which most functions would build for nothing.
pub struct History {
    /// The start as it was written, with what the rules drop of it.
    pub written: Setup,
    /// One more than there are moves.
    pub positions: Vec<Position>,
    pub moves: Vec<Move>,
}

pub fn invalid_fen(cause: impl Into<FenError>) -> PyErr {
    refusal(format_args!("invalid FEN: {}", cause.into()))
}

impl History {
    pub fn new(variant: &Variant, written: &Setup) -> Result<Self, SetupError> {
        Ok(Self { positions: vec![variant.position(written)?], written: written.clone(), moves: Vec::new() })
    }

    pub fn play(&mut self, text: &str) -> Result<(), MoveError> {
        if self.moves.len() == Record::MAX_PLIES {
            return Err(MoveError::GameTooLong);
        }
        let mv = coordinates::parse(self.position(), text)?;
        self.positions.push(self.position().play(mv));
        self.moves.push(mv);
        Ok(())
    }

    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The last move, with the position before it.
    pub fn last_move(&self) -> Option<(&Position, Move)> {
        let &mv = self.moves.last()?;
        Some((&self.positions[self.moves.len() - 1], mv))
    }
}
