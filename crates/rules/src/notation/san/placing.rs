//! What follows a move in SAN that places something: `,d5` for a wall, and `/H` or `/He1` for a gated piece.

use crate::notation::move_error::{MAX_CHOICES, MoveError};
use crate::{Description, GenType, Move, Position};

pub fn format(game: &Description, mv: Move) -> String {
    match (mv.wall(), mv.gate()) {
        (Some(wall), _) => format!(",{}", game.geometry.name(wall)),
        (_, Some((kind, gate))) if mv.castling_rook().is_some() => {
            format!("/{}{}", game.piece(kind).symbol, game.geometry.name(gate))
        }
        (_, Some((kind, _))) => format!("/{}", game.piece(kind).symbol),
        (None, None) => String::new(),
    }
}

/// A move's text before that ending, and the ending, if it has one.
pub fn split<'t>(game: &Description, text: &'t str) -> Option<(&'t str, &'t str)> {
    let is_wall = |&at: &usize| game.places_walls && game.geometry.parse_square(&text[at + 1..]).is_some();
    text.rfind(',').filter(is_wall).or(text.find('/').filter(|_| game.has_gating)).map(|at| text.split_at(at))
}

/// The legal moves whose ending starts as `ending` does, without their walls and gates, each once. If there are none, all.
pub fn narrow_moves(position: &Position, ending: &str) -> Vec<Move> {
    let (game, mut moves) = (position.description(), position.legal_moves());
    let wall = ending.strip_prefix(',').and_then(|name| game.geometry.parse_square(name));
    let fits = |mv: &Move| {
        if wall.is_some() { mv.wall() == wall } else { ending.is_empty() || format(game, *mv).starts_with(ending) }
    };
    if moves.iter().any(fits) {
        moves.retain(fits);
    }
    if moves.iter().any(|mv| mv.is_wide()) {
        moves.iter_mut().for_each(|mv| *mv = mv.narrow());
        moves.sort_unstable();
        moves.dedup();
    }
    moves
}

/// The legal move that is `narrow` with this `ending`.
pub fn resolve(
    position: &Position,
    text: &str,
    narrow: Move,
    ending: &str,
    spell: fn(&Position, Move) -> String,
) -> Result<Move, MoveError> {
    let game = position.description();
    if !(game.places_walls || game.has_gating) {
        return Ok(narrow);
    }
    let mut forms = position.moves(GenType::From(narrow.from()));
    forms.retain(|mv| mv.narrow() == narrow);
    if let Some(&exact) = forms.iter().find(|&&mv| format(game, mv).eq_ignore_ascii_case(ending)) {
        return Ok(exact);
    }
    // The square of a gate may be left out where only one fits.
    forms.retain(|&mv| format(game, mv).starts_with(ending) && (ending.is_empty() || mv.gate().is_some()));
    // Castling leaves two, and then the king's is meant.
    if let Some(&mv) = forms.iter().find(|mv| ending.len() > 1 && mv.gate().is_some_and(|(_, gate)| gate == mv.from()))
    {
        return Ok(mv);
    }
    let text = text.to_owned();
    match (&forms[..], ending.strip_prefix(',')) {
        ([], Some(wall)) => Err(MoveError::Illegal { text, cause: format!("that move cannot place a wall on {wall}") }),
        ([], None) => Err(MoveError::Illegal { text, cause: format!("that move cannot go with '{ending}'") }),
        (&[only], _) => Ok(only),
        _ => Err(MoveError::Ambiguous {
            text,
            choices: forms.iter().take(MAX_CHOICES).map(|&mv| spell(position, mv)).collect(),
        }),
    }
}
