//! Making a move by the default rules.

use super::setup::*;
use crate::Move;
use crate::board::Piece;

#[inline(always)]
pub fn play_by_default(state: &MaetakaiState, mv: Move) -> MaetakaiState {
    let mut next = state.pass_turn();
    let scene = mv.victim().unwrap_or(mv.to());
    if let Some(victim) = next.board.take(scene) {
        next.halfmove_clock = 0;
        if mv.kind() == WOUND {
            next.board.put(Piece::new(victim.color(), WOUNDED), scene);
        } else if victim.kind() == EMPEROR {
            next.set_right(victim.color(), false);
        }
    }
    let piece = Piece::new(state.side, mv.piece());
    if let Some(heir) = mv.promotion() {
        next.board.take(mv.from());
        next.board.put(Piece::new(state.side, heir), mv.to());
        next.halfmove_clock = 0;
    } else {
        next.board.relocate(piece, mv.from(), mv.to());
    }
    let may_command = (state.has_right(state.side) & (mv.kind() != COMMAND)) | (mv.piece() == EMPEROR);
    next.set_right(state.side, may_command);
    next
}
