//! Moving a whole set of squares by one step.

use crate::board::{Bitboard, Geometry, Step};

#[derive(Clone, Copy)]
pub struct Shift<const W: usize> {
    by: i32,
    /// The squares that the step can reach without crossing an edge.
    landings: Bitboard<W>,
}

impl<const W: usize> Shift<W> {
    pub fn new(geometry: &Geometry, step: Step) -> Self {
        Self {
            by: geometry.shift_of(step),
            landings: geometry.squares().filter_map(|from| geometry.offset(from, step)).collect(),
        }
    }

    /// The opposite step, on a board of `all` these squares.
    pub fn reversed(self, all: Bitboard<W>) -> Self {
        Self { by: -self.by, landings: self.landings.shifted(-self.by) & all }
    }

    #[inline(always)]
    pub fn apply(self, squares: Bitboard<W>) -> Bitboard<W> {
        squares.shifted(self.by) & self.landings
    }

    /// `start`, and what it reaches by repeating the step on squares of `through`.
    #[inline(always)]
    pub fn fill(self, start: Bitboard<W>, through: Bitboard<W>) -> Bitboard<W> {
        let (mut filled, mut front) = (start, start);
        while !front.is_empty() {
            front = self.apply(front) & through;
            filled |= front;
        }
        filled
    }
}
