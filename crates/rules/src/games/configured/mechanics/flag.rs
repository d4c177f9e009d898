//! Capture the flag: a side wins by bringing pieces to a region.

use crate::board::{Bitboard, Color, PieceKind};
use crate::games::configured::dependencies::Dependencies;
use crate::games::configured::game::{Configured, Dependent, EndRule, Mechanics};
use crate::games::configured::ruleset::Role;
use crate::games::configured::state::State;
use crate::games::configured::tables::pieces_of;
use crate::{Outcome, Reason};

const FLAG: Reason = Reason("goal reached");
const BOTH_FLAGS: Reason = Reason("both sides reached their goals");

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    let rules = &game.rules;
    if rules.config.has_flag() {
        let pieces: [Vec<_>; 2] = Color::BOTH.map(|color| rules.with_role(color, Role::FlagPiece).collect());
        let is_king = |color, kind| {
            Some(kind) == game.king
                || (rules.has_kingly_pseudo_royals() && rules.has_role(color, kind, Role::Extinction))
        };
        let is_king_race = |color: Color| {
            !rules.config.sides[color.index()].any_flag_piece
                && matches!(pieces[color.index()][..], [kind] if is_king(color, kind))
        };
        let regions = rules.config.sides.each_ref().map(|side| side.flag_region.on(game.geometry()));
        let flag = &rules.config.flag;
        if !(flag.reply || flag.must_be_safe || flag.blocked_wins) {
            mechanics.dependents.push(Box::new(Arrivals { pieces: pieces.clone(), regions }));
        }
        mechanics.variant_endings.push(Box::new(Flag { is_king_race: Color::BOTH.map(is_king_race), pieces, regions }));
    }
}

/// The moves that can end the game, where nothing but an arrival does.
struct Arrivals<const W: usize> {
    pieces: [Vec<PieceKind>; 2],
    regions: [Bitboard<W>; 2],
}

impl<const W: usize> Dependent<W> for Arrivals<W> {
    fn add_dependencies(&self, _: &Configured<W>, null: &State<W>, found: &mut Dependencies<W>) {
        let mover = (!null.side).index();
        self.pieces[mover].iter().for_each(|kind| found.by_kind[kind.index()] |= self.regions[mover]);
    }
}

struct Flag<const W: usize> {
    pieces: [Vec<PieceKind>; 2],
    regions: [Bitboard<W>; 2],
    /// Whether a side's king is its only flag piece.
    is_king_race: [bool; 2],
}

impl<const W: usize> EndRule<W> for Flag<W> {
    fn outcome(&self, game: &Configured<W>, state: &State<W>) -> Option<Outcome> {
        let (config, us, them) = (&game.rules.config.flag, state.side, !state.side);
        if Color::BOTH.iter().all(|&color| self.arrived(state, color).is_empty()) {
            return None;
        }
        let they_are_there = self.is_held(game, state, them);
        if (config.reply || config.must_be_safe) && self.is_held(game, state, us) {
            // In a race of kings Black has moved second, and so draws by arriving one move later.
            let ties = if config.reply { us == Color::White && self.is_king_race[them.index()] } else { true };
            return Some(if ties && they_are_there { Outcome::draw(BOTH_FLAGS) } else { Outcome::win(us, FLAG) });
        }
        let awaits_reply = || match (config.reply, self.is_king_race[us.index()]) {
            (false, _) => false,
            (true, false) => !config.must_be_safe,
            (true, true) => us == Color::Black && self.king_can_reach(game, state),
        };
        (they_are_there && !awaits_reply()).then_some(Outcome::win(them, FLAG))
    }
}

impl<const W: usize> Flag<W> {
    #[inline(always)]
    fn arrived(&self, state: &State<W>, color: Color) -> Bitboard<W> {
        self.regions[color.index()] & pieces_of(&state.board, color, &self.pieces[color.index()])
    }

    fn is_held(&self, game: &Configured<W>, state: &State<W>, color: Color) -> bool {
        let (board, config, region) = (&state.board, &game.rules.config.flag, self.regions[color.index()]);
        let arrived = self.arrived(state, color);
        let is_full = config.blocked_wins && !region.intersects(!board.occupied());
        // With a reply, a piece that has survived it has been safe enough.
        let needs_safety =
            config.must_be_safe && (!config.reply || color != state.side) && arrived.len() == config.count;
        !arrived.is_empty()
            && (arrived.len() >= config.count || is_full)
            && !(needs_safety && game.any_attacked(board, color, arrived))
    }

    fn king_can_reach(&self, game: &Configured<W>, state: &State<W>) -> bool {
        let region = self.regions[state.side.index()];
        !game.is_checked(&state.board, state.side)
            && game
                .all_moves(state)
                .iter()
                .any(|mv| self.pieces[state.side.index()].contains(&mv.piece()) && region.contains(mv.to()))
    }
}
