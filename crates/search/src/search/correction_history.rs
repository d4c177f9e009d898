//! Correction history: by how much the static evaluation has lately been wrong with the same pawns or other pieces.

use khanjar_rules::GameState;
use khanjar_rules::board::PieceKind;

use super::history::update_with_gravity;
use super::parameters::{CORRECTION_DIVISOR, correction_bonus};
use crate::eval::Score;
use crate::resources::{ResourceError, zeros};

const KEY_BITS: u32 = 13;

/// For each side to move, a table for each of a position's [`structure_keys`](GameState::structure_keys).
pub struct CorrectionHistory(Box<[[[i16; 1 << KEY_BITS]; 3]; 2]>);

impl CorrectionHistory {
    pub fn new() -> Result<Self, ResourceError> {
        zeros().map(Self)
    }

    pub fn clear(&mut self) {
        self.0.fill([[0; _]; _]);
    }

    #[inline(always)]
    pub fn correct(&self, state: &impl GameState, pawn: PieceKind, evaluation: Score) -> Score {
        let mut error = 0;
        for (table, key) in self.0[state.side().index()].iter().zip(state.structure_keys(pawn)) {
            error += i32::from(table[index_of(key)]);
        }
        Score::from_centipawns(evaluation.centipawns() + error / CORRECTION_DIVISOR)
    }

    /// Takes note that a search found `error` centipawns more than the corrected evaluation.
    #[inline(always)]
    pub fn update(&mut self, state: &impl GameState, pawn: PieceKind, error: i32, depth: i32) {
        for (table, key) in self.0[state.side().index()].iter_mut().zip(state.structure_keys(pawn)) {
            update_with_gravity(&mut table[index_of(key)], correction_bonus(error, depth));
        }
    }
}

#[inline(always)]
fn index_of(key: u64) -> usize {
    (key >> (u64::BITS - KEY_BITS)) as usize
}
