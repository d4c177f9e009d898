//! Zobrist keys. They are computed on the spot where a table would be too large for the cache.

use super::{Bitboard, Color, Piece, PieceKind, Square};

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

/// The pieces and the squares that [`tabled_piece_key`] knows.
const TABLED_PIECES: usize = 32;
const TABLED_SQUARES: usize = 128;

/// The same from a table, on a board of at most two words.
#[inline(always)]
pub fn tabled_piece_key(piece: Piece, square: Square) -> u64 {
    static KEYS: [[u64; TABLED_SQUARES]; TABLED_PIECES] = {
        let (mut keys, mut index) = ([[0; _]; _], 0);
        while index < TABLED_SQUARES * TABLED_PIECES {
            let (piece, square) = (index / TABLED_SQUARES, index % TABLED_SQUARES);
            keys[piece][square] =
                piece_key(Piece::new(Color::BOTH[piece % 2], PieceKind::new(piece / 2)), Square::new(square));
            index += 1;
        }
        keys
    };
    KEYS[piece.index() % TABLED_PIECES][square.index() % TABLED_SQUARES]
}

/// The same in the quicker way, on a board of `W` words.
#[inline(always)]
pub fn piece_key_on<const W: usize>(piece: Piece, square: Square) -> u64 {
    let is_tabled = 64 * W <= TABLED_SQUARES && piece.index() < TABLED_PIECES;
    if is_tabled { tabled_piece_key(piece, square) } else { piece_key(piece, square) }
}

/// The key of everything beside the pieces, packed by the game into fewer than 64 bits.
#[inline(always)]
pub const fn state_key(packed: u64) -> u64 {
    // The top bit keeps these inputs apart from those of the pieces.
    mix(packed | 1 << 63)
}

/// A quick hash of a set, good only in its high bits.
#[inline(always)]
pub fn set_key<const W: usize>(set: Bitboard<W>) -> u64 {
    let mut hash = 0_u64;
    for word in set.words() {
        hash = (hash ^ word ^ word >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    hash
}

/// The pawn key and the non-pawn key of each side.
#[inline(always)]
pub fn structure_keys<const W: usize>(pawns: Bitboard<W>, white: Bitboard<W>, black: Bitboard<W>) -> [u64; 3] {
    [set_key(pawns), set_key(white & !pawns), set_key(black & !pawns)]
}
