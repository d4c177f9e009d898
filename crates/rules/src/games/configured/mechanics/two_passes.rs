//! Two passes in a row draw the game.

use crate::games::configured::game::{Configured, EndRule, Mechanics};
use crate::games::configured::state::State;
use crate::{Outcome, Reason};

const TWO_PASSES: Reason = Reason("both sides passed");

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    // A piece that returns to its square passes too.
    if game.rules.config.allows_passing() || game.has_side_captures() {
        mechanics.variant_endings.push(Box::new(TwoPasses));
    }
}

struct TwoPasses;

impl<const W: usize> EndRule<W> for TwoPasses {
    fn outcome(&self, game: &Configured<W>, state: &State<W>) -> Option<Outcome> {
        (state.passes >= 2).then(|| game.break_tie(&state.board, Outcome::draw(TWO_PASSES)))
    }
}
