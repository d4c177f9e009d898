//! When a training run turns from self-play to fitting.
//!
//! A fit costs more the more positions there are, so each generation plays until they have grown by a fixed part.
//! The last one plays for as long as still leaves time to learn from its games.

use std::time::Duration;

const GROWTH: f64 = 0.6;
/// Fewer new positions are not worth a fit.
const MIN_NEW_POSITIONS: u64 = 300_000;
/// Until a fit has been timed, a generation plays for at most this part of the whole time.
const FIRST_GENERATION_SHARE: f64 = 0.3;
/// The time of a gating match, as a part of the time that its generation has played.
const GATING_SHARE: f64 = 0.08;

/// Times count from the start of the run.
pub struct GenerationSchedule {
    end: Duration,
    generation_start: Duration,
    positions_wanted: u64,
    /// The seconds of a fit for each position.
    fit_cost: Option<f64>,
}

impl GenerationSchedule {
    pub fn new(end: Duration) -> Self {
        Self { end, generation_start: Duration::ZERO, positions_wanted: 0, fit_cost: None }
    }

    pub fn start_generation(&mut self, now: Duration, positions: u64) {
        self.generation_start = now;
        self.positions_wanted = positions + ((positions as f64 * GROWTH) as u64).max(MIN_NEW_POSITIONS);
    }

    pub fn record_fit(&mut self, time: Duration, positions: u64) {
        self.fit_cost = Some(time.as_secs_f64() / positions.max(1) as f64);
    }

    pub fn is_fit_due(&self, now: Duration, positions: u64) -> bool {
        let has_grown = positions >= self.positions_wanted;
        if self.fit_cost.is_none() {
            return has_grown || now >= self.end.mul_f64(FIRST_GENERATION_SHARE);
        }
        let spare = self.end.saturating_sub(now + self.fit_time(positions) + self.gating_time(now));
        // A next generation that would be shorter than this one is better spent on this one.
        spare.is_zero() || (has_grown && spare > now - self.generation_start + self.fit_time(positions))
    }

    /// For a generation that played until `played`.
    pub fn gating_time(&self, played: Duration) -> Duration {
        (played - self.generation_start).mul_f64(GATING_SHARE)
    }

    /// Whether another generation would spend more of its time fitting than playing.
    pub fn is_over(&self, now: Duration, positions: u64) -> bool {
        now + 2 * self.fit_time(positions) >= self.end
    }

    fn fit_time(&self, positions: u64) -> Duration {
        Duration::from_secs_f64(self.fit_cost.unwrap_or(0.0) * positions as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The positions at each fit, and the second at which the run ends.
    fn simulate(minutes: u64, positions_a_second: u64, mut positions: u64) -> (Vec<u64>, u64) {
        let mut schedule = GenerationSchedule::new(Duration::from_secs(60 * minutes));
        let (mut now, mut fits) = (Duration::ZERO, Vec::new());
        while fits.is_empty() || !schedule.is_over(now, positions) {
            schedule.start_generation(now, positions);
            while !schedule.is_fit_due(now, positions) {
                now += Duration::from_secs(1);
                positions += positions_a_second;
            }
            let fit = Duration::from_micros(10 * positions);
            schedule.record_fit(fit, positions);
            now += fit + schedule.gating_time(now);
            fits.push(positions);
        }
        (fits, now.as_secs())
    }

    #[test]
    fn a_run_uses_its_time_in_generations_that_grow() {
        let (fits, end) = simulate(30, 5_000, 0);
        assert!((1_795..=1_805).contains(&end), "{end}");
        assert_eq!(fits[..3], [300_000, 600_000, 960_000]);
        assert!(fits.windows(2).all(|pair| pair[1] * 10 >= pair[0] * 16), "{fits:?}");
    }

    #[test]
    fn a_slow_game_and_a_resumed_run_end_on_time_too() {
        for (speed, known) in [(20, 0), (5_000, 10_000_000)] {
            let (fits, end) = simulate(10, speed, known);
            assert!(fits.len() == 2 && (595..=605).contains(&end), "{fits:?} {end}");
        }
    }
}
