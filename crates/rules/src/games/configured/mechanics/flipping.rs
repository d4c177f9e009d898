//! Enemies change sides when a piece lands, as in reversi and ataxx.

use super::enclosing::Enclosures;
use crate::board::Piece;
use crate::games::configured::game::{BoardEffect, Configured, Mechanics};
use crate::games::configured::ruleset::Enclosing;
use crate::games::configured::state::{Board, State};
use crate::{Move, MoveKind};

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if let Some(rule) = game.rules.config.flips {
        mechanics.board_effects.push(Box::new(Flipping { rule, enclosures: Enclosures::new(game.geometry()) }));
        mechanics.watches_all_moves = true;
    }
}

struct Flipping<const W: usize> {
    rule: Enclosing,
    enclosures: Enclosures<W>,
}

impl<const W: usize> BoardEffect<W> for Flipping<W> {
    fn apply(&self, _: &Configured<W>, before: &State<W>, mv: Move, after: &mut Board<W>) {
        let flipped = self.enclosures.flipped(self.rule, after, before.side, mv.to(), mv.dropped().is_some());
        for square in flipped.only_if(mv.kind() != MoveKind::PASS) {
            if let Some(piece) = after.take(square) {
                after.put(Piece::new(before.side, piece.kind()), square);
            }
        }
    }
}
