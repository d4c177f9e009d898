//! Null-move counting, for perft: a quiet move that is in no enemy's way changes only the moves of his Princess.

use super::Jetan;
use super::setup::{JetanState, Squares, each_fighter};
use crate::board::Piece;
use crate::{GenType, Move, MoveCount, ReplyCounter};

pub struct NullMoveReplies<'a> {
    game: &'a Jetan,
    state: &'a JetanState,
    army_moves: u64,
    /// The squares that must be neither left nor entered.
    blockers: Squares,
}

impl<'a> NullMoveReplies<'a> {
    /// By the default rules.
    #[inline(always)]
    pub fn new(game: &'a Jetan, state: &'a JetanState) -> Self {
        let (null, mut count) = (&state.pass_turn(), MoveCount::default());
        game.army_moves::<false>(null, GenType::All, &mut count);
        let mut blockers = null.board.of_color(null.side);
        each_fighter(
            #[inline(always)]
            |kind| {
                for from in null.board.pieces(null.side, kind) {
                    blockers |= game.attacks.crossed(kind, from);
                }
            },
        );
        Self { game, state, army_moves: count.total(), blockers }
    }
}

impl ReplyCounter for NullMoveReplies<'_> {
    #[inline(always)]
    fn recount(&self, mv: Move, replies: &mut MoveCount) -> bool {
        if self.blockers.contains(mv.from()) | self.blockers.contains(mv.to()) {
            return false;
        }
        let mut next = self.state.pass_turn();
        next.board.relocate(Piece::new(self.state.side, mv.piece()), mv.from(), mv.to());
        self.game.princess_moves::<false>(&next, GenType::All, replies);
        replies.add(self.army_moves);
        true
    }
}
