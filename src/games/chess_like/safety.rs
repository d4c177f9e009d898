//! Checks, pins and the squares that a king must avoid.
//!
//! All of it is reckoned in paths, so that it holds for pieces with several bent ones: an open path to the king is
//! a check, a path with one own piece on it pins that piece, and a legal move leaves every such path shut.

use super::{Army, ChessLike, KING, PAWN};
use crate::board::{Bitboard, PieceKind, Square};
use crate::games::Move;
use crate::games::state::State;

/// For each kind of officer, the squares from which it reaches one of some targets on an empty board.
#[repr(align(64))]
pub struct Approaches<const W: usize, const K: usize>([Bitboard<W>; K]);

impl<const W: usize, const K: usize> Approaches<W, K> {
    pub fn new<A: Army<W, K>>(army: &A, targets: Bitboard<W>) -> Self {
        let mut approaches = Self::default();
        for target in targets {
            A::each_officer(|kind| approaches.0[kind.index()] |= army.attacks(kind, target, Bitboard::EMPTY));
        }
        approaches
    }

    #[inline(always)]
    pub fn of(&self, officer: PieceKind) -> Bitboard<W> {
        self.0[officer.index()]
    }
}

impl<const W: usize, const K: usize> Default for Approaches<W, K> {
    fn default() -> Self {
        Self([Bitboard::EMPTY; K])
    }
}

/// What the enemy's paths to the king leave to the other pieces.
pub struct Restraints<const W: usize> {
    /// Where a move must end to answer every check.
    pub allowed: Bitboard<W>,
    pub pinned: Bitboard<W>,
    pub in_check: bool,
}

impl<A: Army<W, K>, const W: usize, const K: usize> ChessLike<A, W, K> {
    /// The enemy pawns and officers that would attack `target` if nothing stood between.
    #[inline(always)]
    fn aiming_at(&self, state: &State<W, K>, target: Square) -> Bitboard<W> {
        let approaches = &self.approaches[target];
        let mut aiming = self.pawn_attacks[state.side.index()][target] & state.board.of_kind(PAWN);
        A::each_officer(
            #[inline(always)]
            |kind| aiming |= approaches.of(kind) & state.board.of_kind(kind),
        );
        aiming & state.board.of_color(!state.side)
    }

    /// Calls `visit` with each of `attackers` and each of its paths to `target`.
    #[inline(always)]
    fn each_path_of(
        &self,
        state: &State<W, K>,
        attackers: Bitboard<W>,
        target: Square,
        mut visit: impl FnMut(Square, Bitboard<W>),
    ) {
        for from in attackers {
            let kind = state.board.kind_at(from);
            self.army.each_path(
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
        let mut attacked = self.king_steps[target].meets(state.board.pieces(!state.side, KING));
        self.each_path_of(
            state,
            self.aiming_at(state, target) & occupied,
            target,
            #[inline(always)]
            |_, path| attacked |= !path.meets(occupied),
        );
        attacked
    }

    #[inline(always)]
    pub(super) fn restraints(&self, state: &State<W, K>, king: Square) -> Restraints<W> {
        let occupied = state.board.occupied();
        let mut found = Restraints { allowed: Bitboard::FULL, pinned: Bitboard::EMPTY, in_check: false };
        self.each_path_of(
            state,
            self.aiming_at(state, king),
            king,
            #[inline(always)]
            |attacker, path| {
                let blockers = path & occupied;
                if blockers.is_empty() {
                    found.allowed &= path | Bitboard::of(attacker);
                    found.in_check = true;
                }
                found.pinned |= blockers.only_if(!blockers.has_several());
            },
        );
        found.pinned &= state.board.of_color(state.side);
        found
    }

    /// The squares on which a pinned piece still shuts every path that it alone shuts now.
    #[inline(always)]
    pub(super) fn leash(&self, state: &State<W, K>, king: Square, pinned: Square) -> Bitboard<W> {
        let mut leash = Bitboard::FULL;
        self.each_path_of(
            state,
            self.aiming_at(state, king),
            king,
            #[inline(always)]
            |attacker, path| {
                if path & state.board.occupied() == Bitboard::of(pinned) {
                    leash &= path | Bitboard::of(attacker);
                }
            },
        );
        leash
    }

    /// Whether the piece that moves gives check itself, over squares that were empty before.
    #[inline(always)]
    pub(super) fn checks_directly(&self, state: &State<W, K>, mv: Move) -> bool {
        let (king, kind) = (Self::king(state, !state.side), mv.piece());
        let origins =
            self.approaches[king].of(kind) | self.pawn_attacks[(!state.side).index()][king].only_if(kind == PAWN);
        let mut is_open = false;
        if origins.contains(mv.to()) {
            self.army.each_path(
                kind,
                mv.to(),
                king,
                #[inline(always)]
                |path| is_open |= !path.meets(state.board.occupied()),
            );
        }
        is_open
    }

    /// At least those of the king's neighbours that the enemy attacks once the king has left its square.
    #[inline(always)]
    pub(super) fn guarded(&self, state: &State<W, K>, king: Square) -> Bitboard<W> {
        self.attacked_by_enemy(
            state,
            #[inline(always)]
            |kind| self.approaches_to_neighbours[king].of(kind),
            state.board.occupied() ^ Bitboard::of(king),
        )
    }

    /// What the enemy's king and pawns attack, and those of each kind of officer that stand on its `origins`.
    #[inline(always)]
    pub(super) fn attacked_by_enemy(
        &self,
        state: &State<W, K>,
        origins: impl Fn(PieceKind) -> Bitboard<W>,
        occupied: Bitboard<W>,
    ) -> Bitboard<W> {
        let (board, them) = (&state.board, !state.side);
        let mut attacked =
            self.king_steps[Self::king(state, them)] | Self::attacks_of_pawns(board.pieces(them, PAWN), them);
        A::each_officer(
            #[inline(always)]
            |kind| {
                for from in board.pieces(them, kind) & origins(kind) {
                    attacked |= self.army.attacks(kind, from, occupied);
                }
            },
        );
        attacked
    }
}
