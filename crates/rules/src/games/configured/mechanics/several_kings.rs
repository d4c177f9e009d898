//! Promotion to a king. The masks for checks and pins protect only one, so every move is tested.

use crate::Move;
use crate::board::Color;
use crate::games::configured::game::{Configured, LegalityFilter, Mechanics};
use crate::games::configured::state::{Board, State};

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if Color::BOTH.iter().any(|&color| game.rules.can_gain_king(color)) {
        mechanics.filters.push(Box::new(SeveralKings));
    }
}

struct SeveralKings;

impl<const W: usize> LegalityFilter<W> for SeveralKings {
    /// The test that comes before any filter has looked at every king.
    fn allows(&self, _: &Configured<W>, _: &State<W>, _: Move, _: &Board<W>) -> bool {
        true
    }
}
