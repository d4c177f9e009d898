//! Correction history: by how much the static evaluation has lately been wrong with the same pawns, the same other
//! pieces, or after the same moves.

use khanjar_rules::GameState;
use khanjar_rules::board::PieceKind;

use super::history::{PIECE_TO, PieceTo, update_with_gravity};
use super::parameters::{CORRECTION_DIVISOR, correction_bonus};
use crate::resources::{ResourceError, zeros};

const KEY_BITS: u32 = 13;
const ENTRIES: usize = 1 << KEY_BITS;
const TABLES: usize = 5;

/// For each side to move, a table for each of a position's [`indices`].
pub struct CorrectionHistory(Box<[[[i16; ENTRIES]; TABLES]; 2]>);

impl CorrectionHistory {
    pub fn new() -> Result<Self, ResourceError> {
        zeros().map(Self)
    }

    pub fn clear(&mut self) {
        self.0.as_flattened_mut().as_flattened_mut().fill(0);
    }

    /// The centipawns to add to the evaluation.
    #[inline(always)]
    pub fn correction(&self, state: &impl GameState, pawn: PieceKind, previous_moves: [PieceTo; 2]) -> i32 {
        let mut error = 0;
        for (table, index) in self.0[state.side().index()].iter().zip(indices(state, pawn, previous_moves)) {
            error += i32::from(table[index]);
        }
        error / CORRECTION_DIVISOR
    }

    /// Takes note that a search found `error` centipawns more than the corrected evaluation.
    #[inline(always)]
    pub fn update(
        &mut self,
        state: &impl GameState,
        pawn: PieceKind,
        previous_moves: [PieceTo; 2],
        error: i32,
        depth: i32,
    ) {
        for (table, index) in self.0[state.side().index()].iter_mut().zip(indices(state, pawn, previous_moves)) {
            update_with_gravity(&mut table[index], correction_bonus(error, depth));
        }
    }
}

/// By each of the [`structure_keys`](GameState::structure_keys), by the last move, and by the last two.
#[inline(always)]
fn indices(state: &impl GameState, pawn: PieceKind, [last, before]: [PieceTo; 2]) -> [usize; TABLES] {
    let both = ((last.index() * PIECE_TO + before.index()) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let [pawns, white, black] = state.structure_keys(pawn);
    let index_of = |key: u64| (key >> (u64::BITS - KEY_BITS)) as usize;
    [index_of(pawns), index_of(white), index_of(black), last.index(), index_of(both)]
}
