//! The score between two players, from the tags of their games. These may come in any order and from several runs.

use std::collections::{BTreeMap, HashSet};
use std::iter::Sum;

use khanjar_rules::board::Color;
use khanjar_rules::notation::pgn::Tags;

use super::pairing::{ForeignGame, GameScore, PairKey, Unpaired};
use super::scoresheet::{REASON, Round, STAKES};
use super::statistics::Pentanomial;

/// A player's losses, draws and wins, so indexed by half-points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameResults(pub [u64; 3]);

impl GameResults {
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    pub fn points(self) -> f64 {
        self.0[2] as f64 + self.0[1] as f64 / 2.0
    }

    /// The opponent's.
    pub fn reversed(self) -> Self {
        let [losses, draws, wins] = self.0;
        Self([wins, draws, losses])
    }
}

impl Sum for GameResults {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |total, part| Self([0, 1, 2].map(|index| total.0[index] + part.0[index])))
    }
}

/// All from the side of the first player.
#[derive(Clone, Debug, Default)]
pub struct Standings {
    pub results: GameResults,
    pub pairs: Pentanomial,
    /// By the reason of the ending.
    pub endings: BTreeMap<String, GameResults>,
    /// The balance, if any game was played for stakes.
    pub stakes: Option<i64>,
    /// Games that were left out for having the seed and round of another.
    pub repeated: u64,
    played: HashSet<(u64, Round)>,
    unpaired: Unpaired,
    /// The games of other programs since the last [`end_file`](Self::end_file).
    foreign: Vec<ForeignGame>,
}

impl Standings {
    pub fn has(&self, seed: u64, round: Round) -> bool {
        self.played.contains(&(seed, round))
    }

    pub fn add(&mut self, tags: &Tags, first_is_white: bool, whites_half_points: usize) {
        let place = Round::in_tags(tags);
        if place.is_some_and(|place| !self.played.insert(place)) {
            self.repeated += 1;
            return;
        }

        let (color, half_points) =
            if first_is_white { (Color::White, whites_half_points) } else { (Color::Black, 2 - whites_half_points) };
        let reason = tags.get(REASON).or(tags.get("Termination")).unwrap_or("not recorded");
        self.results.0[half_points] += 1;
        self.endings.entry(reason.to_owned()).or_default().0[half_points] += 1;
        if let Some(whites) = tags.get(STAKES).and_then(|balance| balance.parse::<i64>().ok()) {
            let balance = self.stakes.get_or_insert(0);
            *balance = balance.saturating_add(whites.saturating_mul(color.sign().into()));
        }

        let score = GameScore { color, half_points };
        if let Some((seed, round)) = place {
            let pair = self.unpaired.add(PairKey::Ours { seed, pair: round.pair }, score);
            pair.into_iter().for_each(|half_points| self.pairs.add(half_points));
        } else {
            self.foreign.push(ForeignGame::new(tags, score));
        }
    }

    /// Pairs the games of other programs that have been added.
    pub fn end_file(&mut self) {
        let pairs = self.unpaired.add_file(std::mem::take(&mut self.foreign));
        pairs.into_iter().for_each(|half_points| self.pairs.add(half_points));
    }

    /// The results of the games that have no partner.
    pub fn unpaired(&self) -> GameResults {
        let mut results = GameResults::default();
        self.unpaired.half_points().for_each(|half_points| results.0[half_points] += 1);
        results
    }
}
