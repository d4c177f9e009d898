//! Who can kill whom on a square.

use super::attacks::{Attacks, beyond};
use super::setup::*;
use crate::Description;
use crate::board::{Color, PieceKind, Square};

pub struct Maetakai {
    pub(super) description: Description,
    pub attacks: Attacks,
}

impl Maetakai {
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
        if attacks.arrows[target].intersects(attackers & board.of_kind(ARCHER)) {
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
            let stops = (attacks.lord.get(from, occupied) & ALL & !occupied) | Squares::of(from);
            if stops.intersects(attacks.wazir[target]) {
                return true;
            }
        }
        false
    }

    /// Whether any enemy but the Emperor could kill the ruler of `color` on `ruler`.
    #[inline(always)]
    pub(super) fn is_threatened(&self, board: &Board, ruler: Square, color: Color) -> bool {
        self.attacks.king[ruler].intersects(board.pieces(!color, JANSHI))
            || self.kills_from_afar(board, board.of_color(!color), EMPEROR, ruler, board.occupied())
    }

    #[inline(always)]
    pub(super) fn last_ruler_is_threatened(&self, board: &Board, color: Color) -> bool {
        let rulers = rulers(board) & board.of_color(color);
        match rulers.first() {
            Some(ruler) if !rulers.more_than_one() => self.is_threatened(board, ruler, color),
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
        let janshi = (self.attacks.king[target] & attackers & board.of_kind(JANSHI)).only_if(victim != SHIELD);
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
            game.ordinary_moves(&state, GenType::From(pieces[0].0), &mut moves);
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
