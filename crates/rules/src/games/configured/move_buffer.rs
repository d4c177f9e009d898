//! The moves that are found out of line, on their way to a sink.

use arrayvec::ArrayVec;

use super::pooled::PooledVec;
use crate::Move;
use crate::board::Bitboard;

/// Sets stay sets, so that a sink which only counts them need not list them.
pub struct MoveBuffer<const W: usize> {
    /// Each a move that lacks its destination, and its destinations.
    pub sets: ArrayVec<(Move, Bitboard<W>), 32>,
    pub singles: PooledVec<Move>,
}

impl<const W: usize> MoveBuffer<W> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { sets: ArrayVec::new(), singles: PooledVec::new() }
    }

    pub fn push(&mut self, mv: Move) {
        self.singles.push(mv);
    }

    #[inline]
    pub fn push_set(&mut self, mv: Move, destinations: Bitboard<W>) {
        if !destinations.is_empty() && self.sets.try_push((mv, destinations)).is_err() {
            destinations.for_each(|to| self.push(mv.with_to(to)));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Move> {
        let in_sets = self.sets.iter().flat_map(|&(mv, destinations)| destinations.map(move |to| mv.with_to(to)));
        in_sets.chain(self.singles.iter().copied())
    }
}
