//! A set of squares in a fixed number of words.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use wide::u64x2;

use super::Square;

/// Loading a double word is quicker than shifting one.
static SINGLE_BITS: [u128; 128] = {
    let (mut bits, mut index) = ([0; _], 0);
    while index < bits.len() {
        bits[index] = 1 << index;
        index += 1;
    }
    bits
};

/// A set of up to `64 * W` squares: one word holds 8 x 8, two 11 x 11, eleven 26 x 26.
///
/// Iterating yields the squares in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bitboard<const W: usize>([u64; W]);

impl<const W: usize> Bitboard<W> {
    pub const EMPTY: Self = Self([0; W]);
    pub const FULL: Self = Self([!0; W]);

    #[inline(always)]
    pub const fn of(square: Square) -> Self {
        if W == 2 {
            return Self::from_double(SINGLE_BITS[square.index() % 128]);
        }
        let mut words = [0; W];
        words[square.index() / 64 % W] = 1 << (square.index() % 64);
        Self(words)
    }

    #[inline(always)]
    pub const fn with(mut self, square: Square) -> Self {
        self.0[square.index() / 64 % W] |= 1 << (square.index() % 64);
        self
    }

    #[inline(always)]
    pub const fn contains(&self, square: Square) -> bool {
        self.0[square.index() / 64 % W] >> (square.index() % 64) & 1 != 0
    }

    #[inline(always)]
    pub const fn from_words(words: [u64; W]) -> Self {
        Self(words)
    }

    #[inline(always)]
    pub const fn words(&self) -> &[u64; W] {
        &self.0
    }

    /// The squares of this set that a set of another size can hold.
    #[inline(always)]
    pub fn resized<const V: usize>(self) -> Bitboard<V> {
        let mut words = [0; V];
        words[..V.min(W)].copy_from_slice(&self.0[..V.min(W)]);
        Bitboard(words)
    }

    /// All the words laid over one another.
    #[inline(always)]
    pub const fn folded(self) -> u64 {
        let (mut folded, mut i) = (0, 0);
        while i < W {
            folded |= self.0[i];
            i += 1;
        }
        folded
    }

    /// The squares of this set that fold onto a bit of `folded`.
    #[inline(always)]
    pub fn unfold(self, folded: u64) -> Self {
        self & Self([folded; W])
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.folded() == 0
    }

    #[inline(always)]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        let (mut count, mut i) = (0, 0);
        while i < W {
            count += self.0[i].count_ones();
            i += 1;
        }
        count
    }

    #[inline(always)]
    pub fn more_than_one(mut self) -> bool {
        self.next();
        !self.is_empty()
    }

    #[inline(always)]
    pub fn first(mut self) -> Option<Square> {
        self.next()
    }

    /// This set if `condition` holds and the empty set if not, without a branch.
    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Self {
        self & Self([u64::from(condition).wrapping_neg(); W])
    }

    /// Every square moved `by` indices, fewer than 64 either way. The caller masks what wraps round an edge.
    #[inline(always)]
    pub fn shifted(self, by: i32) -> Self {
        let distance = by.unsigned_abs();
        debug_assert!(distance < 64);
        if W == 2 && by != 0 {
            let [low, high] = self.to_vector().to_array();
            return Self::from_vector(if by > 0 {
                self.to_vector() << distance | u64x2::from([0, low]) >> (64 - distance)
            } else {
                self.to_vector() >> distance | u64x2::from([high, 0]) << (64 - distance)
            });
        }
        let mut words = [0; W];
        let mut i = 0;
        while i < W {
            words[i] = if by >= 0 {
                let below = if i > 0 { self.0[i - 1] } else { 0 };
                (((self.0[i] as u128) << 64 | below as u128) << distance >> 64) as u64
            } else {
                let above = if i + 1 < W { self.0[i + 1] } else { 0 };
                (((above as u128) << 64 | self.0[i] as u128) >> distance) as u64
            };
            i += 1;
        }
        Self(words)
    }

    /// The squares of a line that are seen from a point on it, as far as the first `occupied` one either way.
    ///
    /// Subtracting the nearest piece below flips every square from there to the nearest piece above.
    #[inline(always)]
    pub fn obstruction_difference(below: Self, above: Self, occupied: Self) -> Self {
        if W == 2 {
            let (behind, ahead) = (below.to_double() & occupied.to_double(), above.to_double() & occupied.to_double());
            let nearest = SINGLE_BITS[(behind | 1).ilog2() as usize];
            return Self::from_double(ahead ^ ahead.wrapping_sub(nearest)) & (below | above);
        }
        let (behind, mut flipped) = (below & occupied, above & occupied);
        let top = (1..W).rfind(|&i| behind.0[i] != 0).unwrap_or(0);
        let (nearest, mut borrow) = (1 << (behind.0[top] | 1).ilog2(), 0);
        for (i, word) in flipped.0.iter_mut().enumerate() {
            let (difference, overflows) = word.overflowing_sub(if i == top { nearest } else { borrow });
            (*word, borrow) = (*word ^ difference, u64::from(overflows));
        }
        flipped & (below | above)
    }

    /// As [`shifted`](Self::shifted), if no square is shifted out. One word then rotates, whichever way it goes.
    #[inline(always)]
    pub fn shifted_within(self, by: i32) -> Self {
        if W == 1 { Self([self.0[0].rotate_left(by as u32); W]) } else { self.shifted(by) }
    }

    /// Two words in one vector register, which halves both the instructions and the registers that sets take.
    #[inline(always)]
    fn to_vector(self) -> u64x2 {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    fn from_vector(vector: u64x2) -> Self {
        Self(bytemuck::cast(vector))
    }

    /// Calls `visit` with each square. Its two loops for two words are quicker than iterating, and twice the code.
    #[inline(always)]
    pub fn visit(self, mut visit: impl FnMut(Square)) {
        self.visit_word(0, &mut visit);
        for index in 1..W {
            self.visit_word(index, &mut visit);
        }
    }

    #[inline(always)]
    fn visit_word(self, index: usize, visit: &mut impl FnMut(Square)) {
        let mut word = self.0[index];
        while word != 0 {
            visit(Square::new(64 * index + word.trailing_zeros() as usize));
            word &= word - 1;
        }
    }

    /// Two words as one number, whose carries replace a branch between the halves.
    #[inline(always)]
    const fn to_double(self) -> u128 {
        (self.0[W - 1] as u128) << 64 | self.0[0] as u128
    }

    #[inline(always)]
    const fn from_double(bits: u128) -> Self {
        let mut words = [bits as u64; W];
        words[W - 1] = (bits >> 64) as u64;
        Self(words)
    }
}

impl<const W: usize> Default for Bitboard<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> Iterator for Bitboard<W> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if W == 2 {
            let bits = self.to_double();
            if bits == 0 {
                return None;
            }
            *self = Self::from_double(bits & (bits - 1));
            return Some(Square::new(bits.trailing_zeros() as usize));
        }
        for i in 0..W {
            let word = self.0[i];
            if word != 0 {
                self.0[i] = word & (word - 1);
                return Some(Square::new(64 * i + word.trailing_zeros() as usize));
            }
        }
        None
    }
}

impl<const W: usize> FromIterator<Square> for Bitboard<W> {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<const W: usize> Not for Bitboard<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::FULL
    }
}

macro_rules! word_by_word {
    ($operator:ident::$method:ident, $assigning:ident::$assign:ident) => {
        impl<const W: usize> $assigning for Bitboard<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                if W == 2 {
                    *self = Self::from_vector(self.to_vector().$method(other.to_vector()));
                    return;
                }
                let mut i = 0;
                while i < W {
                    self.0[i].$assign(other.0[i]);
                    i += 1;
                }
            }
        }

        impl<const W: usize> $operator for Bitboard<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

word_by_word!(BitAnd::bitand, BitAndAssign::bitand_assign);
word_by_word!(BitOr::bitor, BitOrAssign::bitor_assign);
word_by_word!(BitXor::bitxor, BitXorAssign::bitxor_assign);

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn agrees_with_a_plain_set<const W: usize>() {
        let mut rng = ChaCha8Rng::seed_from_u64(W as u64);
        let capacity = 64 * W as i32;
        let squares = |indices: &BTreeSet<i32>| indices.iter().map(|&i| Square::new(i as usize)).collect::<Vec<_>>();
        for _ in 0..300 {
            let plain: BTreeSet<i32> = (0..rng.random_range(0..12)).map(|_| rng.random_range(0..capacity)).collect();
            let set = squares(&plain).into_iter().fold(Bitboard::<W>::EMPTY, |set, square| set | Bitboard::of(square));
            assert_eq!(set.collect::<Vec<_>>(), squares(&plain));
            assert_eq!(set.len() as usize, plain.len());
            assert_eq!(set.more_than_one(), plain.len() > 1);
            assert!((0..capacity).all(|i| set.contains(Square::new(i as usize)) == plain.contains(&i)));
            let by = rng.random_range(-63..64);
            let moved = plain.iter().map(|i| i + by).filter(|i| (0..capacity).contains(i)).collect();
            assert_eq!(set.shifted(by).collect::<Vec<_>>(), squares(&moved));
        }
    }

    #[test]
    fn every_width_agrees_with_a_plain_set() {
        agrees_with_a_plain_set::<1>();
        agrees_with_a_plain_set::<2>();
        agrees_with_a_plain_set::<4>();
        agrees_with_a_plain_set::<11>();
    }
}
