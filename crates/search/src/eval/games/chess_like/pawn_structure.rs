//! Pawn structure.

use khanjar_rules::board::{Bitboard, Color};
use khanjar_rules::games::State;
use khanjar_rules::games::chess_like::{ChessLike, PAWN, PieceSet};

use super::tables::ChessLikeHeuristics;

impl<P: PieceSet<W, K>, const W: usize, const K: usize> ChessLikeHeuristics<P, W, K> {
    /// Those of one side's `pawns` that have another behind them.
    #[inline(always)]
    pub fn doubled(pawns: Bitboard<W>, color: Color) -> Bitboard<W> {
        pawns & Self::front_span(pawns, color)
    }

    /// Those that have no other on a neighbouring file.
    #[inline(always)]
    pub fn isolated(pawns: Bitboard<W>) -> Bitboard<W> {
        pawns
            & !ChessLike::<P, W, K>::beside(
                pawns | Self::front_span(pawns, Color::White) | Self::front_span(pawns, Color::Black),
            )
    }

    /// The pawns of a side that no enemy pawn can stop.
    #[inline(always)]
    pub fn passed_pawns(state: &State<W, K>, color: Color) -> Bitboard<W> {
        let spans = Self::front_span(state.board.pieces(!color, PAWN), !color);
        state.board.pieces(color, PAWN) & !(spans | ChessLike::<P, W, K>::beside(spans))
    }

    /// The squares that a side's non-pawn pieces can use: no pawn of its own stands there, and no enemy pawn attacks them.
    #[inline(always)]
    pub fn mobility_area(state: &State<W, K>, color: Color) -> Bitboard<W> {
        !(state.board.pieces(color, PAWN)
            | ChessLike::<P, W, K>::pawn_attacks_of(state.board.pieces(!color, PAWN), !color))
    }

    /// The seven squares in front of each pawn.
    #[inline(always)]
    pub fn front_span(pawns: Bitboard<W>, color: Color) -> Bitboard<W> {
        let one = ChessLike::<P, W, K>::forward(pawns, color, 1);
        let two = one | ChessLike::<P, W, K>::forward(one, color, 1);
        let four = two | ChessLike::<P, W, K>::forward(two, color, 2);
        four | ChessLike::<P, W, K>::forward(four, color, 3)
    }
}
