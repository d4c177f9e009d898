//! A side that can capture must do so.

use crate::games::configured::game::{Configured, ListFilter, Mechanics};
use crate::games::configured::pooled::PooledVec;
use crate::games::configured::state::State;
use crate::{GameState, GenType, Move};

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if game.rules.config.must_capture {
        mechanics.list_filters.push(Box::new(ForcedCapture));
    }
}

struct ForcedCapture;

impl<const W: usize> ListFilter<W> for ForcedCapture {
    fn apply(&self, _: &Configured<W>, state: &State<W>, _: GenType, moves: &mut PooledVec<Move>) {
        let is_capture = |mv: &Move| state.victim_of(*mv).is_some();
        if moves.iter().any(is_capture) {
            moves.retain(is_capture);
        }
    }
}
