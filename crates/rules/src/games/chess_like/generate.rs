//! The legal moves of a chess-like game.

use super::castling::CastlingPath;
use super::{ChessLike, KING, PAWN, PieceSet};
use crate::board::{Bitboard, Color, Square};
use crate::games::State;
use crate::{GenType, Move, MoveSink};

impl<P: PieceSet<W, K>, const W: usize, const K: usize> ChessLike<P, W, K> {
    #[inline(always)]
    pub(super) fn generate_legal(&self, state: &State<W, K>, gen_type: GenType, sink: &mut impl MoveSink) {
        let board = &state.board;
        let ours = board.of_color(state.side);
        let movers = ours & gen_type.origins();
        let targets = gen_type.targets(ours, board.of_color(!state.side));
        let king = Self::king(state, state.side);
        let check_info = self.check_info(state, king);

        if gen_type.origins::<W>().contains(king) {
            self.king_moves(state, king, targets, gen_type.wants_quiet() && !check_info.in_check, sink);
        }

        self.unpinned_moves(state, movers & !check_info.pinned, check_info.check_mask, gen_type, sink);

        for from in movers & check_info.pinned {
            self.pinned_moves(state, king, from, check_info.check_mask, gen_type, sink);
        }

        if let Some(passed) = state.en_passant.filter(|_| gen_type.wants_noisy()) {
            self.en_passant_moves(state, passed, movers, sink);
        }
    }

    /// The moves of those of `free` that are no king, en passant apart.
    #[inline(always)]
    pub(super) fn unpinned_moves(
        &self,
        state: &State<W, K>,
        free: Bitboard<W>,
        check_mask: Bitboard<W>,
        gen_type: GenType,
        sink: &mut impl MoveSink,
    ) {
        let (board, occupied) = (&state.board, state.board.occupied());
        let allowed = gen_type.targets(board.of_color(state.side), board.of_color(!state.side)) & check_mask;
        P::each_non_pawn_kind(
            #[inline(always)]
            |kind| {
                (board.of_kind(kind) & free).visit(
                    #[inline(always)]
                    |from| {
                        sink.push_targets(
                            Move::with_origin(kind, from),
                            self.piece_set.attacks(kind, from, occupied) & allowed,
                        );
                    },
                );
            },
        );
        Self::pawn_moves(state, board.of_kind(PAWN) & free, check_mask, gen_type, sink);
    }

    #[inline(always)]
    pub(super) fn pinned_moves(
        &self,
        state: &State<W, K>,
        king: Square,
        from: Square,
        check_mask: Bitboard<W>,
        gen_type: GenType,
        sink: &mut impl MoveSink,
    ) {
        let (board, allowed) = (&state.board, check_mask & self.pin_ray(state, king, from));
        let targets = gen_type.targets(board.of_color(state.side), board.of_color(!state.side));
        match board.kind_at(from) {
            PAWN => Self::pawn_moves(state, Bitboard::of(from), allowed, gen_type, sink),
            kind => sink.push_targets(
                Move::with_origin(kind, from),
                self.piece_set.attacks(kind, from, board.occupied()) & targets & allowed,
            ),
        }
    }

    #[inline(always)]
    pub(super) fn king_moves(
        &self,
        state: &State<W, K>,
        king: Square,
        targets: Bitboard<W>,
        may_castle: bool,
        sink: &mut impl MoveSink,
    ) {
        let steps = self.king_attacks[king] & targets;
        if !steps.is_empty() {
            sink.push_targets(Move::with_origin(KING, king), steps & !self.king_danger(state, king));
        } else if !self.is_chess960() {
            // Orthodox castling too would start with a step.
            return;
        }
        if P::CASTLING.is_none() || !may_castle {
            return;
        }
        let [king_side, queen_side, black_king_side, black_queen_side] = state.rook_files;
        let files =
            if state.side == Color::White { [king_side, queen_side] } else { [black_king_side, black_queen_side] };
        for (wing, file) in files.into_iter().enumerate() {
            if state.rights >> (2 * state.side.index() + wing) & 1 != 0 {
                let path = self.castling.path(king, file);
                if !path.must_be_empty.intersects(state.board.occupied()) && self.is_safe(state, path) {
                    sink.push(path.mv);
                }
            }
        }
    }

    #[inline(always)]
    fn is_safe(&self, state: &State<W, K>, path: &CastlingPath<W>) -> bool {
        for square in path.must_be_safe {
            if self.is_attacked(state, square, state.board.occupied() ^ path.changed.only_if(square == path.mv.to())) {
                return false;
            }
        }
        true
    }
}
