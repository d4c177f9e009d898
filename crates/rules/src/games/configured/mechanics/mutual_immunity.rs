//! Some pieces cannot capture their own kind.

use crate::board::{Color, PieceKind};
use crate::games::configured::check_info::CheckInfo;
use crate::games::configured::game::{Configured, LegalityFilter, Mechanics};
use crate::games::configured::ruleset::Role;
use crate::games::configured::state::{Board, State};
use crate::games::configured::tables::pieces_of;
use crate::{GameState, Move};

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    let kinds: Vec<_> = game.rules.with_role(Color::White, Role::MutuallyImmune).collect();
    if !kinds.is_empty() {
        mechanics.filters.push(Box::new(MutualImmunity { kinds }));
    }
}

struct MutualImmunity {
    kinds: Vec<PieceKind>,
}

impl<const W: usize> LegalityFilter<W> for MutualImmunity {
    fn allows(&self, _: &Configured<W>, before: &State<W>, mv: Move, _: &Board<W>) -> bool {
        before.victim_of(mv).is_none_or(|victim| victim.kind() != mv.piece() || !self.kinds.contains(&mv.piece()))
    }

    fn restrict(&self, _: &Configured<W>, state: &State<W>, check_info: &mut CheckInfo<W>) {
        check_info.risky_to |= pieces_of(&state.board, !state.side, &self.kinds);
    }
}
