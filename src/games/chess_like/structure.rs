//! How pawns stand to one another, and what room they leave.

use super::{Army, ChessLike, PAWN};
use crate::board::{Bitboard, Color};
use crate::games::state::State;

impl<A: Army<W, K>, const W: usize, const K: usize> ChessLike<A, W, K> {
    /// Those of one side's `pawns` that have another behind them.
    #[inline(always)]
    pub(super) fn doubled(pawns: Bitboard<W>, color: Color) -> Bitboard<W> {
        pawns & Self::ahead_of(pawns, color)
    }

    /// Those that have no other on a neighbouring file.
    #[inline(always)]
    pub(super) fn isolated(pawns: Bitboard<W>) -> Bitboard<W> {
        pawns & !Self::beside(pawns | Self::ahead_of(pawns, Color::White) | Self::ahead_of(pawns, Color::Black))
    }

    /// The pawns of a side that no enemy pawn can stop.
    #[inline(always)]
    pub(super) fn passers(state: &State<W, K>, color: Color) -> Bitboard<W> {
        let barred = Self::ahead_of(state.board.pieces(!color, PAWN), !color);
        state.board.pieces(color, PAWN) & !(barred | Self::beside(barred))
    }

    /// The squares that a side's officers can use: no pawn of its own stands there, and no enemy pawn attacks them.
    #[inline(always)]
    pub(super) fn room(state: &State<W, K>, color: Color) -> Bitboard<W> {
        !(state.board.pieces(color, PAWN) | Self::attacks_of_pawns(state.board.pieces(!color, PAWN), !color))
    }

    /// The seven squares in front of each pawn.
    #[inline(always)]
    fn ahead_of(pawns: Bitboard<W>, color: Color) -> Bitboard<W> {
        let one = Self::forward(pawns, color, 1);
        let two = one | Self::forward(one, color, 1);
        let four = two | Self::forward(two, color, 2);
        four | Self::forward(four, color, 3)
    }
}
