//! A side wins by giving a number of checks.

use crate::board::{Bitboard, Piece, Square};
use crate::games::configured::game::{Configured, Dependent, Effect, EndRule, FenField, Mechanics};
use crate::games::configured::state::State;
use crate::{Move, MoveKind, Outcome, Reason, Setup, SetupError};

const LAST_CHECK: Reason = Reason("last check given");

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    // Networks have the counts among their inputs in every game, where they are 1 unless a FEN says otherwise.
    mechanics.fen_fields.push(Box::new(CheckCounting));
    if game.rules.config.counts_checks {
        mechanics.effects.push(Box::new(CheckCounting));
        mechanics.dependents.push(Box::new(CheckCounting));
        mechanics.variant_endings.push(Box::new(CheckCounting));
    }
}

struct CheckCounting;

impl<const W: usize> Effect<W> for CheckCounting {
    fn watches(&self, _: Piece, _: Square) -> Bitboard<W> {
        Bitboard::FULL
    }

    fn apply(&self, game: &Configured<W>, before: &State<W>, mv: Move, after: &mut State<W>) {
        if mv.kind() != MoveKind::PASS && game.is_checked(&after.board, after.side) {
            after.checks_left[before.side.index()] = before.checks_left[before.side.index()].saturating_sub(1);
        }
    }
}

impl<const W: usize> Dependent<W> for CheckCounting {}

impl<const W: usize> EndRule<W> for CheckCounting {
    fn outcome(&self, _: &Configured<W>, state: &State<W>) -> Option<Outcome> {
        (state.checks_left[(!state.side).index()] == 0).then_some(Outcome::win(!state.side, LAST_CHECK))
    }
}

impl<const W: usize> FenField<W> for CheckCounting {
    fn read(&self, game: &Configured<W>, setup: &Setup, state: &mut State<W>) -> Result<(), SetupError> {
        state.checks_left = setup.checks_left.or(game.rules.start.checks_left).unwrap_or([1; 2]);
        Ok(())
    }

    fn write(&self, game: &Configured<W>, state: &State<W>, setup: &mut Setup) {
        setup.checks_left = game.rules.config.counts_checks.then_some(state.checks_left);
    }
}
