//! Levels of play, from one that a beginner can beat to full strength.

use std::fmt;
use std::ops::RangeInclusive;

use super::request::{Noise, Request};

/// How well the engine plays. The highest level is no handicap at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skill(u8);

/// What holds a level back. None of it depends on time, so a level is as strong on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handicap {
    /// In chess, on the scale that `docs/strength.md` describes.
    elo: u32,
    depth: u32,
    nodes: u64,
    /// The most centipawns that one move may throw away.
    blunder: i32,
}

/// Every level but the highest.
const HANDICAPS: [Handicap; 7] = [
    Handicap { elo: 500, depth: 1, nodes: 1_000, blunder: 1_200 },
    Handicap { elo: 900, depth: 1, nodes: 1_000, blunder: 350 },
    Handicap { elo: 1300, depth: 2, nodes: 1_200, blunder: 100 },
    Handicap { elo: 1700, depth: 3, nodes: 1_500, blunder: 40 },
    Handicap { elo: 2100, depth: 6, nodes: 4_000, blunder: 15 },
    Handicap { elo: 2400, depth: 9, nodes: 12_000, blunder: 5 },
    Handicap { elo: 2700, depth: 14, nodes: 40_000, blunder: 2 },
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
    /// The ratings from the lowest level to the highest that has a handicap.
    pub const ELO_RANGE: RangeInclusive<u32> = HANDICAPS[0].elo..=HANDICAPS[HANDICAPS.len() - 1].elo;

    /// Interpolates geometrically between the two levels round a rating.
    pub fn of_elo(elo: u32) -> Self {
        let upper = HANDICAPS.partition_point(|level| level.elo < elo).clamp(1, HANDICAPS.len() - 1);
        let (low, high) = (HANDICAPS[upper - 1], HANDICAPS[upper]);
        let share = (f64::from(elo.saturating_sub(low.elo)) / f64::from(high.elo - low.elo)).min(1.0);
        let between = |low: f64, high: f64| (low * (high / low).powf(share)).round();
        Self {
            elo,
            depth: between(low.depth.into(), high.depth.into()) as u32,
            nodes: between(low.nodes as f64, high.nodes as f64) as u64,
            blunder: between(low.blunder.into(), high.blunder.into()) as i32,
        }
    }

    /// Holds a search back. Limits that are tighter already, and noise that is louder, stay.
    pub fn apply(self, request: &mut Request, seed: u64) {
        let (Self { depth, nodes, blunder, .. }, limits) = (self, &mut request.limits);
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
    fn a_rating_meets_each_level_and_a_higher_one_never_plays_worse() {
        assert_eq!(HANDICAPS.map(|level| Handicap::of_elo(level.elo)), HANDICAPS);
        for [low, high] in Handicap::ELO_RANGE.map(|elo| [elo, elo + 1].map(Handicap::of_elo)) {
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
