//! The (middlegame, endgame) weights of each game's pieces, in the order of [`PieceTerm`](crate::eval::PieceTerm).

use khanjar_rules::board::PieceKind;
use khanjar_rules::games::chess_like::PieceSet;
use khanjar_rules::games::{chess, janus, jchess, sissa_style};

use super::tables::ChessLikeHeuristics;
use super::terms::shared_weights;
use crate::eval::EvalData;

type PieceWeights = [(i32, i32); 6];

const KNIGHT: PieceWeights = [(300, 290), (6, 7), (3, 0), (5, 5), (6, 0), (0, 0)];
const BISHOP: PieceWeights = [(315, 305), (2, 3), (2, 0), (6, 5), (5, 0), (0, 0)];
const ROOK: PieceWeights = [(450, 530), (3, 0), (3, 4), (4, 4), (6, 0), (0, 0)];
const QUEEN: PieceWeights = [(960, 980), (0, 6), (-2, 4), (2, 4), (7, 5), (0, 0)];

fn data<P: PieceSet<W, K>, const W: usize, const K: usize>(pieces: &[(PieceKind, PieceWeights)]) -> EvalData {
    let mut weights = shared_weights();
    pieces.iter().for_each(|&(kind, piece)| weights.set_piece(kind, piece));
    EvalData::new(weights, ChessLikeHeuristics::<P, W, K>::THREAT_FEATURES)
        .with_former_threat_features(ChessLikeHeuristics::<P, W, K>::WEAK_PAWNS.end())
}

pub fn chess() -> EvalData {
    data::<chess::ChessPieces, _, _>(&[
        (chess::KNIGHT, KNIGHT),
        (chess::BISHOP, BISHOP),
        (chess::ROOK, ROOK),
        (chess::QUEEN, QUEEN),
    ])
}

pub fn janus() -> EvalData {
    data::<janus::JanusPieces, _, _>(&[
        (janus::KNIGHT, KNIGHT),
        (janus::BISHOP, BISHOP),
        (janus::ROOK, ROOK),
        (janus::JANUS, [(860, 880), (4, 8), (0, 3), (3, 4), (9, 5), (0, 0)]),
        (janus::QUEEN, QUEEN),
    ])
}

pub fn jchess() -> EvalData {
    data::<jchess::JChessPieces, _, _>(&[
        (jchess::JESTER, [(215, 170), (3, 3), (2, 0), (4, 3), (5, 0), (0, 0)]),
        (jchess::KNIGHT, KNIGHT),
        (jchess::BISHOP, BISHOP),
        (jchess::ROOK, ROOK),
        (jchess::QUEEN, QUEEN),
    ])
}

pub fn sissa_style() -> EvalData {
    data::<sissa_style::SissaPieces, _, _>(&[
        (sissa_style::TITAN, [(300, 290), (5, 6), (4, 1), (4, 4), (6, 0), (0, 0)]),
        (sissa_style::CONJURER, [(320, 300), (5, 5), (4, 1), (4, 4), (6, 0), (0, 0)]),
        (sissa_style::WARRIOR, [(350, 390), (5, 6), (4, 2), (4, 4), (6, 0), (0, 0)]),
        (sissa_style::JENNET, [(440, 420), (5, 6), (4, 1), (4, 4), (6, 0), (0, 0)]),
        (sissa_style::PRINCE, [(500, 540), (5, 6), (4, 2), (4, 4), (7, 0), (0, 0)]),
        (sissa_style::SISSA, [(900, 1000), (2, 6), (0, 2), (3, 4), (8, 5), (0, 0)]),
    ])
}
