//! Castling from any files, Chess960's included.

use super::castling_field::CastlingRank;
use crate::board::{Bitboard, Color, Piece, Square};
use crate::games::configured::dependencies::Dependencies;
use crate::games::configured::game::{Configured, Dependent, Effect, FenField, Mechanics, MoveSource, Turn};
use crate::games::configured::move_buffer::MoveBuffer;
use crate::games::configured::ruleset::Role;
use crate::games::configured::state::{CastlingRights, State};
use crate::{GenType, Move, MoveKind, Setup, SetupError};

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    let (rules, geometry) = (&game.rules, game.geometry());
    if rules.has_castling_moves() {
        return;
    }
    // Even a game without castling reads the field, to refuse letters that mean nothing. Gates share it, and read it.
    if !rules.config.has_gates {
        mechanics.fen_fields.push(Box::new(Rights));
    }
    let has = |color, role| rules.with_role(color, role).next().is_some();
    let can_castle = |&color: &Color| has(color, Role::CastlingKing) && has(color, Role::CastlingRook);
    if !(rules.config.castling.allowed && Color::BOTH.iter().any(can_castle)) {
        return;
    }
    let rank = |color| {
        (0..geometry.files()).filter_map(|file| rules.config.castling.square_on(geometry, color, file)).collect()
    };
    let holders = |color| {
        let kinds = rules.with_role(color, Role::CastlingKing).chain(rules.with_role(color, Role::CastlingRook));
        kinds.map(move |kind| Piece::new(color, kind))
    };
    let castling = Castling { only_leaps_and_slides: game.only_leaps_and_slides() };
    mechanics.sources.push(Box::new(castling));
    mechanics.dependents.push(Box::new(castling));
    mechanics.effects.push(Box::new(LossOfRights {
        ranks: Color::BOTH.map(rank),
        holders: Color::BOTH.into_iter().flat_map(holders).collect(),
    }));
}

#[derive(Clone, Copy)]
struct Castling {
    only_leaps_and_slides: bool,
}

impl<const W: usize> MoveSource<W> for Castling {
    fn generate(&self, turn: &Turn<W>, gen_type: GenType, moves: &mut MoveBuffer<W>) {
        let Turn { game, state, .. } = *turn;
        let CastlingRights { king, rooks } = state.rights[state.side.index()];
        if rooks == [None; 2] || !gen_type.wants_quiet() || !gen_type.board_origins::<W>().contains(king) {
            return;
        }
        let seen = game.lines.along_rank(king, state.board.occupied());
        for (wing, rook) in rooks.into_iter().enumerate() {
            if let Some(rook) = rook.filter(|&rook| seen.contains(rook)) {
                self.add(turn, wing, rook, moves);
            }
        }
    }
}

impl<const W: usize> Dependent<W> for Castling {
    fn add_dependencies(&self, game: &Configured<W>, null: &State<W>, found: &mut Dependencies<W>) {
        let (config, CastlingRights { king, rooks }) = (&game.rules.config.castling, null.rights[null.side.index()]);
        if rooks == [None; 2] {
            return;
        }
        // An own piece in the way stays there, or its capturer does.
        let seen = game.lines.along_rank(king, null.board.of_color(null.side));
        for wing in (0..2).filter(|&wing| rooks[wing].is_some_and(|rook| seen.contains(rook))) {
            let lands = config.square_on(game.geometry(), null.side, config.king_lands[wing]);
            found.occupied |= game.lines.along_rank(king, Bitboard::EMPTY).with(king);
            found.attacked |= span(king, lands.unwrap_or(king));
        }
    }
}

impl Castling {
    /// Nothing stands between the king and `rook`.
    #[inline(never)]
    fn add<const W: usize>(&self, turn: &Turn<W>, wing: usize, rook: Square, moves: &mut MoveBuffer<W>) {
        let Turn { game, state, check_info } = *turn;
        let (config, us) = (&game.rules.config.castling, state.side);
        let Some(lands) = config.square_on(game.geometry(), us, config.king_lands[wing]) else { return };
        // From the edge of the board the rook uncovers nothing, so that the king need only walk through safe squares.
        if let Some((king, kind)) = check_info.king
            && self.only_leaps_and_slides
            && king == state.rights[us.index()].king
            && game.lines.between(king, rook).contains(lands)
            && game.lines.ends_rank(rook)
            && let walk = game.lines.between(king, lands).with(king).with(lands)
            && !check_info.risky_from.intersects(walk.with(rook))
            && !check_info.risky_to.intersects(walk)
        {
            let is_safe = |square| !game.safe_for_king(state, check_info, king, Bitboard::of(square)).is_empty();
            if walk.into_iter().all(is_safe) {
                moves
                    .push_set(Move::with_origin(kind, king).with_square(MoveKind::CASTLING, rook), Bitboard::of(lands));
            }
        } else if let Some(mv) = pseudo_legal(game, state, state.rights[us.index()].king, rook, lands)
            && game.is_legal(state, mv)
        {
            moves.push(mv);
        }
    }
}

/// Castling on one wing, if everything but the position after it allows it.
pub fn pseudo_legal<const W: usize>(
    game: &Configured<W>,
    state: &State<W>,
    king: Square,
    rook: Square,
    lands: Square,
) -> Option<Move> {
    let (board, us) = (&state.board, state.side);
    let mv = Move::new(board.at(king)?.kind(), king, lands).with_square(MoveKind::CASTLING, rook);
    let mut path = span::<W>(king, lands) | span(rook, mv.rook_destination(rook));
    let is_free = |square| {
        [king, rook].contains(&square) || (game.geometry().exists(square) && !board.occupied().contains(square))
    };
    let is_attacked = |square| game.is_guarded(board, us, king, square) && !game.shields(board, us).contains(square);
    let is_unsafe = |square| is_attacked(square) || game.bars_king(board, us, square);
    let mut before_landing = span::<W>(king, lands).filter(|&square| square != lands || square == king);
    let is_barred = !path.all(is_free) || (game.royals(board, us).contains(king) && before_landing.any(is_unsafe));
    (!is_barred).then_some(mv)
}

/// The squares of one rank from `a` to `b`, both included.
fn span<const W: usize>(a: Square, b: Square) -> Bitboard<W> {
    (a.min(b).index()..=a.max(b).index()).map(Square::new).collect()
}

struct Rights;

impl<const W: usize> FenField<W> for Rights {
    fn read(&self, game: &Configured<W>, setup: &Setup, state: &mut State<W>) -> Result<(), SetupError> {
        let rights = |color| CastlingRank::new(&game.rules, game.geometry(), &setup.pieces, color).read(&setup.rights);
        state.rights = [rights(Color::White)?, rights(Color::Black)?];
        Ok(())
    }

    fn write(&self, game: &Configured<W>, state: &State<W>, setup: &mut Setup) {
        let letters = |color: Color| {
            CastlingRank::new(&game.rules, game.geometry(), &setup.pieces, color).write(state.rights[color.index()])
        };
        setup.rights = Color::BOTH.map(letters).concat();
    }
}

/// A right ends when its king or its rook moves or is captured.
struct LossOfRights<const W: usize> {
    /// Where each side castles.
    ranks: [Bitboard<W>; 2],
    holders: Vec<Piece>,
}

impl<const W: usize> Effect<W> for LossOfRights<W> {
    fn watches(&self, piece: Piece, from: Square) -> Bitboard<W> {
        let may_hold_right = self.ranks[piece.color().index()].contains(from) && self.holders.contains(&piece);
        if may_hold_right { Bitboard::FULL } else { self.ranks[(!piece.color()).index()] }
    }

    fn apply(&self, _: &Configured<W>, before: &State<W>, mv: Move, after: &mut State<W>) {
        if mv.kind() == MoveKind::PASS || !before.rights.iter().any(CastlingRights::any) {
            return;
        }
        for (color, rights) in Color::BOTH.into_iter().zip(&mut after.rights) {
            // An own piece on the destination has been captured, or has changed places.
            let is_mover = color == before.side && mv.dropped().is_none();
            let left = if is_mover { Bitboard::of(mv.from()).with(mv.to()) } else { Bitboard::EMPTY };
            let lost = before.board.of_color(color) & !after.board.of_color(color);
            ((left | lost) & self.ranks[color.index()]).for_each(|square| rights.revoke(square));
        }
    }
}
