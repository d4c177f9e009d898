//! Counting sequences of legal moves.

mod counter;
mod error;
mod parallel;
mod stats;
mod table;

use std::sync::atomic::{AtomicBool, Ordering};

use counter::Counter;
use error::check_depth;
pub use error::{MAX_DEPTH, PerftError};
use khanjar_rules::{Move, Position, with_rules};
pub use stats::{Stats, stats};
use table::PerftTable;

use crate::cpu::Cpu;

#[derive(Clone, Debug)]
pub struct PerftOptions {
    pub threads: usize,
    /// No table if 0.
    pub hash_mb: usize,
    /// Whether the last moves are counted without being made.
    pub bulk: bool,
}

impl Default for PerftOptions {
    fn default() -> Self {
        Self { threads: 1, hash_mb: 0, bulk: true }
    }
}

/// The number of sequences of `depth` legal moves.
pub fn count(position: &Position, depth: u32, options: &PerftOptions) -> Result<u128, PerftError> {
    Ok(total(depth, &divide(position, depth, options, &AtomicBool::new(false))?))
}

/// The whole of what [`divide`] found at `depth`.
pub fn total(depth: u32, parts: &[(Move, u128)]) -> u128 {
    if depth == 0 { 1 } else { parts.iter().map(|(_, count)| count).sum() }
}

/// The number of sequences of `depth` legal moves that start with each move.
pub fn divide(
    position: &Position,
    depth: u32,
    options: &PerftOptions,
    stop: &AtomicBool,
) -> Result<Vec<(Move, u128)>, PerftError> {
    check_depth(depth)?;
    let table = (options.hash_mb > 0).then(|| PerftTable::new(options.hash_mb)).transpose()?;
    let moves = if depth == 0 { Vec::new() } else { position.legal_moves() };
    if depth <= 1 && options.threads == 1 {
        // Starting a thread would take far longer than this.
        return Ok(moves.into_iter().map(|mv| (mv, 1)).collect());
    }
    let (cpu, bulk, table) = (Cpu::current(), options.bulk, table.as_ref());
    let counts = parallel::on_threads(options.threads, || {
        with_rules!(position, |game, state| Counter { game, cpu, bulk, table, stop }.after_each(state, &moves, depth))
    })?;
    if stop.load(Ordering::Relaxed) { Err(PerftError::Stopped) } else { Ok(moves.into_iter().zip(counts).collect()) }
}
