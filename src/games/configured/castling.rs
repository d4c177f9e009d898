//! Castling from any files, Chess960's included.

use super::Configured;
use super::state::{Rights, State};
use crate::board::{Bitboard, Square};
use crate::games::{Move, MoveKind};

/// The squares of one rank from `a` to `b`, both included.
fn span<const W: usize>(a: Square, b: Square) -> Bitboard<W> {
    (a.min(b).index()..=a.max(b).index()).map(Square::new).collect()
}

impl<const W: usize> Configured<W> {
    /// A quick test that every castling passes: a right, and nothing between the king and its rook.
    #[inline(always)]
    pub(super) fn may_castle(&self, state: &State<W>) -> bool {
        let Rights { king, rooks } = state.rights[state.side.index()];
        let in_sight = |rook: Option<Square>, seen: Bitboard<W>| rook.is_some_and(|rook| seen.contains(rook));
        rooks != [None; 2] && {
            let seen = self.lines.along_rank(king, state.board.occupied());
            in_sight(rooks[0], seen) || in_sight(rooks[1], seen)
        }
    }

    /// Castling on one wing, if everything but the position after it allows it.
    pub(super) fn castling(&self, state: &State<W>, wing: usize) -> Option<Move> {
        let (board, us) = (&state.board, state.side);
        let Rights { king, rooks } = state.rights[us.index()];
        let rook = rooks[wing]?;
        let laws = &self.rules.laws.castling;
        let lands = laws.square_on(self.geometry(), us, laws.king_lands[wing])?;
        let mv = Move::new(board.at(king)?.kind(), king, lands).involving(MoveKind::Castling, rook);
        let crossed = span::<W>(king, lands) | span(rook, mv.rook_destination(rook));
        let is_free =
            |square| [king, rook].contains(&square) || (self.geometry().exists(square) && board.at(square).is_none());
        let is_unsafe = |square| self.is_guarded(board, us, square, square) || self.faces_king(board, us, square);
        let mut before_landing = span::<W>(king, lands).filter(|&square| square != lands || square == king);
        let is_barred = !crossed.into_iter().all(is_free)
            || (self.royals(board, us).contains(king) && before_landing.any(is_unsafe));
        (!is_barred).then_some(mv)
    }
}
