//! Levels of play, from one that a beginner can beat to full strength.

use std::fmt;

use super::request::{Noise, Request};

/// How well the engine plays. The highest level is no handicap at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skill(u8);

/// What holds a level back. None of it depends on time, so a level is as strong on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handicap {
    depth: u32,
    nodes: u64,
    /// The most centipawns that one move may throw away.
    blunder: i32,
}

/// Every level but the highest.
const HANDICAPS: [Handicap; 7] = [
    Handicap { depth: 1, nodes: 1_000, blunder: 1_200 },
    Handicap { depth: 1, nodes: 1_000, blunder: 350 },
    Handicap { depth: 2, nodes: 1_200, blunder: 100 },
    Handicap { depth: 3, nodes: 1_500, blunder: 40 },
    Handicap { depth: 6, nodes: 4_000, blunder: 15 },
    Handicap { depth: 9, nodes: 12_000, blunder: 5 },
    Handicap { depth: 14, nodes: 40_000, blunder: 2 },
];

impl Skill {
    pub const MIN: Self = Self(1);
    pub const MAX: Self = Self(HANDICAPS.len() as u8 + 1);

    /// The skill of a level from that of [`MIN`](Self::MIN) to that of [`MAX`](Self::MAX).
    pub fn new(level: u8) -> Option<Self> {
        Some(Self(level)).filter(|skill| (Self::MIN..=Self::MAX).contains(skill))
    }

    pub const fn level(self) -> u8 {
        self.0
    }

    pub fn apply(self, request: &mut Request, seed: u64) {
        HANDICAPS.get(usize::from(self.0 - 1)).inspect(|handicap| handicap.apply(request, seed));
    }
}

impl Handicap {
    /// Interpolates geometrically between the levels that have one, for a `level` such as 2.5.
    pub fn of_level(level: f64) -> Self {
        let upper = (level as usize).clamp(1, HANDICAPS.len() - 1);
        let (low, high, share) = (HANDICAPS[upper - 1], HANDICAPS[upper], (level - upper as f64).clamp(0.0, 1.0));
        let between = |low: f64, high: f64| (low * (high / low).powf(share)).round();
        Self {
            depth: between(low.depth.into(), high.depth.into()) as u32,
            nodes: between(low.nodes as f64, high.nodes as f64) as u64,
            blunder: between(low.blunder.into(), high.blunder.into()) as i32,
        }
    }

    /// Holds a search back. Limits that are tighter already, and noise that is louder, stay.
    pub fn apply(self, request: &mut Request, seed: u64) {
        let (Self { depth, nodes, blunder }, limits) = (self, &mut request.limits);
        limits.depth = Some(limits.depth.map_or(depth, |asked| asked.min(depth)));
        limits.nodes = Some(limits.nodes.map_or(nodes, |asked| asked.min(nodes)));
        let centipawns = request.noise.map_or(blunder, |asked| asked.centipawns.max(blunder));
        request.noise = Some(Noise { centipawns, seed });
    }
}

impl Default for Skill {
    fn default() -> Self {
        Self::MAX
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Limits;

    fn applied(skill: Skill, limits: Limits) -> Request {
        let mut request = Request::limited_by(limits);
        skill.apply(&mut request, 7);
        request
    }

    #[test]
    fn only_the_listed_levels_exist() {
        assert_eq!([0, 1, 8, 9].map(Skill::new), [None, Some(Skill::MIN), Some(Skill::MAX), None]);
    }

    #[test]
    fn the_highest_level_changes_nothing() {
        let request = applied(Skill::MAX, Limits::default());
        assert_eq!((request.limits, request.noise), (Limits::default(), None));
    }

    #[test]
    fn interpolation_meets_each_level_and_never_falls() {
        assert_eq!([1, 2, 3, 4, 5, 6, 7].map(|level| Handicap::of_level(level.into())), HANDICAPS);
        for [low, high] in (0..80).map(|tenths| [tenths, tenths + 1].map(|it| Handicap::of_level(f64::from(it) / 10.0)))
        {
            assert!(low.depth <= high.depth && low.nodes <= high.nodes && low.blunder >= high.blunder, "{low:?}");
        }
    }

    #[test]
    fn the_tighter_limit_wins() {
        let request = applied(Skill::MIN, Limits { depth: Some(20), nodes: Some(5), ..Limits::default() });
        assert_eq!((request.limits.depth, request.limits.nodes), (Some(1), Some(5)));
        assert_eq!(request.noise.map(|noise| noise.seed), Some(7));
    }
}
