//! The squares from which each kind of piece gives check by a leap or a slide.

use super::SideTables;
use crate::board::{Bitboard, Color, Geometry, Lines, PieceKind, Square};

#[derive(Clone, Copy, Default)]
struct Origins<const W: usize> {
    of_leaps: Bitboard<W>,
    of_slides: Bitboard<W>,
}

pub struct CheckTables<const W: usize> {
    /// For each side that checks, by the king's square and then by kind.
    origins: [Vec<Origins<W>>; 2],
    kinds: usize,
}

/// Those of one king in one position.
pub struct CheckSquares<'a, const W: usize> {
    origins: &'a [Origins<W>],
    /// The squares that he sees along the lines.
    visible: Bitboard<W>,
}

impl<const W: usize> CheckTables<W> {
    pub fn new(geometry: &Geometry, sides: [&SideTables<W>; 2]) -> Self {
        let kinds = sides[0].by_kind.len();
        let of_side = |side: &SideTables<W>| {
            let mut origins = vec![Origins::default(); geometry.area() * kinds];
            for (kind, tables) in side.by_kind.iter().enumerate() {
                for from in geometry.squares() {
                    let moves = tables.pseudo_moves[from];
                    for king in moves.leaps.captures | moves.slides.captures {
                        let origin = side.origins_attacking(tables.piece.kind(), king) & Bitboard::of(from);
                        let Origins { of_leaps, of_slides } = &mut origins[king.index() * kinds + kind];
                        *if moves.leaps.captures.contains(king) { of_leaps } else { of_slides } |= origin;
                    }
                }
            }
            origins
        };
        Self { origins: sides.map(of_side), kinds }
    }

    #[inline(always)]
    pub fn against(&self, lines: &Lines<W>, occupied: Bitboard<W>, king: Square, by: Color) -> CheckSquares<'_, W> {
        CheckSquares {
            origins: &self.origins[by.index()][king.index() * self.kinds..][..self.kinds],
            visible: lines.rook(king, occupied) | lines.bishop(king, occupied),
        }
    }
}

impl<const W: usize> CheckSquares<'_, W> {
    #[inline(always)]
    pub fn of(&self, kind: PieceKind) -> Bitboard<W> {
        let Origins { of_leaps, of_slides } = self.origins[kind.index()];
        of_leaps | of_slides & self.visible
    }

    /// Those from which it would slide to the king, were nothing between.
    #[inline(always)]
    pub fn behind_blockers(&self, kind: PieceKind) -> Bitboard<W> {
        self.origins[kind.index()].of_slides & !self.visible
    }
}
