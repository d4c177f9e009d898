//! A chess-like game and its tables.

use std::hint::select_unpredictable;

use super::castling::Castling;
use super::{KING, PAWN, PieceSet};
use crate::board::{Bitboard, Color, PieceKind, Square, SquareMap, Step, leaps};
use crate::games::State;
use crate::{Description, Move, PieceInfo, SpecialMove};

/// The game of one [`PieceSet`].
pub struct ChessLike<P, const W: usize, const K: usize> {
    pub piece_set: P,
    pub description: Description,
    pub king_attacks: SquareMap<Bitboard<W>, W>,
    pub pawn_attacks: [SquareMap<Bitboard<W>, W>; 2],
    pub pseudo_attackers: SquareMap<ByKind<W, K>, W>,
    pub(super) ring_pseudo_attackers: SquareMap<ByKind<W, K>, W>,
    /// For each kind, the squares on any of its paths.
    pub(super) crossed: SquareMap<ByKind<W, K>, W>,
    pub(super) castling: Castling<W>,
    pub light_squares: Bitboard<W>,
}

/// A set for each kind of non-pawn piece.
#[repr(align(64))]
pub struct ByKind<const W: usize, const K: usize>([Bitboard<W>; K]);

impl<const W: usize, const K: usize> ByKind<W, K> {
    /// The squares from which it reaches one of `targets` on an empty board.
    pub fn pseudo_attackers<P: PieceSet<W, K>>(piece_set: &P, targets: Bitboard<W>) -> Self {
        let mut pseudo_attackers = Self::default();
        for target in targets {
            P::each_non_pawn_kind(|kind| {
                pseudo_attackers.0[kind.index()] |= piece_set.attacks(kind, target, Bitboard::EMPTY)
            });
        }
        pseudo_attackers
    }

    fn crossed<P: PieceSet<W, K>>(piece_set: &P, from: Square) -> Self {
        let mut crossed = Self::default();
        P::each_non_pawn_kind(|kind| {
            for to in piece_set.attacks(kind, from, Bitboard::EMPTY) {
                piece_set.each_path(kind, from, to, |path| crossed.0[kind.index()] |= path);
            }
        });
        crossed
    }

    #[inline(always)]
    pub fn of(&self, kind: PieceKind) -> Bitboard<W> {
        self.0[kind.index()]
    }
}

impl<const W: usize, const K: usize> Default for ByKind<W, K> {
    fn default() -> Self {
        Self([Bitboard::EMPTY; K])
    }
}

/// The description of a chess-like game from its name and title, and the symbol and name of each non-pawn piece.
pub fn describe<P: PieceSet<W, K>, const W: usize, const K: usize>(
    (name, title): (&str, &str),
    start_fen: &str,
    non_pawns: &[(&str, &str)],
) -> Description {
    let mut pieces = vec![PieceInfo::new("P", "Pawn"), PieceInfo::new("K", "King").royal()];
    pieces.extend(non_pawns.iter().map(|(symbol, name)| PieceInfo::new(symbol, name)));
    let mut description = Description::new(name, title, P::GEOMETRY, start_fen, pieces);
    description.special_moves.extend(P::CASTLING.map(|_| SpecialMove::CASTLING));
    description.special_moves.push(SpecialMove::EN_PASSANT);
    description.promotion_name = Some("promotion");
    description
}

impl<P: PieceSet<W, K>, const W: usize, const K: usize> ChessLike<P, W, K> {
    pub(super) fn with_tables(description: Description) -> Self {
        let geometry = &P::GEOMETRY;
        let piece_set = P::new();
        let king_attacks = SquareMap::of_leaps(geometry, &leaps::KING);
        let pawn_attacks =
            Color::BOTH.map(|color| SquareMap::of_leaps(geometry, &[-1, 1].map(|file| Step::new(file, color.sign()))));
        Self {
            pseudo_attackers: SquareMap::new(geometry, |target| {
                ByKind::pseudo_attackers(&piece_set, Bitboard::of(target))
            }),
            ring_pseudo_attackers: SquareMap::new(geometry, |king| {
                ByKind::pseudo_attackers(&piece_set, king_attacks[king])
            }),
            crossed: SquareMap::new(geometry, |from| ByKind::crossed(&piece_set, from)),
            castling: Castling::new(geometry, P::CASTLING),
            light_squares: geometry.light_squares(),
            piece_set,
            description,
            king_attacks,
            pawn_attacks,
        }
    }

    #[inline(always)]
    pub fn king(state: &State<W, K>, color: Color) -> Square {
        if color == state.side { state.kings[0] } else { state.kings[1] }
    }

    /// Takes note of where the king is after a move, in a state whose turn has passed.
    #[inline(always)]
    pub(super) fn follow_king(next: &mut State<W, K>, mv: Move) {
        next.kings[1] = select_unpredictable(mv.piece() == KING, mv.to(), next.kings[1]);
    }

    #[inline(always)]
    pub fn non_pawns(state: &State<W, K>) -> Bitboard<W> {
        state.board.occupied() & !(state.board.of_kind(PAWN) | state.board.of_kind(KING))
    }

    /// Calls `visit` with the kind and the square of each non-pawn piece of one side.
    #[inline(always)]
    pub fn each_non_pawn_of(state: &State<W, K>, color: Color, mut visit: impl FnMut(PieceKind, Square)) {
        P::each_non_pawn_kind(
            #[inline(always)]
            |kind| {
                state.board.pieces(color, kind).visit(
                    #[inline(always)]
                    |square| visit(kind, square),
                );
            },
        );
    }
}
