//! A king in check may not flee. It moves only to capture the one piece that gives check.

use crate::Move;
use crate::board::Bitboard;
use crate::games::configured::check_info::CheckInfo;
use crate::games::configured::game::{Configured, LegalityFilter, Mechanics};
use crate::games::configured::state::{Board, State};

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if game.rules.config.makpong {
        mechanics.filters.push(Box::new(Makpong));
    }
}

struct Makpong;

impl<const W: usize> LegalityFilter<W> for Makpong {
    fn allows(&self, game: &Configured<W>, before: &State<W>, mv: Move, _: &Board<W>) -> bool {
        let is_king =
            mv.dropped().is_none() && game.kings_or_pseudo_royals(&before.board, before.side).contains(mv.from());
        !is_king || (game.checkers(&before.board, before.side) & !Bitboard::of(mv.to())).is_empty()
    }

    fn restrict(&self, game: &Configured<W>, state: &State<W>, check_info: &mut CheckInfo<W>) {
        if game.is_checked(&state.board, state.side) {
            check_info.risky_from |= game.kings_or_pseudo_royals(&state.board, state.side);
        }
    }
}
