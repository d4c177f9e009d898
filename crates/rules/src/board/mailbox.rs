//! What stands on each square, and how two boards differ.

use wide::u8x16;

use super::{Bitboard, Piece, Square};

/// The pieces of a position and nothing else.
pub trait Pieces: Copy + Send + Sync + 'static {
    const NONE: Self;

    /// Calls `visit` with each square that differs from `before`, with what stood there and what stands there now.
    fn each_change(&self, before: &Self, visit: impl FnMut(Square, [Option<Piece>; 2]));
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
    fn each_change(&self, before: &Self, mut visit: impl FnMut(Square, [Option<Piece>; 2])) {
        let mut same = [0; W];
        for (index, word) in same.iter_mut().enumerate() {
            let (old, new) = (before.0[index].as_chunks().0, self.0[index].as_chunks().0);
            for part in 0..4 {
                *word |= u64::from(u8x16::new(old[part]).simd_eq(u8x16::new(new[part])).to_bitmask()) << (16 * part);
            }
        }
        for square in !Bitboard::from_words(same) {
            visit(square, [before.at(square), self.at(square)]);
        }
    }
}
