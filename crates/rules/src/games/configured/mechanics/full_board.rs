//! The game ends when no square is empty.

use crate::board::Bitboard;
use crate::games::configured::game::{Configured, EndRule, Mechanics};
use crate::games::configured::state::State;
use crate::{Outcome, Reason};

const FULL_BOARD: Reason = Reason("full board");

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if game.rules.config.ending.on_full_board {
        mechanics.variant_endings.push(Box::new(FullBoard { all: game.geometry().all() }));
    }
}

struct FullBoard<const W: usize> {
    all: Bitboard<W>,
}

impl<const W: usize> EndRule<W> for FullBoard<W> {
    fn outcome(&self, game: &Configured<W>, state: &State<W>) -> Option<Outcome> {
        (state.board.occupied() == self.all).then(|| game.break_tie(&state.board, Outcome::draw(FULL_BOARD)))
    }
}
