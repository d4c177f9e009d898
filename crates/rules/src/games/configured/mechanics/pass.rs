//! Passing, at will or only in stalemate.

use crate::games::configured::game::{Configured, ListFilter, Mechanics, MoveSource, Turn};
use crate::games::configured::move_buffer::MoveBuffer;
use crate::games::configured::pooled::PooledVec;
use crate::games::configured::state::State;
use crate::{GenType, Move, MoveKind};

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    let sides = &game.rules.config.sides;
    if sides.iter().any(|side| side.passes_in_stalemate)
        || (game.rules.config.allows_passing() && game.has_side_captures())
    {
        mechanics.list_filters.push(Box::new(Pass));
    } else if game.rules.config.allows_passing() {
        mechanics.sources.push(Box::new(Pass));
    }
}

struct Pass;

/// It is written as a move on the spot by the king, or else by the first piece.
fn legal_pass<const W: usize>(game: &Configured<W>, state: &State<W>) -> Option<Move> {
    let (board, us) = (&state.board, state.side);
    let square = game.kings(board, us).first().or(board.of_color(us).first())?;
    let pass = Move::new(board.at(square)?.kind(), square, square).with_kind(MoveKind::PASS);
    // Accepting bikjang ends the game, and so answers a check too.
    (state.counters.kings_facing > 0 || game.is_legal(state, pass)).then_some(pass)
}

impl<const W: usize> MoveSource<W> for Pass {
    fn generate(&self, &Turn { game, state, .. }: &Turn<W>, gen_type: GenType, moves: &mut MoveBuffer<W>) {
        if gen_type.wants_quiet() && game.rules.config.sides[state.side.index()].may_pass {
            legal_pass(game, state).into_iter().for_each(|pass| moves.push(pass));
        }
    }
}

impl<const W: usize> ListFilter<W> for Pass {
    fn apply(&self, game: &Configured<W>, state: &State<W>, _: GenType, moves: &mut PooledVec<Move>) {
        let config = &game.rules.config.sides[state.side.index()];
        let is_allowed = if config.passes_in_stalemate { moves.is_empty() } else { config.may_pass };
        if is_allowed && let Some(pass) = legal_pass(game, state).filter(|pass| !moves.contains(pass)) {
            moves.push(pass);
        }
    }
}
