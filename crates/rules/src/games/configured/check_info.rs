//! What the generator knows of the legality of a side's moves before it makes any.

use crate::board::{Bitboard, PieceKind, Square};

/// Masks for the checks and pins against one king. A move from or to a risky square ignores them, and is made and tested.
pub struct CheckInfo<const W: usize> {
    /// The king, or the one pseudo-royal piece that is kept safe in the same way.
    pub king: Option<(Square, PieceKind)>,
    /// Where another piece must land to answer every check by a leap or a slide.
    pub check_mask: Bitboard<W>,
    pub pinned: Bitboard<W>,
    /// Every square from the king to a piece that pins.
    pub pin_rays: Bitboard<W>,
    /// Where the king may not go, though nothing attacks it.
    pub barred: Bitboard<W>,
    /// Where it is safe whatever attacks it.
    pub shielded: Bitboard<W>,
    pub risky_from: Bitboard<W>,
    pub risky_to: Bitboard<W>,
}

impl<const W: usize> CheckInfo<W> {
    #[inline(always)]
    pub fn unrestricted(king: Option<(Square, PieceKind)>) -> Self {
        let none = Bitboard::EMPTY;
        Self {
            king,
            check_mask: Bitboard::FULL,
            pinned: none,
            pin_rays: none,
            barred: none,
            shielded: none,
            risky_from: none,
            risky_to: none,
        }
    }

    #[inline(always)]
    pub fn test_all(&mut self) {
        (self.risky_from, self.risky_to) = (Bitboard::FULL, Bitboard::FULL);
    }
}
