//! What sets one chess-like game apart from the others.

use crate::Description;
use crate::board::{Bitboard, Color, Geometry, PieceKind, Planes, Square};

pub const PAWN: PieceKind = PieceKind::new(0);
pub const KING: PieceKind = PieceKind::new(1);

/// One way to castle, by files. The rook lands on the last square that the king crosses.
#[derive(Clone, Copy)]
pub struct Castle {
    pub king: usize,
    pub king_lands: usize,
    pub rook: usize,
    pub rook_kind: PieceKind,
}

/// The board and the pieces of one game of `K` kinds. The kinds after [`KING`] are the non-pawn pieces, cheapest first.
///
/// Every non-pawn piece's move is reversible: it attacks a square exactly when it would attack its origin from there.
pub trait PieceSet<const W: usize, const K: usize>: Send + Sync + 'static {
    const GEOMETRY: Geometry;
    /// The rank, counted from 0 at its own edge, from which a pawn may make its double step.
    const PAWN_RANK: usize;
    /// White's castling towards the last file and towards the first, if the game has any.
    const CASTLING: Option<[Castle; 2]>;
    /// The non-pawn pieces that never change the colour of their square.
    const COLOUR_BOUND: &[PieceKind];
    /// The piece that changes colour, yet cannot mate with the king alone.
    const CANNOT_MATE_ALONE: PieceKind;

    /// Whether some pieces slide, and so share the look-ups of their attacks.
    const HAS_SLIDERS: bool = true;

    fn describe() -> Description;

    fn new() -> Self;

    /// Whether a side that has more than its king still cannot mate, whatever the opponent's pieces block.
    fn lacks_mating_material(_board: &Planes<W, K>, _color: Color) -> bool {
        false
    }

    /// Calls `visit` with each kind of non-pawn piece. Written out, so that each call is compiled for its own kind.
    fn each_non_pawn_kind(visit: impl FnMut(PieceKind));

    /// The squares that a piece reaches, whoever stands on them.
    fn attacks(&self, kind: PieceKind, from: Square, occupied: Bitboard<W>) -> Bitboard<W>;

    /// At least the squares of its open paths, and the piece on each path that has just one. For a slider, its attacks.
    #[inline(always)]
    fn open_ways(&self, kind: PieceKind, from: Square, occupied: Bitboard<W>) -> Bitboard<W> {
        self.attacks(kind, from, occupied)
    }

    /// Calls `visit` with the squares that must be empty, for each path by which the piece on `from` reaches `to`.
    /// The piece, which may be a pawn, is known to reach `to` on an empty board.
    fn each_path(&self, kind: PieceKind, from: Square, to: Square, visit: impl FnMut(Bitboard<W>));
}
