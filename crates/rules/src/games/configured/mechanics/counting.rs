//! In makruk and its kin the weaker side counts moves, and the game is drawn when the count runs out.

use crate::board::{Color, PieceKind};
use crate::games::configured::game::{Configured, Dependent, Effect, EndRule, FenField, Mechanics};
use crate::games::configured::ruleset::{Counting, Species};
use crate::games::configured::state::{Board, State};
use crate::{GameState, Move, Outcome, Reason, Setup, SetupError};

const COUNT: Reason = Reason("counting rule");
/// The moves that a side may count to while it has more than its king.
const BOARDS_HONOUR: u16 = 64;

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if let Some(rule) = game.rules.config.ending.counting {
        let count = Count { rule, pawn: game.rules.pawn() };
        mechanics.fen_fields.push(Box::new(count));
        mechanics.effects.push(Box::new(count));
        mechanics.dependents.push(Box::new(count));
        mechanics.move_rule_endings.push(Box::new(count));
        mechanics.watches_all_moves = true;
    }
}

#[derive(Clone, Copy)]
struct Count {
    rule: Counting,
    pawn: Option<PieceKind>,
}

impl Count {
    /// The moves that `color` may count to, if it may count at all.
    #[inline]
    fn limit<const W: usize>(self, game: &Configured<W>, board: &Board<W>, color: Color) -> Option<u16> {
        let has_pawns = self.pawn.is_some_and(|pawn| !board.of_kind(pawn).is_empty());
        if has_pawns && self.rule != Counting::Cambodian {
            return None;
        }
        let (is_bare, other_is_bare) =
            (!board.of_color(color).more_than_one(), !board.of_color(!color).more_than_one());
        let attackers = || {
            [Species::Rook, Species::Silver, Species::Knight]
                .map(|species| game.of_species(board, !color, species).len())
        };
        let pieces_honour = || match attackers().into() {
            (2.., _, _) => 8,
            (1, _, _) => 16,
            (_, 2.., _) => 22,
            (_, _, 2..) => 32,
            (_, 1, _) => 44,
            _ => BOARDS_HONOUR,
        };
        match self.rule {
            Counting::Asean if is_bare => {
                attackers().into_iter().zip([16, 44, 64]).find(|&(count, _)| count > 0).map(|(_, limit)| limit)
            }
            Counting::Asean => None,
            _ if other_is_bare => None,
            Counting::Makruk => Some(if is_bare { pieces_honour() } else { BOARDS_HONOUR }),
            Counting::Cambodian if is_bare => (!has_pawns).then(|| pieces_honour() - 1),
            Counting::Cambodian => (board.of_color(color).len() <= 3).then_some(BOARDS_HONOUR - 1),
        }
    }

    /// Starts the count of `color`, which has its first turn after `waiting` half-moves. A bare king counts on from the
    /// number of pieces.
    fn start<const W: usize>(self, game: &Configured<W>, state: &mut State<W>, color: Color, waiting: u16) {
        if let Some(limit) = self.limit(game, &state.board, color) {
            let counts_pieces = self.rule != Counting::Asean && !state.board.of_color(color).more_than_one();
            let pieces = if counts_pieces { state.board.all_pieces().len() as u16 } else { 0 };
            (state.counters.count_limit, state.counters.counted) = (2 * limit, (2 * pieces).saturating_sub(waiting));
        }
    }
}

impl<const W: usize> Effect<W> for Count {
    fn apply(&self, game: &Configured<W>, before: &State<W>, mv: Move, after: &mut State<W>) {
        let is_counting = before.counters.count_limit > 0;
        after.counters.counted = before.counters.counted.saturating_add(is_counting.into());
        if after.halfmove_clock == 0 {
            let (victim, is_bare) = (before.victim_of(mv), |color| !after.board.of_color(color).more_than_one());
            let restarts = (victim.is_some() || mv.promotion().is_some()) && is_bare(after.side);
            // A bare king that takes the last pawn.
            if self.rule != Counting::Asean
                && victim.is_some_and(|victim| Some(victim.kind()) == self.pawn)
                && is_bare(before.side)
            {
                self.start(game, after, before.side, 1);
            }
            if restarts {
                self.start(game, after, after.side, 0);
            }
        }
        if after.counters.count_limit == 0 {
            self.start(game, after, after.side, 0);
        }
    }
}

impl<const W: usize> Dependent<W> for Count {}

impl<const W: usize> EndRule<W> for Count {
    fn outcome(&self, _: &Configured<W>, state: &State<W>) -> Option<Outcome> {
        (state.counters.counted > state.counters.count_limit).then_some(Outcome::draw(COUNT))
    }
}

impl<const W: usize> FenField<W> for Count {
    fn read(&self, _: &Configured<W>, setup: &Setup, state: &mut State<W>) -> Result<(), SetupError> {
        if let Some(limit @ 1..) = setup.count_limit {
            (state.counters.count_limit, state.counters.counted) = (limit, setup.clock.try_into().unwrap_or(u16::MAX));
            state.halfmove_clock = 0;
        }
        Ok(())
    }

    fn write(&self, _: &Configured<W>, state: &State<W>, setup: &mut Setup) {
        if state.counters.count_limit > 0 {
            (setup.count_limit, setup.clock) = (Some(state.counters.count_limit), state.counters.counted.into());
        }
    }
}
