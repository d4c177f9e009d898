//! A king and a rook that are dropped on their home squares may castle.

use crate::Move;
use crate::board::Piece;
use crate::games::configured::game::{Configured, Effect, Mechanics};
use crate::games::configured::ruleset::Role;
use crate::games::configured::state::State;

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if game.rules.config.drops.give_castling_rights && game.rules.config.castling.allowed {
        mechanics.effects.push(Box::new(DroppedCastling));
    }
}

struct DroppedCastling;

impl<const W: usize> Effect<W> for DroppedCastling {
    fn apply(&self, game: &Configured<W>, before: &State<W>, mv: Move, after: &mut State<W>) {
        let (us, geometry, config) = (before.side, game.geometry(), &game.rules.config.castling);
        let home = |file, role| {
            let has_role = |piece: Piece| piece.color() == us && game.rules.has_role(us, piece.kind(), role);
            config.square_on(geometry, us, file).filter(|&square| after.board.at(square).is_some_and(has_role))
        };
        let Some(king) = mv.dropped().and_then(|_| home(config.king_file, Role::CastlingKing)) else { return };
        let rooks = [geometry.files() - 1, 0].map(|file| home(file, Role::CastlingRook).filter(|&rook| rook != king));
        for (wing, rook) in rooks.into_iter().enumerate() {
            if rook.is_some_and(|rook| [king, rook].contains(&mv.to())) && config.has_room(geometry, us, wing) {
                let rights = &mut after.rights[us.index()];
                (rights.king, rights.rooks[wing]) = (king, rook);
            }
        }
    }
}
