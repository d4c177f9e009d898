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

#[cfg(test)]
mod tests {
    use super::*;

    fn built_in(name: &str) -> Variant {
        Variant::built_in().into_iter().find(|variant| variant.name() == name).unwrap()
    }

    #[test]
    fn an_exposed_king_is_refused_unless_a_move_leaves_it_in_plain_check() {
        let janus = built_in("janus");
        let read =
            |moves| parse(&janus, "k9/10/K9/10/4J5/10/10/10 w - - 0 1", moves).map_err(|error| error.to_string());
        let mate = read("e4c6").unwrap();
        assert_eq!(fen::format(mate.position()), "k9/10/K1J7/10/10/10/10/10 b - - 1 1");
        assert_eq!(mate.outcome().unwrap().result(), "1-0");
        for moves in ["", "e4a8", "e4e5"] {
            assert_eq!(read(moves).unwrap_err(), "invalid FEN: the side that is not to move is in check");
        }
    }

    #[test]
    fn kings_side_by_side_must_part() {
        let chess = built_in("chess");
        let is_taken = |moves| parse(&chess, "8/8/8/4k3/4K3/8/7P/8 w - - 0 1", moves).is_ok();
        assert_eq!(["h2h3", "e4d4", "e4e3"].map(is_taken), [false, false, true]);
    }
}
