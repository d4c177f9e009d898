//! Pawn moves, for all the pawns of a side at once.

use std::hint::select_unpredictable;

use super::{ChessLike, KING, PAWN, PieceSet};
use crate::board::{Bitboard, Color, Piece, PieceKind, Square, Step};
use crate::games::State;
use crate::{GenType, Move, MoveKind, MoveSink};

impl<P: PieceSet<W, K>, const W: usize, const K: usize> ChessLike<P, W, K> {
    pub const FILES: i32 = P::GEOMETRY.files() as i32;
    const ALL: Bitboard<W> = P::GEOMETRY.all();
    const BUT_FIRST_FILE: Bitboard<W> = P::GEOMETRY.landings(Step::new(1, 0));
    const BUT_LAST_FILE: Bitboard<W> = P::GEOMETRY.landings(Step::new(-1, 0));

    /// One of White's ranks, and its mirror image for Black.
    pub(super) const fn mirrored_ranks(rank: usize) -> [Bitboard<W>; 2] {
        [P::GEOMETRY.rank(rank), P::GEOMETRY.rank(P::GEOMETRY.relative_rank(Color::Black, rank))]
    }

    #[inline(always)]
    pub(super) fn promotion_rank(color: Color) -> Bitboard<W> {
        (const { Self::mirrored_ranks(P::GEOMETRY.ranks() - 1) })[color.index()]
    }

    /// The rank that a double step passes over.
    #[inline(always)]
    fn passing_rank(color: Color) -> Bitboard<W> {
        (const { Self::mirrored_ranks(P::PAWN_RANK + 1) })[color.index()]
    }

    /// A set moved `ranks` towards the enemy. Each branch shifts by a constant.
    #[inline(always)]
    pub fn forward(set: Bitboard<W>, color: Color, ranks: i32) -> Bitboard<W> {
        match color {
            Color::White => set.shifted(ranks * Self::FILES) & Self::ALL,
            Color::Black => set.shifted(-ranks * Self::FILES),
        }
    }

    /// The squares to the left and right of a set.
    #[inline(always)]
    pub fn beside(set: Bitboard<W>) -> Bitboard<W> {
        let [left, right] = Self::left_and_right(set);
        left | right
    }

    #[inline(always)]
    pub(super) fn left_and_right(set: Bitboard<W>) -> [Bitboard<W>; 2] {
        [set.shifted(-1) & Self::BUT_LAST_FILE, set.shifted(1) & Self::BUT_FIRST_FILE]
    }

    /// Where the double steps end that pass over one of `pushes`.
    #[inline(always)]
    pub(super) fn double_steps(pushes: Bitboard<W>, color: Color) -> Bitboard<W> {
        Self::forward(pushes & Self::passing_rank(color), color, 1)
    }

    #[inline(always)]
    pub fn pawn_attacks_of(pawns: Bitboard<W>, color: Color) -> Bitboard<W> {
        Self::beside(Self::forward(pawns, color, 1))
    }

    /// Every move of `pawns` that ends within `allowed`, en passant apart.
    #[inline(always)]
    pub(super) fn pawn_moves(
        state: &State<W, K>,
        pawns: Bitboard<W>,
        allowed: Bitboard<W>,
        gen_type: GenType,
        sink: &mut impl MoveSink,
    ) {
        let us = state.side;
        let up = us.sign() * Self::FILES;
        let (empty, victims) = (!state.board.occupied(), state.board.of_color(!us) & allowed);
        let ahead = Self::forward(pawns, us, 1);
        let pushes = ahead & empty;
        let to_the_left = ahead.shifted(-1) & Self::BUT_LAST_FILE & victims;
        let to_the_right = ahead.shifted(1) & Self::BUT_FIRST_FILE & victims;
        let last_rank = Self::promotion_rank(us);

        if gen_type.wants_quiet() {
            let long = Self::double_steps(pushes, us) & empty;
            sink.push_each((pushes | long) & allowed & !last_rank, |to| {
                let double_step = Move::new(PAWN, to.shifted(-2 * up), to).with_kind(MoveKind::DOUBLE_STEP);
                select_unpredictable(
                    pushes.intersects(Bitboard::of(to)),
                    Move::new(PAWN, to.shifted(-up), to),
                    double_step,
                )
            });
        }
        if gen_type.wants_noisy() {
            sink.push_shifted(Move::of_piece(PAWN), up - 1, to_the_left & !last_rank);
            sink.push_shifted(Move::of_piece(PAWN), up + 1, to_the_right & !last_rank);
            if ahead.intersects(last_rank) {
                for (shift, landings) in [(up, pushes & allowed), (up - 1, to_the_left), (up + 1, to_the_right)] {
                    for kind in (KING.index() + 1..K).map(PieceKind::new) {
                        sink.push_shifted(Move::of_piece(PAWN).with_promotion(kind), shift, landings & last_rank);
                    }
                }
            }
        }
    }

    /// Where the pawn stands that has just crossed `passed`.
    #[inline(always)]
    fn passer(state: &State<W, K>, passed: Square) -> Square {
        passed.shifted(-state.side.sign() * Self::FILES)
    }

    /// The pawns that may take en passant. The capture changes three squares, so each is simply tried.
    #[inline(always)]
    pub(super) fn en_passant_takers(&self, state: &State<W, K>, passed: Square) -> Bitboard<W> {
        let mut takers = self.pawn_attacks[(!state.side).index()][passed] & state.board.pieces(state.side, PAWN);
        for from in takers {
            let changed = Bitboard::of(from) | Bitboard::of(passed) | Bitboard::of(Self::passer(state, passed));
            if self.is_attacked(state, Self::king(state, state.side), state.board.occupied() ^ changed) {
                takers ^= Bitboard::of(from);
            }
        }
        takers
    }

    #[inline(always)]
    pub(super) fn en_passant_moves(
        &self,
        state: &State<W, K>,
        passed: Square,
        movers: Bitboard<W>,
        sink: &mut impl MoveSink,
    ) {
        for from in self.en_passant_takers(state, passed) & movers {
            sink.push(Move::new(PAWN, from, passed).with_square(MoveKind::EN_PASSANT, Self::passer(state, passed)));
        }
    }

    /// Whether an enemy pawn may just have crossed `passed`, and can be taken there.
    pub(super) fn allows_en_passant(&self, state: &State<W, K>, passed: Square) -> bool {
        let them = !state.side;
        let crossed = Bitboard::of(passed) | Self::forward(Bitboard::of(passed), state.side, 1);
        Self::passing_rank(them).contains(passed)
            && !crossed.intersects(state.board.occupied())
            && state.board.at(Self::passer(state, passed)) == Some(Piece::new(them, PAWN))
            && !self.en_passant_takers(state, passed).is_empty()
    }
}
