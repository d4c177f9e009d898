//! Wins, draws and losses in independent games, and their intervals.

use super::settings::MIN_GAMES;
use super::start_games::GameSummary;
use crate::arena::statistics::{Estimate, Z_95};

/// Results as the first player sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WdlCounts {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl WdlCounts {
    pub fn of<'a>(games: impl IntoIterator<Item = &'a GameSummary>) -> Self {
        let mut wdl = Self::default();
        for game in games {
            match game.outcome.winner {
                Some(winner) if winner == game.first_player => wdl.wins += 1,
                Some(_) => wdl.losses += 1,
                None => wdl.draws += 1,
            }
        }
        wdl
    }

    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn is_enough(&self) -> bool {
        self.games() >= MIN_GAMES
    }

    /// The share of the points, unless the games are too few.
    pub fn score(&self) -> Option<Estimate> {
        let (games, draws) = (self.games() as f64, self.draws as f64);
        let points = self.wins as f64 + draws / 2.0;
        // Draws make results scatter less than tosses of a coin. Two more wins and losses keep a run of draws
        // from seeming to settle the matter.
        let padded = (points + 2.0) / (games + 4.0);
        let variance_ratio = 1.0 - draws / (games + 4.0) / (4.0 * padded * (1.0 - padded));
        self.is_enough().then(|| wilson(points / games, games / variance_ratio))
    }

    pub fn draw_rate(&self) -> Option<Estimate> {
        self.is_enough().then(|| wilson(self.draws as f64 / self.games() as f64, self.games() as f64))
    }
}

/// Wilson's interval for a share of some trials, which holds near 0 and 1 as well.
fn wilson(value: f64, trials: f64) -> Estimate {
    let shrinkage = Z_95 * Z_95 / trials;
    let middle = (value + shrinkage / 2.0) / (1.0 + shrinkage);
    let margin = (shrinkage * (value * (1.0 - value) + shrinkage / 4.0)).sqrt() / (1.0 + shrinkage);
    Estimate { value, low: (middle - margin).max(0.0), high: (middle + margin).min(1.0) }
}

/// The change between two independent estimates, by Newcombe's rule for intervals that may be lopsided.
pub fn difference(old: Estimate, new: Estimate) -> Estimate {
    let value = new.value - old.value;
    let below = (new.value - new.low).hypot(old.high - old.value);
    let above = (new.high - new.value).hypot(old.value - old.low);
    Estimate { value, low: value - below, high: value + above }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn percents(estimate: Estimate) -> [f64; 2] {
        [estimate.low, estimate.high].map(|share| (share * 1000.0).round() / 10.0)
    }

    #[test]
    fn worked_values() {
        let half = WdlCounts { wins: 25, draws: 50, losses: 25 };
        assert_eq!(percents(half.draw_rate().unwrap()), [40.4, 59.6]);
        assert_eq!(percents(half.score().unwrap()), [43.0, 57.0]);
        let sweep = WdlCounts { wins: 0, draws: 0, losses: 40 };
        assert_eq!(percents(sweep.score().unwrap()), [0.0, 8.8]);
        assert_eq!(percents(difference(sweep.draw_rate().unwrap(), half.draw_rate().unwrap())), [37.0, 59.6]);
    }

    #[test]
    fn few_games_give_no_figure_and_draws_alone_no_certainty() {
        let few = WdlCounts { wins: MIN_GAMES - 1, draws: 0, losses: 0 };
        assert_eq!((few.score(), few.draw_rate()), (None, None));
        assert_eq!(percents(WdlCounts { wins: 0, draws: 40, losses: 0 }.score().unwrap()), [45.3, 54.7]);
    }

    #[test]
    fn nineteen_intervals_in_twenty_hold_the_true_score() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for (win, draw) in [(0.45, 0.15), (0.15, 0.8), (0.85, 0.1)] {
            let holds = |_: &usize| {
                let mut wdl = WdlCounts::default();
                for _ in 0..200 {
                    match rng.random::<f64>() {
                        roll if roll < win => wdl.wins += 1,
                        roll if roll < win + draw => wdl.draws += 1,
                        _ => wdl.losses += 1,
                    }
                }
                wdl.score().is_some_and(|score| (score.low..score.high).contains(&(win + draw / 2.0)))
            };
            let held = (0..1000).filter(holds).count();
            assert!((930..=975).contains(&held), "{held} of 1000 at {win}, {draw}");
        }
    }
}
