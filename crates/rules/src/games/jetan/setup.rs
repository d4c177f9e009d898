//! The board, the kinds of piece and of move.

use crate::MoveKind;
use crate::board::{Bitboard, Color, Geometry, PieceKind, Square};
use crate::games::State;

pub type Squares = Bitboard<2>;
pub type JetanState = State<2, KINDS>;

pub const GEOMETRY: Geometry = Geometry::rectangle(10, 10);

pub const PANTHAN: PieceKind = PieceKind::new(0);
pub const WARRIOR: PieceKind = PieceKind::new(1);
pub const PADWAR: PieceKind = PieceKind::new(2);
pub const THOAT: PieceKind = PieceKind::new(3);
pub const DWAR: PieceKind = PieceKind::new(4);
pub const FLIER: PieceKind = PieceKind::new(5);
pub const CHIEF: PieceKind = PieceKind::new(6);
pub const PRINCESS: PieceKind = PieceKind::new(7);
pub const KINDS: usize = 8;

/// The Princess's one long move.
pub const ESCAPE: MoveKind = MoveKind::own(0);

/// Calls `visit` with each kind that captures, Panthans apart, cheapest first.
#[inline(always)]
pub fn each_fighter(mut visit: impl FnMut(PieceKind)) {
    visit(PADWAR);
    visit(WARRIOR);
    visit(THOAT);
    visit(DWAR);
    visit(FLIER);
    visit(CHIEF);
}

#[inline(always)]
pub fn square_of(state: &JetanState, color: Color, kind: PieceKind) -> Square {
    state.board.pieces(color, kind).first().unwrap_or_default()
}
