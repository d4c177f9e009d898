//! What a game tells its network beyond where the pieces stand.

use std::hint::select_unpredictable;

/// Facts about attacks that bear on one side, such as "the enemy queen has a safe check". A network learns them
/// only slowly from the squares.
///
/// A game numbers its features from 0. They are inputs of networks, so a number keeps its meaning for good.
#[derive(Clone, Copy)]
pub struct ThreatFeatures {
    indices: [u16; Self::CAPACITY],
    count: usize,
}

impl ThreatFeatures {
    /// Far more than a hand-written game reaches. On a board from an editor that has more, the list starts again.
    pub const CAPACITY: usize = 64;
    pub const NONE: Self = Self { indices: [0; _], count: 0 };

    #[inline(always)]
    pub fn add(&mut self, feature: usize) {
        self.add_if(true, feature);
    }

    /// Without a branch, as the conditions are hard to predict.
    #[inline(always)]
    pub fn add_if(&mut self, holds: bool, feature: usize) {
        self.indices[self.count % Self::CAPACITY] = feature as u16;
        self.count += usize::from(holds);
    }

    /// For a game that may have more than there is room for. The first ones stay.
    #[inline(always)]
    pub fn push(&mut self, feature: usize) {
        self.push_if(true, feature);
    }

    #[inline(always)]
    pub fn push_if(&mut self, holds: bool, feature: usize) {
        self.add_if(holds & (self.count < Self::CAPACITY - 1), feature);
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn indices(&self) -> &[u16] {
        &self.indices[..self.count % Self::CAPACITY]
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
        (0..134).for_each(|feature| features.add_if(feature % 2 == 1, feature));
        assert_eq!(features.indices(), [129, 131, 133]);
    }
}
