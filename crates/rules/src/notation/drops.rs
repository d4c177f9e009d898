//! Drops, which coordinates and SAN write alike: `P@e4`, and `+P@e4` with the promoted side up.

use super::move_error::MoveError;
use crate::board::{Piece, Square};
use crate::{Description, GenType, Move, Position};

/// Each square is named by `name`.
pub fn format(game: &Description, drop: Move, name: impl Fn(Square) -> String) -> String {
    let held = drop.dropped().unwrap_or(drop.piece());
    let (side, to) = (if held == drop.piece() { "" } else { "+" }, name(drop.to()));
    let wall = drop.wall().map_or_else(String::new, |wall| format!(",{to}{}", name(wall)));
    format!("{side}{}@{to}{wall}", game.piece(held).symbol)
}

/// The legal drop that `text` spells, with each square split off the front by `split_square`. A pawn's letter may be
/// left out.
pub fn parse(
    position: &Position,
    text: &str,
    split_square: impl Fn(&str) -> Option<(Square, &str)>,
) -> Result<Move, MoveError> {
    let (game, lower) = (position.description(), text.to_ascii_lowercase());
    let read = || {
        let (symbol, squares) = lower.split_once('@')?;
        let symbol = if symbol.is_empty() { "p" } else { symbol };
        let (face, held) = (game.piece_of_symbol(symbol)?, game.piece_of_symbol(symbol.trim_start_matches('+'))?);
        let (to, rest) = split_square(squares)?;
        let wall = match rest.strip_prefix(',') {
            Some(leg) => Some(
                split_square(split_square(leg).filter(|&(start, _)| start == to)?.1)
                    .filter(|(_, rest)| rest.is_empty())?
                    .0,
            ),
            None => rest.is_empty().then_some(None)?,
        };
        Some((Move::drop(held.kind(), face.kind()).with_to(to), wall))
    };
    let (drop, wall) = read().ok_or_else(|| MoveError::UnreadableDrop(text.to_owned()))?;
    let found =
        position.moves(GenType::From(drop.from())).into_iter().find(|mv| (mv.narrow(), mv.wall()) == (drop, wall));
    found.ok_or_else(|| MoveError::Illegal { text: text.to_owned(), cause: cause_of_illegality(position, drop) })
}

fn cause_of_illegality(position: &Position, drop: Move) -> String {
    let (game, side, setup) = (position.description(), position.side(), position.setup());
    let held = drop.dropped().unwrap_or(drop.piece());
    let (name, to) = (&game.piece(held).name, game.geometry.name(drop.to()));
    if let Some(outcome) = position.outcome().filter(|_| position.legal_moves().is_empty()) {
        format!("the game is over ({})", outcome.reason)
    } else if !game.allows(drop.kind()) {
        "this game has no drops".to_owned()
    } else if game.has_hands && !setup.hands.contains(&Piece::new(side, held)) {
        format!("{} has no {name} in hand", game.side_name(side))
    } else if position.piece_at(drop.to()).is_some() || setup.walls.contains(&drop.to()) {
        format!("{to} is not empty")
    } else if position.legal_moves().iter().any(|mv| mv.narrow() == drop) {
        format!("it needs a wall on a square that is open to one, as in ,{to}a1")
    } else if position.in_check() {
        format!("the {name} on {to} is no legal answer to the check")
    } else {
        format!("the rules forbid dropping the {name} on {to}")
    }
}
