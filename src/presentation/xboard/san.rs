//! SAN as XBoard writes it, from its own picture of the game.

use khanjar_rules::notation::coordinates::MoveError;
use khanjar_rules::notation::san;
use khanjar_rules::{Description, Move, MoveKind, Position};

use super::names::{first_rank, square_name};
use super::pieces::is_shogi;
use super::{all_pieces, design, gates_on_rook, gui_piece, spell_move, spelling};
use crate::presentation::Picture;

/// The legal move that `text` means.
pub fn parse_san(position: &Position, text: &str) -> Result<Move, MoveError> {
    let game = position.description();
    if let Some(mv) = position.legal_moves().into_iter().find(|&mv| is_roundabout(position, mv, text)) {
        return Ok(mv);
    }
    let rest = text.trim_start_matches(|letter: char| letter == '+' || letter.is_ascii_uppercase());
    let letter = &text[..text.len() - rest.len()];
    if let Some(mv) = is_shogi(game).then(|| find_shogi_move(position, letter, rest)).flatten() {
        return Ok(mv);
    }
    let rest = renumber(game, rest);
    let rest = match (rest.split_once("=+"), symbol_spelt(game, &format!("+{letter}"))) {
        (Some((squares, _)), Some(promoted)) => format!("{squares}={promoted}"),
        _ => rest,
    };

    // XBoard is never told that a piece has turned into a dotted kind, and goes on calling it by its old letter.
    let is_dotted = |kind: &_| gui_piece(game, *kind).is_some_and(|piece| piece.dotted);
    let mut dotted = game.kinds().filter(is_dotted).map(|kind| game.piece(kind).symbol.as_str());
    let parse_as = |symbol: &str| san::parse(position, &format!("{symbol}{rest}"));
    parse_as(symbol_spelt(game, letter).unwrap_or(letter)).or_else(|error| match (&error, rest.get(..1)) {
        // A pawn that leaves its file always names it, so one that names none has stayed.
        (MoveError::Ambiguous { .. }, Some(file)) if letter.is_empty() => parse_as(file).or(Err(error)),
        _ => dotted.find_map(|symbol| parse_as(symbol).ok()).ok_or(error),
    })
}

/// Whether `text`, read as `mv`, is XBoard's SAN for shogi: it has a `+` or `=` for a promotion, or no letter for a pawn.
pub fn is_shogi_san(position: &Position, text: &str, mv: Move) -> bool {
    is_shogi(position.description()) && {
        let (own, starts_with_letter) = (san::format(position, mv), |text: &str| text.starts_with(char::is_uppercase));
        text.ends_with('=')
            || (text.ends_with('+') && !own.ends_with(['+', '#']))
            || (starts_with_letter(&own) && !starts_with_letter(text))
    }
}

/// The one move of a piece with this `letter` that `rest` spells. XBoard tells a gold from a promoted pawn, and ends
/// a move with `+` if it promotes and with `=` if it declines to.
fn find_shogi_move(position: &Position, letter: &str, rest: &str) -> Option<Move> {
    let (game, promoted) = (position.description(), position.setup().promoted);
    let name = |square| square_name(&game.geometry, square);
    let rest = rest.trim_end_matches(['#', '!', '?']);
    let squares = rest.trim_end_matches(['+', '=']);
    let has_letter = |mv: Move| match promoted.iter().find(|&&(square, _)| square == mv.from()) {
        Some(&(_, Some(former))) => letter.strip_prefix('+') == Some(spelling(game, former)),
        _ if letter.is_empty() => is_pawn_to_xboard(game, mv),
        _ => letter == spelling(game, mv.piece()),
    };
    let has_squares = |mv: Move| {
        let (from, origin) = (name(mv.from()), squares.strip_suffix(&name(mv.to())));
        origin.is_some_and(|origin| ["", &from[..1], &from[1..], &from].contains(&origin.trim_end_matches('x')))
    };
    let mut fitting = position.legal_moves().into_iter().filter(|&mv| {
        mv.kind() != MoveKind::DROP
            && mv.promotion().is_some() == rest.ends_with('+')
            && has_letter(mv)
            && has_squares(mv)
    });
    fitting.next().filter(|_| fitting.next().is_none())
}

fn is_pawn_to_xboard(game: &Description, mv: Move) -> bool {
    gui_piece(game, mv.piece())
        .map_or(game.piece(mv.piece()).symbol == "P", |piece| piece.picture == Some(Picture::Pawn))
}

/// Whether `text` is `mv`, and XBoard makes that as something else.
fn is_roundabout(position: &Position, mv: Move, text: &str) -> bool {
    passes_a_stand_in(position, mv, text) || gates_behind_the_rook(position, mv, text)
}

/// A castling that gates on the rook's square is the rook's capture of its own king: `Rxe1/H`.
fn gates_behind_the_rook(position: &Position, mv: Move, text: &str) -> bool {
    let game = position.description();
    mv.gate().filter(|_| gates_on_rook(mv)).is_some_and(|(kind, gate)| {
        let (rook, king) = (square_name(&game.geometry, gate), square_name(&game.geometry, mv.from()));
        let spelt = |origin: &str| format!("R{origin}x{king}/{}", spelling(game, kind));
        ["", &rook[..1], &rook].into_iter().any(|origin| text.trim_end_matches(['+', '#']) == spelt(origin))
    })
}

/// Whether `text` is `mv`, and that is sent to XBoard in two legs that meet on something other than a victim.
fn passes_a_stand_in(position: &Position, mv: Move, text: &str) -> bool {
    (position.description().spares_victim(mv) || mv.kind() == MoveKind::CASTLING) && {
        let name = |square| square_name(&position.description().geometry, square);
        let sent = spell_move(position, mv);
        sent.via
            .is_some_and(|via| text.trim_end_matches(['+', '#']).ends_with(&format!("{}-{}", name(via), name(sent.to))))
    }
}

/// Khanjar's symbol for the piece that XBoard spells so.
fn symbol_spelt<'g>(game: &'g Description, spelling: &str) -> Option<&'g str> {
    Some(&all_pieces(design(game)?).find(|piece| piece.spelling() == spelling)?.symbol)
}

/// Where XBoard counts ranks from 0, each digit is one.
fn renumber(game: &Description, text: &str) -> String {
    if first_rank(&game.geometry) == 1 {
        return text.to_owned();
    }
    text.chars().map(|sign| sign.to_digit(10).map_or(sign.to_string(), |rank| (rank + 1).to_string())).collect()
}
