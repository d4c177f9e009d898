//! A pawn promotes in a move of its own: on the spot, or with one step of the new piece, and without any threat.

use crate::board::{Bitboard, PieceKind, Square};
use crate::games::configured::game::{Configured, EndRule, Mechanics, MoveSource, Turn};
use crate::games::configured::move_buffer::MoveBuffer;
use crate::games::configured::play::move_pieces;
use crate::games::configured::state::{Board, State};
use crate::games::configured::tables::Occupancy;
use crate::{GenType, Move, Outcome, Reason};

const ONLY_PROMOTIONS: Reason = Reason("stalemate, but for a promotion");

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if let Some(pawn) = game.rules.pawn().filter(|_| game.rules.config.sittuyin_promotion) {
        mechanics.sources.push(Box::new(SittuyinPromotion { pawn }));
        mechanics.move_rule_endings.push(Box::new(SittuyinPromotion { pawn }));
    }
}

struct SittuyinPromotion {
    pawn: PieceKind,
}

impl<const W: usize> MoveSource<W> for SittuyinPromotion {
    fn generate(&self, turn: &Turn<W>, gen_type: GenType, moves: &mut MoveBuffer<W>) {
        let Turn { game, state, .. } = *turn;
        let (board, us, side) = (&state.board, state.side, game.side(state.side));
        let pawns = board.pieces(us, self.pawn);
        // The last pawn promotes anywhere.
        let origins = if pawns.more_than_one() { pawns & side.promotion_zone } else { pawns };
        for from in origins & gen_type.board_origins() {
            for &kind in side.promotion_choices.iter().filter(|&&kind| turn.has_room_for(kind)) {
                let reach = |board: &Board<W>, from| {
                    side.by_kind[kind.index()].destinations(
                        game.geometry(),
                        &game.lines,
                        board,
                        from,
                        Occupancy::of(board, us),
                    )
                };
                let promotion = Move::with_origin(self.pawn, from).with_promotion(kind);
                let is_peaceful = |&to: &Square| {
                    let mut after = *board;
                    move_pieces(&mut after, us, promotion.with_to(to));
                    !reach(&after, to).intersects(after.of_color(!us)) && !game.is_checked(&after, !us)
                };
                let destinations = (reach(board, from) & !board.occupied()).with(from).filter(is_peaceful).collect();
                turn.add(promotion, destinations, Bitboard::FULL, moves);
            }
        }
    }
}

/// A king and a pawn need not promote to escape stalemate.
impl<const W: usize> EndRule<W> for SittuyinPromotion {
    fn outcome(&self, game: &Configured<W>, state: &State<W>) -> Option<Outcome> {
        let (board, us) = (&state.board, state.side);
        let is_stalemate = board.pieces(us, self.pawn).len() == 1
            && board.of_color(us).len() == 2
            && !game.is_in_check(board, us)
            && game.all_moves(state).iter().all(|mv| mv.promotion().is_some());
        is_stalemate.then_some(Outcome::draw(ONLY_PROMOTIONS))
    }
}
