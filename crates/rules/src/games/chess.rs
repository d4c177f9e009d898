//! Orthodox chess, in one word.

use super::chess_like::orthodox::{self, Orthodox};
use super::chess_like::{self, Castle, ChessLike, KING, PAWN, PieceSet};
use crate::Description;
use crate::board::{Bitboard, Color, Geometry, PieceKind, Planes, Square};

pub type Chess = ChessLike<ChessPieces, 1, 6>;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

pub const KNIGHT: PieceKind = PieceKind::new(2);
pub const BISHOP: PieceKind = PieceKind::new(3);
pub const ROOK: PieceKind = PieceKind::new(4);
pub const QUEEN: PieceKind = PieceKind::new(5);

pub struct ChessPieces {
    orthodox: Orthodox<1>,
}

impl PieceSet<1, 6> for ChessPieces {
    const GEOMETRY: Geometry = Geometry::rectangle(8, 8);
    const PAWN_RANK: usize = 1;
    const CASTLING: Option<[Castle; 2]> = orthodox::castles(&Self::GEOMETRY, ROOK, b'e', *b"gc");
    const COLOUR_BOUND: &[PieceKind] = &[BISHOP];
    const CANNOT_MATE_ALONE: PieceKind = KNIGHT;

    fn describe() -> Description {
        let non_pawns = [("N", "Knight"), ("B", "Bishop"), ("R", "Rook"), ("Q", "Queen")];
        chess_like::describe::<Self, _, _>(("chess", "Chess"), START, &non_pawns)
    }

    fn new() -> Self {
        Self { orthodox: Orthodox::new(&Self::GEOMETRY) }
    }

    /// A queen that hems her king in can take the knight that checks him, and a rook can block a bishop's check.
    fn lacks_mating_material(board: &Planes<1, 6>, color: Color) -> bool {
        let pieces = |color| board.of_color(color) & !board.of_kind(KING);
        let (ours, theirs, bishops) = (pieces(color), pieces(!color), board.of_kind(BISHOP));
        let light = Self::GEOMETRY.light_squares();
        let lone_knight =
            ours == board.pieces(color, KNIGHT) && ours.len() == 1 && theirs == board.pieces(!color, QUEEN);
        let bishops_of_one_colour = ours == board.pieces(color, BISHOP)
            && !(bishops.intersects(light) && bishops.intersects(!light))
            && !theirs.intersects(board.of_kind(PAWN) | board.of_kind(KNIGHT));
        lone_knight || bishops_of_one_colour
    }

    #[inline(always)]
    fn each_non_pawn_kind(mut visit: impl FnMut(PieceKind)) {
        visit(KNIGHT);
        visit(BISHOP);
        visit(ROOK);
        visit(QUEEN);
    }

    #[inline(always)]
    fn attacks(&self, kind: PieceKind, from: Square, occupied: Bitboard<1>) -> Bitboard<1> {
        let Orthodox { knight, sliders } = &self.orthodox;
        match kind {
            KNIGHT => knight[from],
            BISHOP => sliders.bishop(from, occupied),
            ROOK => sliders.rook(from, occupied),
            _ => sliders.bishop(from, occupied) | sliders.rook(from, occupied),
        }
    }

    #[inline(always)]
    fn each_path(&self, _: PieceKind, from: Square, to: Square, mut visit: impl FnMut(Bitboard<1>)) {
        visit(self.orthodox.sliders.between(to, from));
    }
}
