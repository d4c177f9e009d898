//! Each move places a wall, or a turn may be spent on one.

use super::shifts::Shift;
use crate::board::{Bitboard, leaps};
use crate::games::configured::game::{BoardEffect, Configured, ListFilter, Mechanics, WallRule};
use crate::games::configured::play::move_pieces;
use crate::games::configured::pooled::PooledVec;
use crate::games::configured::ruleset::Walling;
use crate::games::configured::state::{Board, State};
use crate::games::configured::tables::Occupancy;
use crate::{GenType, Move, MoveKind, MoveSink};

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    let (config, geometry) = (&game.rules.config.walls, game.geometry());
    if let Some(rule) = config.rule {
        let walls = Walls {
            rule,
            regions: config.regions.each_ref().map(|region| region.on(geometry)),
            steps: leaps::WAZIR.map(|step| Shift::new(geometry, step)),
            needs_test: game.rules.config.extinction.pseudo_royal
                || (game.king.is_some() && !game.only_leaps_and_slides()),
        };
        if config.in_place_of_move {
            mechanics.list_filters.push(Box::new(walls));
        } else {
            mechanics.wall_rule = Some(Box::new(walls));
            // A move from another source or filter may leave its origin occupied.
            mechanics.one_wall_each = rule == Walling::Past
                && !walls.needs_test
                && walls.regions == [geometry.all(); 2]
                && mechanics.sources.is_empty()
                && mechanics.list_filters.is_empty();
        }
        mechanics.board_effects.push(Box::new(walls));
    }
}

#[derive(Clone, Copy)]
struct Walls<const W: usize> {
    rule: Walling,
    regions: [Bitboard<W>; 2],
    steps: [Shift<W>; 4],
    /// A king must be safe before the wall is placed, and then stays so unless a piece can use that as a screen.
    needs_test: bool,
}

/// A turn that is spent on a wall is written as a move on the spot by the first piece.
impl<const W: usize> ListFilter<W> for Walls<W> {
    fn apply(&self, game: &Configured<W>, state: &State<W>, gen_type: GenType, moves: &mut PooledVec<Move>) {
        let (board, us) = (&state.board, state.side);
        if let Some(square) = board.of_color(us).first()
            && let Some(piece) = board.at(square)
            && gen_type.wants_quiet()
            && !game.king_is_attacked(board, us)
        {
            let stay = Move::new(piece.kind(), square, square).with_kind(MoveKind::PASS);
            moves.push_walls(stay, self.squares(game, state, stay));
        }
    }
}

impl<const W: usize> WallRule<W> for Walls<W> {
    fn squares(&self, game: &Configured<W>, state: &State<W>, mv: Move) -> Bitboard<W> {
        let (board, us, after) = (&state.board, state.side, occupancy_after(state, mv));
        let inland = |squares| self.steps.iter().fold(Bitboard::FULL, |all, step| all & step.apply(squares));
        let squares = self.regions[us.index()]
            & !after.occupied()
            & match self.rule {
                Walling::Arrow => {
                    let tables = &game.side(us).by_kind[mv.piece().index()];
                    tables.destinations(game.geometry(), &game.lines, board, mv.to(), after)
                }
                Walling::Edge => !inland(!board.walls()),
                Walling::Past => Bitboard::of(mv.from()),
                Walling::Duck | Walling::Static => Bitboard::FULL,
            };
        if self.needs_test {
            squares.filter(|&square| game.is_legal(state, mv.with_wall(square))).collect()
        } else {
            squares
        }
    }
}

#[inline(always)]
fn occupancy_after<const W: usize>(state: &State<W>, mv: Move) -> Occupancy<W> {
    if mv.is_simple() {
        let (Occupancy { ours, theirs }, to) = (Occupancy::of(&state.board, state.side), Bitboard::of(mv.to()));
        return Occupancy { ours: ours ^ Bitboard::of(mv.from()) | to, theirs: theirs & !to };
    }
    let mut board = state.board;
    move_pieces(&mut board, state.side, mv);
    Occupancy::of(&board, state.side)
}

impl<const W: usize> BoardEffect<W> for Walls<W> {
    fn apply(&self, _: &Configured<W>, before: &State<W>, mv: Move, after: &mut Board<W>) {
        if let Some(square) = mv.wall() {
            let moved = before.board.walls().only_if(self.rule == Walling::Duck);
            moved.with(square).for_each(|square| after.toggle_wall(square));
        }
    }
}
