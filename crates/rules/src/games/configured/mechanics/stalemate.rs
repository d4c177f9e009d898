//! The result of having no legal move, when not in check.

use std::cmp::Ordering;

use crate::games::configured::game::{Configured, EndRule, Mechanics};
use crate::games::configured::ruleset::Wdl;
use crate::games::configured::state::State;
use crate::{Outcome, Reason};

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    let config = &game.rules.config.ending;
    mechanics
        .no_move_endings
        .push(Box::new(Stalemate { result: config.stalemate, by_count: config.stalemate_by_count }));
}

struct Stalemate {
    result: Wdl,
    /// Whether the result is that of the side with fewer pieces.
    by_count: bool,
}

impl<const W: usize> EndRule<W> for Stalemate {
    fn outcome(&self, game: &Configured<W>, state: &State<W>) -> Option<Outcome> {
        let (board, us) = (&state.board, state.side);
        let outcome = match self.by_count.then(|| board.of_color(us).len().cmp(&board.of_color(!us).len())) {
            None | Some(Ordering::Less) => self.result.for_side(us, Reason::STALEMATE),
            Some(Ordering::Greater) => self.result.for_side(!us, Reason::STALEMATE),
            Some(Ordering::Equal) => Outcome::draw(Reason::STALEMATE),
        };
        Some(game.break_tie(board, outcome))
    }
}
