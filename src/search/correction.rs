//! By how much the evaluation has lately been wrong about positions with the same outline.

use super::history::nudge;
use super::tuning::{CORRECTION_DIVISOR, correction_bonus};
use crate::board::PieceKind;
use crate::eval::Score;
use crate::games::GameState;
use crate::resources::{ResourceError, zeros};

const KEY_BITS: u32 = 13;

/// For each side to move, a table for each of a position's [`outlines`](GameState::outlines).
pub struct Corrections(Box<[[[i16; 1 << KEY_BITS]; 3]; 2]>);

impl Corrections {
    pub fn new() -> Result<Self, ResourceError> {
        zeros().map(Self)
    }

    pub fn clear(&mut self) {
        self.0.fill([[0; _]; _]);
    }

    #[inline(always)]
    pub fn apply(&self, state: &impl GameState, pawn: PieceKind, evaluation: Score) -> Score {
        let mut error = 0;
        for (table, outline) in self.0[state.side().index()].iter().zip(state.outlines(pawn)) {
            error += i32::from(table[index_of(outline)]);
        }
        Score::estimate(evaluation.centipawns() + error / CORRECTION_DIVISOR)
    }

    /// Takes note that a search found `error` centipawns more than the corrected evaluation.
    #[inline(always)]
    pub fn learn(&mut self, state: &impl GameState, pawn: PieceKind, error: i32, depth: i32) {
        for (table, outline) in self.0[state.side().index()].iter_mut().zip(state.outlines(pawn)) {
            nudge(&mut table[index_of(outline)], correction_bonus(error, depth));
        }
    }
}

#[inline(always)]
fn index_of(outline: u64) -> usize {
    (outline >> (u64::BITS - KEY_BITS)) as usize
}
