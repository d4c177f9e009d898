//! The squares on which the moves of a side depend, for null-move counting.

use super::tables::{CheckTables, PieceTables, Targets};
use crate::board::{Bitboard, Geometry, Lines, PieceKind, Square, SquareMap};

/// Games with more kinds of piece do without null-move counting.
pub const MAX_COUNTED_KINDS: usize = 16;

/// What a move must keep clear of, lest it change the opponent's moves in a way that only making it can tell.
pub struct Dependencies<const W: usize> {
    /// It may neither leave nor enter these.
    pub occupied: Bitboard<W>,
    /// It may not change whether these are attacked.
    pub attacked: Bitboard<W>,
    /// For each kind, further squares that it may neither leave nor enter.
    pub by_kind: [Bitboard<W>; MAX_COUNTED_KINDS],
}

impl<const W: usize> Dependencies<W> {
    pub const NONE: Self = Self { occupied: Bitboard::EMPTY, attacked: Bitboard::EMPTY, by_kind: [Bitboard::EMPTY; _] };

    /// Whether a move of `kind`, whose two squares are `touched`, is among those that matter.
    #[inline(always)]
    pub fn holds(&self, kind: PieceKind, touched: Bitboard<W>) -> bool {
        (self.occupied | self.by_kind[kind.index() % MAX_COUNTED_KINDS]).intersects(touched)
    }
}

pub struct ReplyTables<const W: usize> {
    pub checks: CheckTables<W>,
    /// For each side and kind.
    pub reach: [Vec<SquareMap<Reach<W>, W>>; 2],
}

/// That of one piece on an empty board.
#[derive(Clone, Copy, Default)]
pub struct Reach<const W: usize> {
    /// The squares that it can cross or end on.
    pub all: Bitboard<W>,
    /// Those on which an enemy changes the number of its moves.
    pub sensitive: Bitboard<W>,
}

impl<const W: usize> Reach<W> {
    pub fn table(geometry: &Geometry, lines: &Lines<W>, tables: &PieceTables<W>) -> SquareMap<Self, W> {
        SquareMap::new(geometry, |from: Square| {
            let (mut reach, moves) = (Self::default(), tables.pseudo_moves[from]);
            let mut add = |Targets { moves, captures }, crossed: Bitboard<W>| {
                reach.all |= moves | captures | crossed;
                reach.sensitive |= (moves ^ captures) | crossed;
            };
            let before = |ends: Targets<W>| {
                (ends.moves | ends.captures).fold(Bitboard::EMPTY, |all, to| all | lines.between(from, to))
            };
            add(moves.leaps, Bitboard::EMPTY);
            add(moves.slides, before(moves.slides));
            for blockable in tables.blockable.iter().map(|blockable| &blockable[from]) {
                [blockable.hops, blockable.short_hops].into_iter().for_each(|hops| add(hops, before(hops)));
            }
            reach
        })
    }
}
