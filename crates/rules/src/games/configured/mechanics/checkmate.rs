//! The result of a check that no move answers.

use crate::games::configured::game::{Configured, EndRule, Mechanics};
use crate::games::configured::ruleset::Wdl;
use crate::games::configured::state::State;
use crate::{Outcome, Reason};

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    mechanics.no_move_endings.push(Box::new(Checkmate(game.rules.config.ending.checkmate)));
}

struct Checkmate(Wdl);

impl<const W: usize> EndRule<W> for Checkmate {
    fn outcome(&self, game: &Configured<W>, state: &State<W>) -> Option<Outcome> {
        game.is_in_check(&state.board, state.side).then(|| self.0.for_side(state.side, Reason::CHECKMATE))
    }
}
