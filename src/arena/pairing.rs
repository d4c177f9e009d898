//! Finding the two games of each pair, which share an opening and have the colours swapped.

use std::collections::{HashMap, HashSet, VecDeque};

use khanjar_rules::board::Color;
use khanjar_rules::notation::pgn::Tags;

/// What the two games of a pair have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PairKey {
    Ours { seed: u64, pair: u64 },
    Foreign { start: Option<String>, round: Option<u64>, subround: Option<u64> },
}

/// A game from the side of the first player.
#[derive(Clone, Copy, Debug)]
pub struct GameScore {
    pub color: Color,
    pub half_points: usize,
}

/// The games whose partner has not come.
#[derive(Clone, Debug, Default)]
pub struct Unpaired(HashMap<(PairKey, Color), VecDeque<usize>>);

impl Unpaired {
    /// The half-points of the pair that this game completes, if it does.
    pub fn add(&mut self, key: PairKey, GameScore { color, half_points }: GameScore) -> Option<usize> {
        let partner = self.0.get_mut(&(key.clone(), !color)).and_then(VecDeque::pop_front);
        if partner.is_none() {
            self.0.entry((key, color)).or_default().push_back(half_points);
        }
        Some(partner? + half_points)
    }

    pub fn half_points(&self) -> impl Iterator<Item = usize> {
        self.0.values().flatten().copied()
    }

    /// Adds all the games of one file of another program, and returns the half-points of each pair that they complete.
    ///
    /// Such a file is in the order in which the games ended. Its rounds either name pairs, as those of fastchess do,
    /// or count games; only the whole file shows which. Without numbers, games pair in turn.
    pub fn add_file(&mut self, games: Vec<ForeignGame>) -> Vec<usize> {
        let seen: HashSet<_> = games.iter().map(|game| (game.round, game.score.color)).collect();
        let rounds_are_pairs = seen.iter().any(|&(round, color)| round.is_some() && seen.contains(&(round, !color)));
        let pair_of = |game_number: u64| game_number.div_ceil(2);

        let mut own = Self::default();
        let mut add = |ForeignGame { start, round, subround, score }| {
            let round = if rounds_are_pairs { round } else { round.map(pair_of) };
            own.add(PairKey::Foreign { start, round, subround: subround.map(pair_of) }, score)
        };
        let mut pairs: Vec<_> = games.into_iter().filter_map(&mut add).collect();
        // Only what is left over looks for a partner in the other files.
        for ((key, color), left) in own.0 {
            pairs.extend(
                left.into_iter().filter_map(|half_points| self.add(key.clone(), GameScore { color, half_points })),
            );
        }
        pairs
    }
}

/// A game that another program wrote.
#[derive(Clone, Debug)]
pub struct ForeignGame {
    start: Option<String>,
    /// The two numbers of a `Round` such as `3.2`.
    round: Option<u64>,
    subround: Option<u64>,
    score: GameScore,
}

impl ForeignGame {
    pub fn new(tags: &Tags, score: GameScore) -> Self {
        let mut numbers = tags.get("Round").unwrap_or_default().split('.').map(|number| number.trim().parse().ok());
        let start = tags.get("FEN").map(str::to_owned);
        Self { start, round: numbers.next().flatten(), subround: numbers.next().flatten(), score }
    }
}
