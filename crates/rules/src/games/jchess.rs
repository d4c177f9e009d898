//! J-Chess: ten files, and two Jesters a side that make the camel's (1,3) leap.

use super::chess_like::orthodox::{self, Orthodox};
use super::chess_like::{self, Castle, ChessLike, PieceSet};
use crate::Description;
use crate::board::{Bitboard, Geometry, PieceKind, Square, SquareMap, leaps};

pub type JChess = ChessLike<JChessPieces, 2, 7>;

const START: &str = "rnbjqkjbnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBJQKJBNR w KQkq - 0 1";

pub const JESTER: PieceKind = PieceKind::new(2);
pub const KNIGHT: PieceKind = PieceKind::new(3);
pub const BISHOP: PieceKind = PieceKind::new(4);
pub const ROOK: PieceKind = PieceKind::new(5);
pub const QUEEN: PieceKind = PieceKind::new(6);

pub struct JChessPieces {
    orthodox: Orthodox<2>,
    jester: SquareMap<Bitboard<2>, 2>,
}

impl PieceSet<2, 7> for JChessPieces {
    const GEOMETRY: Geometry = Geometry::rectangle(10, 8);
    const PAWN_RANK: usize = 1;
    const CASTLING: Option<[Castle; 2]> = orthodox::castles(&Self::GEOMETRY, ROOK, b'f', *b"ic");
    const COLOUR_BOUND: &[PieceKind] = &[BISHOP, JESTER];
    const CANNOT_MATE_ALONE: PieceKind = KNIGHT;

    fn describe() -> Description {
        let non_pawns = [("J", "Jester"), ("N", "Knight"), ("B", "Bishop"), ("R", "Rook"), ("Q", "Queen")];
        chess_like::describe::<Self, _, _>(("jchess", "J-Chess"), START, &non_pawns)
    }

    fn new() -> Self {
        Self { orthodox: Orthodox::new(&Self::GEOMETRY), jester: SquareMap::of_leaps(&Self::GEOMETRY, &leaps::CAMEL) }
    }

    #[inline(always)]
    fn each_non_pawn_kind(mut visit: impl FnMut(PieceKind)) {
        visit(JESTER);
        visit(KNIGHT);
        visit(BISHOP);
        visit(ROOK);
        visit(QUEEN);
    }

    #[inline(always)]
    fn attacks(&self, kind: PieceKind, from: Square, occupied: Bitboard<2>) -> Bitboard<2> {
        let Orthodox { knight, sliders } = &self.orthodox;
        match kind {
            JESTER => self.jester[from],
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
