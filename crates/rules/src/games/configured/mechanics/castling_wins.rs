//! Castling on some wing wins, and so the loss of that right loses.

use crate::board::Color;
use crate::games::configured::game::{Configured, Effect, EndRule, Mechanics};
use crate::games::configured::state::State;
use crate::{Move, Outcome, Reason};

const CASTLED: Reason = Reason("castling");
const RIGHT_LOST: Reason = Reason("loss of the right to castle");

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if game.rules.config.castling.wins != [[false; 2]; 2] {
        mechanics.effects.push(Box::new(CastlingWins));
        mechanics.variant_endings.push(Box::new(CastlingWins));
    }
}

struct CastlingWins;

impl<const W: usize> Effect<W> for CastlingWins {
    fn apply(&self, game: &Configured<W>, before: &State<W>, mv: Move, after: &mut State<W>) {
        let wins = game.rules.config.castling.wins[before.side.index()];
        after.counters.has_castled_to_win = mv.castling_rook().is_some_and(|rook| wins[usize::from(rook < mv.from())]);
    }
}

impl<const W: usize> EndRule<W> for CastlingWins {
    fn outcome(&self, game: &Configured<W>, state: &State<W>) -> Option<Outcome> {
        if state.counters.has_castled_to_win {
            return Some(Outcome::win(!state.side, CASTLED));
        }
        let has_lost = |color: &Color| {
            let (wins, rooks) = (game.rules.config.castling.wins[color.index()], state.rights[color.index()].rooks);
            wins != [false; 2] && (0..2).all(|wing| !wins[wing] || rooks[wing].is_none())
        };
        [!state.side, state.side].into_iter().find(has_lost).map(|loser| Outcome::win(!loser, RIGHT_LOST))
    }
}
