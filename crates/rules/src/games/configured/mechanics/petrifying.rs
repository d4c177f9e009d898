//! Some pieces turn into walls when they capture.

use crate::board::Color;
use crate::games::configured::game::{BoardEffect, Configured, Mechanics};
use crate::games::configured::ruleset::Role;
use crate::games::configured::state::{Board, State};
use crate::{GameState, Move};

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    // A blast leaves its own walls.
    if !game.rules.config.blast && game.rules.with_role(Color::White, Role::Petrifies).next().is_some() {
        mechanics.board_effects.push(Box::new(Petrifying));
        mechanics.watches_captures = true;
    }
}

struct Petrifying;

impl<const W: usize> BoardEffect<W> for Petrifying {
    fn apply(&self, game: &Configured<W>, before: &State<W>, mv: Move, after: &mut Board<W>) {
        if game.rules.has_role(before.side, mv.piece(), Role::Petrifies) && before.victim_of(mv).is_some() {
            after.take(mv.to());
            after.toggle_wall(mv.to());
        }
    }
}
