//! What a game tells its network beyond where the pieces stand.

use std::hint::select_unpredictable;

use khanjar_rules::board::{Bitboard, PieceKind, Square};

/// Facts about attacks that bear on one side, such as "the enemy queen has a safe check". A network learns them
/// only slowly from the squares.
///
/// A game numbers its features from 0. They are inputs of networks, so a number keeps its meaning for good.
#[derive(Clone, Copy)]
pub struct ThreatFeatures {
    indices: [u16; Self::CAPACITY + 1],
    count: usize,
}

impl ThreatFeatures {
    /// Far more than a hand-written game reaches. Of more, the first ones stay.
    pub const CAPACITY: usize = 127;
    pub const NONE: Self = Self { indices: [0; _], count: 0 };

    #[inline(always)]
    pub fn add(&mut self, feature: usize) {
        self.add_if(true, feature);
    }

    /// Without a branch, as the conditions are hard to predict.
    #[inline(always)]
    pub fn add_if(&mut self, holds: bool, feature: usize) {
        self.indices[self.count.min(Self::CAPACITY)] = feature as u16;
        self.count += usize::from(holds);
    }

    #[inline(always)]
    pub fn truncate(&mut self, count: usize) {
        self.count = self.count.min(count);
    }

    #[inline(always)]
    pub fn indices(&self) -> &[u16] {
        &self.indices[..self.count.min(Self::CAPACITY)]
    }
}

/// A run of features: one for each combination of `N` small numbers.
#[derive(Clone, Copy)]
pub struct FeatureGroup<const N: usize> {
    first: usize,
    sizes: [usize; N],
}

impl<const N: usize> FeatureGroup<N> {
    pub const fn new(first: usize, sizes: [usize; N]) -> Self {
        Self { first, sizes }
    }

    pub const fn start(self) -> usize {
        self.first
    }

    /// The number after its last feature.
    pub const fn end(self) -> usize {
        let (mut count, mut index) = (1, 0);
        while index < N {
            count *= self.sizes[index];
            index += 1;
        }
        self.first + count
    }

    /// A value that is too great counts as the greatest.
    #[inline(always)]
    pub fn index(self, values: [u32; N]) -> usize {
        let mut offset = 0;
        for (size, value) in self.sizes.into_iter().zip(values) {
            offset = offset * size + select_unpredictable((value as usize) < size, value as usize, size - 1);
        }
        self.first + offset
    }
}

/// A kind as a value of a [`FeatureGroup`].
#[inline(always)]
pub fn number(kind: PieceKind) -> u32 {
    kind.index() as u32
}

/// The number of the first kind that attacks a square, given what each kind attacks.
#[inline(always)]
pub fn first_attacker<const W: usize, const K: usize>(by_kind: &[Bitboard<W>; K], square: Square) -> u32 {
    let mut attackers = 0_u32;
    for (kind, attacked) in by_kind.iter().enumerate() {
        attackers |= u32::from(attacked.contains(square)) << kind;
    }
    attackers.trailing_zeros()
}

/// Counts colour-bound pieces: a side's own on the colour on which it has more and on the other, and then the enemy's
/// on the same two. Which colour is the light one depends on the perspective, and so must not show.
#[inline(always)]
pub fn by_square_colour<const W: usize>(own: Bitboard<W>, theirs: Bitboard<W>, light: Bitboard<W>) -> [u32; 4] {
    let on_light = (own & light).len() << 16 | (theirs & light).len();
    let on_dark = (own & !light).len() << 16 | (theirs & !light).len();
    let (more, fewer) = (on_light.max(on_dark), on_light.min(on_dark));
    [more >> 16, fewer >> 16, more & 0xffff, fewer & 0xffff]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_numbers_each_combination_once_and_stays_within_its_run() {
        let group = FeatureGroup::new(10, [2, 3]);
        let features = [[0, 0], [0, 2], [1, 0], [1, 2], [9, 9]].map(|values| group.index(values));
        assert_eq!((features, group.end()), ([10, 12, 13, 15, 15], 16));
    }

    #[test]
    fn features_that_do_not_hold_or_do_not_fit_are_dropped() {
        let mut features = ThreatFeatures::NONE;
        (0..300).for_each(|feature| features.add_if(feature % 2 == 1, feature));
        assert_eq!(features.indices(), (1..254).step_by(2).collect::<Vec<_>>());
    }
}
