//! No move may give check.

use crate::board::{Bitboard, Color};
use crate::games::configured::check_info::CheckInfo;
use crate::games::configured::game::{Configured, LegalityFilter, ListFilter, Mechanics};
use crate::games::configured::pooled::PooledVec;
use crate::games::configured::state::{Board, State};
use crate::games::configured::tables::Occupancy;
use crate::{GenType, Move};

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if game.rules.config.allows_checks {
        return;
    }
    let tables_can_tell = game.only_leaps_and_slides()
        && mechanics.board_effects.is_empty()
        && !game.rules.has_kingly_pseudo_royals()
        && !Color::BOTH.into_iter().any(|color| game.rules.can_gain_king(color));
    if tables_can_tell {
        // The other list filters must see legal moves only.
        mechanics.list_filters.insert(0, Box::new(NoChecks { tables_can_tell }));
    }
    mechanics.filters.push(Box::new(NoChecks { tables_can_tell }));
}

struct NoChecks {
    /// Whether a normal move that uncovers no slider need not be made to see if it checks.
    tables_can_tell: bool,
}

impl<const W: usize> LegalityFilter<W> for NoChecks {
    fn allows(&self, game: &Configured<W>, before: &State<W>, _: Move, after: &Board<W>) -> bool {
        !game.is_checked(after, !before.side)
    }

    fn restrict(&self, _: &Configured<W>, _: &State<W>, check_info: &mut CheckInfo<W>) {
        if !self.tables_can_tell {
            check_info.test_all();
        }
    }
}

impl<const W: usize> ListFilter<W> for NoChecks {
    fn apply(&self, game: &Configured<W>, state: &State<W>, _: GenType, moves: &mut PooledVec<Move>) {
        let (board, us, side) = (&state.board, state.side, game.side(state.side));
        let Some(king) = game.kings(board, !us).first() else { return };
        let Occupancy { ours, theirs } = Occupancy::of(board, us);
        let blockers = (side.pseudo_attackers(board, king) & ours)
            .map(|slider| game.lines.between(slider, king) & board.occupied())
            .fold(Bitboard::EMPTY, |all, blockers| all | blockers.only_if(!blockers.more_than_one()));
        moves.retain(|&mv| {
            if !mv.is_simple() || blockers.contains(mv.from()) {
                return game.is_legal(state, mv);
            }
            let after = Occupancy { ours: ours ^ Bitboard::of(mv.from()), theirs };
            !(side.origins_attacking(mv.piece(), king).contains(mv.to())
                && game.attacks(board, &side.by_kind[mv.piece().index()], mv.to(), king, after))
        });
    }
}
