//! A side that can drop must do so.

use crate::games::configured::game::{Configured, ListFilter, Mechanics};
use crate::games::configured::pooled::PooledVec;
use crate::games::configured::ruleset::Role;
use crate::games::configured::state::State;
use crate::{GenType, Move};

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if game.rules.config.drops.are_compulsory {
        mechanics.list_filters.push(Box::new(ForcedDrop));
    }
}

struct ForcedDrop;

impl<const W: usize> ListFilter<W> for ForcedDrop {
    fn is_active(&self, state: &State<W>) -> bool {
        !state.hands.is_empty(state.side)
    }

    fn apply(&self, game: &Configured<W>, state: &State<W>, _: GenType, moves: &mut PooledVec<Move>) {
        let is_forced = |kind| game.rules.has_role(state.side, kind, Role::MustDrop);
        if state.hands.kinds(state.side).any(is_forced) {
            let is_forced_drop = |mv: &Move| mv.dropped().is_some_and(is_forced);
            let can_drop = moves.iter().any(is_forced_drop);
            moves.retain(|mv| is_forced_drop(mv) || (!can_drop && mv.dropped().is_none()));
        }
    }
}
