//! The kings may not face each other along an open rank or file.

use crate::Move;
use crate::board::{Bitboard, Color, Square};
use crate::games::configured::check_info::CheckInfo;
use crate::games::configured::game::{Configured, LegalityFilter, Mechanics};
use crate::games::configured::state::{Board, State};

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if game.rules.config.flying_general {
        mechanics.filters.push(Box::new(FlyingGeneral));
    }
}

struct FlyingGeneral;

impl<const W: usize> LegalityFilter<W> for FlyingGeneral {
    fn allows(&self, game: &Configured<W>, before: &State<W>, _: Move, after: &Board<W>) -> bool {
        !game.kings_or_pseudo_royals(after, before.side).any(|king| self.bars_king(game, after, before.side, king))
    }

    fn restrict(&self, game: &Configured<W>, state: &State<W>, check_info: &mut CheckInfo<W>) {
        let (ours, theirs) = (game.kings(&state.board, state.side), game.kings(&state.board, !state.side));
        if game.rules.has_kingly_pseudo_royals() || theirs.more_than_one() {
            return check_info.test_all();
        }
        let Some((king, other)) = ours.first().zip(theirs.first()) else { return };
        let facing = game.lines.rook(other, state.board.occupied() & !ours);
        check_info.barred |= facing;
        let screens = game.lines.between(king, other) & state.board.occupied();
        if facing.contains(king) {
            check_info.test_all();
        } else if !screens.more_than_one() && game.lines.rook(other, Bitboard::EMPTY).contains(king) {
            check_info.risky_from |= screens;
        }
    }

    fn bars_king(&self, game: &Configured<W>, board: &Board<W>, color: Color, square: Square) -> bool {
        game.lines.rook(square, board.occupied()).intersects(game.kings_or_pseudo_royals(board, !color))
    }
}
