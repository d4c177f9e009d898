//! Zobrist keys, computed on the spot: a few multiplications cost less than a table in the cache.

use super::{Bitboard, Piece, Square};

/// A bijection that spreads every input bit over the word (the finaliser of SplitMix64).
#[inline(always)]
pub const fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// The key of one piece on one square.
#[inline(always)]
pub const fn piece_key(piece: Piece, square: Square) -> u64 {
    mix((piece.index() << Square::BITS | square.index()) as u64)
}

/// The key of everything beside the pieces, packed by the game into fewer than 64 bits.
#[inline(always)]
pub const fn state_key(packed: u64) -> u64 {
    // The top bit keeps these inputs apart from those of the pieces.
    mix(packed | 1 << 63)
}

/// The pawn key and the non-pawn key of each side, good only in their high bits.
#[inline(always)]
pub fn structure_keys<const W: usize>(pawns: Bitboard<W>, white: Bitboard<W>, black: Bitboard<W>) -> [u64; 3] {
    let mut hashes = [0_u64; 3];
    for (hash, set) in hashes.iter_mut().zip([pawns, white & !pawns, black & !pawns]) {
        for word in set.words() {
            *hash = (*hash ^ word ^ word >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }
    hashes
}
