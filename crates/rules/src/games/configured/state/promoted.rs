//! What the promoted pieces were before, for games in which they turn back.

use crate::board::hashing::mix;
use crate::board::{Bitboard, PieceKind, Square};

/// Enough for a code for each kind, one for a pawn, and 0.
const PLANES: usize = 5;
const PAWN_CODE: usize = (1 << PLANES) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Former {
    /// It was promoted by choice.
    Pawn,
    /// It was promoted as in shogi.
    Kind(PieceKind),
}

/// A code for each square, in bit planes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Promoted<const W: usize> {
    planes: [Bitboard<W>; PLANES],
    key: u64,
}

impl<const W: usize> Promoted<W> {
    #[inline(always)]
    pub fn squares(&self) -> Bitboard<W> {
        self.planes.iter().fold(Bitboard::EMPTY, |all, &plane| all | plane)
    }

    /// 0 if no piece is promoted.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    #[inline]
    pub fn at(&self, square: Square) -> Option<Former> {
        match self.code_at(square) {
            0 => None,
            PAWN_CODE => Some(Former::Pawn),
            code => Some(Former::Kind(PieceKind::new(code - 1))),
        }
    }

    /// Marks a square that has no mark.
    pub fn put(&mut self, square: Square, former: Former) {
        self.toggle(square, if let Former::Kind(kind) = former { kind.index() + 1 } else { PAWN_CODE });
    }

    pub fn take(&mut self, square: Square) -> Option<Former> {
        let former = self.at(square)?;
        self.toggle(square, self.code_at(square));
        Some(former)
    }

    #[inline(always)]
    fn code_at(&self, square: Square) -> usize {
        (0..PLANES).map(|bit| usize::from(self.planes[bit].contains(square)) << bit).sum()
    }

    fn toggle(&mut self, square: Square, code: usize) {
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            *plane ^= Bitboard::of(square).only_if(code >> bit & 1 != 0);
        }
        // The high bit keeps these inputs apart from those of the pieces.
        self.key ^= mix((1 << 62) | (code << Square::BITS | square.index()) as u64);
    }
}
