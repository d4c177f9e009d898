//! How long the engines of a match may think.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use khanjar_search::search::{Clock, Limits};

/// Longer than any game, and short enough that no sum of times overflows.
const MAX_SECONDS: f64 = 1e8;

/// What ends each search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchLimit {
    Clock(TimeControl),
    MoveTime(Duration),
    Nodes(u64),
    Depth(u32),
}

impl SearchLimit {
    pub fn time_control(self) -> Option<TimeControl> {
        if let Self::Clock(control) = self { Some(control) } else { None }
    }

    /// For a search in this process. A clock is taken as full.
    pub fn limits(self) -> Limits {
        let mut limits = Limits::default();
        match self {
            Self::Clock(control) => limits.clock = Some(control.clock(control.base, 0)),
            Self::MoveTime(time) => limits.move_time = Some(time),
            Self::Nodes(nodes) => limits.nodes = Some(nodes),
            Self::Depth(depth) => limits.depth = Some(depth),
        }
        limits
    }
}

/// Written as the flag that sets it and its value, such as `nodes=1000`.
impl FromStr for SearchLimit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const COUNT: &str = "write a whole number above zero";
        match text.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
            Some(("tc", clock)) => clock.parse().map(Self::Clock),
            Some(("movetime", time)) => parse_some_seconds(time).map(Self::MoveTime),
            Some(("nodes", nodes)) => nodes.parse().ok().filter(|&nodes| nodes > 0).map(Self::Nodes).ok_or(COUNT),
            Some(("depth", depth)) => depth.parse().ok().filter(|&depth| depth > 0).map(Self::Depth).ok_or(COUNT),
            _ => Err("write tc, movetime, nodes or depth and a value, as in 2:tc=5+0.05 or 3:nodes=1000"),
        }
    }
}

impl fmt::Display for SearchLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clock(control) => control.fmt(f),
            Self::MoveTime(time) => write!(f, "{} s a move", time.as_secs_f64()),
            Self::Nodes(nodes) => write!(f, "{nodes} nodes"),
            Self::Depth(depth) => write!(f, "depth {depth}"),
        }
    }
}

/// Written `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The moves after which `base` is added again.
    pub moves: Option<u32>,
    pub base: Duration,
    pub increment: Duration,
}

impl TimeControl {
    /// The clock of a side that has made `moves_made` moves, those of the opening included.
    pub fn clock(self, remaining: Duration, moves_made: usize) -> Clock {
        let moves_to_go = self.moves.map(|moves| moves - (moves_made % moves as usize) as u32);
        Clock { remaining, increment: self.increment, moves_to_go }
    }

    /// The time left after a move that took `spent` of `clock`.
    pub fn after_move(self, clock: Clock, spent: Duration) -> Duration {
        let new_period = if clock.moves_to_go == Some(1) { self.base } else { Duration::ZERO };
        clock.remaining.saturating_sub(spent) + self.increment + new_period
    }

    fn read(text: &str) -> Option<Self> {
        let (moves, text) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.parse().ok().filter(|&moves| moves > 0)?), rest),
            None => (None, text),
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
        let base = parse_seconds(minutes).ok()? * 60 + parse_seconds(seconds).ok()?;
        (!base.is_zero()).then_some(Self { moves, base, increment: parse_seconds(increment).ok()? })
    }
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::read(text).ok_or("write seconds above zero and an increment, as in 10+0.1, 2:30 or 40/60")
    }
}

/// As PGN's `TimeControl` tag has it.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.moves.map_or_else(String::new, |moves| format!("{moves}/"));
        write!(f, "{moves}{}", self.base.as_secs_f64())?;
        if self.increment.is_zero() { Ok(()) } else { write!(f, "+{}", self.increment.as_secs_f64()) }
    }
}

/// Reads a number of seconds, such as `0.25`.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds, as in 0.5")
}

pub fn parse_some_seconds(text: &str) -> Result<Duration, &'static str> {
    Some(parse_seconds(text)?).filter(|time| !time.is_zero()).ok_or("the time must be above zero")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_and_written() {
        for (text, tag) in [("10+0.1", "10+0.1"), ("0.1+0.002", "0.1+0.002"), ("2:30", "150"), ("40/1:00+0", "40/60")] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), tag);
        }
        for text in ["", "0", "0+1", "-1", "1+-1", "0/60", "inf", "nan", "1e99", "1,5", "10+", "1:2:3"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_period_ends_with_its_last_move() {
        let control: TimeControl = "2/10+1".parse().unwrap();
        let seconds = Duration::from_secs;
        let left = [0, 1, 2].map(|made| control.after_move(control.clock(seconds(5), made), seconds(3)));
        assert_eq!(left, [3, 13, 3].map(seconds));
    }
}
