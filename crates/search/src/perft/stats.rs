//! What the last moves of a perft are like.

use std::collections::BTreeMap;

use khanjar_rules::{Move, MoveKind, Position};

use super::error::{PerftError, check_depth};
use super::parallel;

/// Counts over the last move of every sequence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub nodes: u128,
    /// Moves that take a piece off the board.
    pub captures: u128,
    /// Moves that give check or, in a game without check, threaten to capture the last royal piece.
    pub checks: u128,
    pub promotions: u128,
    pub by_kind: BTreeMap<MoveKind, u128>,
}

/// The statistics of the sequences that start with each move. It makes every move, so it is far slower than counting.
pub fn stats(position: &Position, depth: u32, threads: usize) -> Result<Vec<(Move, Stats)>, PerftError> {
    check_depth(depth)?;
    let moves = if depth == 0 { Vec::new() } else { position.legal_moves() };
    let of_move = |&mv: &Move| {
        let mut stats = Stats::default();
        stats.walk(position, mv, depth);
        (mv, stats)
    };
    Ok(parallel::on_threads(threads, || parallel::map(&moves, &of_move))?)
}

impl Stats {
    fn walk(&mut self, position: &Position, mv: Move, depth: u32) {
        let next = position.play(mv);
        if depth > 1 {
            return next.legal_moves().into_iter().for_each(|reply| self.walk(&next, reply, depth - 1));
        }
        self.nodes += 1;
        self.captures += u128::from(position.captured_by(mv, &next).next().is_some());
        self.checks += u128::from(next.in_check());
        self.promotions += u128::from(mv.promotion().is_some());
        *self.by_kind.entry(mv.kind()).or_default() += 1;
    }

    pub fn add(&mut self, other: &Self) {
        self.nodes += other.nodes;
        self.captures += other.captures;
        self.checks += other.checks;
        self.promotions += other.promotions;
        for (&kind, count) in &other.by_kind {
            *self.by_kind.entry(kind).or_default() += count;
        }
    }
}
