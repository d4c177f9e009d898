//! A game given as a FEN and the moves since, as UCI and the command line give it.

use thiserror::Error;

use super::coordinates::{self, MoveError};
use super::fen::{self, FenError};
use crate::{Position, Record, Setup, SetupError, Variant};

#[derive(Debug, Error)]
pub enum LineError {
    #[error("invalid FEN: {0}")]
    Fen(#[from] FenError),
    #[error(transparent)]
    Move(#[from] MoveError),
}

/// The game that `moves`, with white space between, make of the position `start`.
///
/// A composed position may leave the waiting king attacked. Nothing can be searched there, but a first move that
/// spares the king leads to a sound position, and the game starts from that.
pub fn parse(variant: &Variant, start: &str, moves: &str) -> Result<Record, LineError> {
    let (start, moves) = match fen::parse(variant, start) {
        Err(error @ FenError::Setup(SetupError::OpponentInCheck)) => {
            after_first_move(variant, start, moves).ok_or(error)?
        }
        start => (start?, moves),
    };
    Ok(coordinates::replay(start, moves)?)
}

fn after_first_move<'t>(variant: &Variant, start: &str, moves: &'t str) -> Option<(Position, &'t str)> {
    let setup = Setup { may_expose_king: true, ..fen::parse_setup(variant.description(), start).ok()? };
    let exposed = variant.position(&setup).ok()?;
    let (first, rest) = moves.trim().split_once(char::is_whitespace).unwrap_or((moves.trim(), ""));
    let mv = coordinates::parse(&exposed, first).ok()?;
    let takes_king = exposed.victim_of(mv).is_some_and(|victim| variant.description().piece(victim.kind()).royal);
    // The generators take no king for an attacker, so two of them may still stand side by side.
    let after = (!takes_king).then(|| exposed.play(mv).setup())?;
    Some((variant.position(&after).ok()?, rest))
}
