//! The board, the kinds of piece and of move.

use crate::MoveKind;
use crate::board::{Bitboard, Geometry, PieceKind, Planes};
use crate::games::State;

pub type Squares = Bitboard<2>;
pub type Board = Planes<2, KINDS>;
pub type MaetakaiState = State<2, KINDS>;

pub const GEOMETRY: Geometry = diamond();
pub const ALL: Squares = GEOMETRY.all();
/// a6 and k6, where a Lord becomes an Heir.
pub const THRONES: Squares = Squares::EMPTY.with(GEOMETRY.square(0, 5)).with(GEOMETRY.square(10, 5));
/// The right to command, for each side.
pub const RIGHTS: &str = "Ee";

pub const EMPEROR: PieceKind = PieceKind::new(0);
pub const TALIK: PieceKind = PieceKind::new(1);
pub const ARCHER: PieceKind = PieceKind::new(2);
pub const LORD: PieceKind = PieceKind::new(3);
pub const HEIR: PieceKind = PieceKind::new(4);
pub const MESSENGER: PieceKind = PieceKind::new(5);
pub const SHIELD: PieceKind = PieceKind::new(6);
pub const WOUNDED: PieceKind = PieceKind::new(7);
pub const JANSHI: PieceKind = PieceKind::new(8);
pub const KINDS: usize = 9;

/// A piece moved by its Emperor.
pub const COMMAND: MoveKind = MoveKind::own(1);
/// A kill by the Emperor.
pub const LAST_RESORT: MoveKind = MoveKind::own(2);
/// An Archer's kill.
pub const SHOT: MoveKind = MoveKind::own_with_victim(1);
/// A Lord's or an Heir's kill, with or without moving.
pub const STRIKE: MoveKind = MoveKind::own_with_victim(2);
/// A Messenger's kill.
pub const KHANJAR: MoveKind = MoveKind::own_with_victim(3);
/// The victim stays on the board, wounded.
pub const WOUND: MoveKind = MoveKind::own_with_victim(4);

const fn diamond() -> Geometry {
    let (mut geometry, mut index) = (Geometry::rectangle(11, 11), 0_usize);
    while index < 11 * 11 {
        if (index % 11).abs_diff(5) + (index / 11).abs_diff(5) > 5 {
            let hole = geometry.square(index % 11, index / 11);
            geometry = geometry.with_hole(hole);
        }
        index += 1;
    }
    geometry
}

#[inline(always)]
pub fn shields(board: &Board) -> Squares {
    board.of_kind(SHIELD) | board.of_kind(WOUNDED)
}

/// Lords and Heirs, which move and kill alike.
#[inline(always)]
pub fn nobles(board: &Board) -> Squares {
    board.of_kind(LORD) | board.of_kind(HEIR)
}

#[inline(always)]
pub fn rulers(board: &Board) -> Squares {
    board.of_kind(EMPEROR) | board.of_kind(HEIR)
}

/// The pieces that a Lord or a Messenger can kill.
#[inline(always)]
pub fn unarmoured(board: &Board) -> Squares {
    board.occupied() & !(shields(board) | board.of_kind(JANSHI))
}

/// The pieces that a Talik can kill.
#[inline(always)]
pub fn talik_prey(board: &Board) -> Squares {
    shields(board) | board.of_kind(MESSENGER)
}
