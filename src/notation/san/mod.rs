//! Standard Algebraic Notation for any game: `Nf3`, `exd8=Q+`, and `Axh6-f6` for a victim off the destination.

mod pattern;
#[cfg(test)]
mod tests;

use self::pattern::Pattern;
use super::coordinates::{self, MoveError, Written};
use crate::board::PieceKind;
use crate::games::{Description, Move, MoveKind, Position, Reason};

const PASS: &str = "--";
const SHORT_CASTLING: &str = "O-O";
const LONG_CASTLING: &str = "O-O-O";
/// Signs of check and of opinion, which people write before or after an `e.p.`.
pub(super) const MARKS: [char; 4] = ['+', '#', '!', '?'];

const NO_CASTLING: &str =
    "there is no such castling: it needs the right, empty squares up to the rook, and no attack on the king's way";

/// The text of a legal move, which no other move of the position shares.
pub fn format(position: &Position, mv: Move) -> String {
    let game = position.description();
    let text = match mv.kind() {
        MoveKind::Pass if is_only_pass(position, mv) => PASS.to_owned(),
        MoveKind::Castling if !castles_from_the_left(game, mv) => castling_name(game, mv).to_owned(),
        _ => format_squares(position, mv),
    };
    text + danger_mark(&position.play(mv))
}

/// The legal move that `text` spells. It may say more than it must, up to plain coordinates, and may leave out
/// whatever the position settles.
pub fn parse(position: &Position, text: &str) -> Result<Move, MoveError> {
    let game = position.description();
    let bare = text.trim().trim_end_matches(MARKS).trim_end_matches("e.p.").trim_end_matches(MARKS);
    let find = |cause: &str, fits: &dyn Fn(Move) -> bool| {
        let cause = cause.to_owned();
        position.legal_moves().into_iter().find(|&mv| fits(mv)).ok_or(MoveError::Illegal { text: text.into(), cause })
    };
    match bare.to_ascii_uppercase().replace('0', "O").as_str() {
        PASS => find("there is no pass in this position", &|mv| mv.kind() == MoveKind::Pass),
        name @ (SHORT_CASTLING | LONG_CASTLING) => {
            find(NO_CASTLING, &|mv| mv.kind() == MoveKind::Castling && castling_name(game, mv) == name)
        }
        _ => match Pattern::read(game, bare) {
            Some(pattern) => pattern.resolve(position, text),
            None => coordinates::parse(position, text),
        },
    }
}

fn is_only_pass(position: &Position, pass: Move) -> bool {
    position.legal_moves().into_iter().all(|mv| mv == pass || mv.kind() != MoveKind::Pass)
}

/// A king that starts in the left half castles short to the left. Programs disagree on whether that is `O-O`.
fn castles_from_the_left(game: &Description, castling: Move) -> bool {
    !game.castles_onto_rook && game.geometry.file_of(castling.from()) < game.geometry.files() / 2
}

fn castling_name(game: &Description, castling: Move) -> &'static str {
    let goes_right = castling.partner().is_some_and(|rook| rook.index() > castling.from().index());
    if goes_right == castles_from_the_left(game, castling) { LONG_CASTLING } else { SHORT_CASTLING }
}

/// Only a true pawn goes without its letter: `d3` would say too little of a P that walks sideways.
fn is_pawn(game: &Description, kind: PieceKind) -> bool {
    let piece = game.piece(kind);
    piece.symbol == "P" && piece.name.eq_ignore_ascii_case("pawn")
}

fn format_squares(position: &Position, mv: Move) -> String {
    let game = position.description();
    let letter = if is_pawn(game, mv.piece()) { "" } else { &game.piece(mv.piece()).symbol };
    let to = game.geometry.name(mv.to());
    let path = match Written::of(game, mv).via {
        Some(victim) => {
            let lands_on_enemy = position.piece_at(mv.to()).is_some_and(|piece| piece.color() != position.side());
            format!("x{}{}{to}", game.geometry.name(victim), if lands_on_enemy { 'x' } else { '-' })
        }
        None if position.victim_of(mv).is_some() => format!("x{to}"),
        None => to,
    };
    let promotion = mv.becomes().map_or_else(String::new, |kind| format!("={}", game.piece(kind).symbol));
    format!("{letter}{}{path}{promotion}", origin(position, mv))
}

/// As much of the origin as tells the move from its rivals: nothing, the file, the rank, or both.
fn origin(position: &Position, mv: Move) -> String {
    let game = position.description();
    let geometry = &game.geometry;
    let pattern = Pattern::of(position, mv);
    let moves = position.legal_moves();
    let rivals: Vec<_> = moves.iter().filter(|&&other| other != mv && pattern.spells(position, other)).collect();
    let needs_file = is_pawn(game, mv.piece()) && position.victim_of(mv).is_some();

    let square = geometry.name(mv.from());
    let (file, rank) = square.split_at(1);
    let shares_file = rivals.iter().any(|rival| geometry.file_of(rival.from()) == geometry.file_of(mv.from()));
    let shares_rank = rivals.iter().any(|rival| geometry.rank_of(rival.from()) == geometry.rank_of(mv.from()));
    if rivals.is_empty() && !needs_file {
        String::new()
    } else if !shares_file && file != "x" {
        // A lone `x` would read as a capture.
        file.to_owned()
    } else if !shares_rank && !is_pawn(game, mv.piece()) {
        rank.to_owned()
    } else {
        square
    }
}

fn danger_mark(after: &Position) -> &'static str {
    if !after.in_danger() {
        return "";
    }
    match after.outcome() {
        Some(outcome) if outcome.reason == Reason::CHECKMATE => "#",
        _ if after.legal_moves().is_empty() => "",
        _ => "+",
    }
}
