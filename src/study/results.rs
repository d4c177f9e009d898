//! Who won the games from the start, how, and after how long.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use khanjar_rules::Reason;

use super::settings::StudySettings;
use super::start_games::{self, GameSummary, LEVELS};
use super::wdl::WdlCounts;
use crate::arena::statistics::{Estimate, Z_95};

/// The games at one depth of search.
#[derive(Clone, Copy, Debug)]
pub struct DepthResults {
    pub nodes: u64,
    pub wdl: WdlCounts,
}

pub struct Results {
    pub all: WdlCounts,
    /// The shallowest first.
    pub levels: [DepthResults; LEVELS],
    /// The commonest first.
    pub endings: Vec<(Reason, WdlCounts)>,
    /// In moves, the shortest first.
    lengths: Vec<usize>,
}

impl Results {
    pub fn of(games: &[GameSummary], settings: &StudySettings) -> Self {
        let levels = std::array::from_fn(|level| DepthResults {
            nodes: start_games::nodes_at(level, settings),
            wdl: WdlCounts::of(games.iter().filter(|game| game.level == level)),
        });
        let reasons: BTreeSet<_> = games.iter().map(|game| game.outcome.reason).collect();
        let ending = |reason| (reason, WdlCounts::of(games.iter().filter(|game| game.outcome.reason == reason)));
        let mut endings: Vec<_> = reasons.into_iter().map(ending).collect();
        endings.sort_by_key(|(_, wdl)| Reverse(wdl.games()));
        let mut lengths: Vec<_> = games.iter().map(|game| game.length).collect();
        lengths.sort_unstable();
        Self { all: WdlCounts::of(games), levels, endings, lengths }
    }

    /// A count over all the games as a mean for one, unless they are too few.
    pub fn per_game(&self, count: u64) -> Option<f64> {
        self.all.is_enough().then(|| count as f64 / self.all.games() as f64)
    }

    pub fn mean_length(&self) -> Option<Estimate> {
        let value = self.per_game(self.lengths.iter().sum::<usize>() as u64)?;
        let games = self.lengths.len() as f64;
        let variance = self.lengths.iter().map(|&length| (length as f64 - value).powi(2)).sum::<f64>() / (games - 1.0);
        let margin = Z_95 * (variance / games).sqrt();
        Some(Estimate { value, low: value - margin, high: value + margin })
    }

    /// The 10th, 50th and 90th.
    pub fn length_percentiles(&self) -> Option<[usize; 3]> {
        self.all.is_enough().then(|| [1, 5, 9].map(|tenths| self.lengths[self.lengths.len() * tenths / 10]))
    }

    pub fn longest(&self) -> usize {
        self.lengths.last().copied().unwrap_or(0)
    }

    /// The share of the games in each run of `width` lengths, from zero up.
    pub fn length_shares(&self, width: usize) -> Vec<f64> {
        let mut counts = vec![0; self.longest() / width + 1];
        self.lengths.iter().for_each(|length| counts[length / width] += 1);
        counts.into_iter().filter_map(|count| self.per_game(count)).collect()
    }
}
