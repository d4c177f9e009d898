//! The leaps of all the pawns of one kind at once, by shifting their set.

use std::collections::BTreeMap;

use khanjar_rules::board::{Bitboard, Geometry, Square};

/// Each shift with the squares from which it is made. One of a word or more is left out.
#[derive(Clone, Default)]
pub struct PawnLeaps<const W: usize>(Vec<(i32, Bitboard<W>)>);

impl<const W: usize> PawnLeaps<W> {
    pub fn new(geometry: &Geometry, destinations: &dyn Fn(Square) -> Bitboard<W>) -> Self {
        let mut origins = BTreeMap::<i32, Bitboard<W>>::new();
        for from in geometry.squares() {
            for to in destinations(from) {
                *origins.entry(to.index() as i32 - from.index() as i32).or_default() |= Bitboard::of(from);
            }
        }
        Self(origins.into_iter().filter(|(shift, _)| shift.abs() < 64).collect())
    }

    /// The squares that `pawns` reach, and those that two of them do.
    #[inline(always)]
    pub fn of(&self, pawns: Bitboard<W>) -> [Bitboard<W>; 2] {
        let (mut once, mut twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for &(shift, origins) in &self.0 {
            let reached = (pawns & origins).shifted_within(shift);
            twice |= once & reached;
            once |= reached;
        }
        [once, twice]
    }
}
