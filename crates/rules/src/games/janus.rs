//! Janus Chess: ten files, and two Januses a side that move as bishop or knight.

use super::chess_like::orthodox::{self, Orthodox};
use super::chess_like::{self, Castle, ChessLike, PieceSet};
use crate::Description;
use crate::board::{Bitboard, Geometry, PieceKind, Square};

pub type Janus = ChessLike<JanusPieces, 2, 7>;

const START: &str = "rjnbkqbnjr/pppppppppp/10/10/10/10/PPPPPPPPPP/RJNBKQBNJR w KQkq - 0 1";

pub const KNIGHT: PieceKind = PieceKind::new(2);
pub const BISHOP: PieceKind = PieceKind::new(3);
pub const ROOK: PieceKind = PieceKind::new(4);
pub const JANUS: PieceKind = PieceKind::new(5);
pub const QUEEN: PieceKind = PieceKind::new(6);

pub struct JanusPieces {
    orthodox: Orthodox<2>,
}

impl PieceSet<2, 7> for JanusPieces {
    const GEOMETRY: Geometry = Geometry::rectangle(10, 8);
    const PAWN_RANK: usize = 1;
    const CASTLING: Option<[Castle; 2]> = orthodox::castles(&Self::GEOMETRY, ROOK, b'e', *b"ib");
    const COLOUR_BOUND: &[PieceKind] = &[BISHOP];
    const CANNOT_MATE_ALONE: PieceKind = KNIGHT;

    fn describe() -> Description {
        let non_pawns = [("N", "Knight"), ("B", "Bishop"), ("R", "Rook"), ("J", "Janus"), ("Q", "Queen")];
        let description = chess_like::describe::<Self, _, _>(("janus", "Janus Chess"), START, &non_pawns);
        Description { short_castling_is_left: true, ..description }
    }

    fn new() -> Self {
        Self { orthodox: Orthodox::new(&Self::GEOMETRY) }
    }

    #[inline(always)]
    fn each_non_pawn_kind(mut visit: impl FnMut(PieceKind)) {
        visit(KNIGHT);
        visit(BISHOP);
        visit(ROOK);
        visit(JANUS);
        visit(QUEEN);
    }

    #[inline(always)]
    fn attacks(&self, kind: PieceKind, from: Square, occupied: Bitboard<2>) -> Bitboard<2> {
        let Orthodox { knight, sliders } = &self.orthodox;
        match kind {
            JANUS => knight[from] | sliders.bishop(from, occupied),
            KNIGHT => knight[from],
            BISHOP => sliders.bishop(from, occupied),
            ROOK => sliders.rook(from, occupied),
            _ => sliders.bishop(from, occupied) | sliders.rook(from, occupied),
        }
    }

    #[inline(always)]
    fn each_path(&self, _: PieceKind, from: Square, to: Square, mut visit: impl FnMut(Bitboard<2>)) {
        visit(self.orthodox.sliders.between(to, from));
    }
}
