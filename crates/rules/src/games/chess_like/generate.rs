//! The legal moves of a chess-like game.

use super::castling::CastlingPath;
use super::{ChessLike, KING, PAWN, PieceSet};
use crate::board::{Bitboard, Color, PieceKind, Square};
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
            let may_castle = gen_type.wants_quiet() && !check_info.in_check;
            self.king_moves(state, king, targets, may_castle, Bitboard::FULL, sink);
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
    fn unpinned_moves(
        &self,
        state: &State<W, K>,
        free: Bitboard<W>,
        check_mask: Bitboard<W>,
        gen_type: GenType,
        sink: &mut impl MoveSink,
    ) {
        let board = &state.board;
        let allowed = gen_type.targets(board.of_color(state.side), board.of_color(!state.side)) & check_mask;
        P::each_non_pawn_kind(
            #[inline(always)]
            |kind| self.piece_moves(kind, board.of_kind(kind) & free, board.occupied(), allowed, sink),
        );
        Self::pawn_moves(state, board.of_kind(PAWN) & free, check_mask, gen_type, sink);
    }

    /// The moves of non-pawn `pieces` of one kind that end within `allowed`.
    #[inline(always)]
    pub(super) fn piece_moves(
        &self,
        kind: PieceKind,
        pieces: Bitboard<W>,
        occupied: Bitboard<W>,
        allowed: Bitboard<W>,
        sink: &mut impl MoveSink,
    ) {
        pieces.visit(
            #[inline(always)]
            |from| {
                sink.push_targets(Move::with_origin(kind, from), self.piece_set.attacks(kind, from, occupied) & allowed)
            },
        );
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

    /// Of the enemy's non-pawn pieces only `attackers` are heeded.
    #[inline(always)]
    pub(super) fn king_moves(
        &self,
        state: &State<W, K>,
        king: Square,
        targets: Bitboard<W>,
        may_castle: bool,
        attackers: Bitboard<W>,
        sink: &mut impl MoveSink,
    ) {
        let steps = self.king_attacks[king] & targets;
        // Orthodox castling too would start with a step.
        if steps.is_empty() && !self.is_chess960() {
            return;
        }
        let castlings = if P::CASTLING.is_some() && may_castle { self.open_castlings(state, king) } else { [None; 2] };
        // A table knows the pieces that may attack the king's neighbours, but not those of a castling path.
        let everywhere = Bitboard::FULL.only_if(castlings[0].is_some() | castlings[1].is_some());
        let danger = self.attacked_by_enemy(
            state,
            #[inline(always)]
            |kind| (self.ring_pseudo_attackers[king].of(kind) | everywhere) & attackers,
            state.board.occupied() ^ Bitboard::of(king),
        );
        sink.push_targets(Move::with_origin(KING, king), steps & !danger);
        for path in castlings {
            // As all paths are straight in a game with castling, only Chess960's rook can uncover an attack.
            if let Some(path) = path
                && !path.must_be_safe.intersects(danger)
                && !(self.is_chess960() && self.is_attacked(state, path.mv.to(), state.board.occupied() ^ path.changed))
            {
                sink.push(path.mv);
            }
        }
    }

    /// For each wing: the castling, if the side to move has the right and nothing stands in the way.
    #[inline(always)]
    fn open_castlings(&self, state: &State<W, K>, king: Square) -> [Option<&CastlingPath<W>>; 2] {
        let [king_side, queen_side, black_king_side, black_queen_side] = state.rook_files;
        let files =
            if state.side == Color::White { [king_side, queen_side] } else { [black_king_side, black_queen_side] };
        let mut open = [None; 2];
        for (wing, file) in files.into_iter().enumerate() {
            if state.rights >> (2 * state.side.index() + wing) & 1 != 0 {
                let path = self.castling.path(king, file);
                open[wing] = (!path.must_be_empty.intersects(state.board.occupied())).then_some(path);
            }
        }
        open
    }
}
