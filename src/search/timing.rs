//! How long one move may take.

use std::time::Duration;

use super::tuning::{HARD_TIME_SHARES, INCREMENT_SHARE, MOST_OF_CLOCK, PLANNED_MOVES, SOFT_TIME_SHARE};
use super::{Clock, Request};

/// Longer times are taken as this, so that no sum of them overflows.
const FOREVER: Duration = Duration::from_secs(1 << 32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    /// About now no new iteration starts. Only a clock sets it: a fixed time is used in full.
    pub soft: Option<Duration>,
    /// At this the search is broken off.
    pub hard: Option<Duration>,
}

impl Budget {
    pub fn new(request: &Request) -> Self {
        let overhead = request.move_overhead.min(FOREVER);
        let fixed = request.limits.move_time.map(|time| time.saturating_sub(overhead).max(time / 2));
        let (soft, hard) = request.limits.clock.map(|clock| share_of(clock, overhead)).unzip();
        Self { soft, hard: fixed.into_iter().chain(hard).min() }
    }
}

/// The soft and the hard limit for one move on a clock.
fn share_of(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let moves = clock.moves_to_go.map_or(PLANNED_MOVES, |moves| moves.clamp(1, 2 * PLANNED_MOVES));
    let (remaining, increment) = (clock.remaining.min(FOREVER), clock.increment.min(FOREVER));
    let at_hand = remaining.saturating_sub(overhead).max(remaining / 8);
    // What the overhead takes beyond the increment is set aside for every move to come.
    let reserve = (overhead.saturating_sub(increment) * (moves - 1)).min(at_hand / 2);
    let share = (at_hand - reserve) / moves + increment.saturating_sub(overhead).mul_f64(INCREMENT_SHARE);
    let hard = share.mul_f64(HARD_TIME_SHARES).min(at_hand.mul_f64(MOST_OF_CLOCK));
    (share.mul_f64(SOFT_TIME_SHARE).min(hard), hard)
}

/// What one thread has done so far. A node of a large game can take a thousand times as long as one of chess, so
/// nodes alone are no measure.
#[derive(Clone, Copy)]
pub struct Effort {
    pub nodes: u64,
    pub elapsed: Duration,
}

impl Effort {
    /// The most between two looks at the clock and the other threads.
    const BETWEEN_POLLS: Self = Self { nodes: 256, elapsed: Duration::from_micros(250) };
    /// However late a search starts, it is given the lesser of these before it must answer.
    const FIRST_LOOK: Self = Self { nodes: 256, elapsed: Duration::from_millis(2) };

    pub fn nodes_until_poll(self) -> u64 {
        let at_this_rate = self.nodes as f64 * Self::BETWEEN_POLLS.elapsed.div_duration_f64(self.elapsed);
        (at_this_rate as u64).clamp(1, Self::BETWEEN_POLLS.nodes)
    }

    pub fn has_had_a_look(self) -> bool {
        self.nodes >= Self::FIRST_LOOK.nodes || self.elapsed >= Self::FIRST_LOOK.elapsed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Limits;

    fn budget(remaining: u64, increment: u64, moves_to_go: Option<u32>) -> (Duration, Duration) {
        let (remaining, increment) = (Duration::from_millis(remaining), Duration::from_millis(increment));
        share_of(Clock { remaining, increment, moves_to_go }, Duration::from_millis(10))
    }

    #[test]
    fn every_clock_leaves_time_in_hand() {
        for remaining in [0, 1, 9, 50, 1_000, 3_600_000, u64::MAX] {
            for increment in [0, 10, 60_000, u64::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                    let (soft, hard) = budget(remaining, increment, moves_to_go);
                    assert!(soft <= hard && hard <= Duration::from_millis(remaining).mul_f64(0.75));
                    assert_eq!(soft.is_zero(), remaining == 0);
                }
            }
        }
    }

    #[test]
    fn an_increment_or_a_near_control_allows_more() {
        let plain = budget(60_000, 0, None).0;
        assert!(budget(60_000, 1_000, None).0 > plain && budget(60_000, 0, Some(5)).0 > plain);
    }

    #[test]
    fn an_increment_that_the_overhead_eats_is_not_spent() {
        assert_eq!(budget(100, 10, Some(20)).0, Duration::from_micros(90_000 / 20).mul_f64(SOFT_TIME_SHARE));
    }

    #[test]
    fn slow_nodes_do_not_keep_a_search_from_its_clock() {
        let effort = |nodes, micros| Effort { nodes, elapsed: Duration::from_micros(micros) };
        let waits = [effort(0, 0), effort(9, 0), effort(9_000, 1_000), effort(10, 500), effort(3, 9_000)];
        assert_eq!(waits.map(Effort::nodes_until_poll), [1, 256, 256, 5, 1]);
        assert_eq!(
            [effort(255, 900), effort(256, 0), effort(3, 2_000)].map(Effort::has_had_a_look),
            [false, true, true]
        );
    }

    #[test]
    fn a_fixed_time_caps_a_clock() {
        let clock = Some(Clock { remaining: Duration::from_secs(600), ..Clock::default() });
        let limits = Limits { move_time: Some(Duration::from_secs(1)), clock, ..Limits::default() };
        assert_eq!(Budget::new(&Request::limited_by(limits)).hard, Some(Duration::from_secs(1)));
    }
}
