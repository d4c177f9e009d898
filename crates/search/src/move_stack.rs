//! The move lists of all the nodes of the current line.

use khanjar_rules::board::Square;
use khanjar_rules::{GenType, Move, MoveSink, Rules};

use crate::cpu::Cpu;
use crate::multiversion;
use crate::resources::{ResourceError, try_with_capacity};

/// A destination that no move has. It marks an entry whose other bits are an index into the wide moves.
const WIDE: i64 = (1 << Square::BITS) - 1;

/// A move with its score in the bits above it, so that the best is simply the greatest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ScoredMove(pub i64);

impl ScoredMove {
    pub const MOVE_MASK: i64 = (1 << Move::BITS) - 1;
    pub const HIGHEST: i32 = (1 << (63 - Move::BITS)) - 1;

    /// Gives a score to an entry that has none yet.
    #[inline(always)]
    pub fn with_score(self, score: i32) -> Self {
        Self(i64::from(score) << Move::BITS | self.0)
    }
}

/// The [wide](Move::is_wide) moves, which leave no room for a score. Each is with the start of the list that holds it.
#[derive(Default)]
pub struct WideMoves(Vec<(Move, usize)>);

impl WideMoves {
    /// The move of an entry of the stack.
    #[inline(always)]
    pub fn move_of<G: Rules>(&self, entry: ScoredMove) -> Move {
        if G::HAS_WIDE_MOVES && entry.0 & WIDE == WIDE {
            self.0[((entry.0 & ScoredMove::MOVE_MASK) >> Square::BITS) as usize].0
        } else {
            Move::from_bits(entry.0 as u64)
        }
    }
}

/// The waiting moves of every position on the current line. It outlives a search, so a search does not allocate.
#[derive(Default)]
pub struct MoveStack {
    pub entries: Vec<ScoredMove>,
    pub wide: WideMoves,
    /// Where the list that is being generated starts.
    start: usize,
}

impl MoveStack {
    pub fn with_capacity(moves: usize) -> Result<Self, ResourceError> {
        Ok(Self { entries: try_with_capacity(moves)?, ..Self::default() })
    }

    /// Pushes the moves of a position, and returns where they start. Perft and search share this one compiled generator.
    #[inline(always)]
    pub fn generate<G: Rules>(&mut self, cpu: Cpu, game: &G, state: &G::State, gen_type: GenType) -> usize {
        let start = self.entries.len();
        if G::HAS_WIDE_MOVES {
            // Lists that started here or further up are gone.
            self.wide.0.truncate(self.wide.0.partition_point(|&(_, owner)| owner < start));
            self.start = start;
        }
        multiversion!(cpu, move || game.generate(state, gen_type, self));
        start
    }

    /// The moves from `start` on.
    #[inline(always)]
    pub fn moves_from<G: Rules>(&self, start: usize) -> impl Iterator<Item = Move> {
        self.entries[start..].iter().map(
            #[inline(always)]
            |&entry| self.wide.move_of::<G>(entry),
        )
    }
}

impl MoveSink for MoveStack {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.entries.push(ScoredMove(mv.bits() as i64));
    }

    #[inline(never)]
    fn push_all(&mut self, moves: &[Move]) {
        for &mv in moves {
            if mv.is_wide() {
                self.entries.push(ScoredMove((self.wide.0.len() as i64) << Square::BITS | WIDE));
                self.wide.0.push((mv, self.start));
            } else {
                self.push(mv);
            }
        }
    }
}
