//! Where the pieces stand.

use super::hashing::{mix, piece_key, piece_key_on};
use super::{Bitboard, Color, Mailbox, Piece, PieceKind, Pieces, Square};

/// The pieces of a game: as bitboards and as a mailbox, with their hash key kept in step.
///
/// There are `K` bitboards of kinds. Any further kinds share the last, and the mailbox tells them apart.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub struct Placement<const W: usize, const K: usize> {
    colors: [Bitboard<W>; 2],
    kinds: [Bitboard<W>; K],
    /// Squares that are occupied by no piece.
    walls: Bitboard<W>,
    /// The squares whose pieces have not moved, in a game in which that gives them a right. It is not in the key.
    pub unmoved: Bitboard<W>,
    key: u64,
    squares: Mailbox<W>,
}

impl<const W: usize, const K: usize> Placement<W, K> {
    pub const EMPTY: Self = Self {
        colors: [Bitboard::EMPTY; 2],
        kinds: [Bitboard::EMPTY; K],
        walls: Bitboard::EMPTY,
        unmoved: Bitboard::EMPTY,
        key: 0,
        squares: Mailbox::NONE,
    };

    /// The pieces and the walls.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard<W> {
        self.all_pieces() | self.walls
    }

    #[inline(always)]
    pub fn all_pieces(&self) -> Bitboard<W> {
        self.colors[0] | self.colors[1]
    }

    #[inline(always)]
    pub fn walls(&self) -> Bitboard<W> {
        self.walls
    }

    /// Puts a wall on an empty square, or takes one away.
    pub fn toggle_wall(&mut self, square: Square) {
        debug_assert!(self.at(square).is_none());
        self.walls ^= Bitboard::of(square);
        self.key ^= piece_key(Piece::new(Color::White, PieceKind::new(PieceKind::LIMIT)), square);
    }

    #[inline(always)]
    pub fn of_color(&self, color: Color) -> Bitboard<W> {
        self.colors[color.index()]
    }

    #[inline(always)]
    pub fn of_kind(&self, kind: PieceKind) -> Bitboard<W> {
        if kind.index() < K - 1 { self.kinds[kind.index()] } else { self.of_late_kind(kind) }
    }

    #[cold]
    fn of_late_kind(&self, kind: PieceKind) -> Bitboard<W> {
        self.kinds[K - 1].filter(|&square| self.at(square).is_some_and(|piece| piece.kind() == kind)).collect()
    }

    /// The pieces of every kind, by its index. The last set also has those of any further kinds.
    #[inline(always)]
    pub fn kinds(&self) -> &[Bitboard<W>; K] {
        &self.kinds
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard<W> {
        self.of_color(color) & self.of_kind(kind)
    }

    #[inline(always)]
    pub fn at(&self, square: Square) -> Option<Piece> {
        self.squares.at(square)
    }

    #[inline(always)]
    pub fn as_pieces(&self) -> &Mailbox<W> {
        &self.squares
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// A second hash, made afresh and independent of the key.
    #[inline(always)]
    pub fn checksum(&self) -> u64 {
        let sets = [&self.colors[0], &self.walls].into_iter().chain(&self.kinds);
        sets.flat_map(Bitboard::words).fold(0, |sum, &word| mix(sum ^ word))
    }

    /// Puts a piece on an empty square.
    #[inline(always)]
    pub fn put(&mut self, piece: Piece, square: Square) {
        debug_assert!(self.at(square).is_none());
        self.toggle(piece, square, Some(piece));
    }

    /// Removes a piece that is known to stand on the square.
    #[inline(always)]
    pub fn remove(&mut self, piece: Piece, square: Square) {
        debug_assert_eq!(self.at(square), Some(piece));
        self.toggle(piece, square, None);
    }

    /// Moves a piece that is known to stand on `from` to the empty square `to`, or leaves it where it is.
    #[inline(always)]
    pub fn relocate(&mut self, piece: Piece, from: Square, to: Square) {
        debug_assert!(self.at(from) == Some(piece) && (from == to || self.at(to).is_none()));
        let both = Bitboard::of(from) ^ Bitboard::of(to);
        self.colors[piece.color().index()] ^= both;
        self.kinds[piece.kind().index().min(K - 1)] ^= both;
        self.key ^= piece_key_on::<W>(piece, from) ^ piece_key_on::<W>(piece, to);
        self.squares.set(from, None);
        self.squares.set(to, Some(piece));
    }

    /// Empties a square, and returns what stood there.
    #[inline(always)]
    pub fn take(&mut self, square: Square) -> Option<Piece> {
        let piece = self.at(square)?;
        self.remove(piece, square);
        Some(piece)
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square, content: Option<Piece>) {
        let set = Bitboard::of(square);
        self.colors[piece.color().index()] ^= set;
        self.kinds[piece.kind().index().min(K - 1)] ^= set;
        self.key ^= piece_key_on::<W>(piece, square);
        self.squares.set(square, content);
    }
}
