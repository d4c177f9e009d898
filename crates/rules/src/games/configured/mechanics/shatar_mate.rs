//! In shatar a knight may not mate, and a mate is only a draw unless its series of checks has had one by a knight, a
//! rook or a bers: a shak.

use crate::board::{Bitboard, Color};
use crate::games::configured::game::{Configured, Effect, EndRule, Mechanics};
use crate::games::configured::ruleset::Species;
use crate::games::configured::state::{Board, State};
use crate::{Move, Outcome, Reason};

const KNIGHT_MATE: Reason = Reason("mate by a knight, which is forbidden");
const NIOL: Reason = Reason("mate without a shak");

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if game.rules.config.ending.shatar_mates {
        mechanics.effects.push(Box::new(ShatarMate));
        mechanics.no_move_endings.push(Box::new(ShatarMate));
        mechanics.watches_all_moves = true;
    }
}

struct ShatarMate;

fn is_shak<const W: usize>(game: &Configured<W>, board: &Board<W>, by: Color, checkers: Bitboard<W>) -> bool {
    [Species::Knight, Species::Rook, Species::Bers]
        .iter()
        .any(|&species| checkers.intersects(game.of_species(board, by, species)))
}

impl<const W: usize> Effect<W> for ShatarMate {
    fn apply(&self, game: &Configured<W>, before: &State<W>, _: Move, after: &mut State<W>) {
        let checkers = game.checkers(&after.board, after.side);
        let has_given = &mut after.counters.has_given_shak[before.side.index()];
        *has_given = !checkers.is_empty() && (*has_given || is_shak(game, &after.board, before.side, checkers));
    }
}

impl<const W: usize> EndRule<W> for ShatarMate {
    fn outcome(&self, game: &Configured<W>, state: &State<W>) -> Option<Outcome> {
        let (board, them) = (&state.board, !state.side);
        let checkers = Some(game.checkers(board, state.side)).filter(|checkers| !checkers.is_empty())?;
        if !checkers.intersects(!game.of_species(board, them, Species::Knight)) {
            return Some(Outcome::win(state.side, KNIGHT_MATE));
        }
        (!state.counters.has_given_shak[them.index()] && !is_shak(game, board, them, checkers))
            .then_some(Outcome::draw(NIOL))
    }
}
