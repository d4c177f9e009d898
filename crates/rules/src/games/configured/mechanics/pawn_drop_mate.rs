//! To mate by dropping a shogi pawn is a foul, and loses.

use crate::games::configured::game::{Configured, EndRule, Mechanics};
use crate::games::configured::ruleset::Species;
use crate::games::configured::state::State;
use crate::{Outcome, Reason};

const FOUL: Reason = Reason("mate by a dropped pawn, which is forbidden");

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if !game.rules.config.drops.pawn_may_mate {
        mechanics.no_move_endings.push(Box::new(PawnDropMate));
    }
}

struct PawnDropMate;

impl<const W: usize> EndRule<W> for PawnDropMate {
    fn outcome(&self, game: &Configured<W>, state: &State<W>) -> Option<Outcome> {
        let (checkers, pawns) =
            (game.checkers(&state.board, state.side), game.of_species(&state.board, !state.side, Species::ShogiPawn));
        (state.after_drop && checkers.intersects(pawns)).then_some(Outcome::win(state.side, FOUL))
    }
}
