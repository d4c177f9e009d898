//! A table with one entry a square.

use std::ops::{Index, IndexMut};

use super::{Bitboard, Geometry, Square, Step};

/// One `T` for every square that `W` words can hold, so that no look-up needs a bounds check.
#[derive(Clone, Debug)]
pub struct SquareMap<T, const W: usize>(Box<[[T; 64]; W]>);

impl<T: Default, const W: usize> SquareMap<T, W> {
    /// Holes and squares beyond the board hold the default.
    pub fn new(geometry: &Geometry, mut entry: impl FnMut(Square) -> T) -> Self {
        Self::filled(geometry, &mut entry)
    }

    /// Compiled once for each type of entry, and not for each of the many closures.
    #[inline(never)]
    fn filled(geometry: &Geometry, entry: &mut dyn FnMut(Square) -> T) -> Self {
        let words: Box<[[T; 64]]> = (0..W).map(|_| std::array::from_fn(|_| T::default())).collect();
        let mut map = Self(words.try_into().unwrap_or_else(|_| unreachable!("W arrays were collected")));
        for square in geometry.squares() {
            map[square] = entry(square);
        }
        map
    }
}

impl<const W: usize> SquareMap<Bitboard<W>, W> {
    /// The destinations of a leaper from each square.
    pub fn of_leaps(geometry: &Geometry, steps: &[Step]) -> Self {
        Self::new(geometry, |from| geometry.leaps(from, steps))
    }
}

impl<T, const W: usize> Index<Square> for SquareMap<T, W> {
    type Output = T;

    #[inline(always)]
    fn index(&self, square: Square) -> &T {
        &self.0.as_flattened()[square.index() % (64 * W)]
    }
}

impl<T, const W: usize> IndexMut<Square> for SquareMap<T, W> {
    #[inline(always)]
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self.0.as_flattened_mut()[square.index() % (64 * W)]
    }
}
