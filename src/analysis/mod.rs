//! Tools that judge games, test suites and other engines.

pub mod annotation;
pub mod judgement;
pub mod perft_diff;
pub mod review;
pub mod solver;
pub mod suite;

use std::time::Duration;

/// How often a search in this process looks for an interruption.
const HEARTBEAT: Duration = Duration::from_millis(100);
