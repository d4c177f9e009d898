//! A capture explodes: it removes the capturer too, and every neighbour but the pawns.

use crate::board::{Bitboard, Color, PieceKind, Square, SquareMap, leaps};
use crate::games::configured::check_info::CheckInfo;
use crate::games::configured::game::{BoardEffect, Configured, Mechanics};
use crate::games::configured::ruleset::Role;
use crate::games::configured::state::{Board, State};
use crate::{GameState, Move};

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if game.rules.config.blast {
        mechanics.board_effects.push(Box::new(Blast::new(game)));
        mechanics.watches_captures = true;
    }
}

pub struct Blast<const W: usize> {
    neighbours: SquareMap<Bitboard<W>, W>,
    pawn: Option<PieceKind>,
    immune: Vec<PieceKind>,
}

impl<const W: usize> Blast<W> {
    pub fn new(game: &Configured<W>) -> Self {
        let (neighbours, pawn) = (SquareMap::of_leaps(game.geometry(), &leaps::KING), game.rules.pawn());
        Self { neighbours, pawn, immune: game.rules.with_role(Color::White, Role::BlastImmune).collect() }
    }

    /// The pieces that a capture on `centre` removes, with the one there.
    pub fn victims(&self, board: &Board<W>, centre: Square) -> Bitboard<W> {
        let pawns = self.pawn.map_or(Bitboard::EMPTY, |pawn| board.of_kind(pawn));
        let exposed = self.immune.iter().fold(board.all_pieces(), |exposed, &kind| exposed & !board.of_kind(kind));
        (self.neighbours[centre] & !pawns).with(centre) & exposed
    }

    #[inline(always)]
    pub(super) fn beside(&self, squares: Bitboard<W>) -> Bitboard<W> {
        squares.fold(Bitboard::EMPTY, |all, square| all | self.neighbours[square])
    }

    /// Forbids the captures that would blow up the king, and has those tested that could open a line to it.
    #[inline(always)]
    pub(super) fn restrict_captures(&self, game: &Configured<W>, state: &State<W>, check_info: &mut CheckInfo<W>) {
        let (board, them, theirs) = (&state.board, !state.side, state.board.of_color(!state.side));
        let is_exposed = |&(_, kind): &(Square, PieceKind)| Some(kind) != self.pawn && !self.immune.contains(&kind);
        let Some((king, _)) = check_info.king.filter(is_exposed) else { return check_info.risky_to |= theirs };
        for from in game.side(them).pseudo_attackers(board, king) & theirs {
            let blockers = game.lines.between(from, king) & board.occupied();
            let tables = game.tables_on(board, them, from);
            if blockers.is_empty()
                || !tables.only_leaps_and_slides()
                || tables.pseudo_moves[from].leaps.captures.contains(king)
            {
                // A blast can answer a check in ways that the masks do not know.
                return check_info.risky_to |= theirs;
            }
            check_info.risky_from |= blockers.only_if(!blockers.more_than_one());
            check_info.risky_to |= theirs & (blockers | self.beside(blockers));
        }
        check_info.check_mask &= !(theirs & self.neighbours[king]);
        check_info.barred |= theirs;
    }
}

impl<const W: usize> BoardEffect<W> for Blast<W> {
    fn apply(&self, game: &Configured<W>, before: &State<W>, mv: Move, after: &mut Board<W>) {
        if before.victim_of(mv).is_none() {
            return;
        }
        for square in self.victims(after, mv.to()) {
            after.take(square);
            let petrifies = if square == mv.to() {
                game.rules.has_role(before.side, mv.piece_after(), Role::Petrifies)
            } else {
                game.rules.config.blast_petrifies
            };
            if petrifies {
                after.toggle_wall(square);
            }
        }
    }
}
