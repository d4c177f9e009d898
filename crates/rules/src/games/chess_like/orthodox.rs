//! The non-pawn pieces of orthodox chess, which Janus Chess and J-Chess keep.

use super::Castle;
use crate::board::{Bitboard, Geometry, PieceKind, Sliders, SquareMap, leaps};

/// The tables for knight, bishop, rook and queen.
pub struct Orthodox<const W: usize> {
    pub knight: SquareMap<Bitboard<W>, W>,
    pub sliders: Sliders<W>,
}

impl<const W: usize> Orthodox<W> {
    pub fn new(geometry: &Geometry) -> Self {
        Self { knight: SquareMap::of_leaps(geometry, &leaps::KNIGHT), sliders: Sliders::new(geometry) }
    }
}

/// Castling with a rook from either corner, by a king that goes from one file to the `high` or the `low` one.
pub const fn castles(geometry: &Geometry, rook_kind: PieceKind, king: u8, [high, low]: [u8; 2]) -> Option<[Castle; 2]> {
    let king = (king - b'a') as usize;
    Some([
        Castle { king, king_lands: (high - b'a') as usize, rook: geometry.files() - 1, rook_kind },
        Castle { king, king_lands: (low - b'a') as usize, rook: 0, rook_kind },
    ])
}
