//! The squares of pieces that have not moved, and what they allow.

use khanjar_rules::board::{Color, Square};
use khanjar_rules::games::configured::{Role, Ruleset};
use khanjar_rules::{Description, Position};

use super::words::say;

pub fn explain(game: &Description, rules: &Ruleset) -> Vec<Option<String>> {
    let config = &rules.config;
    let example = rules.start.hands.first().map_or("H", |piece| &game.piece(piece.kind()).symbol);
    vec![
        config.has_gating().then(|| {
            format!(
                "The square of a piece on the first rank that has not moved is a gate. As the piece leaves, one from \
                 the hand may take its place, written as in Nc3/{example}. After castling name the gate too: \
                 O-O/{example}e1."
            )
        }),
        say(
            config.has_gates && config.cambodian_moves,
            "As its first move, and never to capture, the king may leap as a knight to the second rank, and the piece \
             beside it two squares ahead. The king may not do so in check, or once an enemy rook has come to its \
             rank or file.",
        ),
    ]
}

/// A side's gates, from the letters that a FEN has for them: files, and K and Q for a king and its rooks.
pub fn gates(position: &Position, side: Color) -> Vec<Square> {
    let Some(rules) = position.variant().ruleset().filter(|rules| rules.config.has_gates) else { return Vec::new() };
    let (geometry, rights) = (&position.description().geometry, position.setup().rights);
    let rank = (0..geometry.files()).filter_map(|file| rules.config.castling.square_on(geometry, side, file));
    let own: Vec<_> =
        rank.filter_map(|at| Some((at, position.piece_at(at).filter(|piece| piece.color() == side)?))).collect();
    let holds = |letter: &str| rights.contains(&side.spell(&letter.to_ascii_uppercase()));
    let with_role =
        |role| own.iter().filter(move |(_, piece)| rules.has_role(side, piece.kind(), role)).map(|&(at, _)| at);
    let castlers = [
        with_role(Role::CastlingKing).next().filter(|_| holds("K") || holds("Q")),
        with_role(Role::CastlingRook).next_back().filter(|_| holds("K")),
        with_role(Role::CastlingRook).next().filter(|_| holds("Q")),
    ];
    let can_be_used = !rules.config.seirawan_gating || position.setup().hands.iter().any(|piece| piece.color() == side);
    let is_gate = |&at: &Square| castlers.contains(&Some(at)) || holds(&geometry.name(at)[..1]);
    own.iter().map(|&(at, _)| at).filter(|at| can_be_used && is_gate(at)).collect()
}
