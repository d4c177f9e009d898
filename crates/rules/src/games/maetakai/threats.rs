//! Who can kill whom on a square.

use super::attacks::{Attacks, beyond, line};
use super::house_rules::{EmperorKills, HouseRules};
use super::setup::*;
use crate::Description;
use crate::board::leaps::WAZIR;
use crate::board::{Color, PieceKind, Square};

pub struct Maetakai {
    pub(super) description: Description,
    pub attacks: Attacks,
    pub house: HouseRules,
    pub(super) has_default_moves: bool,
}

impl Maetakai {
    /// Whether a piece stands between an Archer and its target.
    pub(super) fn stops_arrow(&self, from: Square, target: Square, occupied: Squares) -> bool {
        GEOMETRY.distance(from, target) == 2 && occupied.contains(Square::new(from.index().midpoint(target.index())))
    }

    /// The pieces that `color` may command now.
    pub(super) fn subjects(&self, state: &MaetakaiState, color: Color) -> Squares {
        let others = self.commanders(&state.board) | state.board.of_kind(TALIK);
        (state.board.of_color(color) & !others).only_if(state.has_right(color))
    }

    #[inline(always)]
    pub(super) fn commanders(&self, board: &Board) -> Squares {
        board.of_kind(EMPEROR) | board.of_kind(HEIR).only_if(self.house.heir_moves_as_emperor)
    }

    /// Where a command can send a piece, whoever stands there.
    #[inline(never)]
    pub(super) fn command_reach(&self, from: Square, occupied: Squares) -> Squares {
        let steps = WAZIR.into_iter().filter(|step| self.house.uses_files || step.ranks == 0);
        steps.fold(Squares::EMPTY, |all, step| all | line(from, step, 3, self.house.command, occupied))
    }

    /// Whether one of `attackers` can kill a `victim` on `target` and end elsewhere.
    #[inline(always)]
    pub fn kills_from_afar(
        &self,
        board: &Board,
        attackers: Squares,
        victim: PieceKind,
        target: Square,
        occupied: Squares,
    ) -> bool {
        let attacks = &self.attacks;
        let mut archers = attacks.arrows[target] & attackers & board.of_kind(ARCHER);
        if !archers.is_empty()
            && (self.house.arrows_jump || archers.any(|from| !self.stops_arrow(from, target, occupied)))
        {
            return true;
        }
        if matches!(victim, JANSHI | SHIELD | WOUNDED) {
            return false;
        }
        for from in attacks.ferz[target] & attackers & board.of_kind(MESSENGER) {
            if (attacks.messenger[from] & !occupied).contains(beyond(from, target)) {
                return true;
            }
        }
        for from in attacks.strikers[target] & attackers & nobles(board) {
            let standing = Squares::of(from).only_if(self.house.lord_strikes_standing);
            let stops = (attacks.lord.get(from, occupied) & ALL & !occupied) | standing;
            if stops.intersects(attacks.wazir[target]) {
                return true;
            }
        }
        false
    }

    /// Whether any enemy but the Emperor could kill the ruler of `color` on `ruler`.
    #[inline(always)]
    fn is_threatened(&self, state: &MaetakaiState, ruler: Square, color: Color) -> bool {
        let board = &state.board;
        self.attacks.king[ruler].intersects(board.pieces(!color, JANSHI))
            || self.kills_from_afar(board, board.of_color(!color), EMPEROR, ruler, board.occupied())
            || (self.house.command_kills
                && self.command_reach(ruler, board.occupied()).intersects(self.subjects(state, !color)))
    }

    pub(super) fn emperor_is_threatened(&self, state: &MaetakaiState, color: Color) -> bool {
        state.board.pieces(color, EMPEROR).any(|emperor| self.is_threatened(state, emperor, color))
    }

    #[inline(always)]
    pub(super) fn last_ruler_is_threatened(&self, state: &MaetakaiState, color: Color) -> bool {
        let rulers = rulers(&state.board) & state.board.of_color(color);
        match rulers.first() {
            Some(ruler) if !rulers.more_than_one() => {
                self.is_threatened(state, ruler, color)
                    || (self.house.emperor_kills == EmperorKills::Always
                        && self.attacks.ferz[ruler].intersects(state.board.pieces(!color, EMPEROR)))
            }
            _ => false,
        }
    }

    /// One of `attackers` that can kill a `victim` by landing on `target`.
    #[inline(always)]
    pub fn attacker_by_landing(
        &self,
        board: &Board,
        attackers: Squares,
        victim: PieceKind,
        target: Square,
    ) -> Option<(Square, PieceKind)> {
        if matches!(victim, MESSENGER | SHIELD | WOUNDED) {
            let lines = self.attacks.talik(target, board.of_kind(ARCHER)) & !self.attacks.wazir[target];
            if let Some(from) = (lines & attackers & board.of_kind(TALIK)).first() {
                return Some((from, TALIK));
            }
        }
        let janshi = (self.attacks.king[target] & attackers & board.of_kind(JANSHI))
            .only_if(victim != SHIELD || !self.house.janshi_wounds);
        janshi.first().map(|from| (from, JANSHI))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Piece;
    use crate::games::{BuiltIn, State};
    use crate::{GameState, GenType, Setup};

    /// Every attacker, target and victim, alone and with a third piece anywhere near.
    #[test]
    fn the_tables_read_backwards_find_the_kills_of_the_generator() {
        let game = Maetakai::new(Maetakai::describe());
        let check = |pieces: &[(Square, Piece)]| {
            let setup = Setup { pieces: pieces.to_vec(), ..Setup::empty(Color::White) };
            let (state, mut moves) = (State::from_setup(&setup, RIGHTS).unwrap(), Vec::new());
            let (board, attacker, (target, victim)) = (&state.board, Squares::of(pieces[0].0), pieces[1]);
            game.ordinary_moves::<false>(&state, GenType::From(pieces[0].0), &mut moves);
            moves.retain(|&mv| mv.kind() != WOUND && state.victim_of(mv).is_some());
            let from_afar = game.kills_from_afar(board, attacker, victim.kind(), target, board.occupied());
            let by_landing = game.attacker_by_landing(board, attacker, victim.kind(), target).is_some();
            assert_eq!(from_afar, moves.iter().any(|mv| mv.victim() == Some(target)), "{pieces:?}");
            assert_eq!(by_landing, moves.iter().any(|mv| mv.to() == target), "{pieces:?}");
        };
        let kinds = |color| (0..KINDS).map(move |kind| Piece::new(color, PieceKind::new(kind)));
        for (from, target) in GEOMETRY.squares().flat_map(|from| (ALL ^ Squares::of(from)).map(move |to| (from, to))) {
            let free = ALL ^ Squares::of(from) ^ Squares::of(target);
            let near = free.filter(|&square| GEOMETRY.distance(square, from) <= 2);
            for attacker in kinds(Color::White) {
                kinds(Color::Black).for_each(|victim| check(&[(from, attacker), (target, victim)]));
                for third in near.clone() {
                    let (victim, archer) = (Piece::new(Color::Black, MESSENGER), Piece::new(Color::White, ARCHER));
                    check(&[(from, attacker), (target, victim), (third, archer)]);
                }
            }
        }
    }
}
