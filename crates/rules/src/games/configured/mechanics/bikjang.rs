//! In janggi a king may face the other. The opponent must then part them, or pass and so end the game.

use crate::board::Color;
use crate::games::configured::check_info::CheckInfo;
use crate::games::configured::game::{Configured, Effect, EndRule, FenField, LegalityFilter, Mechanics};
use crate::games::configured::state::{Board, State};
use crate::{Move, Outcome, Reason, Setup, SetupError};

const BIKJANG: Reason = Reason("bikjang");

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if game.rules.config.ending.bikjang {
        mechanics.fen_fields.push(Box::new(Bikjang));
        mechanics.effects.push(Box::new(Bikjang));
        mechanics.filters.push(Box::new(Bikjang));
        mechanics.variant_endings.push(Box::new(Bikjang));
        mechanics.watches_all_moves = true;
    }
}

struct Bikjang;

fn kings_face<const W: usize>(game: &Configured<W>, board: &Board<W>) -> bool {
    let [white, black] = Color::BOTH.map(|color| game.kings_or_pseudo_royals(board, color));
    white.first().is_some_and(|king| game.lines.rook(king, board.occupied()).intersects(black))
}

impl<const W: usize> Effect<W> for Bikjang {
    fn apply(&self, game: &Configured<W>, before: &State<W>, _: Move, after: &mut State<W>) {
        after.counters.kings_facing = if kings_face(game, &after.board) { before.counters.kings_facing + 1 } else { 0 };
    }
}

impl<const W: usize> LegalityFilter<W> for Bikjang {
    fn allows(&self, game: &Configured<W>, before: &State<W>, _: Move, after: &Board<W>) -> bool {
        before.counters.kings_facing == 0 || !kings_face(game, after)
    }

    fn restrict(&self, _: &Configured<W>, state: &State<W>, check_info: &mut CheckInfo<W>) {
        if state.counters.kings_facing > 0 {
            check_info.test_all();
        }
    }
}

impl<const W: usize> EndRule<W> for Bikjang {
    fn outcome(&self, game: &Configured<W>, state: &State<W>) -> Option<Outcome> {
        (state.counters.kings_facing >= 2).then(|| game.break_tie(&state.board, Outcome::draw(BIKJANG)))
    }
}

impl<const W: usize> FenField<W> for Bikjang {
    /// A side that is in check though it has moved can only have accepted.
    fn read(&self, game: &Configured<W>, _: &Setup, state: &mut State<W>) -> Result<(), SetupError> {
        let has_accepted = game.king_is_attacked(&state.board, !state.side);
        state.counters.kings_facing = if kings_face(game, &state.board) { 1 + u8::from(has_accepted) } else { 0 };
        Ok(())
    }

    fn write(&self, _: &Configured<W>, _: &State<W>, _: &mut Setup) {}
}
