//! Time management: the soft and the hard limit of one move.

use std::time::Duration;

use super::parameters::*;
use super::request::{Clock, Request};

/// Longer times are taken as this, so that no sum of them overflows.
const FOREVER: Duration = Duration::from_secs(1 << 32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeLimits {
    /// About now no new iteration starts. Only a clock sets it: a fixed time is used in full.
    pub soft: Option<Duration>,
    /// At this the search is aborted.
    pub hard: Option<Duration>,
}

impl TimeLimits {
    pub fn new(request: &Request, is_short_game: bool) -> Self {
        let overhead = request.move_overhead.min(FOREVER);
        let fixed = request.limits.move_time.map(|time| time.saturating_sub(overhead).max(time / 2));
        let (soft, hard) = request.limits.clock.map(|clock| allocate(clock, overhead, is_short_game)).unzip();
        Self { soft, hard: fixed.into_iter().chain(hard).min() }
    }
}

/// The soft and the hard limit for one move on a clock.
fn allocate(clock: Clock, overhead: Duration, is_short_game: bool) -> (Duration, Duration) {
    let moves =
        clock.moves_to_go.unwrap_or_else(|| moves_to_plan_for(clock, is_short_game)).clamp(1, 2 * MOST_MOVES_TO_GO);
    let (remaining, increment) = (clock.remaining.min(FOREVER), clock.increment.min(FOREVER));
    let available = remaining.saturating_sub(overhead + CLOCK_RESERVE).max(remaining / 16);
    // What the overhead takes beyond the increment is set aside for every move to come.
    let overheads = (overhead.saturating_sub(increment) * (moves - 1)).min(available / 2);
    let share = (available - overheads) / moves;
    // The overhead is the worst case, so only a clock that runs low counts on losing it at every move.
    let gain = increment.min(increment.saturating_sub(overhead) + share / 2);
    let base_time = share + gain.mul_f64(INCREMENT_FRACTION);
    let hard = base_time.mul_f64(HARD_LIMIT_SCALE).min(available.mul_f64(MAX_CLOCK_FRACTION));
    (base_time.mul_f64(SOFT_LIMIT_SCALE).min(hard), hard)
}

fn moves_to_plan_for(clock: Clock, is_short_game: bool) -> u32 {
    let (remaining, increment) = (clock.remaining.as_secs_f64(), clock.increment.as_secs_f64());
    let sudden_death = remaining / (remaining + INCREMENTS_AT_HALFWAY * increment).max(f64::MIN_POSITIVE);
    let moves = f64::from(FEWEST_MOVES_TO_GO) + f64::from(MOST_MOVES_TO_GO - FEWEST_MOVES_TO_GO) * sudden_death;
    (moves * if is_short_game { SHORT_GAME_FRACTION } else { 1.0 }).round() as u32
}

/// What one thread has done so far. A node of a large game can take a thousand times as long as one of chess, so
/// nodes alone are no measure.
#[derive(Clone, Copy)]
pub struct SearchProgress {
    pub nodes: u64,
    pub elapsed: Duration,
}

impl SearchProgress {
    /// The most between two looks at the clock and the other threads.
    const BETWEEN_POLLS: Self = Self { nodes: 256, elapsed: Duration::from_micros(250) };
    /// However late a search starts, it is given the lesser of these before it must answer.
    const MINIMUM: Self = Self { nodes: 256, elapsed: Duration::from_millis(2) };

    pub fn nodes_until_poll(self) -> u64 {
        let at_this_rate = self.nodes as f64 * Self::BETWEEN_POLLS.elapsed.div_duration_f64(self.elapsed);
        (at_this_rate as u64).clamp(1, Self::BETWEEN_POLLS.nodes)
    }

    pub fn has_searched_enough_to_move(self) -> bool {
        self.nodes >= Self::MINIMUM.nodes || self.elapsed >= Self::MINIMUM.elapsed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Limits;

    fn time_limits(remaining: u64, increment: u64, moves_to_go: Option<u32>) -> (Duration, Duration) {
        let (remaining, increment) = (Duration::from_millis(remaining), Duration::from_millis(increment));
        allocate(Clock { remaining, increment, moves_to_go }, Duration::from_millis(10), false)
    }

    #[test]
    fn every_clock_leaves_time_in_hand() {
        for remaining in [0, 1, 9, 50, 1_000, 3_600_000, u64::MAX] {
            for increment in [0, 10, 60_000, u64::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                    let (soft, hard) = time_limits(remaining, increment, moves_to_go);
                    assert!(soft <= hard && hard <= Duration::from_millis(remaining).mul_f64(0.75));
                    assert_eq!(soft.is_zero(), remaining == 0);
                }
            }
        }
    }

    #[test]
    fn an_increment_or_a_near_control_allows_more() {
        let plain = time_limits(60_000, 0, None).0;
        assert!(time_limits(60_000, 1_000, None).0 > plain && time_limits(60_000, 0, Some(5)).0 > plain);
    }

    /// The clock after so many moves that each take their base time, and `lag` more.
    fn clock_after(moves: usize, lag: u64, is_short_game: bool) -> Duration {
        let (mut remaining, step) = (Duration::from_secs(2), Duration::from_millis(20));
        for _ in 0..moves {
            let soft = allocate(Clock { remaining, increment: step, moves_to_go: None }, step, is_short_game).0;
            remaining = remaining - soft.div_f64(SOFT_LIMIT_SCALE) - Duration::from_millis(lag) + step;
        }
        remaining
    }

    #[test]
    fn an_overhead_that_is_not_lost_leaves_little_of_the_clock_unspent() {
        assert!(clock_after(40, 0, false) < Duration::from_millis(500));
        assert!(clock_after(20, 0, true) < clock_after(20, 0, false));
    }

    #[test]
    fn a_clock_survives_an_overhead_that_eats_every_increment() {
        assert!(clock_after(200, 20, true) > Duration::from_millis(40));
    }

    #[test]
    fn a_clock_with_an_increment_survives_a_stall_though_every_move_takes_all_it_may() {
        for (overhead, increment) in [(0, 10), (0, 50), (10, 50), (0, 1_000)] {
            let [overhead, increment] = [overhead, increment].map(Duration::from_millis);
            let mut remaining = Duration::from_secs(5);
            for _ in 0..1_000 {
                remaining -= allocate(Clock { remaining, increment, moves_to_go: None }, overhead, true).1;
                assert!(remaining > Duration::from_millis(110), "{remaining:?} with {increment:?}");
                remaining += increment;
            }
        }
    }

    #[test]
    fn slow_nodes_do_not_keep_a_search_from_its_clock() {
        let progress = |nodes, micros| SearchProgress { nodes, elapsed: Duration::from_micros(micros) };
        let waits = [progress(0, 0), progress(9, 0), progress(9_000, 1_000), progress(10, 500), progress(3, 9_000)];
        assert_eq!(waits.map(SearchProgress::nodes_until_poll), [1, 256, 256, 5, 1]);
        assert_eq!(
            [progress(255, 900), progress(256, 0), progress(3, 2_000)].map(SearchProgress::has_searched_enough_to_move),
            [false, true, true]
        );
    }

    #[test]
    fn a_fixed_time_caps_a_clock() {
        let clock = Some(Clock { remaining: Duration::from_secs(600), ..Clock::default() });
        let limits = Limits { move_time: Some(Duration::from_secs(1)), clock, ..Limits::default() };
        assert_eq!(TimeLimits::new(&Request::limited_by(limits), false).hard, Some(Duration::from_secs(1)));
    }
}
