//! What stands on each square, and how two boards differ.

use wide::u8x16;

use super::{Bitboard, Piece, Square};

/// The pieces of a position and nothing else.
pub trait Pieces: Copy + Send + Sync + 'static {
    const NONE: Self;

    /// Calls `visit` with each piece that `other` does not have on the same square.
    fn each_not_in(&self, other: &Self, visit: impl FnMut(Square, Piece));
}

#[derive(Clone, Copy, Debug)]
pub struct Mailbox<const W: usize>([[u8; 64]; W]);

impl<const W: usize> Mailbox<W> {
    #[inline(always)]
    pub fn at(&self, square: Square) -> Option<Piece> {
        Piece::from_byte(self.0.as_flattened()[square.index() % (64 * W)])
    }

    #[inline(always)]
    pub fn set(&mut self, square: Square, content: Option<Piece>) {
        self.0.as_flattened_mut()[square.index() % (64 * W)] = content.map_or(0, Piece::to_byte);
    }
}

impl<const W: usize> Pieces for Mailbox<W> {
    const NONE: Self = Self([[0; 64]; W]);

    #[inline(always)]
    fn each_not_in(&self, other: &Self, mut visit: impl FnMut(Square, Piece)) {
        let mut left_out = [0; W];
        for (index, word) in left_out.iter_mut().enumerate() {
            let (own, others) = (self.0[index].as_chunks().0, other.0[index].as_chunks().0);
            for part in 0..4 {
                let own = u8x16::new(own[part]);
                let is_left_out = own.simd_eq(u8x16::new(others[part])) | own.simd_eq(u8x16::ZERO);
                *word |= u64::from(is_left_out.to_bitmask()) << (16 * part);
            }
        }
        for square in !Bitboard::from_words(left_out) {
            if let Some(piece) = self.at(square) {
                visit(square, piece);
            }
        }
    }
}
