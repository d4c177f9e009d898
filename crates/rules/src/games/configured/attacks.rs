//! Attacks, checks and pins.

use super::Configured;
use super::check_info::CheckInfo;
use super::play::move_pieces;
use super::state::{Board, State};
use super::tables::{Occupancy, PieceTables};
use crate::Move;
use crate::board::{Bitboard, Color, Square};

impl<const W: usize> Configured<W> {
    #[inline(always)]
    pub(super) fn kings(&self, board: &Board<W>, color: Color) -> Bitboard<W> {
        self.king.map_or(Bitboard::EMPTY, |king| board.pieces(color, king))
    }

    /// The tables of the piece on a square that is known to hold one.
    #[inline(always)]
    pub fn tables_on(&self, board: &Board<W>, color: Color, square: Square) -> &PieceTables<W> {
        &self.side(color).by_kind[board.at(square).map_or(0, |piece| piece.kind().index())]
    }

    /// Whether a piece could capture an enemy on `target`, which `occupancy` must count among theirs.
    #[inline(always)]
    pub fn attacks(
        &self,
        board: &Board<W>,
        tables: &PieceTables<W>,
        from: Square,
        target: Square,
        occupancy: Occupancy<W>,
    ) -> bool {
        let pseudo_moves = &tables.pseudo_moves[from];
        pseudo_moves.leaps.captures.contains(target)
            || (pseudo_moves.slides.captures.contains(target)
                && !self.lines.between(from, target).intersects(occupancy.occupied()))
            || (tables.blockable.is_some()
                && tables.captures_past_blockers(&self.lines, board, from, target, occupancy.occupied()))
            || (tables.walks() && tables.walk(self.geometry(), board, from, occupancy, Some(target)).captures(target))
    }

    /// Whether the moved piece attacks the king by a leap or a slide.
    #[inline(always)]
    pub(super) fn gives_direct_check(&self, state: &State<W>, mv: Move) -> bool {
        let Some(king) = self.kings(&state.board, !state.side).first() else { return false };
        let pseudo_moves = &self.side(state.side).by_kind[mv.piece_after().index()].pseudo_moves[mv.to()];
        pseudo_moves.leaps.captures.contains(king)
            || (pseudo_moves.slides.captures.contains(king)
                && !self.lines.between(mv.to(), king).intersects(state.board.occupied()))
    }

    /// Whether `by`, whose view `occupancy` gives, could capture the enemy on `target`.
    #[inline(always)]
    pub(super) fn is_attacked(&self, board: &Board<W>, by: Color, target: Square, occupancy: Occupancy<W>) -> bool {
        for from in self.side(by).pseudo_attackers(board, target) & occupancy.ours {
            if self.attacks(board, self.tables_on(board, by, from), from, target, occupancy) {
                return true;
            }
        }
        false
    }

    /// Whether the piece of `color` on `from` could be captured if it stood on `to` instead.
    #[inline(always)]
    pub(super) fn is_guarded(&self, board: &Board<W>, color: Color, from: Square, to: Square) -> bool {
        let theirs = (board.of_color(color) & !Bitboard::of(from)) | Bitboard::of(to);
        self.is_attacked(
            board,
            !color,
            to,
            Occupancy { ours: board.of_color(!color) & !Bitboard::of(to) | board.walls(), theirs },
        )
    }

    /// Those of a king's `destinations` on which it may stand.
    #[inline(always)]
    pub(super) fn safe_for_king(
        &self,
        state: &State<W>,
        check_info: &CheckInfo<W>,
        king: Square,
        destinations: Bitboard<W>,
    ) -> Bitboard<W> {
        let mut safe = destinations & !check_info.barred;
        for to in safe & !check_info.shielded {
            if self.is_guarded(&state.board, state.side, king, to) {
                safe ^= Bitboard::of(to);
            }
        }
        safe
    }

    /// The pieces of `by` that could capture the enemy on `target`.
    pub(super) fn attackers(&self, board: &Board<W>, by: Color, target: Square) -> Bitboard<W> {
        let attacks = |&from: &Square| {
            self.attacks(board, self.tables_on(board, by, from), from, target, Occupancy::of(board, by))
        };
        (self.side(by).pseudo_attackers(board, target) & board.of_color(by)).filter(attacks).collect()
    }

    /// The pieces that attack a king of `color`.
    pub(super) fn checkers(&self, board: &Board<W>, color: Color) -> Bitboard<W> {
        self.kings_or_pseudo_royals(board, color)
            .fold(Bitboard::EMPTY, |all, king| all | self.attackers(board, !color, king))
    }

    /// See [`LegalityFilter::shields`](super::game::LegalityFilter::shields).
    pub(super) fn shields(&self, board: &Board<W>, color: Color) -> Bitboard<W> {
        self.mechanics.filters.iter().fold(Bitboard::EMPTY, |all, filter| all | filter.shields(self, board, color))
    }

    /// Whether one of `pieces`, which belong to `color`, could be captured.
    #[inline(never)]
    pub fn any_attacked(&self, board: &Board<W>, color: Color, mut pieces: Bitboard<W>) -> bool {
        pieces.any(|square| self.is_attacked(board, !color, square, Occupancy::of(board, !color)))
    }

    pub(super) fn king_is_attacked(&self, board: &Board<W>, color: Color) -> bool {
        self.any_attacked(board, color, self.kings(board, color))
    }

    /// The pieces that a side may not leave under attack.
    #[inline]
    pub fn royals(&self, board: &Board<W>, color: Color) -> Bitboard<W> {
        let filters = self.mechanics.filters.iter();
        filters.fold(self.kings(board, color), |royals, filter| royals | filter.royals(self, board, color))
    }

    #[inline(never)]
    pub(super) fn is_in_check(&self, board: &Board<W>, color: Color) -> bool {
        self.any_attacked(board, color, self.royals(board, color) & !self.shields(board, color))
            || self.mechanics.filters.iter().any(|filter| filter.finds_check(self, board, color))
    }

    /// The pieces that a rule means when it speaks of a side's king.
    #[inline]
    pub(super) fn kings_or_pseudo_royals(&self, board: &Board<W>, color: Color) -> Bitboard<W> {
        if self.rules.has_kingly_pseudo_royals() { self.royals(board, color) } else { self.kings(board, color) }
    }

    /// Whether a move has given check to `color`.
    #[inline]
    pub(super) fn is_checked(&self, board: &Board<W>, color: Color) -> bool {
        if self.rules.has_kingly_pseudo_royals() {
            self.is_in_check(board, color)
        } else {
            self.king_is_attacked(board, color)
        }
    }

    /// See [`LegalityFilter::bars_king`](super::game::LegalityFilter::bars_king).
    pub(super) fn bars_king(&self, board: &Board<W>, color: Color, square: Square) -> bool {
        self.mechanics.filters.iter().any(|filter| filter.bars_king(self, board, color, square))
    }

    /// Makes a pseudo-legal move, and tests the result.
    #[inline(never)]
    pub(super) fn is_legal(&self, state: &State<W>, mv: Move) -> bool {
        let mut board = state.board;
        move_pieces(&mut board, state.side, mv);
        self.mechanics.board_effects.iter().for_each(|effect| effect.apply(self, state, mv, &mut board));
        !self.king_is_attacked(&board, state.side)
            && self.mechanics.filters.iter().all(|filter| filter.allows(self, state, mv, &board))
    }

    #[inline(always)]
    pub(super) fn check_info(&self, state: &State<W>) -> CheckInfo<W> {
        let (board, us) = (&state.board, state.side);
        let mut check_info = CheckInfo::unrestricted(self.kings(board, us).first().zip(self.king));
        for filter in &self.mechanics.filters {
            filter.restrict(self, state, &mut check_info);
        }
        let Some((king, _)) = check_info.king else { return check_info };
        if check_info.shielded.contains(king) {
            return check_info;
        }
        self.add_attackers(state, king, &mut check_info);
        check_info
    }

    /// Adds the checks and pins against the piece on `king`.
    #[inline(always)]
    pub(super) fn add_attackers(&self, state: &State<W>, king: Square, check_info: &mut CheckInfo<W>) {
        for from in self.side(!state.side).pseudo_attackers(&state.board, king) & state.board.of_color(!state.side) {
            self.add_attacker(state, king, from, check_info);
        }
    }

    /// Adds what the enemy on `from` demands.
    #[inline(always)]
    fn add_attacker(&self, state: &State<W>, king: Square, from: Square, check_info: &mut CheckInfo<W>) {
        let (board, them) = (&state.board, !state.side);
        let tables = self.tables_on(board, them, from);
        if tables.pseudo_moves[from].leaps.captures.contains(king) {
            check_info.check_mask &= Bitboard::of(from);
        } else if tables.pseudo_moves[from].slides.captures.contains(king) {
            let between = self.lines.between(from, king);
            let blockers = between & board.occupied();
            if blockers.is_empty() {
                check_info.check_mask &= between | Bitboard::of(from);
            } else if !blockers.more_than_one() {
                check_info.pinned |= blockers;
                check_info.pin_rays |= between | Bitboard::of(from);
            }
        }
        if !tables.only_leaps_and_slides() {
            self.add_unusual_attacker(state, tables, king, from, check_info);
        }
    }

    #[inline(never)]
    fn add_unusual_attacker(
        &self,
        state: &State<W>,
        tables: &PieceTables<W>,
        king: Square,
        from: Square,
        check_info: &mut CheckInfo<W>,
    ) {
        let (board, occupied) = (&state.board, state.board.occupied());
        if let Some(blockable) = &tables.blockable {
            for &(path, _) in blockable[from].lame_leaps.iter().filter(|(_, leaps)| leaps.captures.contains(king)) {
                if !path.intersects(occupied) {
                    check_info.check_mask &= path.with(from);
                }
                check_info.risky_from |= path & occupied;
            }
            if blockable[from].hops.captures.contains(king) {
                let between = self.lines.between(from, king);
                match (between & occupied).len() {
                    0 => check_info.risky_to |= between,
                    1 => check_info.test_all(),
                    2 => check_info.risky_from |= between,
                    _ => {}
                }
            }
            if blockable[from].short_hops.captures.contains(king) {
                let between = self.lines.between(from, king);
                match (between & occupied).len() {
                    0 => check_info.risky_to |= between,
                    1 if tables.captures_past_blockers(&self.lines, board, from, king, occupied) => {
                        check_info.test_all()
                    }
                    1 | 2 => check_info.risky_from |= between,
                    _ => {}
                }
            }
        }
        if tables.walks() {
            // A move that changes none of the squares that a walk looks at cannot change where it ends.
            let walk = tables.walk(self.geometry(), board, from, Occupancy::of(board, !state.side), Some(king));
            let risky = if walk.captures(king) { Bitboard::FULL } else { walk.seen };
            check_info.risky_from |= risky;
            check_info.risky_to |= risky;
        }
    }
}
