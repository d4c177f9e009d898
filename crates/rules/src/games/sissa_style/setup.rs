//! The board and the kinds of piece.

use crate::board::{Bitboard, Geometry, PieceKind};

pub type Squares = Bitboard<2>;

pub const GEOMETRY: Geometry = Geometry::rectangle(10, 10);

pub const TITAN: PieceKind = PieceKind::new(2);
pub const CONJURER: PieceKind = PieceKind::new(3);
pub const WARRIOR: PieceKind = PieceKind::new(4);
pub const JENNET: PieceKind = PieceKind::new(5);
pub const PRINCE: PieceKind = PieceKind::new(6);
pub const SISSA: PieceKind = PieceKind::new(7);
pub const KINDS: usize = 8;
