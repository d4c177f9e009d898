//! Making a move.

use super::Configured;
use super::special::SpecialMoves;
use super::state::{Board, State};
use crate::board::{Bitboard, Color, Piece, Square};
use crate::games::{Move, MoveKind};

/// Moves, changes and removes the pieces that a move concerns, and tells whether it captured.
#[inline(always)]
pub fn move_pieces<const W: usize>(board: &mut Board<W>, us: Color, mv: Move) -> bool {
    if !mv.is_simple() {
        return move_pieces_specially(board, us, mv);
    }
    let captures = board.take(mv.to()).is_some();
    board.relocate(Piece::new(us, mv.piece()), mv.from(), mv.to());
    captures
}

#[inline(never)]
fn move_pieces_specially<const W: usize>(board: &mut Board<W>, us: Color, mv: Move) -> bool {
    // Everything is lifted first, as a castling king and rook may land on each other's squares.
    board.take(mv.from());
    let rook = mv.partner().and_then(|square| Some((board.take(square)?, mv.rook_destination(square))));
    let victims = [board.take(mv.to()), mv.victim().and_then(|square| board.take(square))];
    board.put(Piece::new(us, mv.arrives_as()), mv.to());
    if let Some((rook, square)) = rook {
        board.put(rook, square);
    }
    victims != [None; 2]
}

impl<const W: usize> Configured<W> {
    #[inline(always)]
    pub(super) fn make(&self, state: &State<W>, mv: Move) -> State<W> {
        let (us, from, to) = (state.side, mv.from(), mv.to());
        let mover = &self.army(us).movers[mv.piece().index()];
        let mut next = state.handed_over();
        if mv.kind() == MoveKind::Pass {
            next.passes = state.passes + 1;
            return next;
        }
        let captures = move_pieces(&mut next.board, us, mv);
        if captures || mv.becomes().is_some() || mover.commits[from].contains(to) {
            next.clock = 0;
        }
        next.rights[us.index()].disturb(from);
        if captures {
            next.rights[(!us).index()].disturb(to);
            next.rights[(!us).index()].disturb(mv.victim().unwrap_or(to));
        } else if mv.is_simple() && mover.runs[from].contains(to) {
            self.open_en_passant(&mut next, self.lines.between(from, to), to);
        }
        if self.rules.laws.counts_checks && self.king_is_attacked(&next.board, !us) {
            next.checks_left[us.index()] = next.checks_left[us.index()].saturating_sub(1);
        }
        next
    }

    /// Records on which of the squares that it `passed` the side to move can take the piece on `runner`.
    #[inline(always)]
    pub(super) fn open_en_passant(&self, state: &mut State<W>, passed: Bitboard<W>, runner: Square) {
        let army = self.army(state.side);
        let mut takers = Bitboard::EMPTY;
        for square in passed {
            for &kind in &army.en_passant_takers {
                takers |= army.sources_of(kind, square) & state.board.pieces(state.side, kind);
            }
        }
        if !takers.is_empty() {
            state.en_passant = passed & army.en_passant_region & !state.board.occupied();
            state.runner = runner;
            state.en_passant = self.legal_en_passant_squares(state);
        }
    }

    #[inline(never)]
    fn legal_en_passant_squares(&self, state: &State<W>) -> Bitboard<W> {
        let mut captures = SpecialMoves::new(self, state);
        captures.add_en_passant();
        captures.moves.iter().map(|mv| mv.to()).collect()
    }
}
