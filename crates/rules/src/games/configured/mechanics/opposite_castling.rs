//! A side may not castle on the wing on which the other has.

use crate::Move;
use crate::games::configured::game::{Configured, Effect, Mechanics};
use crate::games::configured::state::State;

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if game.rules.config.castling.on_opposite_wings {
        mechanics.effects.push(Box::new(OppositeCastling));
    }
}

struct OppositeCastling;

impl<const W: usize> Effect<W> for OppositeCastling {
    fn apply(&self, _: &Configured<W>, _: &State<W>, mv: Move, after: &mut State<W>) {
        if let Some(rook) = mv.castling_rook() {
            after.rights[after.side.index()].rooks[usize::from(rook < mv.from())] = None;
        }
    }
}
