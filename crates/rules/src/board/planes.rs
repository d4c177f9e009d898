//! Where the pieces of a built-in game stand, in as few sets as can tell.

use super::hashing::{mix, tabled_piece_key};
use super::{Bitboard, Color, Piece, PieceKind, Pieces, Square};

const MAX_PLANES: usize = 4;

/// The pieces of a game of `K` kinds, with their hash key kept in step. Plane `i` holds the pieces whose kind has bit
/// `i` set.
///
/// Nothing here is indexed by a piece or a square, so a position that is made, counted and dropped lives in
/// registers, and the compiler drops the work on its key.
#[derive(Clone, Copy, Debug)]
pub struct Planes<const W: usize, const K: usize> {
    occupied: Bitboard<W>,
    black: Bitboard<W>,
    planes: [Bitboard<W>; MAX_PLANES],
    key: u64,
}

impl<const W: usize, const K: usize> Planes<W, K> {
    pub const EMPTY: Self =
        Self { occupied: Bitboard::EMPTY, black: Bitboard::EMPTY, planes: [Bitboard::EMPTY; MAX_PLANES], key: 0 };
    const PLANES: usize = K.next_power_of_two().ilog2() as usize;

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard<W> {
        self.occupied
    }

    #[inline(always)]
    pub fn of_color(&self, color: Color) -> Bitboard<W> {
        self.black ^ (self.occupied & Self::all_if(color == Color::White))
    }

    #[inline(always)]
    pub fn of_kind(&self, kind: PieceKind) -> Bitboard<W> {
        let mut set = if kind.index() == 0 { self.occupied } else { Bitboard::FULL };
        for plane in 0..Self::PLANES {
            if kind.index() >> plane & 1 != 0 {
                set &= self.planes[plane];
            } else if kind.index() | 1 << plane < K {
                set &= !self.planes[plane];
            }
        }
        set
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard<W> {
        self.of_color(color) & self.of_kind(kind)
    }

    /// The kind on a square that is known to be occupied.
    #[inline(always)]
    pub fn kind_at(&self, square: Square) -> PieceKind {
        let mut kind = 0;
        for plane in 0..Self::PLANES {
            kind |= usize::from(self.planes[plane].intersects(Bitboard::of(square))) << plane;
        }
        PieceKind::new(kind)
    }

    #[inline(always)]
    pub fn at(&self, square: Square) -> Option<Piece> {
        if self.occupied.contains(square) { Some(self.read(square)) } else { None }
    }

    /// The piece on a square that is known to be occupied. Unlike [`kind_at`](Self::kind_at) it indexes the words,
    /// which is quicker for planes that are in memory, and keeps others out of registers.
    #[inline(always)]
    pub fn read(&self, square: Square) -> Piece {
        let mut kind = 0;
        for plane in 0..Self::PLANES {
            kind |= usize::from(self.planes[plane].contains(square)) << plane;
        }
        Piece::new(Color::BOTH[usize::from(self.black.contains(square))], PieceKind::new(kind))
    }

    #[inline(always)]
    pub fn as_pieces(&self) -> &Self {
        self
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// What moving a piece, and emptying a third square first, does to the key.
    #[inline(always)]
    pub fn key_change(&self, piece: Piece, [from, to, emptied]: [Square; 3]) -> u64 {
        let taken = if self.occupied.contains(emptied) { tabled_piece_key(self.read(emptied), emptied) } else { 0 };
        tabled_piece_key(piece, from) ^ tabled_piece_key(piece, to) ^ taken
    }

    /// A second hash, made afresh and independent of the key.
    #[inline(always)]
    pub fn checksum(&self) -> u64 {
        let sets = [&self.occupied, &self.black].into_iter().chain(&self.planes[..Self::PLANES]);
        sets.flat_map(Bitboard::words).fold(0, |sum, &word| mix(sum ^ word))
    }

    /// Puts a piece on an empty square.
    #[inline(always)]
    pub fn put(&mut self, piece: Piece, square: Square) {
        debug_assert!(self.at(square).is_none());
        self.toggle(piece, Bitboard::of(square));
        self.key ^= tabled_piece_key(piece, square);
    }

    /// Moves a piece that is known to stand on `from` to the empty square `to`, or leaves it where it is.
    #[inline(always)]
    pub fn relocate(&mut self, piece: Piece, from: Square, to: Square) {
        debug_assert!(self.at(from) == Some(piece) && (from == to || self.at(to).is_none()));
        self.toggle(piece, Bitboard::of(from) ^ Bitboard::of(to));
        self.key ^= tabled_piece_key(piece, from) ^ tabled_piece_key(piece, to);
    }

    /// Empties a square, and returns what stood there. If nobody asks what or for the key, this takes no branch.
    #[inline(always)]
    pub fn take(&mut self, square: Square) -> Option<Piece> {
        let (set, rest) = (Bitboard::of(square), !Bitboard::of(square));
        let color = if self.black.intersects(set) { Color::Black } else { Color::White };
        let piece = if self.occupied.intersects(set) { Some(Piece::new(color, self.kind_at(square))) } else { None };
        self.key ^= piece.map_or(0, |piece| tabled_piece_key(piece, square));
        self.occupied &= rest;
        self.black &= rest;
        for plane in 0..Self::PLANES {
            self.planes[plane] &= rest;
        }
        piece
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, squares: Bitboard<W>) {
        self.occupied ^= squares;
        self.black ^= squares & Self::all_if(piece.color() == Color::Black);
        let memberships = &(const { &Self::memberships() })[piece.kind().index() % (1 << MAX_PLANES)];
        for (plane, &membership) in self.planes.iter_mut().zip(memberships).take(Self::PLANES) {
            *plane ^= squares & membership;
        }
    }

    #[inline(always)]
    fn all_if(condition: bool) -> Bitboard<W> {
        (const { &[Bitboard::EMPTY, Bitboard::FULL] })[usize::from(condition)]
    }

    /// For each kind and plane, every square if the kind belongs to the plane and none if not.
    const fn memberships() -> [[Bitboard<W>; MAX_PLANES]; 1 << MAX_PLANES] {
        let (mut table, mut index) = ([[Bitboard::EMPTY; _]; _], 0);
        while index < K * MAX_PLANES {
            let (kind, plane) = (index / MAX_PLANES, index % MAX_PLANES);
            if kind >> plane & 1 != 0 {
                table[kind][plane] = Bitboard::FULL;
            }
            index += 1;
        }
        table
    }
}

impl<const W: usize, const K: usize> Pieces for Planes<W, K> {
    const NONE: Self = Self::EMPTY;

    #[inline(always)]
    fn each_not_in(&self, other: &Self, mut visit: impl FnMut(Square, Piece)) {
        let mut changed = !other.occupied | (self.black ^ other.black);
        for plane in 0..Self::PLANES {
            changed |= self.planes[plane] ^ other.planes[plane];
        }
        for square in changed & self.occupied {
            visit(square, self.read(square));
        }
    }
}
