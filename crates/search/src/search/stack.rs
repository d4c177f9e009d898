//! What the search keeps for each ply of the current line.

use std::ops::{Index, IndexMut};

use arrayvec::ArrayVec;
use khanjar_rules::Move;
use khanjar_rules::board::Bitboard;

use super::history::PieceTo;
use crate::eval::Score;

pub const MAX_PLY: usize = 128;

/// A principal variation.
pub type Pv = ArrayVec<Move, MAX_PLY>;

/// An entry for each ply. It has twice as many as it needs, so that a mask can replace the bounds check.
pub type StackEntries = [StackEntry; 2 * MAX_PLY];

pub struct Stack<'a>(pub &'a mut StackEntries);

impl Index<usize> for Stack<'_> {
    type Output = StackEntry;

    #[inline(always)]
    fn index(&self, ply: usize) -> &StackEntry {
        &self.0[ply % (2 * MAX_PLY)]
    }
}

impl IndexMut<usize> for Stack<'_> {
    #[inline(always)]
    fn index_mut(&mut self, ply: usize) -> &mut StackEntry {
        &mut self.0[ply % (2 * MAX_PLY)]
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(128))]
pub struct StackEntry {
    /// Also where the opponent threatens to win at once by another rule.
    pub in_check: bool,
    /// The number of legal moves, if they are known to be captures that the rules force. Else 0.
    pub forced_captures: usize,
    /// With its correction. A side whose move [is forced](Self::is_forced) has none.
    pub static_eval: Option<Score>,
    /// What correction history has added to it, in centipawns.
    pub correction: i32,
    /// Whether the evaluation is better than two plies ago.
    pub improving: bool,
    /// The squares that the opponent attacks.
    pub threats: Bitboard<2>,
    /// The quiet move that last caused a beta cutoff at this ply.
    pub killer: Option<Move>,
    /// The last two moves, the opponent's first, for the continuation history.
    pub previous_moves: [PieceTo; 2],
    /// If the last of them was a quiet move of the move loop: how many moves came before it there.
    pub quiet_move_number: Option<usize>,
    pub has_noisy_tt_move: bool,
}

impl StackEntry {
    /// Whether the side to move cannot stand pat. No network has learnt such positions.
    #[inline(always)]
    pub fn is_forced(&self) -> bool {
        self.in_check | self.must_capture()
    }

    #[inline(always)]
    pub fn must_capture(&self) -> bool {
        self.forced_captures > 0
    }
}
