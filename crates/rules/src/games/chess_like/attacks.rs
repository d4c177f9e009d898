//! Checks, pins and the squares that a king must avoid.
//!
//! All of it is worked out in paths, so that it holds for pieces with several bent ones: an open path to the king is
//! a check, a path with one own piece on it pins that piece, and a legal move leaves every such path shut.

use super::{ChessLike, KING, PAWN, PieceSet};
use crate::Move;
use crate::board::{Bitboard, Color, PieceKind, Square};
use crate::games::State;

const MAX_KINDS: usize = 8;

/// The checks and pins against the side to move.
pub struct CheckInfo<const W: usize> {
    /// Where a move must end to answer every check.
    pub check_mask: Bitboard<W>,
    pub pinned: Bitboard<W>,
    pub in_check: bool,
}

impl<P: PieceSet<W, K>, const W: usize, const K: usize> ChessLike<P, W, K> {
    /// The enemy pawns and non-pawn pieces that would attack `target` if nothing stood between.
    #[inline(always)]
    pub(super) fn pseudo_attackers_of(&self, state: &State<W, K>, target: Square) -> Bitboard<W> {
        let pseudo_attackers = &self.pseudo_attackers[target];
        let mut aiming = self.pawn_attacks[state.side.index()][target] & state.board.of_kind(PAWN);
        P::each_non_pawn_kind(
            #[inline(always)]
            |kind| aiming |= pseudo_attackers.of(kind) & state.board.of_kind(kind),
        );
        aiming & state.board.of_color(!state.side)
    }

    /// Calls `visit` with each of `attackers` and each of its paths to `target`.
    #[inline(always)]
    pub(super) fn each_path_of(
        &self,
        state: &State<W, K>,
        attackers: Bitboard<W>,
        target: Square,
        mut visit: impl FnMut(Square, Bitboard<W>),
    ) {
        for from in attackers {
            let kind = state.board.kind_at(from);
            self.piece_set.each_path(
                kind,
                from,
                target,
                #[inline(always)]
                |path| visit(from, path),
            );
        }
    }

    /// Whether the enemy of the side to move attacks `target`, if only the squares of `occupied` hold pieces.
    #[inline(always)]
    pub(super) fn is_attacked(&self, state: &State<W, K>, target: Square, occupied: Bitboard<W>) -> bool {
        let mut attacked = self.king_attacks[target].intersects(state.board.pieces(!state.side, KING));
        self.each_path_of(
            state,
            self.pseudo_attackers_of(state, target) & occupied,
            target,
            #[inline(always)]
            |_, path| attacked |= !path.intersects(occupied),
        );
        attacked
    }

    #[inline(always)]
    pub(super) fn check_info(&self, state: &State<W, K>, king: Square) -> CheckInfo<W> {
        let occupied = state.board.occupied();
        let mut found = CheckInfo { check_mask: Bitboard::FULL, pinned: Bitboard::EMPTY, in_check: false };
        self.each_path_of(
            state,
            self.pseudo_attackers_of(state, king),
            king,
            #[inline(always)]
            |attacker, path| {
                let blockers = path & occupied;
                if blockers.is_empty() {
                    found.check_mask &= path | Bitboard::of(attacker);
                    found.in_check = true;
                }
                found.pinned |= blockers.only_if(!blockers.more_than_one());
            },
        );
        found.pinned &= state.board.of_color(state.side);
        found
    }

    /// The pieces, of either side, that alone shut a path of the enemy's to the king of `color`.
    #[inline(always)]
    pub fn blockers_for_king(&self, state: &State<W, K>, color: Color) -> Bitboard<W> {
        let (board, king) = (&state.board, Self::king(state, color));
        let (mut aiming, mut found) = (Bitboard::EMPTY, Bitboard::EMPTY);
        P::each_non_pawn_kind(
            #[inline(always)]
            |kind| aiming |= self.pseudo_attackers[king].of(kind) & board.of_kind(kind),
        );
        self.each_path_of(
            state,
            aiming & board.of_color(!color),
            king,
            #[inline(always)]
            |_, path| found |= (path & board.occupied()).only_if(!(path & board.occupied()).more_than_one()),
        );
        found
    }

    /// The squares on which a pinned piece still shuts every path that it alone shuts now.
    #[inline(always)]
    pub(super) fn pin_ray(&self, state: &State<W, K>, king: Square, pinned: Square) -> Bitboard<W> {
        let mut pin_ray = Bitboard::FULL;
        self.each_path_of(
            state,
            self.pseudo_attackers_of(state, king),
            king,
            #[inline(always)]
            |attacker, path| {
                if path & state.board.occupied() == Bitboard::of(pinned) {
                    pin_ray &= path | Bitboard::of(attacker);
                }
            },
        );
        pin_ray
    }

    /// Whether the piece that moves gives check itself, over squares that were empty before.
    #[inline(always)]
    pub(super) fn gives_direct_check(&self, state: &State<W, K>, mv: Move) -> bool {
        let (king, kind) = (Self::king(state, !state.side), mv.piece());
        let origins =
            self.pseudo_attackers[king].of(kind) | self.pawn_attacks[(!state.side).index()][king].only_if(kind == PAWN);
        let mut is_open = false;
        if origins.contains(mv.to()) {
            self.piece_set.each_path(
                kind,
                mv.to(),
                king,
                #[inline(always)]
                |path| is_open |= !path.intersects(state.board.occupied()),
            );
        }
        is_open
    }

    /// For each kind of non-pawn piece, the squares from which it would attack `target`.
    #[inline(always)]
    pub fn attack_origins(&self, state: &State<W, K>, target: Square) -> [Bitboard<W>; MAX_KINDS] {
        const { assert!(K <= MAX_KINDS) };
        let mut origins = [Bitboard::EMPTY; _];
        P::each_non_pawn_kind(
            #[inline(always)]
            |kind| origins[kind.index()] = self.piece_set.attacks(kind, target, state.board.occupied()),
        );
        origins
    }

    /// What the enemy's king and pawns attack, and those of each kind of non-pawn piece that stand on its `origins`.
    #[inline(always)]
    pub fn attacked_by_enemy(
        &self,
        state: &State<W, K>,
        origins: impl Fn(PieceKind) -> Bitboard<W>,
        occupied: Bitboard<W>,
    ) -> Bitboard<W> {
        let (board, them) = (&state.board, !state.side);
        let mut attacked =
            self.king_attacks[Self::king(state, them)] | Self::pawn_attacks_of(board.pieces(them, PAWN), them);
        P::each_non_pawn_kind(
            #[inline(always)]
            |kind| {
                for from in board.pieces(them, kind) & origins(kind) {
                    attacked |= self.piece_set.attacks(kind, from, occupied);
                }
            },
        );
        attacked
    }
}
