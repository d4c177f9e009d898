//! The scale of `UCI_Elo`.

use std::ops::RangeInclusive;

use khanjar_search::search::Handicap;

/// The ratings of the levels from 1 up, in chess. `docs/strength.md` has the method.
const LEVELS: [usize; 7] = [670, 1090, 1720, 1830, 1990, 2310, 2730];

pub const RANGE: RangeInclusive<usize> = LEVELS[0]..=LEVELS[LEVELS.len() - 1];
pub const DEFAULT: usize = 1500;

pub fn handicap(elo: usize) -> Handicap {
    let upper = LEVELS.partition_point(|&level| level < elo).clamp(1, LEVELS.len() - 1);
    let (low, high) = (LEVELS[upper - 1], LEVELS[upper]);
    Handicap::of_level(upper as f64 + elo.saturating_sub(low) as f64 / (high - low) as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rating_of_a_level_gives_that_level() {
        assert_eq!(LEVELS.map(handicap), [1, 2, 3, 4, 5, 6, 7].map(|level| Handicap::of_level(level.into())));
    }
}
